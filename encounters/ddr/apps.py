from django.apps import AppConfig


class DdrPlayConfig(AppConfig):
    name = "encounters.ddr"
    label = "ddr_play"

    def ready(self) -> None:
        from encounters.checks.forms import CALL_FORMS, ROLL_FORMS
        from encounters.checks.game import GAME_CHECKS
        from encounters.ddr.checks import DdrChecks
        from encounters.ddr.fights import DdrFights
        from encounters.ddr.forms import DdrCallForm, DdrRollForm
        from encounters.ddr.search import actions
        from encounters.fights.game import GAME_FIGHTS
        from encounters.search.actions import GAME_ACTIONS

        GAME_CHECKS["ddr"], GAME_FIGHTS["ddr"] = DdrChecks(), DdrFights()
        ROLL_FORMS["ddr"], CALL_FORMS["ddr"] = DdrRollForm, DdrCallForm
        GAME_ACTIONS["ddr"] = actions
