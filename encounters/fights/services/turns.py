"""Ending turns, and what the GM does to one combatant."""

from collections.abc import Callable
from functools import partial
from typing import Any

from dedrel_site.campaigns.models import Entry
from dedrel_site.campaigns.writing import Change, action
from encounters.fights.facts import Line
from encounters.fights.loading import LoadedFight
from encounters.fights.report import Report
from encounters.fights.services.lineup import archive_copy, finish, open_fight
from rules import Refusal
from rules.dice import DiceSource
from rules.fight import EndTurn, Leave, Proceed, Reorder, Skip
from rules.fight.state import Command

# The ways to end a turn, and whether each is the GM's alone.
WAYS_ON = {"end_turn": False, "pass_turn": False, "next": True, "end_round": True}
COMMANDS: dict[str, Callable[[str], Command]] = {
    "earlier": partial(Reorder, by=-1),
    "later": partial(Reorder, by=+1),
    "skip": Skip,
    "unskip": partial(Skip, skip=False),
    "remove": Leave,
}
# The rest change only what players are shown.
ORDERS = (*COMMANDS, "hide", "reveal", "show_health", "hide_health")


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
    change: Change, *, fight: str, character: str, order: str, dice: DiceSource
) -> Entry:
    report = Report(loaded := open_fight(change, fight))
    who, is_running = loaded.character(character), loaded.state.is_running
    member = loaded.members[character]
    if order in ("hide", "reveal"):
        if not who.is_npc:
            raise Refusal("only_npcs_hide")
        member.lurks = order == "hide"
        if is_running:
            change.update(who, is_hidden=member.lurks)
        line = Line(event="hidden" if member.lurks else "revealed")
        report.tell(line, character, secret=not is_running)
    elif order in ("show_health", "hide_health"):
        member.shows_health = order == "show_health"
        line = Line(event="health_shown" if member.shows_health else "health_hidden")
        report.tell(line, character, secret=True)
    report.add(loaded.apply(COMMANDS[order](character) if order in COMMANDS else Proceed(), dice))
    if order == "remove":
        archive_copy(change, loaded, character, has_played=is_running)
    return finish(change, report)
