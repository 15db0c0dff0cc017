from dataclasses import replace

from django.apps import AppConfig

from dedrel_site.campaigns import kinds
from encounters.kinds import CHAT, CHECK, DICE, FIGHT, MOMENT, STEP


class EncountersConfig(AppConfig):
    name = "encounters"

    def ready(self) -> None:
        from encounters import archive
        from encounters.fights.services.undoing import after_undo

        fight = replace(FIGHT, after_undo=after_undo)
        kinds.register(CHAT, CHECK, DICE, fight, MOMENT, STEP)
        archive.register_own()
