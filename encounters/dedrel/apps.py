from django.apps import AppConfig


class DedrelPlayConfig(AppConfig):
    name = "encounters.dedrel"
    label = "dedrel_play"

    def ready(self) -> None:
        from encounters.dedrel.game import register

        register()
