from dataclasses import replace

from django.apps import AppConfig

from characters.kinds import AWARD, CHARACTER, IMPORT, PREPARATION, SHEET
from dedrel_site.campaigns import kinds


class CharactersConfig(AppConfig):
    name = "characters"

    def ready(self) -> None:
        from characters import archive
        from characters.services.undoing import resting_on, settle_after_undo

        sheet = replace(SHEET, resting_on=resting_on, after_undo=settle_after_undo)
        kinds.register(AWARD, CHARACTER, IMPORT, PREPARATION, sheet)
        archive.register_shared()
