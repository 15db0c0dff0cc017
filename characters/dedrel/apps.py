from django.apps import AppConfig


class DedrelSheetsConfig(AppConfig):
    name = "characters.dedrel"

    def ready(self) -> None:
        from characters import games
        from characters.dedrel import edits, forms, sheet

        games.register(
            "dedrel", games.Game(sheet.RELATED, sheet.read, edits.start, forms.SheetEditor)
        )
