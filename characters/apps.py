from django.apps import AppConfig

from characters.kinds import AWARD, CHARACTER, PREPARATION, SHEET
from dedrel_site.campaigns import kinds


class CharactersConfig(AppConfig):
    name = "characters"

    def ready(self) -> None:
        kinds.register(AWARD, CHARACTER, PREPARATION, SHEET)
