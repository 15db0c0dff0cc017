from django.apps import AppConfig


class DdrPlayConfig(AppConfig):
    name = "encounters.ddr"
    label = "ddr_play"

    def ready(self) -> None:
        from encounters import games
        from encounters.ddr.forms import form_for

        games.register("ddr", form_for)
