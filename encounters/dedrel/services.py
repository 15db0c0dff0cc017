"""Manoeuvres and attacks."""

from dataclasses import asdict, replace
from typing import Any

from characters.models import Character
from characters.sheets.amounts import amount_of
from characters.sheets.history import as_fact
from characters.sheets.services.base import current
from dedrel_site.campaigns.models import Entry
from dedrel_site.campaigns.visibility import veil
from dedrel_site.campaigns.writing import Change, action
from encounters.checks.game import Facts
from encounters.dedrel import attacks, deeds
from encounters.dedrel.attacks import Aim
from encounters.fights.report import Report
from encounters.fights.scene import Scene
from encounters.fights.secrets import discreetly
from encounters.fights.services.healing import known_target
from encounters.fights.services.stakes import roll_with_stakes
from rules import Refusal, dedrel
from rules.dice import DiceSource


@action
def act(
    change: Change,
    *,
    character: Character,
    deed_id: str,
    turn: str,
    dice: DiceSource,
    declared: dedrel.ManoeuvreType | None = None,
    ap: int | None = None,
    aim: Aim | None = None,
    overrule: bool = False,
) -> Entry:
    """An attack needs an `aim`. With no `turn`, it is meant as off turn."""
    scene = _scene(change, character, turn, overrule=overrule)
    deed = _deed(scene, character, deed_id)
    if deed.heals or deed.is_attack != (aim is not None):
        raise Refusal("part_changed")
    done = _perform(change, scene, character, deed, overrule=overrule, declared=declared, ap=ap)
    if aim:
        return _attack(change, scene, character, deed, done, aim, dice)
    scene.save(change)
    sheet = scene.sheet(character.key)
    return _tell(change, sheet.character, deed, deeds.deed_facts(done, sheet), dice)


@action
def attack_again(
    change: Change, *, character: Character, turn: str, dice: DiceSource, overrule: bool = False
) -> Entry:
    scene = _scene(change, character, turn, overrule=overrule)
    last = dict(scene.combatants[character.key].last_attack or {})
    if not last:
        raise Refusal("nothing_to_repeat")
    deed, ap = _deed(scene, character, last.pop("id")), last.pop("ap")
    done = _perform(change, scene, character, deed, overrule=overrule, ap=ap)
    aim = Aim(**last) if change.seat.is_gm else replace(Aim(**last), defence="")
    return _attack(change, scene, character, deed, done, aim, dice)


@action
def adjust_ap(change: Change, *, character: Character, by: int) -> Entry:
    change.require_gm()
    scene, report = Scene.running(change.campaign), Report()
    fighter = scene.queue[character.key].adjusted(by)
    scene.queue = scene.queue.with_place(fighter)
    scene.save(change)
    report.tell("ap", scene.character(character.key), private=True, by=by, left=fighter.ap.total)
    return report.log(change)


def _scene(change: Change, character: Character, turn: str, *, overrule: bool) -> Scene:
    current(change, character)
    if overrule:
        change.require_gm()
    scene = Scene.running(change.campaign)
    scene.sheet(character.key)
    if scene.awaited:
        raise Refusal("initiative_awaited")
    # A page that is off turn carries none, and is stale once the turn is its character's.
    if turn or scene.queue.at == character.key:
        scene.require_turn(turn, for_gm=change.seat.is_gm)
    return scene


def _deed(scene: Scene, character: Character, deed_id: str) -> deeds.Deed:
    sheet: Any = scene.sheet(character.key)
    if deed := deeds.deeds_of(sheet).get(deed_id):
        return deed
    raise Refusal("part_gone")


def _perform(
    change: Change,
    scene: Scene,
    character: Character,
    deed: deeds.Deed,
    *,
    overrule: bool,
    **how: Any,
) -> dedrel.Performed:
    was_empty = deed.left == 0
    with discreetly(change, scene.sheet(character.key)):
        done = dedrel.perform(scene.queue, character.key, deed.rule, overrule=overrule, **how)
    if deed.left and deed.ability:
        change.update(deed.ability, charges=deed.left - 1)
    elif not overrule:
        deeds.require_charge(deed)
    scene.queue = done.queue
    return replace(done, overruled=done.overruled or was_empty)


def _attack(
    change: Change,
    scene: Scene,
    character: Character,
    deed: deeds.Deed,
    done: dedrel.Performed,
    aim: Aim,
    dice: DiceSource,
) -> Entry:
    if aim.defence:
        change.require_gm()
    sheet: Any = scene.sheet(character.key)
    target = known_target(change, scene.character(aim.target))
    means = attacks.means_of(sheet, deed, aim)
    stakes = attacks.stakes_of(scene, deed, means, aim, aimed=done.aimed)
    stakes["deed"] = deeds.deed_facts(done, sheet)
    scene.combatants[character.key].last_attack = {"id": deed.id, "ap": done.ap, **asdict(aim)}
    scene.save(change)
    options: Facts = {"method": "attack", "is_hidden": target.is_npc}
    return roll_with_stakes(
        change, sheet.character, means.skill, target, stakes, dice, aim.choices, **options
    )


def _tell(
    change: Change, who: Character, deed: deeds.Deed, facts: Facts, dice: DiceSource
) -> Entry:
    """An ability that is no attack may still take a check, or roll damage for the GM to place."""
    ability, report = deed.ability, Report()
    if ability and ability.skill:
        stakes = {"source": {"deed": as_fact(deed.label)}, "deed": facts}
        return roll_with_stakes(change, who, ability.skill, None, stakes, dice)
    more: Facts = {}
    if ability and ability.damage:
        amount, roll = amount_of(ability.damage, dice)
        more = {"roll": roll, "blow": veil({"formula": amount, "kind": ability.damage_type})}
    report.tell("used", who, source=deed.label, deed=facts, **more)
    return report.log(change)
