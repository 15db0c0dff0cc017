from collections.abc import Iterable
from collections.abc import Set as AbstractSet

from django.db import models

from dedrel_site.campaigns.models import Campaign, GameRow, Signal
from dedrel_site.campaigns.visibility import GMS


class CampaignNotes(GameRow):
    """The GMs' own."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    text = models.TextField(blank=True)

    class Meta:
        verbose_name_plural = "campaign notes"

    def __str__(self) -> str:
        return self.text[:40]

    def signals(self, fields: AbstractSet[str]) -> Iterable[Signal]:
        return [GMS.mark("notes")]
