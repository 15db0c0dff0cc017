"""Damage, healing and effects that the GM puts straight on several characters."""

from collections.abc import Sequence
from copy import deepcopy
from typing import cast

from characters.models import Character, EffectBase
from characters.models.parts import Values
from characters.sheets.access import rights_of
from characters.sheets.amounts import amount_of, require_clear
from characters.sheets.games import read
from characters.sheets.services.base import current, settle
from characters.sheets.services.placing import place
from dedrel_site.campaigns.models import Entry
from dedrel_site.campaigns.visibility import VEILED
from dedrel_site.campaigns.writing import Change, action
from encounters import kinds
from encounters.fights import timers
from encounters.fights.game import Blow
from encounters.fights.report import Report
from encounters.fights.scene import Scene
from encounters.fights.services import vitals
from encounters.models import running_fight
from rules import Refusal
from rules.dice import DiceSource
from rules.fight import Timer


@action
def strike(
    change: Change,
    *,
    targets: Sequence[Character],
    formula: str,
    dice: DiceSource,
    heals: bool = False,
    kind: str = "",
    piercing: int = 0,
    source: str = "",
    of: str = "",
) -> Entry:
    """The dice are thrown once for all. `of` is the key of the entry that rolled this damage."""
    targets, report = [current(change, each, "gm") for each in targets], Report()
    for target in targets:
        require_clear(formula, read(target).gauge(kind).value, is_directed=True)
    amount, roll = amount_of(formula, dice)
    if roll:
        report.tell("dice", roll=roll, secret=not any(each.is_public for each in targets))
    for target in targets:
        if heals:
            vitals.heal(change, report, target, amount, kind, source=source)
        else:
            vitals.hurt(change, report, target, Blow(amount, kind, piercing), source=source)
    return report.log(change, amends=_placed(change, of) if of else None)


def _placed(change: Change, key: str) -> Entry:
    """Take the offer to choose targets off the card."""
    entry = change.campaign.entries.filter(key=key, kind=kinds.FIGHT.name, struck=False).first()
    facts = deepcopy(entry.facts) if entry else {"lines": []}
    offers = [line.get(VEILED, line).pop("blow", None) for line in facts["lines"]]
    if not (entry and any(offers)):
        raise Refusal("stakes_applied")
    change.update(entry, facts=facts)
    return entry


@action
def afflict(
    change: Change,
    *,
    targets: Sequence[Character],
    model: type[EffectBase],
    values: Values,
    lasts: Values,
    anchor: str = "",
) -> Entry:
    """`lasts` replaces the effect's usual duration, and `anchor` is whose turn that means."""
    fight, report = running_fight(change.campaign), Report()
    scene = Scene(change.campaign, fight) if fight else None
    for target in [current(change, each, "gm") for each in targets]:
        new = model(**values | lasts)
        timer = timers.started(new, target.key, anchor if lasts else "")
        if old := new.same_among(read(target).effects):
            effect, timer = old, _apply_again(change, scene, old, new, timer)
        else:
            rights = rights_of(change.seat, target)
            effect = cast(EffectBase, place(change, target, model, values | lasts, rights)[0])
        settle(change, target)
        report.tell_of_effect("affected", target, effect, stacks=getattr(effect, "stacks", 1))
        if scene and target.key in scene.combatants:
            timers.keep(scene, target.key, effect, timer)
    if scene:
        scene.save(change)
    return report.log(change)


def _apply_again(
    change: Change, scene: Scene | None, old: EffectBase, new: EffectBase, timer: Timer
) -> Timer:
    """Add to an effect that is there, and return the timer that it now runs on."""
    assert old.character
    bearer = old.character.key
    running = timers.running(scene, bearer, old)
    queue = scene.queue if scene and bearer in scene.queue else None
    values = old.applied_again(new, is_longer=timer.outlasts(running, queue))
    change.update(old, **values)
    return timers.started(old, bearer, timer.anchor) if "duration" in values else running
