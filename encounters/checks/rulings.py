"""What the GM does to a check that is already on the table."""

from collections.abc import Callable

from dedrel_site.campaigns.facts import Visibility
from dedrel_site.campaigns.models import Entry
from dedrel_site.campaigns.writing import Change, action
from encounters.checks import plays, services
from encounters.checks.game import Play, game_checks, pending_of
from encounters.models import Status, is_fighting
from rules import Refusal
from rules.dice import DiceSource


def _cancel(play: Play, roll: str, value: str) -> None:
    if not play.with_status(Status.WAITING):
        raise Refusal("roll_moved_on")
    play.check.is_cancelled = True
    for each in play.with_status(*services.UNMADE, Status.GATED):
        each.status = Status.DROPPED


def _close(play: Play, roll: str, value: str) -> None:
    play.check.is_closed = True


def _reveal(play: Play, roll: str, value: str) -> None:
    play.check.visibility = Visibility.PUBLIC


def _reveal_difficulty(play: Play, roll: str, value: str) -> None:
    play.check.is_hidden = False


def _drop(play: Play, roll: str, value: str) -> None:
    services.roll_in(play, roll, Status.WAITING).status = Status.DROPPED


def _waive(play: Play, roll: str, value: str) -> None:
    gated = services.roll_in(play, roll, Status.GATED, Status.WAITING)
    gated.is_waived, gated.status = True, Status.WAITING


def _confirm_help(play: Play, roll: str, value: str) -> None:
    helped = services.roll_in(play, roll, Status.WAITING)
    helped.helper = next((offer for offer in helped.offers if offer["key"] == value), None)
    if helped.helper is None:
        raise Refusal("roll_moved_on")
    if is_fighting(helped.character):
        raise Refusal("help_in_combat")
    helped.offers = []


def _name_winner(play: Play, roll: str, value: str) -> None:
    winner = services.roll_in(play, roll, Status.ROLLED)
    for each in play.rolls:
        each.is_winner = each is winner


RULINGS: dict[str, Callable[[Play, str, str], None]] = {
    "cancel": _cancel,
    "close": _close,
    "reveal": _reveal,
    "reveal_difficulty": _reveal_difficulty,
    "drop": _drop,
    "waive": _waive,
    "help": _confirm_help,
    "winner": _name_winner,
}


@action
def rule(
    change: Change,
    *,
    entry_key: str,
    ruling: str,
    dice: DiceSource,
    roll_key: str = "",
    value: str = "",
) -> Entry | None:
    change.require_gm()
    with services.amending(change, entry_key, ruling, dice) as play:
        RULINGS[ruling](play, roll_key, value)
    return change.entry


@action
def yield_to_gate(
    change: Change, *, entry_key: str, roll_key: str, dice: DiceSource
) -> Entry | None:
    """The roller has no specialization that applies, and so may not roll."""
    with services.amending(change, entry_key, "answer", dice) as play:
        roll = services.roll_in(play, roll_key, Status.WAITING)
        services.require_roller(change, roll)
        refusal = plays.prospect(change.campaign, play, roll, for_gm=True).refusal
        if not (refusal and refusal.code in plays.GATES):
            raise Refusal("roll_moved_on")
        services.stop_at_gate(roll, refusal)
    return change.entry


@action
def set_difficulty(
    change: Change,
    *,
    entry_key: str,
    difficulty: int | None,
    hidden: bool,
    waive: bool,
    dice: DiceSource,
) -> Entry | None:
    change.require_gm()
    with services.amending(change, entry_key, "difficulty", dice) as play:
        if (pending := pending_of(play.check)) and pending.lines is not None:
            raise Refusal("already_applied")
        play.check.difficulty, play.check.is_hidden = difficulty, hidden
        game_checks(change.campaign).vet(play)
        for roll in play.rolls:
            roll.is_waived |= waive
            if roll.status == Status.ROLLED:
                game_checks(change.campaign).forecast(play, roll, roll.basis)
            elif roll.status == Status.GATED:
                roll.status = Status.WAITING
    return change.entry
