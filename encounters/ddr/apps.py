from django.apps import AppConfig


class DdrPlayConfig(AppConfig):
    name = "encounters.ddr"
    label = "ddr_play"

    def ready(self) -> None:
        from encounters import referee
        from encounters.ddr.marshal import DdrMarshal
        from encounters.ddr.referee import DdrReferee
        from encounters.fights import marshal

        referee.register("ddr", DdrReferee())
        marshal.register("ddr", DdrMarshal())
