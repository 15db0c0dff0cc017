"""Weapons, ammunition and armour."""

from collections.abc import Iterable
from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _

from characters.dedrel.bonuses import of_kind, rules_of
from characters.dedrel.labels import RARITIES
from characters.dedrel.models.abilities import Ability, Striking
from characters.dedrel.models.bonused import WithBonuses
from characters.models import Counted, Goods, Part
from characters.models.limits import FORMULA_LENGTH, NAME_LENGTH, Rights, range_checks
from characters.models.parts import COUNTED_RANGES, GOODS_RANGES, HasRows, Values
from dedrel_site.campaigns.models import Campaign
from dedrel_site.files.records import require_valid
from dedrel_site.web.text import fold
from rules import Name, dedrel
from rules.dedrel.attacks import PHYSICAL
from rules.dedrel.weapons import drawn
from rules.fight import Damage

WEAPON_RANGES = GOODS_RANGES | {
    "piercing": (0, 30),
    "reload_ap": (1, 9),
    "per_shot": (1, 99),
    "reach": (0, 9),
}
AMMUNITION_RANGES = COUNTED_RANGES | {"piercing": (0, 30), "recovery_chance": (0, 100)}
GRIPS = {
    "one": _("One hand"),
    "variable": _("One hand or two"),
    "two": _("Two hands"),
    "paired": _("A pair, one in each hand"),
    "natural": _("Natural: it takes no hand"),
}
USES = {"melee": _("Melee"), "ranged": _("Ranged"), "both": _("Melee and ranged")}
TEMPOS = {0: _("Ordinary"), -1: _("Fast"), 1: _("Slow")}
# Anyone may carry gear, but the bonuses that it gives are the GM's to say.
GM_FIELDS = Part.gm_fields | {"bonuses"}
WAYS = tuple(f"damage_{kind}" for kind in PHYSICAL)


def _damage(part: "Weapon | Ammunition") -> Damage:
    bypasses = tuple(key for key, _value in of_kind(part.bonuses, "bypasses"))
    return Damage(
        part.damage,
        part.damage_type,
        part.piercing,
        tuple(of_kind(part.bonuses, "slays")),
        bypasses,
    )


class Ammunition(WithBonuses, Counted):
    piercing = models.PositiveSmallIntegerField(_("Armour piercing"), default=0)
    damage = models.CharField(_("More damage"), max_length=FORMULA_LENGTH, blank=True)
    damage_type = models.CharField(_("Damage type"), max_length=16, blank=True)
    recovery_chance = models.PositiveSmallIntegerField(
        _("Chance to find it after a fight, per cent"), default=50
    )
    description = models.TextField(_("Description"), blank=True)

    ranges = AMMUNITION_RANGES
    gm_fields = GM_FIELDS

    class Meta(Part.Meta):
        verbose_name = _("Ammunition")
        verbose_name_plural = "ammunition"
        constraints = [*Part.Meta.constraints, *range_checks(AMMUNITION_RANGES)]

    def clean(self) -> None:
        super().clean()
        require_valid({"damage_type": self.damage_type in ("", *dedrel.DAMAGE_TYPES)})

    def show_damage_type(self) -> Name | None:
        return dedrel.DAMAGE_TYPES.get(self.damage_type)


class Weapon(Striking, Goods):
    """`ammunition` is a name, which survives being copied.

    With none, it takes the ready-made ammunition for its skill, or else shoots freely.
    """

    piercing = models.PositiveSmallIntegerField(_("Armour piercing"), default=0)
    damage_slashing = models.CharField(
        _("Damage of a Swing, if it differs"), max_length=FORMULA_LENGTH, blank=True
    )
    damage_piercing = models.CharField(
        _("Damage of a Thrust, if it differs"), max_length=FORMULA_LENGTH, blank=True
    )
    damage_bludgeoning = models.CharField(
        _("Damage of a Bash, if it differs"), max_length=FORMULA_LENGTH, blank=True
    )
    grip = models.CharField(_("Grip"), max_length=8, choices=GRIPS, default="one")
    used_for = models.CharField(
        _("Its kind, if its skill does not tell"), max_length=8, choices=USES, blank=True
    )
    tempo = models.SmallIntegerField(_("Tempo"), choices=TEMPOS, default=0)
    reach = models.PositiveSmallIntegerField(_("Control zone, in squares of 2 m"), null=True)
    is_focus = models.BooleanField(_("It is a focus for magic"), default=False)
    is_thrown = models.BooleanField(_("It can be thrown"), default=False)
    is_auxiliary = models.BooleanField(_("Auxiliary: +1 Block in the off hand"), default=False)
    # It is the striking side of a shield, which takes the hand as armour.
    is_shield = models.BooleanField(default=False)
    reload_ap = models.PositiveSmallIntegerField(_("AP to reload, if it must be"), null=True)
    rarity = models.CharField(
        _("Rarity, if it can misfire"), max_length=16, choices=RARITIES, blank=True
    )
    ammunition = models.CharField(_("Ammunition"), max_length=NAME_LENGTH, blank=True)
    per_shot = models.PositiveSmallIntegerField(_("Ammunition for a shot"), default=1)

    is_held = models.BooleanField(_("In hand"), default=False)
    is_loaded = models.BooleanField(_("Loaded"), default=True)
    is_jammed = models.BooleanField(_("Jammed"), default=False)
    shot = models.PositiveSmallIntegerField(default=0)

    ranges = WEAPON_RANGES
    gm_fields = GM_FIELDS
    steps = {"toggle": "keep"}

    class Meta(Striking.Meta):
        verbose_name = _("Weapon")
        constraints = [*Part.Meta.constraints, *range_checks(WEAPON_RANGES)]

    @property
    def is_loose(self) -> bool:
        return super().is_loose and (self.grip != dedrel.Grip.NATURAL or self.is_shield)

    def rule(
        self, stock: Iterable[Ammunition] = (), *, counts_ammunition: bool = True
    ) -> dedrel.Weapon:
        traits = {
            name
            for name in ("focus", "thrown", "auxiliary", "shield")
            if getattr(self, f"is_{name}")
        }
        return dedrel.Weapon(
            self.key,
            self.name,
            self.skill,
            _damage(self),
            ways=tuple(self.ways),
            grip=dedrel.Grip(self.grip),
            used_for=self.used_for,
            tempo=self.tempo,
            reload_ap=self.reload_ap or 0,
            rarity=self.rarity,
            ammunition=self._fed_from(stock, self.per_shot * counts_ammunition),
            bonuses=rules_of(self.bonuses),
            traits=frozenset({*traits, f"key:{self.origin.partition(':')[2]}"}),
            is_held=self.is_held,
            is_loaded=self.is_loaded or not self.reload_ap,
            is_jammed=self.is_jammed,
        )

    @property
    def ways(self) -> list[tuple[str, str]]:
        formulas = [(kind, getattr(self, f"damage_{kind}")) for kind in PHYSICAL]
        return [(kind, formula) for kind, formula in formulas if formula]

    @property
    def named_ways(self) -> list[tuple[Name, str]]:
        return [
            (dedrel.DAMAGE_TYPES[kind], formula)
            for kind, formula in self.ways
            if kind != self.damage_type
        ]

    def _fed_from(self, stock: Iterable[Ammunition], per_shot: int) -> dedrel.Ammunition | None:
        if self.ammunition:
            named = [each for each in stock if fold(each.name) == fold(self.ammunition)]
        elif not (named := [each for each in stock if each.origin == f"for:{self.skill}"]):
            return None
        if (row := max(named, key=lambda each: each.quantity, default=None)) is None:
            return dedrel.Ammunition(key="", per_shot=per_shot)
        return dedrel.Ammunition(
            key=row.action_key,
            damage=_damage(row),
            per_shot=per_shot,
            recovery_chance=row.recovery_chance,
            shot=self.shot,
        )

    def values_from(self, rule: dedrel.Weapon) -> Values:
        """Those that play can change."""
        state = {name: getattr(rule, name) for name in ("is_held", "is_loaded", "is_jammed")}
        return state | {"shot": min(rule.ammunition.shot, 999) if rule.ammunition else 0}

    def when_rested(self) -> Values:
        return {"is_loaded": True, "is_jammed": False, "shot": 0}

    def step_toggle(self) -> Values:
        return {"is_held": not self.is_held}

    def displaces(self, sheet: Any) -> Iterable[tuple[Part, Values]]:
        if self.is_held:
            held = drawn(sheet.numbers.weapons, self.key, sheet.numbers.hands)
            for row, weapon in zip(sheet.rows(Weapon), held, strict=True):
                yield row, {"is_held": weapon.is_held}

    def suited_to(self, campaign: Campaign) -> Striking:
        """The core rules have no weapons, so there it is an attack of the usual cost."""
        if campaign.extended:
            return self
        ap = dedrel.MANOEUVRES["swing"].ap
        return Ability(name=self.name, skill=self.skill, damage=self.damage, ap=ap)


DR_FIELDS = tuple(f"dr_{key}" for key in dedrel.DAMAGE_TYPES)
ARMOUR_RANGES = GOODS_RANGES | {"deflection": (0, 10), **dict.fromkeys(DR_FIELDS, (-20, 20))}
ARMOUR_KINDS = {
    dedrel.ArmourKind.LIGHT.value: _("Light armour"),
    dedrel.ArmourKind.MEDIUM.value: _("Medium armour"),
    dedrel.ArmourKind.HEAVY.value: _("Heavy armour"),
    dedrel.ArmourKind.SHIELD.value: _("Shield"),
    dedrel.ArmourKind.NATURAL.value: _("Hide or shell"),
}

LAYERS = {
    "lower": _("Lower"),
    "middle": _("Middle"),
    "upper": _("Upper"),
    "universal": _("Lower or middle"),
}
COMPANY = {"light": _("Light layers only"), "none": _("No other layer")}


class Armour(WithBonuses, Goods):
    kind = models.CharField(_("Kind"), max_length=16, choices=ARMOUR_KINDS, default="light")
    is_worn = models.BooleanField(_("Worn"), default=True)
    is_rigid = models.BooleanField(_("Rigid"), default=False)
    is_loud = models.BooleanField(_("Loud"), default=False)
    deflection = models.PositiveSmallIntegerField(_("Deflection"), default=0)
    dr_slashing = models.SmallIntegerField(_("DR: slashing"), default=0)
    dr_piercing = models.SmallIntegerField(_("DR: piercing"), default=0)
    dr_bludgeoning = models.SmallIntegerField(_("DR: bludgeoning"), default=0)
    dr_heat = models.SmallIntegerField(_("DR: heat"), default=0)
    dr_cold = models.SmallIntegerField(_("DR: cold"), default=0)
    dr_necrotic = models.SmallIntegerField(_("DR: necrotic"), default=0)
    dr_radiant = models.SmallIntegerField(_("DR: radiant"), default=0)
    dr_electric = models.SmallIntegerField(_("DR: electric"), default=0)
    dr_sonic = models.SmallIntegerField(_("DR: sonic"), default=0)
    dr_acid = models.SmallIntegerField(_("DR: acid"), default=0)
    slot = models.CharField(_("Layer"), max_length=16, choices=LAYERS, blank=True)
    allows = models.CharField(_("It is worn with"), max_length=8, choices=COMPANY, blank=True)
    description = models.TextField(_("Description"), blank=True)

    ranges = ARMOUR_RANGES
    gm_fields = GM_FIELDS
    steps = {"toggle": "keep"}

    class Meta(Part.Meta):
        verbose_name = _("Armour")
        verbose_name_plural = "armour"
        constraints = [*Part.Meta.constraints, *range_checks(ARMOUR_RANGES)]

    @property
    def is_loose(self) -> bool:
        return super().is_loose and self.kind != dedrel.ArmourKind.NATURAL

    def rule(self) -> dedrel.Armour:
        dr = {key: getattr(self, f"dr_{key}") for key in dedrel.DAMAGE_TYPES}
        kind = dedrel.ArmourKind(self.kind)
        return dedrel.Armour(
            kind, dr, self.is_rigid, self.is_loud, self.deflection, self.slot, self.allows
        )

    @property
    def resistances(self) -> list[tuple[Name, int]]:
        return [
            (dedrel.DAMAGE_TYPES[key], dr) for key, dr in dedrel.total_dr([self.rule()]).items()
        ]

    def vet(self, sheet: HasRows, rights: Rights) -> None:
        """A hide takes no layer and has no drawback, so it is the GM's to give."""
        before = [each.kind for each in sheet.rows(Armour) if each.pk == self.pk]
        if self.kind == dedrel.ArmourKind.NATURAL and self.kind not in before:
            rights.require("gm")

    def step_toggle(self) -> Values:
        return {"is_worn": not self.is_worn}
