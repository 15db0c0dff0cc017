from django.apps import AppConfig


class DedrelPlayConfig(AppConfig):
    name = "encounters.dedrel"
    label = "dedrel_play"

    def ready(self) -> None:
        from encounters import referee
        from encounters.dedrel.referee import DedrelReferee

        referee.register("dedrel", DedrelReferee())
