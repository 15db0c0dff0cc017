"""Who is in a fight, and its start and end."""

from collections.abc import Sequence
from typing import cast

from django.db.models import Q

from characters.library.copies import numbered_copies
from characters.models import Character
from characters.sheets.access import characters_of
from characters.sheets.services.base import current
from dedrel_site.campaigns.facts import Record, Visibility
from dedrel_site.campaigns.models import Entry
from dedrel_site.campaigns.writing import Change, action
from dedrel_site.notebook.showing import uncover_screen
from encounters.checks.services import were_physical
from encounters.fights import facts
from encounters.fights.loading import LoadedFight, Member
from encounters.fights.report import Report
from encounters.models import Fight, is_fighting, keys_in, running_fight
from rules import Refusal
from rules.dice import DiceSource, RandomDice
from rules.fight import End, Join, Leave, Proceed, RollInitiative, SetInitiative, Start
from rules.fight.events import Event, InitiativeRolled

MAX_COMBATANTS = 200


class Line(Record):
    """A character as itself, or so many `copies` of it, which may act `together` as one group."""

    key: str
    copies: int = 0
    is_ally: bool = False
    # It stays hidden when it joins the fight.
    lurks: bool = False
    together: bool = False

    @property
    def count(self) -> int:
        return self.copies or 1


def open_fight(change: Change, key: str) -> LoadedFight:
    change.require_gm()
    row = running_fight(change.campaign)
    if row is None or key != row.key:
        raise Refusal("no_fight")
    return LoadedFight(change.campaign, row)


def finish(change: Change, report: Report) -> Entry:
    report.fight.save(change)
    return report.log(change)


def require_room(lines: Sequence[Line], taken: int = 0) -> None:
    if taken + sum(line.count for line in lines) > MAX_COMBATANTS:
        raise Refusal("too_many_combatants", limit=MAX_COMBATANTS)


def begin_fight(
    change: Change,
    *,
    lines: Sequence[Line],
    dice: DiceSource,
    name: str = "",
    plan_key: str = "",
    ask: bool = False,
) -> Entry:
    """With `ask`, players roll their own initiative, and the fight waits for them."""
    change.require_gm()
    if running_fight(change.campaign):
        raise Refusal("fight_is_running")
    uncover_screen(change)
    row = Fight(campaign=change.campaign, name=name, plan_key=plan_key)
    fight = LoadedFight(change.campaign, row)
    _join(change, fight, lines, dice)
    players = [key for key, character in fight.characters.items() if character.player]
    awaited = players if ask and fight.game.rolls_initiative else ()
    return finish(change, Report(fight, fight.apply(Start(awaited), dice)))


start = action(begin_fight)


@action
def reinforce(change: Change, *, fight: str, lines: Sequence[Line], dice: DiceSource) -> Entry:
    loaded = open_fight(change, fight)
    if not (happened := _join(change, loaded, lines, dice)):
        raise Refusal("nobody_chosen")
    return finish(change, Report(loaded, happened))


def _join(
    change: Change, fight: LoadedFight, lines: Sequence[Line], dice: DiceSource
) -> list[Event]:
    lines = [line for line in lines if line.copies or line.key not in fight.members]
    require_room(lines, taken=len(fight.members))
    originals = characters_of(change.campaign, [line.key for line in lines])
    happened: list[Event] = []
    for line in lines:
        original = originals.get(line.key)
        if not original or original.is_archived or (original.in_library and not line.copies):
            raise Refusal("character_archived")
        joining = numbered_copies(change, original, line.copies) if line.copies else [original]
        for character in joining:
            fight.members[character.key] = Member(is_ally=line.is_ally)
            change.update(character, is_hidden=line.lurks and character.is_npc)
        state = fight.add(joining).state
        together = line.together and len(joining) > 1
        happened += fight.apply(Join([state[each.key] for each in joining], together), dice)
    return happened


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
def set_initiative(change: Change, *, character: Character, total: int, dice: DiceSource) -> Entry:
    change.require_gm()
    fight = LoadedFight.running(change.campaign)
    return finish(change, Report(fight, fight.apply(SetInitiative(character.key, total), dice)))


@action
def end(change: Change, *, fight: str) -> Entry:
    loaded = open_fight(change, fight)
    report = Report(loaded, loaded.apply(End(), RandomDice()))
    for character in loaded.characters.values():
        retire_copy(change, character)
    return finish(change, report)


def withdraw(change: Change, character: Character) -> None:
    """Take an archived character out of the fight, and write the entry if it was in one."""
    if is_fighting(character):
        report = Report(fight := LoadedFight.running(change.campaign))
        report.changed.add(character)
        report.tell(facts.Line(event="archived"), character.key)
        _left, *happened = fight.apply(Leave(character.key), RandomDice())
        finish(change, report.add(happened))


def retire_copy(change: Change, character: Character) -> None:
    if character.is_copy and character.is_npc:
        change.update(character, is_archived=True)


def require_combatants(change: Change, entry: Entry) -> None:
    """A fight names its combatants in JSON, where undo cannot see that they are still needed."""
    if change.campaign.fights.filter(stage=Fight.Stage.PREPARED).exists():
        raise Refusal("started_before_upgrade")
    needed = keys_in(running_fight(change.campaign))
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
