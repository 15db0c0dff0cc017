"""Damage, healing and effects that the GM puts straight on several characters."""

from collections.abc import Sequence

from characters.models import Character, EffectBase
from characters.models.parts import Values
from characters.rights import rights_of
from characters.services.base import current, settle
from characters.services.health import amount_of
from characters.services.parts import place
from dedrel_site.campaigns.gate import Change, action
from dedrel_site.campaigns.models import Entry
from encounters.fights.marshal import Blow
from encounters.fights.report import Report
from encounters.fights.scene import Scene, running_fight
from encounters.fights.services import vitals
from rules.dice import DiceSource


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
) -> Entry:
    """The dice are thrown once for all the targets."""
    targets, report = [current(change, each, "gm") for each in targets], Report()
    amount, roll = amount_of(formula, dice)
    if roll:
        report.tell("dice", roll=roll, secret=not any(each.is_public for each in targets))
    for target in targets:
        if heals:
            vitals.heal(change, report, target, amount, kind, source=source)
        else:
            vitals.hurt(change, report, target, Blow(amount, kind, piercing), source=source)
    return report.log(change)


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
    timed = {}
    for target in [current(change, each, "gm") for each in targets]:
        effect, _differences = place(
            change, target, model, values | lasts, rights_of(change.seat, target)
        )
        assert isinstance(effect, EffectBase)
        change.update(effect, **lasts)
        settle(change, target)
        report.tell_of_effect("affected", target, effect, stacks=getattr(effect, "stacks", 1))
        timed[target.key] = effect.key
    if fight:
        scene = Scene(change.campaign, fight)
        for key in timed.keys() & scene.combatants.keys():
            # One that is applied again starts its count again.
            scene.combatants[key].timers[timed[key]] = {"anchor": (lasts and anchor) or key}
        scene.save(change)
    return report.log(change)
