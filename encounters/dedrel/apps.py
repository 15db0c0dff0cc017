from django.apps import AppConfig


class DedrelPlayConfig(AppConfig):
    name = "encounters.dedrel"
    label = "dedrel_play"

    def ready(self) -> None:
        from encounters import referee
        from encounters.dedrel.marshal import DedrelMarshal
        from encounters.dedrel.referee import DedrelReferee
        from encounters.fights import marshal

        referee.register("dedrel", DedrelReferee())
        marshal.register("dedrel", DedrelMarshal())
