from encounters.checks.forms.calls import CALL_FORMS
from encounters.checks.forms.rolls import ROLL_FORMS
from encounters.checks.game import GAME_CHECKS
from encounters.dedrel.checks import DedrelChecks
from encounters.dedrel.fights import DedrelFights
from encounters.dedrel.forms import DedrelCallForm, DedrelRollForm
from encounters.fights.game import GAME_FIGHTS


def register() -> None:
    GAME_CHECKS["dedrel"], GAME_FIGHTS["dedrel"] = DedrelChecks(), DedrelFights()
    ROLL_FORMS["dedrel"], CALL_FORMS["dedrel"] = DedrelRollForm, DedrelCallForm
