from collections.abc import Iterable
from collections.abc import Set as AbstractSet
from typing import Any, ClassVar

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from characters.models.character import Character
from characters.models.limits import CONCEPT_LENGTH, unique
from dedrel_site.campaigns.models import GameRow, Signal

RELATED_NAME = "%(app_label)s_%(class)s_set"


class SheetRow(GameRow):
    """A piece of a sheet that only its player and the GMs see."""

    character = models.ForeignKey(Character, models.CASCADE, related_name=RELATED_NAME)

    # The fields of its health, which others can tell something of by looking at the character.
    apparent: ClassVar[frozenset[str]] = frozenset()

    class Meta:
        abstract = True

    def stales(self, fields: AbstractSet[str]) -> tuple[str, ...]:
        return (self.character.health_subject if fields <= self.apparent else self.character.key,)

    def when_rested(self) -> dict[str, Any] | None:
        """As `Part.when_rested`."""
        return {}

    def signals(self, fields: AbstractSet[str]) -> Iterable[Signal]:
        secret, only_health = getattr(self, "is_secret", False), fields <= self.apparent
        yield from self.character.sheet_signals(secret=secret, only_health=only_health)
        if fields & self.apparent and self.character.is_public:
            yield "appearance"


class Note(SheetRow):
    """A character has two: its player's, and a secret one for the GMs."""

    is_secret = models.BooleanField(default=False)
    text = models.TextField(_("Notes"), blank=True)

    class Meta:
        constraints = [unique("character", "is_secret")]


class LedgerLine(SheetRow):
    """An award, or with a negative amount and `differences` what was bought."""

    amount = models.IntegerField()
    reason = models.CharField(max_length=CONCEPT_LENGTH, blank=True)
    differences = models.JSONField(default=list)
    created_at = models.DateTimeField(default=timezone.now)


class Waiver(SheetRow):
    """A broken build rule that the GM allows, exactly as it was broken."""

    problem = models.CharField(max_length=120)

    class Meta:
        constraints = [unique("character", "problem")]
