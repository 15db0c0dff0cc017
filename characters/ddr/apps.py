from django.apps import AppConfig


class DdrSheetsConfig(AppConfig):
    name = "characters.ddr"

    def ready(self) -> None:
        from characters import games
        from characters.ddr import edits, forms, sheet

        games.register("ddr", games.Game(sheet.RELATED, sheet.read, edits.start, forms.SheetEditor))
