from django.db import models
from django.db.models import Q

from characters.models import SKILL_KEY_LENGTH, Character, Perk, SheetRow
from rules import ddr
from rules.ddr import AVERAGE_STAT, MAX_ASPECT_LEVEL, MAX_STAT


class Focus(SheetRow):
    """The primary and the secondary stat. Each is empty until it is chosen."""

    character = models.OneToOneField(Character, models.CASCADE, related_name="focus")
    primary = models.CharField(max_length=3, blank=True)
    secondary = models.CharField(max_length=3, blank=True)

    class Meta:
        verbose_name_plural = "focuses"
        constraints = [
            models.CheckConstraint(
                name="focus_names_stats",
                condition=Q(primary__in=["", *ddr.STATS], secondary__in=["", *ddr.STATS]),
            )
        ]

    def __str__(self) -> str:
        return f"{self.primary}/{self.secondary}"


class Stat(SheetRow):
    character = models.ForeignKey(Character, models.CASCADE, related_name="stats")
    key = models.CharField(max_length=3)
    value = models.PositiveSmallIntegerField(default=AVERAGE_STAT)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["character", "key"], name="stat_once"),
            models.CheckConstraint(name="stat_key", condition=Q(key__in=[*ddr.STATS])),
            models.CheckConstraint(name="stat_value", condition=Q(value__lte=MAX_STAT)),
        ]

    def __str__(self) -> str:
        return f"{self.key} {self.value}"


class Skill(SheetRow):
    """A skill with no row has no points."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="ddr_skills")
    key = models.CharField(max_length=SKILL_KEY_LENGTH)
    points = models.PositiveSmallIntegerField(default=0)
    specialized = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["character", "key"], name="ddr_skill_once"),
            models.CheckConstraint(name="ddr_skill_points", condition=Q(points__lte=MAX_STAT)),
        ]

    def __str__(self) -> str:
        return f"{self.key} {self.points}"


class Aspect(Perk):
    character = models.ForeignKey(Character, models.CASCADE, related_name="aspects")
    level = models.PositiveSmallIntegerField(default=1)

    class Meta(Perk.Meta):
        constraints = [
            *Perk.Meta.constraints,
            models.CheckConstraint(
                name="aspect_level", condition=Q(level__range=(1, MAX_ASPECT_LEVEL))
            ),
        ]

    def __str__(self) -> str:
        return f"{self.name} ({self.level})"
