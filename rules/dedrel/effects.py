"""Active effects: what they add to rolls and to the sheet, and the rules that they bend."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from enum import StrEnum

from rules.dedrel.attributes import ATTRIBUTES, DEFAULT_ATTRIBUTE
from rules.dedrel.checks import Check
from rules.dedrel.rolls import HELP_BONUS, Modifier, Roller, effect
from rules.dedrel.skills import MELEE_SKILLS, RANGED_SKILLS


class Target(StrEnum):
    ALL_ROLLS = "all_rolls"
    SKILL_CHECKS = "skill_checks"
    SKILL = "skill"
    ATTACKS = "attacks"
    MELEE_ATTACKS = "melee_attacks"
    RANGED_ATTACKS = "ranged_attacks"
    SAVES = "saves"
    ATTRIBUTE = "attribute"
    VALUE = "value"
    SKILL_RANK = "rank"
    DR = "dr"
    DOCTRINE = "doctrine"
    # A technique or a path.
    KNOWS = "knows"
    # One of the `SPECIALS`.
    SPECIAL = "special"
    # One of the `NEXT_ATTACK_STAGES`.
    NEXT_ATTACK = "next"


SPECIALS = (
    *("hp_percent", "half_speed", "ignores_wounds", "regenerates", "no_healing", "tail"),
    *("load_percent", "load_kilograms", "ignores_load", "explosions", "help", "tower_shield"),
    "darkvision",
)
# What a bonus to the next attack can change, and the stage of the attack that uses it up.
NEXT_ATTACK_STAGES = {
    **dict.fromkeys(["ap_set", "ap_discount"], "use"),
    "attack": "roll",
    **dict.fromkeys(["damage", "dice_step", "pierce"], "damage"),
}

ATTACK_TARGETS = (Target.ATTACKS, Target.MELEE_ATTACKS, Target.RANGED_ATTACKS)
# The key of a value that stands for Block and Dodge together.
DEFENCE = "defence"


@dataclass(frozen=True, slots=True)
class Bonus:
    """A bonus or penalty. `key` names the skill, attribute or derived value that it is for.

    One to a defence may hold only `against` melee or ranged attacks. One to saves may name an
    attribute. One to the next attack waits for a manoeuvre with any of the tags in `only`, and
    lasts beyond it if it `is_kept`. Its damage may be `dice` of a `kind`. An action's bonus that is
    `per_ap` is multiplied by the AP "spent" on the action, or by those "over" its least cost.
    """

    target: Target
    value: int
    key: str = ""
    against: Target | None = None
    _: KW_ONLY
    only: tuple[str, ...] = ()
    is_kept: bool = False
    dice: str = ""
    kind: str = ""
    per_ap: str = ""

    def waits_for(self, tags: Collection[str]) -> bool:
        is_wanted = not self.only or any(tag in tags for tag in self.only)
        return self.target is Target.NEXT_ATTACK and is_wanted

    def covers(self, skill: str | None) -> bool:
        """Whether it bears on a check of `skill`, or on a save if that is None."""
        melee, ranged = skill in MELEE_SKILLS, skill in RANGED_SKILLS
        return {
            Target.ALL_ROLLS: True,
            Target.SAVES: skill is None,
            Target.SKILL_CHECKS: skill is not None,
            Target.SKILL: skill == self.key,
            Target.ATTACKS: melee or ranged,
            Target.MELEE_ATTACKS: melee,
            Target.RANGED_ATTACKS: ranged,
        }.get(self.target, False)


@dataclass(frozen=True, slots=True)
class Effect:
    """`explosions` and `unmodifiable` hold for the rolls that its bonuses cover, even of 0.

    `denies` names derived values that its bearer cannot use, such as "dodge" or "speed".
    """

    name: str
    bonuses: Sequence[Bonus] = ()
    permanent: bool = False
    explosions: int = 0
    help_bonus: int = 0
    unmodifiable: bool = False
    denies: Sequence[str] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "bonuses", tuple(self.bonuses))
        object.__setattr__(self, "denies", tuple(self.denies))

    def covers(self, skill: str | None) -> bool:
        return any(bonus.covers(skill) for bonus in self.bonuses)

    def for_save(self, attribute: str) -> "Effect":
        """Without its bonuses to the saves of other attributes."""
        kept = [b for b in self.bonuses if b.target is not Target.SAVES or b.key in ("", attribute)]
        return self if len(kept) == len(self.bonuses) else replace(self, bonuses=kept)

    def value_for(self, skill: str | None) -> int:
        return sum(bonus.value for bonus in self.bonuses if bonus.covers(skill))

    def is_for_attacks(self, skill: str | None) -> bool:
        """Whether it bears on this check only as an attack, which not every such check is."""
        targets = [bonus.target for bonus in self.bonuses if bonus.covers(skill)]
        return bool(targets) and all(target in ATTACK_TARGETS for target in targets)


def roller_with(
    effects: Iterable[Effect], *, rank: int, skill: str | None, modifiers: Iterable[Modifier] = ()
) -> Roller:
    """The roller for a check of `skill`, or for a save if that is None."""
    bearing = [each for each in effects if each.covers(skill)]
    added = [effect(e.value_for(skill), e.name, permanent=e.permanent) for e in bearing]
    explosions = max([1, *(each.explosions for each in bearing)])
    return Roller(rank, [*modifiers, *(each for each in added if each.value)], explosions)


def is_unmodifiable(effects: Iterable[Effect], *, skill: str | None) -> bool:
    return any(each.unmodifiable and each.covers(skill) for each in effects)


def help_bonus(effects: Iterable[Effect]) -> int:
    """What this character's help is worth to an ally."""
    return max([HELP_BONUS, *(each.help_bonus for each in effects)])


def attributes_with(effects: Iterable[Effect], base: Mapping[str, int]) -> dict[str, int]:
    """All nine ranks. Bonuses to them add up: the one-modifier law is about rolls."""
    added = sums_of(effects, Target.ATTRIBUTE)
    return {key: max(0, base.get(key, DEFAULT_ATTRIBUTE) + added[key]) for key in ATTRIBUTES}


def value_bonuses(effects: Iterable[Effect], *, against: Target | None = None) -> dict[str, int]:
    """The `bonuses` for `derive`."""
    added = sums_of(effects, Target.VALUE, against)
    if both := added.pop(DEFENCE, 0):
        added.update(block=both, dodge=both)
    return dict(added)


def sums_of(
    effects: Iterable[Effect], target: Target, against: Target | None = None
) -> Counter[str]:
    """By key, what the bonuses of one kind add up to."""
    sums: Counter[str] = Counter()
    for bonus in (bonus for each in effects for bonus in each.bonuses):
        if bonus.target is target and bonus.against in (None, against):
            sums[bonus.key] += bonus.value
    return sums


def initiative_roller(effects: Iterable[Effect], *, bonus: int, wound_penalty: int = 0) -> Roller:
    """Initiative is a check of no skill, so only wounds and effects on all rolls bear on it."""
    bearing = [e for e in effects if any(b.target is Target.ALL_ROLLS for b in e.bonuses)]
    modifiers = [effect(each.value_for(None), each.name) for each in bearing]
    modifiers.append(effect(wound_penalty, "wounds"))
    explosions = max([1, *(each.explosions for each in bearing)])
    return Roller(bonus, [each for each in modifiers if each.value], explosions)


def initiative_rank(check: Check) -> tuple[int, ...]:
    """A place's `rank`: a fumble goes last, and a tie to the higher bonus."""
    return (0, 0, check.roller.rank) if check.fumbled else (1, check.total, check.roller.rank)


def lasting_effect(name: str, bonuses: Sequence[Bonus]) -> Effect:
    """That of a talent, or of something that is worn or held."""
    special = sums_of([Effect(name, bonuses)], Target.SPECIAL)
    covered = [Bonus(Target.ALL_ROLLS, 0)] if special["explosions"] else []
    return Effect(name, [*bonuses, *covered], True, special["explosions"], special["help"])
