from django.apps import AppConfig


class DedrelSheetsConfig(AppConfig):
    name = "characters.dedrel"

    def ready(self) -> None:
        from characters.dedrel.game import register

        register()
