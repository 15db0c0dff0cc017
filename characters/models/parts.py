"""Parts: the named things of which a sheet has lists, such as effects, weapons and items."""

import re
from collections.abc import Collection, Iterable, Mapping
from collections.abc import Set as AbstractSet
from contextlib import suppress
from typing import Any, ClassVar, Protocol, Self, TypeVar

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from characters.models.character import LIBRARY, Character
from characters.models.limits import (
    FORMULA_LENGTH,
    MAX_MONEY,
    NAME_LENGTH,
    ORIGIN_LENGTH,
    SKILL_KEY_LENGTH,
    Ranges,
    Rights,
    range_checks,
    unique,
)
from characters.models.rows import RELATED_NAME
from characters.models.skills import skill_list
from dedrel_site.campaigns.facts import GMS
from dedrel_site.campaigns.models import Campaign, GameRow, Signal
from dedrel_site.files.records import plain_values, require_valid, unusual_values
from dedrel_site.web.keys import Keyed, digest
from dedrel_site.web.text import fold, local
from rules import Duration, Name, Problem, Refusal
from rules.dice import parse
from rules.fight import ActiveEffect
from rules.names import Label

Row = TypeVar("Row", bound=models.Model)
Values = dict[str, Any]
FORMULAS = (
    *("damage", "healing", "temp_hp", "partial_damage", "crushing_damage"),
    *("damage_slashing", "damage_piercing", "damage_bludgeoning", "extra_damage"),
)


def is_formula(text: str) -> bool:
    """Whether it is dice, a number or nothing."""
    try:
        return not text or bool(parse(with_comment_marked(text)))
    except Refusal:
        return False


def with_comment_marked(formula: str) -> str:
    """A stored formula such as "2d6 AP2" would be refused if typed now, but must go on rolling."""
    try:
        parse(formula)
    except Refusal as refusal:
        if refusal.code == "notation_in_comment":
            for space in reversed(list(re.finditer(r"\s+", formula))):
                with suppress(Refusal):
                    if not parse(dice := formula[: space.start()]).comment:
                        return f"{dice} #{formula[space.end() :]}"[:FORMULA_LENGTH]
    return formula


class HasRows(Protocol):
    """A sheet, as far as a part that is put on it needs to know it."""

    character: Character

    def rows(self, model: type[Row]) -> list[Row]: ...

    def problems(self) -> Iterable[Problem]: ...


class Part(Keyed, GameRow):
    """It is on one character's sheet or in one campaign's library, and is only ever copied."""

    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name=RELATED_NAME)
    library = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="+")
    name = models.CharField(pgettext_lazy("of a thing", "Name"), max_length=NAME_LENGTH)
    # What another tool knows it by, if it was imported. Importing it again goes by this.
    origin = models.CharField(max_length=ORIGIN_LENGTH, blank=True)
    # The name of the part that it came with, and goes with.
    granted_by = models.CharField(max_length=NAME_LENGTH, blank=True)

    # Fields that came after the first release, whose waivers were stored without them.
    later_fields: ClassVar[tuple[str, ...]] = ()
    ranges: ClassVar[Ranges] = {}
    # The right that adding, editing and removing one takes.
    needs: ClassVar[str] = "build"
    gm_fields: ClassVar[frozenset[str]] = frozenset({"is_secret", "price"})
    # One-tap changes, each a method `step_<name>` that returns new values, and the right it takes.
    steps: ClassVar[Mapping[str, str]] = {}

    class Meta:
        abstract = True
        ordering = ["pk"]
        constraints = [
            unique("character", "key"),
            unique("library", "key"),
            models.CheckConstraint(name="%(app_label)s_%(class)s_named", condition=~Q(name="")),
            models.CheckConstraint(
                name="%(app_label)s_%(class)s_has_one_home",
                condition=Q(character__isnull=True, library__isnull=False)
                | Q(character__isnull=False, library__isnull=True),
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def from_db(cls, db: str | None, field_names: Collection[str], values: Collection[Any]) -> Self:
        part = super().from_db(db, field_names, values)
        for name in FORMULAS:
            if name in field_names and " " in getattr(part, name):
                setattr(part, name, with_comment_marked(getattr(part, name)))
        return part

    def clean(self) -> None:
        formulas = {name: is_formula(getattr(self, name, "")) for name in FORMULAS}
        require_valid({"name": self.name.strip(), **formulas})

    @property
    def label(self) -> Label:
        return self.name

    @property
    def kind_name(self) -> str:
        return str(self._meta.verbose_name)

    @property
    def action_key(self) -> str:
        """What the rules know its action and its charges by."""
        return f"{self._meta.model_name}-{self.key}"

    def with_left(self, left: int) -> Values:
        """Its values with so many uses left."""
        raise NotImplementedError

    @property
    def hidden_from_players(self) -> bool:
        return getattr(self, "is_secret", False)

    @property
    def version(self) -> str:
        return digest(*(getattr(self, field.attname) for field in self._meta.concrete_fields))

    @property
    def design(self) -> str:
        """Like `version`, but neither play nor moving to another server changes it."""
        usual = [n for n in self.later_fields if getattr(self, n) == getattr(type(self)(), n)]
        omitted = ["key", "charges", "is_ticked", "origin", "granted_by", *usual]
        return digest(*plain_values(self, omit=omitted).values())

    def stales(self, fields: AbstractSet[str]) -> tuple[str, ...]:
        return (self.character.key if self.character else LIBRARY,)

    @property
    def home(self) -> Values:
        return {"character": self.character, "library": self.library}

    @property
    def is_for_sale(self) -> bool:
        return bool(getattr(self, "price", None)) and not self.hidden_from_players

    @property
    def campaign(self) -> Campaign:
        campaign = self.character.campaign if self.character else self.library
        assert campaign
        return campaign

    def may_edit(self, rights: Rights) -> bool:
        return rights.gm if self.granted_by else rights.allow(self.needs)

    def suits(self, campaign: Campaign) -> bool:
        """Whether that campaign's rules have such a thing."""
        return True

    def grants(self) -> Iterable[tuple[type["Part"], Values]]:
        """The parts that come with it."""
        return ()

    def may_remove(self, rights: Rights) -> bool:
        return self.may_edit(rights)

    def vet(self, sheet: HasRows, rights: Rights) -> None:
        """Refuse this part, which holds its new values, if it may not be saved like that."""

    def displaces(self, sheet: HasRows) -> Iterable[tuple["Part", Values]]:
        """New values for the parts that must make room for it after one of its `steps`."""
        return ()

    def completed(self, values: Values) -> Values:
        """New values for this part, with any that must follow from them."""
        return values

    def after_rename(self, old: str, new: str) -> Values:
        """New values for this part when another of its list is renamed."""
        return {}

    def when_rested(self) -> Values | None:
        """What differs on a fresh copy of its character. None if that would not have it."""
        return {}

    def stacked_on(self, others: Iterable[Self]) -> tuple[Self, Values] | None:
        """If adding this part only adds to one that is there: that one, and its new values."""
        return None

    def signals(self, fields: AbstractSet[str]) -> Iterable[Signal]:
        if self.character is None:
            return [GMS.mark("library"), *(["shop"] if self.is_for_sale else [])]
        return self.character.sheet_signals(secret=self.hidden_from_players)

    def _skill_name(self, key: str) -> Name | None:
        skill = skill_list(self.campaign).get(key)
        return skill.name if skill else None


class Perk(Part):
    """Something named that belongs to one skill: a specialization or an aspect."""

    skill = models.CharField(_("Skill"), max_length=SKILL_KEY_LENGTH)

    needs = "keep"

    class Meta(Part.Meta):
        abstract = True
        constraints = [*Part.Meta.constraints, unique("character", "skill", "name")]

    def show_skill(self) -> Name | None:
        return self._skill_name(self.skill)

    def vet(self, sheet: HasRows, rights: Rights) -> None:
        rivals = [p for p in sheet.rows(type(self)) if p.skill == self.skill and p.pk != self.pk]
        if any(fold(rival.name) == fold(self.name) for rival in rivals):
            raise Refusal("perk_repeated", name=self.name)


DURATIONS = {
    Duration.PERMANENT.value: _("Permanent"),
    Duration.UNTIL_REMOVED.value: _("Until removed"),
    Duration.REST.value: _("Until a rest"),
    Duration.ROUNDS.value: _("A number of rounds"),
    Duration.ROUND_END.value: _("Until the end of the round"),
    Duration.TURN_START.value: _("Until the start of the next turn"),
    Duration.TURN_END.value: _("Until the end of the next turn"),
}


class EffectBase(Part):
    """`target` is a kind, or a kind and a key: "all_rolls", "skill:stealth"."""

    value = models.SmallIntegerField(_("Bonus or penalty"), default=0)
    target = models.CharField(
        _("Applies to"), max_length=SKILL_KEY_LENGTH + 16, default="all_rolls"
    )
    is_optional = models.BooleanField(_("Only when ticked"), default=False)
    is_ticked = models.BooleanField(_("Ticked"), default=False)
    duration = models.CharField(
        _("Lasts"), max_length=16, choices=DURATIONS, default=Duration.UNTIL_REMOVED.value
    )
    rounds = models.PositiveSmallIntegerField(_("Rounds"), default=1)
    is_secret = models.BooleanField(_("Secret from players"), default=False)
    description = models.TextField(_("Description"), blank=True)

    steps = {"toggle": "keep"}

    class Meta(Part.Meta):
        abstract = True

    @property
    def target_parts(self) -> tuple[str, str]:
        kind, _colon, key = self.target.partition(":")
        return kind, key

    @property
    def is_on(self) -> bool:
        return self.is_ticked or not self.is_optional

    def rule(self) -> ActiveEffect:
        return ActiveEffect(**self._common())

    def _common(self) -> Values:
        """The fields that every game's `ActiveEffect` has."""
        flags = {"is_on": self.is_on, "is_optional": self.is_optional, "is_secret": self.is_secret}
        lasts = {"duration": Duration(self.duration), "rounds": self.rounds}
        return {"key": self.key, "name": self.label, **lasts, **flags}

    @classmethod
    def values_for(cls, rule: Any) -> Values:
        """Of a new row for an effect that an action has put on someone."""
        return {"name": local(rule.name), **cls().values_from(rule)}

    def values_from(self, rule: Any) -> Values:
        """The values that play can change, as `rule` has them."""
        return {"duration": rule.duration.value, "rounds": rule.rounds}

    def stacked_on(self, others: Iterable[Self]) -> tuple[Self, Values] | None:
        rows = {each.key: each for each in others}
        stacked = self.rule().stacked_on(each.rule() for each in rows.values())
        return (rows[stacked.key], self.values_from(stacked)) if stacked else None

    def signals(self, fields: AbstractSet[str]) -> Iterable[Signal]:
        yield from super().signals(fields)
        if self.character and self.character.is_public and self.rule().is_apparent:
            yield "appearance"

    def when_rested(self) -> Values | None:
        return {} if self.rule().is_innate else None

    def step_toggle(self) -> Values:
        return {"is_ticked": not self.is_ticked}


GOODS_RANGES = {"weight": (0, 9999), "cost": (0, MAX_MONEY)}
COUNTED_RANGES = GOODS_RANGES | {"quantity": (0, 999_999)}
ITEM_RANGES = COUNTED_RANGES | {"heals_percent": (1, 100)}


class Goods(Part):
    """What can be given, taken and sold. Its `cost` is in the smallest coin."""

    weight = models.DecimalField(_("Weight, kg"), max_digits=6, decimal_places=2, default=0)
    cost = models.PositiveIntegerField(_("Price, in the smallest coin"), default=0)

    ranges: ClassVar[Ranges] = GOODS_RANGES
    needs = "keep"

    class Meta(Part.Meta):
        abstract = True

    @property
    def count(self) -> int:
        return 1

    @property
    def is_loose(self) -> bool:
        """Whether it can be parted from its owner."""
        return not self.granted_by

    def unit(self) -> Values:
        """The values of one, as it is handed over."""
        return unusual_values(self, omit=["key", "quantity", "is_held", "is_worn", "is_quick"])


class Counted(Goods):
    """Goods that come in numbers."""

    quantity = models.PositiveIntegerField(_("Quantity"), default=1)

    steps = {"less": "keep", "more": "keep"}

    class Meta(Part.Meta):
        abstract = True

    @property
    def count(self) -> int:
        return self.quantity

    def with_left(self, left: int) -> Values:
        return {"quantity": left}

    def step_less(self) -> Values:
        if not self.quantity:
            raise Refusal("none_left", name=self.name)
        return {"quantity": self.quantity - 1}

    def step_more(self) -> Values:
        return self._added(1)

    def stacked_on(self, others: Iterable[Self]) -> tuple[Self, Values] | None:
        def kind(each: Self) -> Values:
            return each.unit() | {"name": fold(each.name)}

        same = next((other for other in others if kind(other) == kind(self)), None)
        return (same, same._added(self.quantity)) if same else None

    def _added(self, quantity: int) -> Values:
        return {"quantity": min(self.quantity + quantity, COUNTED_RANGES["quantity"][1])}


class Item(Counted):
    is_consumable = models.BooleanField(_("Consumable"), default=False)
    healing = models.CharField(_("Healing"), max_length=FORMULA_LENGTH, blank=True)
    heals_percent = models.PositiveSmallIntegerField(
        _("Or heals, in hundredths of max HP"), null=True
    )
    is_quick = models.BooleanField(_("In a quick slot: using it takes no AP"), default=False)
    description = models.TextField(_("Description"), blank=True)

    ranges = ITEM_RANGES

    class Meta(Part.Meta):
        verbose_name = _("Item")
        constraints = [*Part.Meta.constraints, *range_checks(ITEM_RANGES)]

    @property
    def heals(self) -> bool:
        return bool(self.healing or self.heals_percent)

    @property
    def gets_used_up(self) -> bool:
        """Healing always spends something, whether or not the box is ticked."""
        return self.is_consumable or self.heals
