from dataclasses import replace

from django.apps import AppConfig

from characters.kinds import SHEET
from dedrel_site.campaigns import kinds
from encounters.kinds import CHAT, CHECK, DICE, FIGHT, MOMENT, STEP


class EncountersConfig(AppConfig):
    name = "encounters"

    def ready(self) -> None:
        from characters.services import base as sheets
        from encounters import archive
        from encounters.fights.services.muster import withdraw
        from encounters.fights.services.undoing import after_undo
        from encounters.services.running import reseat

        fight, sheet = (replace(k, after_undo=after_undo) for k in (FIGHT, kinds.named(SHEET.name)))
        kinds.register(CHAT, CHECK, DICE, fight, MOMENT, sheet, STEP)
        sheets.after_handover.append(reseat)
        sheets.after_archiving.append(withdraw)
        archive.register_own()
