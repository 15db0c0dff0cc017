from django.apps import AppConfig


class LiveConfig(AppConfig):
    name = "dedrel_site.live"

    def ready(self) -> None:
        from dedrel_site.live import relay  # noqa: F401 - it listens to signals
