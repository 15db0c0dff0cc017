from django.apps import AppConfig


class DedrelSheetsConfig(AppConfig):
    name = "characters.dedrel"

    def ready(self) -> None:
        from characters import archive, games
        from characters.dedrel.game import GAME
        from characters.dedrel.switching import carry_over
        from dedrel_site.campaigns.services import after_configure

        games.register("dedrel", GAME)
        archive.register_game("dedrel", GAME)
        after_configure.append(carry_over)
