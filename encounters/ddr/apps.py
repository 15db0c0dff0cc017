from django.apps import AppConfig


class DdrPlayConfig(AppConfig):
    name = "encounters.ddr"
    label = "ddr_play"

    def ready(self) -> None:
        from encounters import referee
        from encounters.ddr.referee import DdrReferee

        referee.register("ddr", DdrReferee())
