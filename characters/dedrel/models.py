from django.db import models
from django.db.models import Q

from characters.models import SKILL_KEY_LENGTH, Character, Perk, SheetRow
from rules import dedrel

# Players buy up to 6, but the rules put no cap on what a GM may give.
MAX_SKILL = 20
TYPED_RANGES = {"max_hp": (1, 9999), "ap": (0, 30), "initiative": (-20, 50), "defence": (0, 50)}


class CoreValues(SheetRow):
    """What a core campaign types in, where an extended one derives it."""

    character = models.OneToOneField(Character, models.CASCADE, related_name="core_values")
    max_hp = models.SmallIntegerField(default=25)
    ap = models.SmallIntegerField(default=4)
    initiative = models.SmallIntegerField(default=0)
    defence = models.SmallIntegerField(default=9)

    class Meta:
        verbose_name_plural = "core values"
        constraints = [
            models.CheckConstraint(name=f"core_{name}", condition=Q(**{f"{name}__range": limits}))
            for name, limits in TYPED_RANGES.items()
        ]

    def __str__(self) -> str:
        return f"core values of {self.character}"


class Attribute(SheetRow):
    character = models.ForeignKey(Character, models.CASCADE, related_name="attributes")
    key = models.CharField(max_length=4)
    rank = models.PositiveSmallIntegerField(default=dedrel.DEFAULT_ATTRIBUTE)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["character", "key"], name="attribute_once"),
            models.CheckConstraint(name="attribute_key", condition=Q(key__in=[*dedrel.ATTRIBUTES])),
            models.CheckConstraint(
                name="attribute_rank", condition=Q(rank__lte=dedrel.MAX_ATTRIBUTE)
            ),
        ]

    def __str__(self) -> str:
        return f"{self.key} {self.rank}"


class Skill(SheetRow):
    """A skill with no row has rank 0."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="dedrel_skills")
    key = models.CharField(max_length=SKILL_KEY_LENGTH)
    rank = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["character", "key"], name="dedrel_skill_once"),
            models.CheckConstraint(name="dedrel_skill_rank", condition=Q(rank__lte=MAX_SKILL)),
        ]

    def __str__(self) -> str:
        return f"{self.key} {self.rank}"


class Specialization(Perk):
    character = models.ForeignKey(Character, models.CASCADE, related_name="specializations")
