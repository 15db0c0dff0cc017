"""What a combatant does when nobody plays it: heal the fallen, or else make its best attack.

There are no positions, so anyone can reach anyone. Nobody blocks, reacts or spends luck.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from rules.dedrel.actions import Action, weapons_for
from rules.dedrel.attacks import ATTACKS, Defence, attack_odds, mean_amount
from rules.dedrel.combatant import Combatant
from rules.dedrel.manoeuvres import ActionPoints, ManoeuvreType
from rules.dedrel.odds import odds_against
from rules.dedrel.rolls import Roller
from rules.fight import Damage, Queue
from rules.names import Label

# For a sheet that says nothing of its damage, under the core rules and under the extended ones.
CORE_WEAPON, BARE_HANDS = "1d6", "1d4"
_ON_TURN = {ManoeuvreType.ACTION, ManoeuvreType.CHAIN, ManoeuvreType.FREE}


@dataclass(frozen=True)
class Arsenal:
    """What the tactics can use of a sheet, and the names of what they cannot.

    `stand_in` is the damage that is assumed for it, if it has no attack that it can always make.
    One that `lacks_ap` cannot pay for any of its attacks.
    """

    attacks: tuple[Action, ...]
    remedies: tuple[Action, ...]
    unused: tuple[Label, ...]
    stand_in: str = ""
    lacks_ap: bool = False

    @classmethod
    def of(cls, combatant: Combatant) -> "Arsenal":
        ready = combatant.fresh(combatant.key)
        attacks = [each for each in _armed(ready) if mean_amount(each.formula)]
        attacks = [each for each in attacks if not ready.obstacle(each)]
        remedies = [
            each for each in combatant.actions if _revives(each) and not ready.obstacle(each)
        ]
        used = {name for each in [*attacks, *remedies] for name in (each.key, each.weapon)}
        unused: list[Label] = [each.name for each in combatant.actions if each.key not in used]
        unused += [
            each.name for each in combatant.weapons if each.name not in used and each.formulas
        ]
        unused += [each.name for each in combatant.effects if not each.is_on]
        unused += [each.name for each in combatant.specializations]
        stand_in = ""
        fed = {each.key for each in combatant.weapons if each.ammunition}
        if all(each.key in combatant.charges or each.weapon_key in fed for each in attacks):
            stand_in = CORE_WEAPON if combatant.core else BARE_HANDS
            attacks.append(_unarmed(combatant, stand_in))
        full = ActionPoints.of(combatant.derived)
        lacks_ap = all(a.manoeuvre.ap > full.usable(a.manoeuvre.pool) for a in attacks)
        return cls(tuple(attacks), tuple(remedies), tuple(unused), stand_in, lacks_ap)


def _armed(combatant: Combatant) -> Iterator[Action]:
    """Each way of doing damage on its own turn. A weapon is used as it is made to be."""
    for action in combatant.repertoire.values():
        basic, weapons = ATTACKS.get(action.key), weapons_for(action, combatant.weapons)
        if action.healing or not _ON_TURN & {*action.manoeuvre.types}:
            continue
        for weapon in weapons if action.is_attack else ():
            kind = weapon.damage_as(action.damage_types).kind
            if not basic or basic.damage_with(kind) == kind:
                yield combatant.armed(action, weapon.key)
        if action.damage:
            yield combatant.armed(action) if action.is_attack else action


def _unarmed(combatant: Combatant, formula: str) -> Action:
    keys = ("bash", "shot", "throw") if combatant.core else ("bash",)
    skill = "" if combatant.core else "unarmed_combat"
    damage, repertoire = Damage(formula, "bludgeoning"), combatant.repertoire
    ways = [combatant.armed(repertoire[key], skill=skill, damage=damage) for key in keys]
    return max(ways, key=lambda each: combatant.skill_ranks[each.skill])


def _revives(action: Action) -> bool:
    healing, is_on_turn = action.healing, _ON_TURN & {*action.manoeuvre.types}
    heals = healing and not healing.kind and (healing.percent or mean_amount(healing.formula))
    return bool(is_on_turn and heals and not (action.roll or action.heals_only_its_bearer))


@lru_cache(maxsize=4096)
def _hit_chance(bonus: int, explosions: int, defence: Defence | None) -> float:
    return float(attack_odds(Roller(bonus, (), explosions), defence).success)


def roller_for(attacker: Combatant, attack: Action) -> Roller:
    """With the attack's own bonus, and those that wait for it."""
    roll = attacker.prepared(attack, Queue(), overrule=True).roll
    assert roll
    return attacker.ready_for(attack).roller(roll.skill, roll.choices)


def chance_to_land(attacker: Combatant, attack: Action, target: Combatant) -> float:
    """That its damage is dealt, with neither of them having blocked or aimed."""
    chance = 1.0
    if attack.roll:
        roller, defence = roller_for(attacker, attack), target.defence(attack.roll, Queue())
        chance = _hit_chance(roller.bonus, roller.explosions, defence)
    if attack.save and attack.save.avoids_damage:
        saves = odds_against(target.roller(attack.save.stat), target=attack.save.difficulty)
        chance *= 1 - float(saves.success)
    return chance


def reach_of(action: Action) -> int:
    """With no positions, an area is taken to hold two."""
    return action.max_targets or (2 if "area" in action.manoeuvre.tags else 1)


def best_first(
    attacker: Combatant, attacks: Sequence[Action], target: Combatant, foes: int
) -> list[Action]:
    """By the harm that each would do to so many foes like `target`. A tie goes to the cheaper."""

    def worth(attack: Action) -> tuple[float, int]:
        assert attack.damage
        taken = float(target.harm(attack.damage, round(mean_amount(attack.formula) * 10)).taken)
        if target.peon:
            taken = min(taken, 20 * max(target.peon.toughness, 1))
        reach = min(reach_of(attack), foes)
        return taken * reach * chance_to_land(attacker, attack, target), -attack.manoeuvre.ap

    return sorted(attacks, key=worth, reverse=True) if len(attacks) > 1 else [*attacks]
