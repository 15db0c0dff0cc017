"""Healing that a character does, which always spends something."""

from collections.abc import Sequence

from characters.models import Character
from characters.sheets.amounts import IN_TENTHS, amount_of
from characters.sheets.games import read
from characters.sheets.history import as_fact
from characters.sheets.services.base import current
from dedrel_site.campaigns.models import Entry
from dedrel_site.campaigns.writing import Change, action
from encounters.checks.game import Facts
from encounters.fights.game import Remedy, game_fights
from encounters.fights.report import Report
from encounters.fights.scene import Scene
from encounters.fights.secrets import discreetly
from encounters.fights.services import vitals
from encounters.fights.services.stakes import roll_with_stakes
from encounters.models import is_fighting, keys_in, running_fight
from rules import Refusal
from rules.dice import DiceSource, parse


@action
def treat(
    change: Change,
    *,
    healer: Character,
    remedy_id: str,
    targets: Sequence[Character],
    dice: DiceSource,
    formula: str = "",
    dc: int | None = None,
    turn: str = "",
    specialized: bool = False,
    overrule: bool = False,
) -> Entry:
    """`formula` is for a remedy that has none, `dc` and `specialized` for one with a check."""
    healer, game = current(change, healer, right_to_heal(healer)), game_fights(change.campaign)
    remedy = next((r for r in game.remedies(read(healer)) if r.id == remedy_id), None)
    if remedy is None:
        raise Refusal("part_gone")
    if overrule:
        change.require_gm()
    formula = remedy.formula or formula
    if not (formula or remedy.percent):
        raise Refusal("amount_needed")
    if len(targets) != 1 and remedy.is_for_one:
        raise Refusal("one_patient")
    targets = [known_target(change, each) for each in targets]
    if remedy.percent and targets != [healer]:
        raise Refusal("heals_its_bearer")
    deed = _pay(change, healer, remedy, turn, overrule)
    if remedy.skill:
        share = game.share(read(targets[0]), remedy.percent) if remedy.percent else 0
        rolled = formula if not formula or IN_TENTHS.fullmatch(formula) else parse(formula)
        terms = [str(each) for each in (rolled, share) if each]
        stakes = {
            "heals": True,
            "deed": deed,
            "source": {"deed": as_fact(remedy.label)},
            "formula": "+".join(terms) or "0",
            "is_share": bool(remedy.percent) and healer.is_npc,
        }
        choices = game.specializing(read(healer), remedy.skill) if specialized else {}
        options: Facts = {"difficulty": dc, "waive": overrule}
        return roll_with_stakes(
            change, healer, remedy.skill, targets[0], stakes, dice, choices, **options
        )
    report = Report()
    use(change, report, healer, remedy, targets, formula, dice, deed=deed)
    return report.log(change)


def right_to_heal(healer: Character) -> str:
    """In a fight it is a move like any other, even where players cannot edit their sheets."""
    return "" if is_fighting(healer) else "keep"


def obstacle(healer: Character, remedy: Remedy) -> Refusal | None:
    """What the fight would say to this healing now, going by what a player knows."""
    fight = running_fight(healer.campaign)
    if not (fight and healer.key in keys_in(fight)):
        return None
    try:
        _pay_in(Scene(healer.campaign, fight, secrets=False), healer, remedy, overrule=False)
    except Refusal as refusal:
        return refusal
    return None


def _pay_in(scene: Scene, healer: Character, remedy: Remedy, *, overrule: bool) -> Facts | None:
    if scene.awaited:
        raise Refusal("initiative_awaited")
    return scene.game.pay_for(scene, healer.key, remedy, overrule=overrule)


def known_target(change: Change, character: Character) -> Character:
    target = change.campaign.characters.select_related("seat").get(pk=character.pk)
    if not (target.is_public or change.seat.is_gm):
        raise Refusal("not_in_fight")
    return target


def _pay(
    change: Change, healer: Character, remedy: Remedy, turn: str, overrule: bool
) -> Facts | None:
    fight, deed = running_fight(change.campaign), None
    if fight and healer.key in keys_in(fight):
        scene = Scene(change.campaign, fight)
        if turn and not scene.awaited:
            scene.require_turn(turn, for_gm=change.seat.is_gm)
        with discreetly(change, scene.sheet(healer.key)):
            deed = _pay_in(scene, healer, remedy, overrule=overrule)
        scene.save(change)
    if remedy.part and remedy.left is not None and (remedy.left or not overrule):
        change.update(remedy.part, **remedy.part.step_less())  # type: ignore[attr-defined]
    return deed


def use(
    change: Change,
    report: Report,
    healer: Character,
    remedy: Remedy,
    targets: Sequence[Character],
    formula: str,
    dice: DiceSource,
    *,
    deed: Facts | None,
) -> None:
    amount, roll = amount_of(formula or "0", dice)
    left = {} if remedy.left is None else {"left": max(0, remedy.left - 1)}
    report.changed.add(healer)
    report.tell("used", healer, source=remedy.label, deed=deed, roll=roll, details=left)
    for target in targets:
        share = (
            game_fights(change.campaign).share(read(target), remedy.percent)
            if remedy.percent
            else 0
        )
        vitals.heal(change, report, target, amount + share, is_share=bool(remedy.percent))
