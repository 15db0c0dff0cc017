from django.apps import AppConfig


class DedrelPlayConfig(AppConfig):
    name = "encounters.dedrel"
    label = "dedrel_play"

    def ready(self) -> None:
        from encounters import games
        from encounters.dedrel.forms import form_for

        games.register("dedrel", form_for)
