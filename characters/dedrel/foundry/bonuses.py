"""Foundry's changes to an actor's numbers, as the bonuses that parts keep."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from characters.dedrel.bonuses import MOST_BONUSES, Stored
from characters.dedrel.foundry import mods
from characters.dedrel.foundry.formulas import number_of
from characters.dedrel.foundry.keys import Catalogue
from characters.dedrel.foundry.shapes.actors import Stats
from characters.dedrel.foundry.shapes.fields import leaves
from characters.dedrel.foundry.shapes.items import Change
from rules import dedrel

# What is stored at each of these paths is added to the formula's result.
OFFSETS = {
    "defenses.block": "value:block",
    "defenses.dodge": "value:dodge",
    "defenses.mdef": "value:mental_defence",
    "initiative": "value:initiative",
    "resources.hp.max": "value:max_hp",
    "resources.ap_universal.max": "value:ap_universal",
    "resources.ap_maneuver.max": "value:ap_manoeuvre",
    "resources.ap_magic.max": "value:ap_magic",
    "resources.luck_points.max": "value:luck_points",
    "resources.movement.max": "value:speed",
    "bonuses.global_roll": "all_rolls",
    "bonuses.global_skill": "skill_checks",
    "bonuses.global_save": "saves",
    "bonuses.carry_capacity_flat": "special:load_kilograms",
    **{f"attributes.{key}.save_bonus": f"saves:{key}" for key in dedrel.ATTRIBUTES},
    **{f"skills.{key}.bonus": f"skill:{key}" for key in dedrel.SKILLS},
}
FRACTIONS = {
    "bonuses.hp_multiplier": "special:hp_percent",
    "bonuses.carry_capacity_mult": "special:load_percent",
}
RANKS = {
    **{f"attributes.{key}.rank": f"attribute:{key}" for key in dedrel.ATTRIBUTES},
    **{f"skills.{key}.rank": f"rank:{key}" for key in dedrel.SKILLS},
    **{f"doctrines.{key}.rank": f"doctrine:{key}" for key in dedrel.DOCTRINES},
}
RESISTANCES = {f"dr.{key}": f"dr:{key}" for key in dedrel.DAMAGE_TYPES}
# Each is on when it is above 0, and then gives that bonus.
SWITCHES = {
    "bonuses.ignore_wound_penalty": ("special:ignores_wounds", 1),
    "bonuses.ignore_encumbrance_penalty": ("special:ignores_load", 1),
    "bonuses.infinite_explode": ("special:explosions", dedrel.MAX_EXPLOSIONS),
    **{f"magic.techniques.{key}": (f"knows:{key}", 1) for key in dedrel.TECHNIQUES},
    **{
        f"doctrines.{doctrine}.paths.{key}": (f"knows:{key}", 1)
        for doctrine, school in dedrel.SCHOOLS.items()
        for key in school.paths
    },
}
DARKVISION = "senses.darkvision"
_SPELLS = [f"doctrine:{key}" for key in dedrel.SCHOOLS]
# The discounts that a point gives, each with what it is for. No tag says "not a spell".
COSTS: dict[str, list[tuple[int, list[str]]]] = {
    "bonuses.global_ap_discount": [(1, [])],
    "bonuses.global_ap_penalty": [(-1, [])],
    "bonuses.spell_ap_penalty": [(-1, _SPELLS)],
    "bonuses.maneuver_ap_penalty": [(-1, []), (1, _SPELLS)],
}
SUMS = OFFSETS | FRACTIONS | RANKS | RESISTANCES
# A rank opens a doctrine here, and the rest of a token's light is how it is drawn.
NEEDLESS = re.compile(r"doctrines\.\w+\.unlocked|token\.light\.(?!dim$|bright$).*|")
# The 10 of the formula for HP, which Foundry stores as the maximum.
BASE_HP = 10


@dataclass
class Resolved:
    bonuses: list[Stored] = field(default_factory=list)
    # The changes that a sheet has no place for, and those that the Foundry system ignores too.
    unknown: list[Change] = field(default_factory=list)
    void: list[Change] = field(default_factory=list)


class Bonuses:
    """Keeps each number as Foundry would have it by now, since an override is relative to that."""

    def __init__(self, catalogue: Catalogue, stats: Stats | None = None) -> None:
        self.catalogue, self.has_actor = catalogue, stats is not None
        self.values = Counter({"resources.hp.max": BASE_HP})
        if stats:
            self.values.update(
                f"attributes.{key}.rank" for key in dedrel.ATTRIBUTES if key not in stats.attributes
            )
            for path, value in leaves(stats.model_dump()):
                if path in SUMS:
                    self.values[path] = _amount(path, value) or 0

    def resolve(
        self, changes: Iterable[Change], *, in_force: bool = False, ap: int | None = None
    ) -> Resolved:
        """`ap` is the least cost of the action that gives them, if one does."""
        found = Resolved()
        for change in changes:
            if change.key == mods.KEY:
                parts = mods.parts_of(str(change.value).replace("@apCost", str(ap or 0)))
                if parts is None:
                    found.void.append(change)
                    continue
                bonus = mods.bonus_of(*parts, self.catalogue)
                bonuses = [bonus] if bonus else None
            else:
                bonuses = self._bonuses(change, in_force, ap)
            if bonuses is None or len(found.bonuses) + len(bonuses) > MOST_BONUSES:
                found.unknown.append(change)
            else:
                found.bonuses += bonuses
        return found

    def _bonuses(self, change: Change, in_force: bool, ap: int | None) -> list[Stored] | None:
        path = change.path
        if NEEDLESS.fullmatch(path):
            return []
        if change.operation == "multiply":
            is_half = (path, str(change.value)) == ("resources.movement.max", "0.5")
            return [{"target": "special:half_speed", "value": 1}] if is_half else None
        if ap is not None and path in OFFSETS | RESISTANCES and "@" in str(change.value):
            return _per_ap(SUMS[path], str(change.value), ap)
        if (amount := _amount(path, change.value)) is None:
            return None
        if path == DARKVISION and change.operation in ("add", "override", "upgrade"):
            return [{"target": "special:darkvision", "value": amount}] if 0 < amount < 999 else None
        if path in SWITCHES:
            target, value = SWITCHES[path]
            return [{"target": target, "value": value}] if amount > 0 else []
        if (step := self._step(change, amount)) is None or abs(step) > 999:
            return None
        if in_force:
            self.values[path] += step
        if path in COSTS:
            kept = {"target": "next:ap_discount", "is_kept": True}
            discounts = [kept | {"value": step * n, "only": only} for n, only in COSTS[path]]
            return discounts if step else []
        return [{"target": SUMS[path], "value": step}] if step else []

    def _step(self, change: Change, amount: int) -> int | None:
        path = change.path
        if path not in SUMS and path not in COSTS:
            return None
        steps = {"add": amount, "subtract": -amount}
        # In the library there is no rank yet to set it against.
        if self.has_actor or path not in RANKS:
            gap = amount - self.values[path]
            steps |= {"override": gap, "upgrade": max(gap, 0), "downgrade": min(gap, 0)}
        return steps.get(change.operation)


def _amount(path: str, value: object) -> int | None:
    text = str(value).strip().lower()
    if re.fullmatch(r"[-+]?[0-9]{0,6}\.?[0-9]{1,20}", text):
        amount = float(text) * (100 if path in FRACTIONS else 1)
        return round(amount) if path in FRACTIONS or amount.is_integer() else None
    return {"true": 1, "false": 0}.get(text, number_of(text, {}))


def _per_ap(target: str, formula: str, least: int) -> list[Stored] | None:
    """A value that grows evenly with the AP spent, as a fixed bonus and one for each AP."""
    values = [
        number_of(formula, {"spentAp": least + more, "apCost": least, "overspent": more})
        for more in range(3)
    ]
    if None in values:
        return None
    first, second, third = (each or 0 for each in values)
    if third - second != (each := second - first) or max(abs(first), abs(each)) > 99:
        return None
    if first == each * least:
        bonuses = [{"value": each, "per_ap": "spent"}]
    else:
        bonuses = [{"value": first}, {"value": each, "per_ap": "over"}]
    return [{"target": target, **bonus} for bonus in bonuses if bonus["value"]]
