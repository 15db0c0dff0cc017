"""The timers of effects, as a fight stores them."""

from dataclasses import replace

from characters.models import EffectBase
from encounters.fights.scene import Scene
from rules import Duration
from rules.fight import Timer


def started(effect: EffectBase, bearer: str, anchor: str = "") -> Timer:
    """Rounds are always counted by the bearer's turns."""
    return effect.timer(bearer if effect.duration == Duration.ROUNDS else anchor or bearer)


def running(scene: Scene | None, bearer: str, effect: EffectBase) -> Timer:
    combatant = scene.combatants.get(bearer) if scene else None
    stored = combatant.timers.get(effect.key, {}) if combatant else {}
    # An earlier version stored no rounds in the dose.
    begun = stored.get("begun") in (_dose(effect), _dose(effect).rpartition("/")[0])
    return replace(started(effect, bearer, stored.get("anchor", "")), begun=begun)


def keep(scene: Scene, bearer: str, effect: EffectBase, timer: Timer) -> None:
    stored = {"anchor": timer.anchor, "begun": timer.begun and _dose(effect)}
    scene.combatants[bearer].timers[effect.key] = stored


def _dose(effect: EffectBase) -> str:
    """A turn counts only for the effect as it began under, however that is then renewed."""
    return f"{getattr(effect, 'condition', '')}×{getattr(effect, 'stacks', 1)}/{effect.rounds}"
