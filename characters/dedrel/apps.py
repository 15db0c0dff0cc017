from django.apps import AppConfig


class DedrelSheetsConfig(AppConfig):
    name = "characters.dedrel"

    def ready(self) -> None:
        from characters import archive, games
        from characters.dedrel.game import GAME

        games.register("dedrel", GAME)
        archive.register_game("dedrel", GAME)
