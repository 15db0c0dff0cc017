"""Preparing a fight, who is in it, and its start and end."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from characters.library.copies import numbered_copies
from characters.models import Character
from characters.sheets.games import fetch_sheets, read
from characters.sheets.services.base import current
from characters.sheets.sheet import Sheet
from dedrel_site.campaigns.models import Entry
from dedrel_site.campaigns.visibility import veil
from dedrel_site.campaigns.writing import Change, action
from encounters.checks.game import Facts
from encounters.checks.services.running import thrown
from encounters.fights.report import Report
from encounters.fights.scene import Combatant, Scene
from encounters.fights.services.clock import move_on
from encounters.fights.services.vitals import end_effects
from encounters.models import Fight, keys_in, running_fight
from rules import Refusal
from rules.dice import DiceSource, RandomDice
from rules.fight import outlasts_fight

MAX_COMBATANTS = 200


@dataclass(frozen=True)
class Recruits:
    """Characters as themselves, and how many copies of which others."""

    characters: Sequence[Character] = ()
    copies: Sequence[tuple[Character, int]] = ()
    hidden: bool = False


def open_scene(change: Change, key: str) -> Scene:
    change.require_gm()
    fight = change.campaign.fights.exclude(stage=Fight.Stage.OVER).filter(key=key).first()
    if fight is None:
        raise Refusal("no_fight")
    return Scene(change.campaign, fight)


def finish(change: Change, scene: Scene, report: Report, dice: DiceSource) -> Entry:
    move_on(change, scene, report, dice)
    scene.save(change)
    return report.log(change, listed=scene.is_running)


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
    scene, report = Scene(change.campaign, Fight(name=name)), Report()
    _enlist(change, scene, Report(), recruits, dice)
    scene.save(change)
    if start:
        _start(change, scene, report, dice, ask=ask)
    else:
        report.tell("prepared", secret=True, source=name)
    return finish(change, scene, report, dice)


@action
def reinforce(change: Change, *, fight: str, recruits: Recruits, dice: DiceSource) -> Entry:
    scene, report = open_scene(change, fight), Report()
    _enlist(change, scene, report, recruits, dice)
    if not report.lines:
        raise Refusal("nobody_chosen")
    return finish(change, scene, report, dice)


def _enlist(
    change: Change, scene: Scene, report: Report, recruits: Recruits, dice: DiceSource
) -> None:
    joining = [current(change, each) for each in recruits.characters if each.key not in scene.queue]
    if len(scene.sheets) + len(joining) + sum(n for _of, n in recruits.copies) > MAX_COMBATANTS:
        raise Refusal("too_many_combatants", limit=MAX_COMBATANTS)
    copies = [
        copy
        for source, count in recruits.copies
        if count
        for copy in numbered_copies(change, current(change, source), count)
    ]
    fetch_sheets(joining + copies)
    for character in joining + copies:
        if character.is_archived or character.in_library:
            raise Refusal("character_archived")
        sheet = read(character)
        combatant = Combatant(character in copies, lurks=recruits.hidden and character.is_npc)
        if scene.is_running:
            _take_the_field(change, character, combatant)
        report.tell("joined", character, secret=not scene.is_running)
        ranked = (
            _initiative(change, scene, report, sheet, combatant, dice) if scene.is_running else ()
        )
        scene.add(sheet, combatant, ranked)


def _take_the_field(change: Change, character: Character, combatant: Combatant) -> None:
    change.update(character, is_hidden=combatant.lurks and character.is_npc)


@action
def start(change: Change, *, fight: str, dice: DiceSource, ask: bool = False) -> Entry:
    """With `ask`, players roll their own initiative, and the fight waits for them."""
    scene, report = open_scene(change, fight), Report()
    _start(change, scene, report, dice, ask=ask)
    return finish(change, scene, report, dice)


def _start(change: Change, scene: Scene, report: Report, dice: DiceSource, *, ask: bool) -> None:
    if running_fight(change.campaign):
        raise Refusal("fight_is_running")
    for key in [key for key in scene.sheets if scene.character(key).is_archived]:
        scene.remove(key)
    if not scene.sheets:
        raise Refusal("fight_is_empty")
    change.update(scene.fight, stage=Fight.Stage.RUNNING)
    report.tell("started")
    for key, combatant in scene.combatants.items():
        _take_the_field(change, scene.character(key), combatant)
        if not (ask and scene.game.rolls_initiative and scene.character(key).player):
            _rank(change, scene, report, key, dice)
    report.sort_initiative([scene.character(p.key).name for p in scene.queue.ordered().places])


@action
def roll_initiative(
    change: Change, *, dice: DiceSource, character: Character | None = None
) -> Entry:
    """For one character, or by the GM for all who have yet to."""
    scene, report = Scene.running(change.campaign), Report()
    if character is None:
        change.require_gm()
    keys = [k for k in scene.awaited if not character or k == current(change, character).key]
    if not keys:
        raise Refusal("roll_moved_on")
    for key in keys:
        _rank(change, scene, report, key, dice)
    return finish(change, scene, report, RandomDice())


def _rank(change: Change, scene: Scene, report: Report, key: str, dice: DiceSource) -> None:
    rank = _initiative(change, scene, report, scene.sheet(key), scene.combatants[key], dice)
    scene.queue = scene.queue.with_place(replace(scene.queue[key], rank=rank))


def _initiative(
    change: Change,
    scene: Scene,
    report: Report,
    sheet: Sheet,
    combatant: Combatant,
    dice: DiceSource,
) -> tuple[int, ...]:
    rank, facts = scene.game.initiative(sheet, dice)
    combatant.initiative = facts["total"]
    if scene.game.rolls_initiative:
        known = thrown(change, dice, facts.pop("known"))
        true: Facts = {"true_result": veil(known | facts)} if known | facts != known else {}
        report.tell("initiative", sheet.character, result=known, **true)
    return rank


@action
def end(change: Change, *, fight: str) -> Entry:
    """End a running fight, or discard one that is prepared."""
    scene, report = open_scene(change, fight), Report()
    was_running = scene.is_running
    if was_running:
        report.tell("over", number=scene.queue.round)
    else:
        report.tell("discarded", secret=True)
    for key, sheet in list(scene.sheets.items()):
        if was_running and sheet.is_down:
            report.tell("fallen", sheet.character, is_npc=sheet.character.is_npc)
        let_go(change, scene, report, key)
    scene.save(change, stage=Fight.Stage.OVER)
    return report.log(change, listed=was_running)


def withdraw(change: Change, character: Character) -> None:
    """Take an archived character out of every fight, and write the entry if there was one."""
    fights = change.campaign.fights.exclude(stage=Fight.Stage.OVER)
    scenes = [Scene(change.campaign, each) for each in fights if character.key in keys_in(each)]
    if not scenes:
        return
    report = Report()
    report.changed.add(character)
    report.tell("archived", character)
    for scene in scenes:
        let_go(change, scene, report, character.key)
        scene.remove(character.key)
        move_on(change, scene, report, RandomDice())
        scene.save(change)
    report.log(change)


def let_go(change: Change, scene: Scene, report: Report, key: str) -> None:
    """A copy that fell, or that never came into play, goes to the archive."""
    sheet = scene.sheet(key)
    if scene.is_running:
        brief = [e for e in sheet.effects if not (outlasts_fight(e.duration) or e.is_lasting)]
        end_effects(change, report, sheet.character, brief)
    if scene.combatants[key].is_copy and (sheet.is_down or not scene.is_running):
        change.update(sheet.character, is_archived=True)
