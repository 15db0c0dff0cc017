from django.apps import AppConfig


class CharactersConfig(AppConfig):
    name = "characters"

    def ready(self) -> None:
        from characters import archive
        from characters.sheets import links
        from characters.sheets.history import SHEET, TRADE
        from characters.sheets.services.undoing import resting_on, settle_after_undo

        SHEET.resting_on.append(resting_on)
        SHEET.after_undo.append(settle_after_undo)
        TRADE.after_undo.append(settle_after_undo)
        archive.register_shared()
        links.register()
