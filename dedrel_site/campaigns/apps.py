from django.apps import AppConfig

from dedrel_site.campaigns import kinds


class CampaignsConfig(AppConfig):
    name = "dedrel_site.campaigns"

    def ready(self) -> None:
        from dedrel_site.campaigns.archive import sections

        kinds.register(kinds.CAMPAIGN, kinds.SEAT, kinds.UNDO)
        sections.register_own()
