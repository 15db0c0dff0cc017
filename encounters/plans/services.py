"""Preparing an encounter, and starting a fight from it."""

from collections.abc import Sequence
from typing import Any

from characters.belongings import stashes
from characters.sheets.history import TRADE, Holder, TradeFacts
from characters.sheets.roster import Roster
from dedrel_site.campaigns.facts import EVERYONE, Visibility
from dedrel_site.campaigns.models import Entry
from dedrel_site.campaigns.writing import Change, action
from encounters import kinds
from encounters.fights.facts import FightFacts, SourceLine
from encounters.fights.services.lineup import Line, begin_fight, require_room
from encounters.models import Plan
from encounters.plans.outline import cast_of, lines_of
from rules import Refusal
from rules.dice import DiceSource

MOST_PLANS = 200
# What each order does to a line.
ORDERS: dict[str, dict[str, bool]] = {
    "hide": {"lurks": True},
    "reveal": {"lurks": False},
    "ally": {"is_ally": True},
    "enemy": {"is_ally": False},
    "group": {"together": True},
    "split": {"together": False},
}


def _plan(change: Change, key: str) -> Plan:
    change.require_gm()
    if plan := change.campaign.plans.filter(key=key).first():
        return plan
    raise Refusal("plan_gone")


def _log(change: Change, plan: Plan, event: str = "prepared") -> Entry:
    line = SourceLine(event=event, source=plan.name, visibility=Visibility.SECRET)
    facts = FightFacts(lines=[line])
    return change.log(kinds.FIGHT, facts, visibility=Visibility.SECRET, listed=False)


def _values(change: Change, lines: Sequence[Line], left_out: Sequence[str]) -> dict[str, Any]:
    """A hero who is present needs no line. A second line for a character adds to its first."""
    present = [member.character.key for member in Roster(change.seat).present]
    merged: dict[str, Line] = {}
    for line in lines:
        if (first := merged.get(line.key)) and (first.copies or line.copies):
            ways = {(each.lurks, each.is_ally, bool(each.copies)) for each in (first, line)}
            if len(ways) > 1:
                raise Refusal("planned_otherwise")
            merged[line.key] = first.but(copies=first.copies + line.copies)
        else:
            merged[line.key] = line
    lineup = [line for line in merged.values() if line.copies or line.key not in present]
    require_room(lineup, taken=len(present))
    out = [key for key in left_out if key not in merged]
    return {"lineup": [line.stored() for line in lineup], "left_out": out}


@action
def prepare(change: Change, /, *, lines: Sequence[Line], name: str = "", **texts: str) -> Entry:
    change.require_gm()
    if change.campaign.plans.count() >= MOST_PLANS:
        raise Refusal("list_is_full", limit=MOST_PLANS)
    present = [member.character.key for member in Roster(change.seat).present]
    values = _values(change, lines, left_out=present) | texts
    return _log(change, change.create(Plan(campaign=change.campaign, name=name, **values)))


@action
def add_lines(change: Change, *, key: str, lines: Sequence[Line]) -> Entry:
    plan = _plan(change, key)
    if not lines:
        raise Refusal("nobody_chosen")
    change.update(plan, **_values(change, [*lines_of(plan), *lines], plan.left_out))
    return _log(change, plan)


@action
def change_line(change: Change, /, *, key: str, character: str, **values: Any) -> Entry:
    plan = _plan(change, key)
    lines = {line.key: line for line in lines_of(plan)}
    if character not in lines:
        raise Refusal("not_in_fight")
    lines[character] = lines[character].but(**values)
    change.update(plan, **_values(change, [*lines.values()], plan.left_out))
    return _log(change, plan)


@action
def remove_line(change: Change, *, key: str, character: str) -> Entry:
    plan = _plan(change, key)
    lines = [line for line in lines_of(plan) if line.key != character]
    is_hero = change.campaign.characters.filter(key=character, is_npc=False).exists()
    left_out = sorted({*plan.left_out, character}) if is_hero else plan.left_out
    change.update(plan, **_values(change, lines, left_out))
    return _log(change, plan)


@action
def describe(change: Change, /, *, key: str, **texts: str) -> Entry | None:
    plan = _plan(change, key)
    return _log(change, plan) if change.update(plan, **texts) else None


@action
def discard(change: Change, *, key: str) -> Entry:
    change.delete(plan := _plan(change, key))
    for loot in change.campaign.stashes.filter(plan_key=key):
        stashes.discard(change, loot)
    return _log(change, plan, "discarded")


@action
def start(change: Change, *, key: str, dice: DiceSource, ask: bool = False) -> Entry:
    plan = _plan(change, key)
    lines = [line for line, _character in cast_of(plan, Roster(change.seat))]
    return begin_fight(change, lines=lines, dice=dice, name=plan.name, plan_key=key, ask=ask)


@action
def ensure_loot(change: Change, *, key: str, name: str) -> Entry | None:
    plan = _plan(change, key)
    if change.campaign.stashes.filter(plan_key=key).exists():
        return None
    stashes.new_stash(change, name=name, plan_key=key)
    return _log(change, plan)


@action
def hand_out_loot(change: Change, *, key: str) -> Entry:
    """The plan keeps its own, for when it is run again."""
    loot = change.campaign.stashes.filter(plan_key=_plan(change, key).key).first()
    if loot is None:
        raise Refusal("stash_gone")
    facts = TradeFacts(
        event="offered",
        holders=[Holder(name=stashes.hand_out(change, loot).name).shown(name=EVERYONE)],
        coins=[],
    )
    return change.log(TRADE, facts)
