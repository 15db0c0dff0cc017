from django.apps import AppConfig


class DedrelPlayConfig(AppConfig):
    name = "encounters.dedrel"
    label = "dedrel_play"

    def ready(self) -> None:
        from encounters.checks.forms import CALL_FORMS, ROLL_FORMS
        from encounters.checks.game import GAME_CHECKS
        from encounters.dedrel.checks import DedrelChecks
        from encounters.dedrel.fights import DedrelFights
        from encounters.dedrel.forms import DedrelCallForm, DedrelRollForm
        from encounters.dedrel.search import actions
        from encounters.fights.game import GAME_FIGHTS
        from encounters.search.actions import GAME_ACTIONS

        GAME_CHECKS["dedrel"], GAME_FIGHTS["dedrel"] = DedrelChecks(), DedrelFights()
        ROLL_FORMS["dedrel"], CALL_FORMS["dedrel"] = DedrelRollForm, DedrelCallForm
        GAME_ACTIONS["dedrel"] = actions
