"""Preparing a fight, who is in it, and its start and end."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

from django.db.models import Q

from characters.library.copies import numbered_copies
from characters.models import Character
from characters.sheets.services.base import current
from dedrel_site.campaigns.facts import Visibility
from dedrel_site.campaigns.models import Entry
from dedrel_site.campaigns.writing import Change, action
from encounters.checks.services import were_physical
from encounters.fights.facts import Line, SourceLine
from encounters.fights.loading import LoadedFight, Member
from encounters.fights.report import Report
from encounters.models import Fight, keys_in, running_fight
from rules import Refusal
from rules.dice import DiceSource, RandomDice
from rules.fight import End, Join, Leave, Proceed, RollInitiative, Start
from rules.fight.events import Event, InitiativeRolled

MAX_COMBATANTS = 200


@dataclass(frozen=True)
class Recruits:
    """Characters as themselves, and how many copies of which others."""

    characters: Sequence[Character] = ()
    copies: Sequence[tuple[Character, int]] = ()
    hidden: bool = False


def open_fight(change: Change, key: str) -> LoadedFight:
    change.require_gm()
    row = change.campaign.fights.exclude(stage=Fight.Stage.OVER).filter(key=key).first()
    if row is None:
        raise Refusal("no_fight")
    return LoadedFight(change.campaign, row)


def finish(change: Change, report: Report) -> Entry:
    report.fight.save(change)
    return report.log(change, listed=report.fight.state.is_running)


@action
def prepare(
    change: Change,
    *,
    recruits: Recruits,
    dice: DiceSource,
    name: str = "",
    start: bool = False,
    ask: bool = False,
) -> Entry:
    change.require_gm()
    fight = LoadedFight(change.campaign, Fight(campaign=change.campaign, name=name))
    _join(change, fight, recruits, dice)
    if start:
        return _start(change, fight, dice, ask=ask)
    report = Report(fight)
    report.tell(SourceLine(event="prepared", source=name), secret=True)
    return finish(change, report)


@action
def reinforce(change: Change, *, fight: str, recruits: Recruits, dice: DiceSource) -> Entry:
    loaded = open_fight(change, fight)
    if not (happened := _join(change, loaded, recruits, dice)):
        raise Refusal("nobody_chosen")
    return finish(change, Report(loaded, happened))


def _join(
    change: Change, fight: LoadedFight, recruits: Recruits, dice: DiceSource
) -> Sequence[Event]:
    joining = [current(change, c) for c in recruits.characters if c.key not in fight.members]
    if len(fight.members) + len(joining) + sum(n for _of, n in recruits.copies) > MAX_COMBATANTS:
        raise Refusal("too_many_combatants", limit=MAX_COMBATANTS)
    copies = [
        copy
        for source, count in recruits.copies
        if count
        for copy in numbered_copies(change, current(change, source), count)
    ]
    for character in (joining := joining + copies):
        if character.is_archived or character.in_library:
            raise Refusal("character_archived")
        lurks = recruits.hidden and character.is_npc
        fight.members[character.key] = Member(character in copies, lurks)
        if fight.state.is_running:
            change.update(character, is_hidden=lurks)
    fight.add(joining)
    return fight.apply(Join([fight.state[each.key] for each in joining]), dice) if joining else ()


@action
def start(change: Change, *, fight: str, dice: DiceSource, ask: bool = False) -> Entry:
    """With `ask`, players roll their own initiative, and the fight waits for them."""
    return _start(change, open_fight(change, fight), dice, ask=ask)


def _start(change: Change, fight: LoadedFight, dice: DiceSource, *, ask: bool) -> Entry:
    if running_fight(change.campaign):
        raise Refusal("fight_is_running")
    for key, character in fight.characters.items():
        if character.is_archived:
            fight.apply(Leave(key))
        else:
            change.update(character, is_hidden=fight.members[key].lurks and character.is_npc)
    players = [key for key, character in fight.characters.items() if character.player]
    awaited = players if ask and fight.game.rolls_initiative else ()
    return finish(change, Report(fight, fight.apply(Start(awaited), dice)))


@action
def roll_initiative(
    change: Change, *, dice: DiceSource, character: Character | None = None
) -> Entry:
    """For one character, or by the GM for all who have yet to."""
    report = Report(fight := LoadedFight.running(change.campaign))
    if character is None:
        change.require_gm()
    if not fight.state.awaited:
        raise Refusal("roll_moved_on")
    for key in [current(change, character).key] if character else fight.state.awaited:
        [rolled] = fight.apply(RollInitiative(key), dice)
        report.initiative(cast(InitiativeRolled, rolled), physical=were_physical(change, dice))
    return finish(change, report.add(fight.apply(Proceed(), RandomDice())))


@action
def end(change: Change, *, fight: str) -> Entry:
    """End a running fight, or discard one that is prepared."""
    loaded = open_fight(change, fight)
    was_running = loaded.state.is_running
    report = Report(loaded, loaded.apply(End()) if was_running else ())
    if not was_running:
        report.tell(Line(event="discarded"), secret=True)
    for key in loaded.members:
        archive_copy(change, loaded, key, has_played=was_running)
    loaded.save(change, is_over=True)
    return report.log(change, listed=was_running)


def withdraw(change: Change, character: Character) -> None:
    """Take an archived character out of every fight, and write the entry if there was one."""
    rows = change.campaign.fights.exclude(stage=Fight.Stage.OVER)
    report = None
    for row in [each for each in rows if character.key in keys_in(each)]:
        fight = LoadedFight(change.campaign, row)
        if report is None:
            report = Report(fight)
            report.changed.add(character)
            report.tell(Line(event="archived"), character.key)
        report.fight = fight
        _left, *happened = fight.apply(Leave(character.key), RandomDice())
        report.add(happened)
        fight.save(change)
    if report:
        report.log(change)


def archive_copy(change: Change, fight: LoadedFight, key: str, *, has_played: bool) -> None:
    """A copy that fell, or that never came into play, goes to the archive."""
    if fight.members[key].is_copy and (fight.state[key].is_down or not has_played):
        change.update(fight.characters[key], is_archived=True)


def require_combatants(change: Change, entry: Entry) -> None:
    """A fight names its combatants in JSON, where undo cannot see that they are still needed."""
    fights = change.campaign.fights.exclude(stage=Fight.Stage.OVER)
    needed = {key for fight in fights for key in keys_in(fight)}
    combatants = change.campaign.characters.filter(key__in=needed)
    restored = entry.row_changes.filter(model=Character._meta.label_lower)
    archived = restored.filter(before__is_archived=True).values("row")
    if combatants.exclude(pk__in=archived).count() < len(needed):
        raise Refusal("copy_in_use")


def hide_card(change: Change, entry: Entry) -> None:
    """A card must not go on naming someone whom the undo has hidden again."""
    restored = entry.row_changes.filter(model=Character._meta.label_lower)
    if restored.filter(Q(before__isnull=True) | Q(before__is_hidden=True)).exists():
        change.update(entry, visibility=Visibility.SECRET)
