from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _

from characters.dedrel.labels import DERIVED
from characters.models import Perk, SheetRow
from characters.models.limits import SKILL_KEY_LENGTH, Rights, range_checks, unique
from characters.models.parts import HasRows
from dedrel_site.files.records import require_valid
from rules import Refusal, dedrel
from rules.dedrel.doctrines import MAX_DOCTRINE
from rules.dedrel.talents import MAX_BLOODLINE

# Players buy up to 6, but the rules put no cap on what a GM may give.
MAX_SKILL = 20
MAX_HP = 99_999
BASICS_RANGES = {
    "max_hp": (1, 9999),
    "ap": (0, 30),
    "initiative": (-20, 50),
    "defence": (0, 50),
    "max_hits": (1, 99),
    "toughness": (0, 99),
    "hp": (0, MAX_HP),
    "temp_hp": (0, MAX_HP),
}
OVERRIDE_RANGES = dict.fromkeys(DERIVED, (0, 99)) | {"max_hp": (1, 9999), "initiative": (-20, 50)}


class Basics(SheetRow):
    # A core campaign types these in, where an extended one derives them.
    max_hp = models.SmallIntegerField(_("Max HP"), default=25)
    ap = models.SmallIntegerField(_("Action points"), default=4)
    initiative = models.SmallIntegerField(_("Initiative bonus"), default=0)
    defence = models.SmallIntegerField(_("Defence"), default=9)

    is_peon = models.BooleanField(_("Peon"), default=False)
    max_hits = models.SmallIntegerField(_("Hits it can take"), default=2)
    toughness = models.SmallIntegerField(_("Toughness"), default=3)

    hp = models.DecimalField(_("HP"), max_digits=6, decimal_places=1, null=True)
    temp_hp = models.DecimalField(_("Temporary HP"), max_digits=6, decimal_places=1, default=0)
    hits = models.PositiveSmallIntegerField(_("Hits left"), null=True)
    luck = models.PositiveSmallIntegerField(_("Luck points"), null=True)

    apparent = frozenset({"hp", "hits"})

    class Meta:
        verbose_name_plural = "basics"
        constraints = [unique("character"), *range_checks(BASICS_RANGES)]

    def when_rested(self) -> dict[str, int]:
        return {"temp_hp": 0}


class Ranked(SheetRow):
    """`bought` counts the ranks that came from experience, and so not from the first budgets."""

    key = models.CharField(max_length=SKILL_KEY_LENGTH)
    rank = models.PositiveSmallIntegerField("", default=0)
    bought = models.PositiveSmallIntegerField(default=0)

    class Meta:
        abstract = True
        constraints = [
            unique("character", "key"),
            models.CheckConstraint(name="%(class)s_bought", condition=Q(bought__lte=F("rank"))),
        ]

    def clean(self) -> None:
        require_valid({"bought": self.bought <= self.rank})


class Attribute(Ranked):
    class Meta(Ranked.Meta):
        constraints = [
            *Ranked.Meta.constraints,
            *range_checks({"rank": (0, dedrel.MAX_ATTRIBUTE)}),
            models.CheckConstraint(name="attribute_key", condition=Q(key__in=[*dedrel.ATTRIBUTES])),
        ]


class Skill(Ranked):
    """A skill with no row has rank 0."""

    class Meta(Ranked.Meta):
        constraints = [*Ranked.Meta.constraints, *range_checks({"rank": (0, MAX_SKILL)})]


class Doctrine(Ranked):
    class Meta(Ranked.Meta):
        constraints = [
            *Ranked.Meta.constraints,
            *range_checks({"rank": (0, MAX_DOCTRINE)}),
            models.CheckConstraint(name="doctrine_key", condition=Q(key__in=[*dedrel.DOCTRINES])),
        ]


class Bloodline(SheetRow):
    """One with no row has rank 1."""

    key = models.CharField(max_length=16)
    rank = models.PositiveSmallIntegerField("", default=1)

    class Meta:
        constraints = [
            unique("character", "key"),
            *range_checks({"rank": (1, MAX_BLOODLINE)}),
            models.CheckConstraint(name="bloodline_key", condition=Q(key__in=[*dedrel.BLOODLINES])),
        ]


class Override(SheetRow):
    """The GM's number in place of a derived value's formula, unless it is None."""

    key = models.CharField(max_length=16)
    value = models.SmallIntegerField(_("set by the GM"), null=True)

    class Meta:
        constraints = [
            unique("character", "key"),
            models.CheckConstraint(name="override_key", condition=Q(key__in=[*DERIVED])),
        ]


class Specialization(Perk):
    class Meta(Perk.Meta):
        verbose_name = _("Specialization")

    def may_edit(self, rights: Rights) -> bool:
        return rights.build if self.pk else rights.keep

    def vet(self, sheet: HasRows, rights: Rights) -> None:
        super().vet(sheet, rights)
        moved = all(each.skill != self.skill for each in sheet.rows(Specialization) if each == self)
        due = [p.skill for p in sheet.problems() if p.code == "specialization_due"]
        if moved and self.skill not in due and not rights.gm:
            raise Refusal("specialization_not_due")
