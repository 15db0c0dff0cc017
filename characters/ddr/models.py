from collections.abc import Iterable
from collections.abc import Set as AbstractSet

from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _

from characters.models import EffectBase, Goods, Part, Perk, SheetRow
from characters.models.limits import FORMULA_LENGTH, SKILL_KEY_LENGTH, Rights, range_checks, unique
from characters.models.parts import HasRows, Values
from characters.sheets.history import in_both_languages
from dedrel_site.campaigns.facts import GMS
from dedrel_site.campaigns.models import Signal
from dedrel_site.files.records import require_valid
from dedrel_site.web.text import local
from rules import Name, Refusal, ddr
from rules.names import Label

MAX_TYPED = 300


class Basics(SheetRow):
    primary = models.CharField(_("Primary stat"), max_length=3, default="VIO")
    secondary = models.CharField(_("Secondary stat"), max_length=3, default="AGL")
    health = models.PositiveSmallIntegerField(_("Health"), null=True)
    sanity = models.PositiveSmallIntegerField(_("Sanity"), null=True)

    apparent = frozenset({"health"})

    class Meta:
        verbose_name_plural = "basics"
        constraints = [
            unique("character"),
            models.CheckConstraint(
                name="focus_is_two_stats",
                condition=Q(primary__in=[*ddr.STATS], secondary__in=[*ddr.STATS])
                & ~Q(primary=F("secondary")),
            ),
        ]

    def clean(self) -> None:
        require_valid({"primary": len({self.primary, self.secondary} & {*ddr.STATS}) == 2})


class Stat(SheetRow):
    key = models.CharField(max_length=3)
    value = models.PositiveSmallIntegerField("", default=ddr.AVERAGE_STAT)

    class Meta:
        constraints = [
            unique("character", "key"),
            models.CheckConstraint(name="stat_key", condition=Q(key__in=[*ddr.STATS])),
            *range_checks({"value": (0, ddr.MAX_STAT)}),
        ]


class Skill(SheetRow):
    """A skill with no row has no points. An NPC's may have its threshold `typed` instead."""

    key = models.CharField(max_length=SKILL_KEY_LENGTH)
    points = models.PositiveSmallIntegerField("", default=0)
    specialized = models.BooleanField(_("specialized"), default=False)
    typed = models.PositiveSmallIntegerField(_("threshold"), null=True)

    class Meta:
        constraints = [
            unique("character", "key"),
            *range_checks({"points": (0, ddr.MAX_STAT), "typed": (0, MAX_TYPED)}),
        ]


ASPECT_RANGES = dict.fromkeys(("level", "proposed", "rerolls_spent"), (0, ddr.MAX_ASPECT_LEVEL))


class Aspect(Perk):
    """`level` is what the GM has agreed to, and `proposed` what the player asks for."""

    level = models.PositiveSmallIntegerField(_("Level"), default=0)
    proposed = models.PositiveSmallIntegerField(_("Proposed level"), default=0)
    rerolls_spent = models.PositiveSmallIntegerField(_("Rerolls spent"), default=0)

    ranges = ASPECT_RANGES
    gm_fields = frozenset({"level", "rerolls_spent"})
    steps = {"approve": "gm", "decline": "gm"}

    class Meta(Perk.Meta):
        verbose_name = _("Aspect")
        constraints = [
            *Perk.Meta.constraints,
            *range_checks(ASPECT_RANGES),
            models.CheckConstraint(name="aspect_has_a_level", condition=~Q(level=0, proposed=0)),
        ]

    def __str__(self) -> str:
        return f"{self.name} ({self.level or self.proposed})"

    def clean(self) -> None:
        super().clean()
        require_valid({"level": self.wanted})

    def signals(self, fields: AbstractSet[str]) -> Iterable[Signal]:
        # An NPC's rerolls have buttons on cards too.
        return [*super().signals(fields), GMS.mark("funds")]

    @property
    def wanted(self) -> int:
        """The level that the build rules judge."""
        return max(self.proposed, self.level)

    @property
    def rerolls_left(self) -> int:
        return max(0, self.level - self.rerolls_spent)

    @property
    def action_key(self) -> str:
        return self.key

    def with_left(self, left: int) -> Values:
        return {"rerolls_spent": self.level - left}

    def vet(self, sheet: HasRows, rights: Rights) -> None:
        super().vet(sheet, rights)
        points = next((row.points for row in sheet.rows(Skill) if row.key == self.skill), 0)
        if not (rights.gm or ddr.SkillLine("", points).levels_earned):
            raise Refusal("aspect_needs_skill_20", skill=local(self.show_skill() or ""))

    def may_remove(self, rights: Rights) -> bool:
        return rights.build if self.level else rights.keep

    def completed(self, values: Values) -> Values:
        asks_for_nothing = values.get("proposed") == self.level
        return {**values, "proposed": 0} if asks_for_nothing or values.get("level") else values

    def when_rested(self) -> Values:
        return {"rerolls_spent": 0}

    def step_approve(self) -> Values:
        return {"level": self._proposal(), "proposed": 0}

    def step_decline(self) -> Values | None:
        self._proposal()
        return {"proposed": 0} if self.level else None

    def _proposal(self) -> int:
        if not self.proposed:
            raise Refusal("claim_gone")
        return self.proposed


EFFECT_RANGES = {"value": (-100, 100), "rounds": (1, 99)}
ALL_CHECKS = _("All checks")


class Effect(EffectBase):
    ranges = EFFECT_RANGES

    class Meta(EffectBase.Meta):
        verbose_name = _("Effect")
        constraints = [*EffectBase.Meta.constraints, *range_checks(EFFECT_RANGES)]

    def clean(self) -> None:
        super().clean()
        targets = ("all_rolls", *(f"stat:{key}" for key in ddr.STATS))
        require_valid({"target": self.target in targets or self.target.startswith("skill:")})

    def rule(self) -> ddr.ActiveEffect:
        kind, key = self.target_parts
        stat, skill = (key if kind == each else "" for each in ("stat", "skill"))
        return ddr.ActiveEffect(**self._common(), value=self.value, stat=stat, skill=skill)

    def show_target(self) -> Label | None:
        rule = self.rule()
        return self._skill_name(rule.skill) or rule.stat or in_both_languages(ALL_CHECKS)


class Weapon(Goods):
    skill = models.CharField(_("Check with"), max_length=SKILL_KEY_LENGTH)
    partial_damage = models.CharField(
        _("Damage on a partial success"), max_length=FORMULA_LENGTH, blank=True
    )
    damage = models.CharField(_("Damage on a full success"), max_length=FORMULA_LENGTH, blank=True)
    crushing_damage = models.CharField(
        _("Damage on a crushing success"), max_length=FORMULA_LENGTH, blank=True
    )
    description = models.TextField(_("Description"), blank=True)

    class Meta(Part.Meta):
        verbose_name = _("Weapon")
        constraints = [*Part.Meta.constraints, *range_checks(Goods.ranges)]

    def rule(self) -> ddr.Weapon:
        grades = self.partial_damage, self.damage, self.crushing_damage
        return ddr.Weapon(self.key, self.name, self.skill, *grades)

    def show_skill(self) -> Name | None:
        return self._skill_name(self.skill)
