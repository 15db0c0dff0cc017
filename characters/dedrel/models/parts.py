"""Abilities and gear."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from characters.models import Part
from characters.models.limits import FORMULA_LENGTH, SKILL_KEY_LENGTH, Rights, range_checks
from characters.models.parts import HasRows, Values
from dedrel_site.files.records import require_valid
from dedrel_site.web.text import local
from rules import Name, Refusal, dedrel
from rules.fight import Damage, Healing

ABILITY_RANGES = {
    "ap": (0, 30),
    "max_ap": (0, 30),
    "max_charges": (1, 99),
    "charges": (0, 99),
    "heals_percent": (1, 100),
    "price": (1, 999),
}


class Pool(models.TextChoices):
    MANOEUVRE = "manoeuvre", _("Manoeuvre AP")
    MAGIC = "magic", _("Magic AP")
    UNIVERSAL = "universal", _("Universal AP")


class Recharge(models.TextChoices):
    SHORT_REST = "short_rest", _("At a short rest")
    LONG_REST = "long_rest", _("At a long rest")
    DAY = "day", _("Each day")
    NONE = "none", _("No recharge")


class Striking(Part):
    """Something that may make a check and deal damage."""

    skill = models.CharField(_("Check with"), max_length=SKILL_KEY_LENGTH, blank=True)
    damage = models.CharField(_("Damage"), max_length=FORMULA_LENGTH, blank=True)
    damage_type = models.CharField(_("Damage type"), max_length=16, blank=True)
    description = models.TextField(_("Description"), blank=True)

    class Meta(Part.Meta):
        abstract = True

    def clean(self) -> None:
        super().clean()
        follows = all(isinstance(each, str) for each in getattr(self, "follows", ()))
        is_typed = self.damage_type in ("", *dedrel.DAMAGE_TYPES)
        require_valid({"damage_type": is_typed, "follows": follows})

    def show_skill(self) -> Name | None:
        return self._skill_name(self.skill)

    def show_damage_type(self) -> Name | None:
        return dedrel.DAMAGE_TYPES.get(self.damage_type)


class Ability(Striking):
    """With none of the four types it is passive. With no `max_charges` it has no limit."""

    is_action = models.BooleanField(_("Action"), default=True)
    is_chain = models.BooleanField(_("Chain"), default=False)
    is_reaction = models.BooleanField(_("Reaction"), default=False)
    is_free = models.BooleanField(_("Free"), default=False)
    ap = models.PositiveSmallIntegerField(_("AP cost"), default=1)
    max_ap = models.PositiveSmallIntegerField(_("Up to, if it varies"), null=True)
    pool = models.CharField(_("Paid from"), max_length=16, choices=Pool, default=Pool.MANOEUVRE)
    # Keys of basic manoeuvres and names of other abilities, which survive being copied.
    follows = models.JSONField(_("As a chain, it follows"), default=list, blank=True)
    trigger = models.CharField(_("Trigger"), max_length=200, blank=True)
    max_charges = models.PositiveSmallIntegerField(_("Charges, if limited"), null=True)
    charges = models.PositiveSmallIntegerField(_("Charges left"), default=0)
    recharge = models.CharField(
        _("Recharge"), max_length=16, choices=Recharge, default=Recharge.SHORT_REST
    )
    healing = models.CharField(_("Healing"), max_length=FORMULA_LENGTH, blank=True)
    heals_percent = models.PositiveSmallIntegerField(
        _("Or heals, in hundredths of max HP"), null=True
    )
    price = models.PositiveSmallIntegerField(
        _("Price in experience, if players may buy it"), null=True
    )

    ranges = ABILITY_RANGES
    steps = {"less": "keep", "more": "gm"}

    class Meta(Striking.Meta):
        verbose_name = _("Ability")
        verbose_name_plural = "abilities"
        constraints = [*Part.Meta.constraints, *range_checks(ABILITY_RANGES)]

    @property
    def types(self) -> list[dedrel.ManoeuvreType]:
        return [each for each in dedrel.ManoeuvreType if getattr(self, f"is_{each}")]

    def rule(self) -> dedrel.Action:
        # The prefix keeps an ability that is named "block" from acting as that manoeuvre.
        follows = [key if key in dedrel.MANOEUVRES else f"own:{key}" for key in self.follows]
        manoeuvre = dedrel.Manoeuvre(
            Name(self.name, self.name),
            tuple(self.types),
            self.ap,
            self.max_ap if (self.max_ap or 0) > self.ap else None,
            tuple(follows),
            dedrel.Pool(self.pool),
            alias=f"own:{self.name}",
        )
        heals = self.healing or self.heals_percent
        return dedrel.Action.ability(
            self.action_key,
            manoeuvre,
            skill=self.skill,
            damage=Damage(self.damage, self.damage_type) if self.damage else None,
            healing=Healing(self.healing, self.heals_percent or 0) if heals else None,
        )

    def with_left(self, left: int) -> Values:
        return {"charges": left}

    def show_follows(self) -> Name | None:
        basic = dedrel.MANOEUVRES
        names = [basic[key].name if key in basic else Name(key, key) for key in self.follows]
        english, russian = ", ".join(n.en for n in names), ", ".join(n.ru for n in names)
        return Name(english, russian) if names else None

    def completed(self, values: Values) -> Values:
        if "max_charges" not in values:
            return values
        most = values["max_charges"] or 0
        return {**values, "charges": most if self.max_charges is None else min(self.charges, most)}

    def after_rename(self, old: str, new: str) -> Values:
        return {"follows": [new if each == old else each for each in self.follows]}

    def when_rested(self) -> Values:
        return {"charges": self.max_charges or 0}

    def step_less(self) -> Values:
        if not self.charges:
            raise Refusal("none_left", name=local(self.label))
        return {"charges": self.charges - 1}

    def step_more(self) -> Values:
        return {"charges": min(self.charges + 1, self.max_charges or 0)}


WEAPON_RANGES = {"piercing": (0, 30)}


class Weapon(Striking):
    piercing = models.PositiveSmallIntegerField(_("Armour piercing"), default=0)

    ranges = WEAPON_RANGES
    needs = "keep"

    class Meta(Striking.Meta):
        verbose_name = _("Weapon")
        constraints = [*Part.Meta.constraints, *range_checks(WEAPON_RANGES)]

    def rule(self) -> dedrel.Weapon:
        damage = Damage(self.damage, self.damage_type, self.piercing)
        return dedrel.Weapon(self.key, self.name, self.skill, damage)


DR_FIELDS = tuple(f"dr_{key}" for key in dedrel.DAMAGE_TYPES)
ARMOUR_RANGES = {"deflection": (0, 10), **dict.fromkeys(DR_FIELDS, (-20, 20))}
ARMOUR_KINDS = {
    dedrel.ArmourKind.LIGHT.value: _("Light armour"),
    dedrel.ArmourKind.MEDIUM.value: _("Medium armour"),
    dedrel.ArmourKind.HEAVY.value: _("Heavy armour"),
    dedrel.ArmourKind.SHIELD.value: _("Shield"),
    dedrel.ArmourKind.NATURAL.value: _("Hide or shell"),
}


class Armour(Part):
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
    description = models.TextField(_("Description"), blank=True)

    ranges = ARMOUR_RANGES
    needs = "keep"
    steps = {"toggle": "keep"}

    class Meta(Part.Meta):
        verbose_name = _("Armour")
        verbose_name_plural = "armour"
        constraints = [*Part.Meta.constraints, *range_checks(ARMOUR_RANGES)]

    def rule(self) -> dedrel.Armour:
        dr = {key: getattr(self, f"dr_{key}") for key in dedrel.DAMAGE_TYPES}
        kind = dedrel.ArmourKind(self.kind)
        return dedrel.Armour(kind, dr, self.is_rigid, self.is_loud, self.deflection)

    @property
    def resistances(self) -> list[tuple[Name, int]]:
        return resistances([self.rule()])

    def vet(self, sheet: HasRows, rights: Rights) -> None:
        """A hide takes no layer and has no drawback, so it is the GM's to give."""
        before = [each.kind for each in sheet.rows(Armour) if each.pk == self.pk]
        if self.kind == dedrel.ArmourKind.NATURAL and self.kind not in before:
            rights.require("gm")

    def step_toggle(self) -> Values:
        return {"is_worn": not self.is_worn}


def resistances(worn: list[dedrel.Armour]) -> list[tuple[Name, int]]:
    return [(dedrel.DAMAGE_TYPES[key], dr) for key, dr in dedrel.total_dr(worn).items()]
