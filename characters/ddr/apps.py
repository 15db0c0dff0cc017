from django.apps import AppConfig


class DdrSheetsConfig(AppConfig):
    name = "characters.ddr"

    def ready(self) -> None:
        from characters import archive, games
        from characters.ddr.game import GAME

        games.register("ddr", GAME)
        archive.register_game("ddr", GAME)
