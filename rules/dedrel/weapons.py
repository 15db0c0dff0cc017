"""Weapons: the hands that they take, their ammunition, and their misfires."""

from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from enum import StrEnum
from typing import Self

from rules.dedrel.attacks import attack_range, mean_amount
from rules.dedrel.effects import Bonus, Target
from rules.dedrel.rolls import D10
from rules.fight import Damage
from rules.values import changed

HANDS = 2
RARITIES = ("common", "uncommon", "rare", "very_rare", "legendary")
# By rarity, what a first die of 1 does to a firearm, and what a fumble does.
MISFIRES = {
    "common": ("jam", "jam"),
    "uncommon": ("lost", "jam"),
    "rare": ("", "lost"),
    "very_rare": ("", "lost"),
}


class Grip(StrEnum):
    ONE = "one"
    VARIABLE = "variable"
    TWO = "two"
    PAIRED = "paired"
    NATURAL = "natural"

    @property
    def hands(self) -> int:
        return {Grip.TWO: 2, Grip.PAIRED: 2, Grip.NATURAL: 0}.get(self, 1)


@dataclass(frozen=True, kw_only=True)
class Ammunition:
    """`key` is that of its `Charges`. `damage` is added to the weapon's."""

    key: str
    damage: Damage = field(default_factory=Damage)
    per_shot: int = 1
    recovery_chance: int = 0
    # Shot in this fight, and so perhaps to be found after it.
    shot: int = 0


@dataclass(frozen=True)
class Weapon:
    """`ways` are its formulas by damage type, where those differ.

    `tempo` is −1 if it is fast and 1 if it is slow. One with a `reload_ap` is unloaded by a shot.
    Only a firearm with a `rarity` misfires. `bonuses` count while it is held.
    It is `used_for` "melee", "ranged" or "both", where its skill does not tell which.
    """

    key: str
    name: str
    skill: str = ""
    damage: Damage = field(default_factory=Damage)
    _: KW_ONLY
    ways: tuple[tuple[str, str], ...] = ()
    grip: Grip = Grip.ONE
    used_for: str = ""
    tempo: int = 0
    reload_ap: int = 0
    rarity: str = ""
    ammunition: Ammunition | None = None
    bonuses: tuple[Bonus, ...] = ()
    # Such as "focus", "thrown", "auxiliary" and "key:iron_sword".
    traits: frozenset[str] = frozenset()
    is_held: bool = False
    is_loaded: bool = True
    is_jammed: bool = False

    @property
    def formulas(self) -> dict[str, str]:
        own = {self.damage.kind: self.damage.formula} if self.damage.formula else {}
        return own | dict(self.ways)

    @property
    def is_melee(self) -> bool:
        if self.used_for:
            return self.used_for != "ranged"
        return attack_range(self.skill) is not Target.RANGED_ATTACKS and "shield" not in self.traits

    @property
    def is_ranged(self) -> bool:
        if self.used_for:
            return self.used_for != "melee"
        return attack_range(self.skill) is Target.RANGED_ATTACKS

    @property
    def tags(self) -> set[str]:
        """What a manoeuvre can ask of a weapon."""
        tags = {*self.traits, f"skill:{self.skill}", f"grip:{self.grip}"}
        tags |= {f"dtype:{kind}" for kind in self.formulas}
        flags = {"fast": self.tempo < 0, "slow": self.tempo > 0, "reloading": self.reload_ap}
        strikes = bool(self.formulas or "focus" not in self.traits)
        flags["melee"] = self.is_melee and strikes
        flags["ranged"] = "thrown" in tags or (self.is_ranged and strikes)
        return tags | {tag for tag, has in flags.items() if has}

    def meets(self, needs: Iterable[str]) -> bool:
        """Each need is a tag, or several between bars. A "key:" may be part of a key or name."""
        tags = self.tags
        words = " ".join([self.name.lower(), *(tag for tag in tags if tag.startswith("key:"))])
        return all(
            any(way in tags or (way[:4] == "key:" and way[4:] in words) for way in need.split("|"))
            for need in needs
        )

    def damage_as(self, kinds: Iterable[str] = ()) -> Damage:
        """The strongest of those types that it has, or else of all, with its ammunition's."""
        formulas = self.formulas
        fitting = [kind for kind in kinds if kind in formulas] or formulas
        kind = max(fitting, key=lambda k: mean_amount(formulas[k]), default=self.damage.kind)
        damage = replace(self.damage, formula=formulas.get(kind, ""), kind=kind)
        if not self.ammunition:
            return damage
        more, slays = self.ammunition.damage, dict(damage.slays)
        slays |= {key: slays.get(key, 0) + potency for key, potency in more.slays}
        return replace(
            damage,
            piercing=damage.piercing + more.piercing,
            slays=tuple(slays.items()),
            bypasses=damage.bypasses + more.bypasses,
        )

    def misfire(self, die: D10) -> str:
        """It is "lost" if the shot is wasted, and "jam" if the weapon must be cleared too."""
        if self.skill != "firearms" or die.faces[0] != 1:
            return ""
        return MISFIRES.get(self.rarity, ("", ""))[die.fumbled]

    def fired(self, misfire: str) -> Self:
        ammunition = self.ammunition and changed(
            self.ammunition, shot=self.ammunition.shot + self.ammunition.per_shot
        )
        is_jammed = misfire == "jam"
        return changed(
            self, is_loaded=not self.reload_ap, is_jammed=is_jammed, ammunition=ammunition
        )


def drawn(weapons: Sequence[Weapon], key: str, hands: int) -> tuple[Weapon, ...]:
    """With that weapon in hand, and whatever there is then no hand for put away."""
    held = {key}
    free = hands - next(each.grip.hands for each in weapons if each.key == key)
    for each in weapons:
        if each.is_held and each.key != key and each.grip.hands <= free:
            held.add(each.key)
            free -= each.grip.hands
    return tuple(changed(each, is_held=each.key in held) for each in weapons)
