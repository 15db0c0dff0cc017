from django.apps import AppConfig


class CharactersConfig(AppConfig):
    name = "characters"

    def ready(self) -> None:
        from characters import archive
        from characters.sheets.history import SHEET
        from characters.sheets.services.undoing import resting_on, settle_after_undo

        SHEET.resting_on.append(resting_on)
        SHEET.after_undo.append(settle_after_undo)
        archive.register_shared()
