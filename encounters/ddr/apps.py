from django.apps import AppConfig


class DdrPlayConfig(AppConfig):
    name = "encounters.ddr"
    label = "ddr_play"

    def ready(self) -> None:
        from encounters.ddr.game import register

        register()
