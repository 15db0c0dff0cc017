from collections.abc import Iterable
from collections.abc import Set as AbstractSet

from django.db import models

from characters.models.limits import NAME_LENGTH, SKILL_KEY_LENGTH, unique
from dedrel_site.campaigns.models import Campaign, GameRow, Signal
from dedrel_site.campaigns.visibility import veil


class CampaignSkill(GameRow):
    """A skill that the campaign adds, or with no name one of the game's that it may hide."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="skills")
    key = models.CharField(max_length=SKILL_KEY_LENGTH)
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    group = models.CharField(max_length=16, blank=True)
    is_hidden = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [unique("campaign", "key")]

    def __str__(self) -> str:
        return self.name or self.key

    def signals(self, fields: AbstractSet[str]) -> Iterable[Signal]:
        return ["campaign"]


class CampaignNotes(GameRow):
    """The GMs' own."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    text = models.TextField(blank=True)

    class Meta:
        verbose_name_plural = "campaign notes"

    def __str__(self) -> str:
        return self.text[:40]

    def signals(self, fields: AbstractSet[str]) -> Iterable[Signal]:
        return [veil("notes")]
