"""Building a spell: what it costs, what it does, and what is wrong with it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from rules.dedrel.doctrines import (
    AREAS,
    POWER_OPTIONS,
    SCHOOLS,
    SPELL_DICE,
    SPELL_MODIFIERS,
    TECHNIQUES,
    School,
    Source,
)
from rules.problem import Problem

MOST_PARTS = 5
_SPREADS = ("targets", *AREAS)


def usual_price(key: str, rank: int = 0) -> int:
    """Of a technique, or of a modifier at that rank, before a doctrine has changed it."""
    return rank + (key in AREAS) if rank else 1 + (key == "create")


@dataclass(frozen=True, slots=True)
class SpellPart:
    """A modifier at a rank. A missing or impossible `option` becomes the first that there is.

    An imbuement's `detail` names its skill, defence or damage type, and an adaptation's its name.
    """

    key: str
    rank: int
    option: str = ""
    detail: str = ""


@dataclass(frozen=True, kw_only=True)
class Caster:
    """`knows` has the keys of techniques and paths.

    With `is_strict`, an abundant source does not lift the limit on a modifier's rank.
    """

    doctrines: Mapping[str, int] = field(default_factory=dict)
    knows: Collection[str] = ()
    is_strict: bool = False


@dataclass(frozen=True, kw_only=True)
class Spell:
    doctrine: str
    path: str = ""
    source: Source = Source.NONE
    techniques: Sequence[str] = ()
    modifiers: Sequence[SpellPart] = ()

    @cached_property
    def school(self) -> School:
        doctrine = SCHOOLS[self.doctrine]
        return (
            doctrine.along(doctrine.paths[self.path]) if self.path in doctrine.paths else doctrine
        )

    @cached_property
    def parts(self) -> dict[str, SpellPart]:
        """By key, the modifiers whose ranks exist."""
        known = [each for each in self.modifiers if each.key in SPELL_MODIFIERS]
        return {p.key: p for p in reversed(known) if p.rank in SPELL_MODIFIERS[p.key].ranks}

    def price(self, key: str, rank: int = 0) -> int:
        """Of a technique, or of a modifier at that rank."""
        usual = usual_price(key, rank)
        return max(0, usual - self.school.cheaper.count(key) + self.school.dearer.count(key))

    @property
    def ap(self) -> int:
        modifiers = sum(self.price(each.key, each.rank) for each in self.parts.values())
        return modifiers + sum(map(self.price, {*self.techniques} & TECHNIQUES.keys()))

    @property
    def is_abundant(self) -> bool:
        return self.source is Source.ABUNDANT and self.school.source is not None

    def least_rank(self, *, is_strict: bool = False) -> int:
        is_lifted = self.is_abundant and not is_strict
        ranks = [] if is_lifted else [each.rank for each in self.modifiers]
        count = len(self.modifiers)
        return max(1, len(self.techniques), count if count > 2 else 1, *ranks)

    def value(self, key: str) -> int | str:
        """What that modifier gives, or 0 if the spell has none."""
        return SPELL_MODIFIERS[key].ranks[self.parts[key].rank] if key in self.parts else 0

    def options(self, key: str, rank: int) -> tuple[str, ...]:
        return {
            "power": POWER_OPTIONS.get(rank, ()),
            "imbuement": ("skill", "weapon", "dr") if rank < 4 else ("step",),
            "form": self.school.forms,
            "forbidDefense": ("block", "dodge"),
            "adapt": ("adaptation", "mutilation"),
        }.get(key, ())

    def option(self, key: str) -> str:
        part = self.parts.get(key)
        options = self.options(key, part.rank) if part else ()
        return part.option if part and part.option in options else next(iter(options), "")

    @property
    def area(self) -> tuple[str, int] | None:
        """Its shape and its size in metres."""
        found = [(k.removeprefix("area_"), int(self.value(k))) for k in AREAS if k in self.parts]
        return found[0] if found else None

    @property
    def damage(self) -> str:
        if "damage" not in self.parts:
            return ""
        step = self.parts["damage"].rank - 1 + self.school.damage_steps + self.is_abundant
        return SPELL_DICE[min(step, len(SPELL_DICE) - 1)]

    @property
    def damage_type(self) -> str:
        return self.option("form") or self.school.damage_type

    @property
    def save_dc(self) -> int:
        """0 if it allows no save."""
        resisted = [p.rank for key, p in self.parts.items() if SPELL_MODIFIERS[key].allows_save]
        return 8 + 2 * max(resisted) if resisted else 0

    def _power_rounds(self, caster_rank: int) -> int:
        return caster_rank if self.parts["power"].rank in (3, 4) else 1

    def penalty(self, caster_rank: int) -> tuple[int, int] | None:
        """To all rolls, and for how many rounds."""
        if self.option("power") != "penalty":
            return None
        return int(self.value("power")), self._power_rounds(caster_rank)

    def conditions(self, caster_rank: int) -> dict[str, int]:
        """Each with its rounds, or 0 for as long as it usually lasts."""
        found = {}
        if self.option("power") not in ("", "penalty"):
            found[self.option("power")] = self._power_rounds(caster_rank)
        if held := self.value("constrain"):
            found[str(held)] = 1
        if "knockdown" in self.parts:
            found["prone"] = 0
        if "choke" in self.parts:
            found["suffocating"] = caster_rank
        return found


def spell_problems(spell: Spell, caster: Caster) -> tuple[Problem, ...]:
    """Each problem's `stat` is the technique or modifier that has it, if it is one's."""
    if spell.doctrine not in SCHOOLS:
        return (Problem("doctrine_unknown"),)
    rank, found = caster.doctrines.get(spell.doctrine, 0), []
    if not rank:
        found.append(Problem("no_doctrine_rank"))
    if spell.path and not (
        spell.path in SCHOOLS[spell.doctrine].paths and spell.path in caster.knows
    ):
        is_real = spell.path in SCHOOLS[spell.doctrine].paths
        found.append(Problem("path_not_known" if is_real else "path_unknown"))
        spell = replace(spell, path="")
    most = min(max(rank, 1), MOST_PARTS)
    if not spell.techniques:
        found.append(Problem("no_techniques"))
    if len(spell.techniques) > most:
        found.append(Problem("too_many_techniques", amount=most))
    if len(spell.modifiers) > max(most, 2):
        found.append(Problem("too_many_modifiers", amount=max(most, 2)))
    for at, key in enumerate(spell.techniques):
        found += [Problem(code, key) for code in _of_technique(spell, at, caster)]
    for at, part in enumerate(spell.modifiers):
        found += [Problem(code, part.key) for code in _of_modifier(spell, at, caster)]
    return tuple(dict.fromkeys(found))


def _of_technique(spell: Spell, at: int, caster: Caster) -> Iterator[str]:
    key = spell.techniques[at]
    if key in spell.techniques[:at]:
        yield "technique_duplicate"
    elif key in spell.school.bans:
        yield "technique_forbidden"
    else:
        if key not in caster.knows:
            yield "technique_not_known"
        if key == "move" and spell.source is Source.NONE and spell.school.source:
            yield "technique_needs_source"


def _barred(spell: Spell, at: int) -> str:
    part, school = spell.modifiers[at], spell.school
    modifier = SPELL_MODIFIERS.get(part.key)
    if any(each.key == part.key for each in spell.modifiers[:at]):
        return "modifier_duplicate"
    if modifier is None or part.rank not in modifier.ranks:
        return "modifier_rank_unavailable"
    if modifier.is_owned and part.key not in school.owns:
        return "modifier_not_owned"
    is_banned = part.key in school.bans or (part.key == "form" and not school.forms)
    return "modifier_forbidden" if is_banned else ""


def _of_modifier(spell: Spell, at: int, caster: Caster) -> Iterator[str]:
    if code := _barred(spell, at):
        yield code
        return
    key, rank, school = spell.modifiers[at].key, spell.modifiers[at].rank, spell.school
    others = {each.key for each in spell.modifiers} - {key}
    if key == "imbuement" and "imbue" not in spell.techniques:
        yield "modifier_needs_technique"
    if key == "dust_veil" and not others & {*AREAS}:
        yield "modifier_needs_area"
    if rank > school.caps.get(key, rank):
        yield "modifier_rank_not_allowed" if key == "power" else "modifier_over_cap"
    rivals = _SPREADS if key in _SPREADS else ("damage",) if key == "heal" else ()
    if others & {*rivals}:
        yield "modifier_conflict"
    if key == "area_cone" and "range" in others:
        yield "cone_no_range"
    is_lifted = spell.is_abundant and not caster.is_strict
    if rank == 5 and school.source and not spell.is_abundant:
        yield "rank5_needs_abundant"
    elif rank > max(caster.doctrines.get(spell.doctrine, 0), 1) and not is_lifted:
        yield "over_max_mod_cost"
