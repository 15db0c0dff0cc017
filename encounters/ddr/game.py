from encounters.checks.forms.calls import CALL_FORMS
from encounters.checks.forms.rolls import ROLL_FORMS
from encounters.checks.game import GAME_CHECKS
from encounters.ddr.checks import DdrChecks
from encounters.ddr.fights import DdrFights
from encounters.ddr.forms import DdrCallForm, DdrRollForm
from encounters.fights.game import GAME_FIGHTS


def register() -> None:
    GAME_CHECKS["ddr"], GAME_FIGHTS["ddr"] = DdrChecks(), DdrFights()
    ROLL_FORMS["ddr"], CALL_FORMS["ddr"] = DdrRollForm, DdrCallForm
