"""Ending turns, and what the GM does to one combatant."""

from collections.abc import Callable
from functools import partial
from typing import Any

from dedrel_site.campaigns.models import Entry
from dedrel_site.campaigns.writing import Change, action
from encounters.fights.facts import Line
from encounters.fights.loading import LoadedFight
from encounters.fights.report import Report
from encounters.fights.services.lineup import finish, open_fight, retire_copy
from rules import Refusal
from rules.dice import DiceSource
from rules.fight import EndTurn, Leave, Proceed, Reorder, Skip, Split
from rules.fight.state import Command

# The ways to end a turn, and whether each is the GM's alone.
WAYS_ON = {"end_turn": False, "pass_turn": False, "next": True, "end_round": True}
COMMANDS: dict[str, Callable[[str], Command]] = {
    "earlier": partial(Reorder, by=-1),
    "later": partial(Reorder, by=+1),
    "skip": Skip,
    "unskip": partial(Skip, skip=False),
    "split": Split,
    "remove": Leave,
}
# These are no concern of the rules.
ORDERS = (*COMMANDS, "hide", "reveal", "show_health", "hide_health", "ally", "enemy", "keep")


@action
def go_on(change: Change, *, way: Any, turn: str, dice: DiceSource) -> Entry:
    fight = LoadedFight.running(change.campaign)
    if WAYS_ON[way]:
        change.require_gm()
    fight.require_turn(turn, for_gm=change.seat.is_gm)
    if (active := fight.state.queue.active) and not fight.characters[active.key].is_run_by(
        change.seat
    ):
        raise Refusal("not_your_character")
    return finish(change, Report(fight, fight.apply(EndTurn(way), dice)))


@action
def give_order(
    change: Change,
    *,
    fight: str,
    character: str,
    order: str,
    dice: DiceSource,
    together: bool = False,
) -> Entry:
    """With `together` it is for all of that row. The rules move or skip a group whole anyway."""
    report = Report(loaded := open_fight(change, fight))
    keys = [loaded.character(character).key]
    if together and (order == "remove" or order not in COMMANDS):
        keys = [place.key for place in loaded.alike(character)]
    for key in keys:
        if order not in COMMANDS:
            _mark(change, report, key, order)
        report.add(loaded.apply(COMMANDS[order](key) if order in COMMANDS else Proceed(), dice))
        if order == "remove":
            retire_copy(change, loaded.characters[key])
    return finish(change, report)


def _mark(change: Change, report: Report, key: str, order: str) -> None:
    who, member = report.fight.characters[key], report.fight.members[key]
    if order in ("show_health", "hide_health"):
        member.shows_health = order == "show_health"
        line = Line(event="health_shown" if member.shows_health else "health_hidden")
        report.tell(line, key, secret=True)
    elif not who.is_npc:
        raise Refusal("only_npcs_hide" if order in ("hide", "reveal") else "only_for_npcs")
    elif order in ("hide", "reveal"):
        change.update(who, is_hidden=order == "hide")
        report.tell(Line(event="hidden" if who.is_hidden else "revealed"), key)
    elif order == "keep":
        change.update(who, is_copy=False)
        report.tell(Line(event="kept"), key, secret=True)
    else:
        member.is_ally = order == "ally"
        report.tell(Line(event=order), key)
