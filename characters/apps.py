from dataclasses import replace

from django.apps import AppConfig

from characters.kinds import AWARD, CHARACTER, IMPORT, PREPARATION, SHEET
from dedrel_site.campaigns import kinds


class CharactersConfig(AppConfig):
    name = "characters"

    def ready(self) -> None:
        from characters import archive
        from characters.services.base import settle_after_undo

        kinds.register(
            AWARD, CHARACTER, IMPORT, PREPARATION, replace(SHEET, after_undo=settle_after_undo)
        )
        archive.register_shared()
