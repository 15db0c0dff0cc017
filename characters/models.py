from collections.abc import Iterable
from collections.abc import Set as AbstractSet

from django.db import models
from django.db.models import Q

from dedrel_site.campaigns.models import Campaign, Entry, GameRow, Seat, Signal
from dedrel_site.campaigns.visibility import veil
from dedrel_site.keys import Keyed

NAME_LENGTH = 60
CONCEPT_LENGTH = 140
SKILL_KEY_LENGTH = 40


class Character(Keyed, GameRow):
    """The public face. Each game keeps the rest of the sheet in its own rows."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    seat = models.ForeignKey(Seat, models.RESTRICT, null=True, related_name="characters")
    name = models.CharField(max_length=NAME_LENGTH)
    concept = models.CharField(max_length=CONCEPT_LENGTH, blank=True)
    is_npc = models.BooleanField(default=False)
    is_hidden = models.BooleanField(default=False)
    is_archived = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "key"], name="character_key"),
            models.CheckConstraint(name="character_has_a_name", condition=~Q(name="")),
            models.CheckConstraint(
                name="npc_has_no_player", condition=Q(is_npc=False) | Q(seat__isnull=True)
            ),
            models.CheckConstraint(
                name="only_npcs_hide", condition=Q(is_npc=True) | Q(is_hidden=False)
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"{self.campaign.get_absolute_url()}?sheet={self.key}"

    @property
    def is_public(self) -> bool:
        return not (self.is_hidden or self.is_archived)

    @property
    def player(self) -> Seat | None:
        return self.seat if self.seat and self.seat.is_active else None

    def is_run_by(self, seat: Seat) -> bool:
        """Whether `seat` sees the whole sheet and rolls from it."""
        return seat.is_gm or self.seat_id == seat.pk

    def signals(self, fields: AbstractSet[str]) -> Iterable[Signal]:
        return ["characters" if self.is_public else veil("characters")]


class SheetRow(GameRow):
    """A part of a sheet that only its player and the GMs see."""

    character: "models.ForeignKey[Character, Character]"

    class Meta:
        abstract = True

    def signals(self, fields: AbstractSet[str]) -> Iterable[Signal]:
        return [veil("characters", self.character.seat)]


class Perk(Keyed, SheetRow):
    """Something named that belongs to one skill: a specialization or an aspect."""

    skill = models.CharField(max_length=SKILL_KEY_LENGTH)
    name = models.CharField(max_length=NAME_LENGTH)

    class Meta:
        abstract = True
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["character", "key"], name="%(class)s_key"),
            models.UniqueConstraint(fields=["character", "skill", "name"], name="%(class)s_once"),
            models.CheckConstraint(name="%(class)s_has_a_name", condition=~Q(name="")),
        ]

    def __str__(self) -> str:
        return self.name


class Mention(models.Model):
    """An entry concerns a character. It is part of the log, so an undo leaves it."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    character = models.ForeignKey(
        Character, models.CASCADE, related_name="mentions", db_index=False
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["character", "entry"], name="mention_once")]

    def __str__(self) -> str:
        return f"{self.character} in {self.entry}"
