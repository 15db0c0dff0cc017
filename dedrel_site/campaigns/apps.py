from django.apps import AppConfig

from dedrel_site.campaigns import kinds


class CampaignsConfig(AppConfig):
    name = "dedrel_site.campaigns"

    def ready(self) -> None:
        kinds.register(kinds.CAMPAIGN, kinds.SEAT, kinds.UNDO)
