from django.apps import AppConfig

from dedrel_site.campaigns import kinds
from encounters.kinds import CHAT, CHECK, DICE, MOMENT, STEP


class EncountersConfig(AppConfig):
    name = "encounters"

    def ready(self) -> None:
        kinds.register(CHAT, CHECK, DICE, MOMENT, STEP)
