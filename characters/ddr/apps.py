from django.apps import AppConfig


class DdrSheetsConfig(AppConfig):
    name = "characters.ddr"

    def ready(self) -> None:
        from characters.ddr.game import register

        register()
