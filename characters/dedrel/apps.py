from django.apps import AppConfig


class DedrelSheetsConfig(AppConfig):
    name = "characters.dedrel"

    def ready(self) -> None:
        from characters import games
        from characters.dedrel.game import GAME

        games.register("dedrel", GAME)
