from collections.abc import Iterable
from collections.abc import Set as AbstractSet

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from characters.models.limits import CONCEPT_LENGTH, NAME_LENGTH, ORIGIN_LENGTH
from dedrel_site.campaigns.facts import GMS, Audience, everyone_if, gms_and
from dedrel_site.campaigns.models import Campaign, Entry, GameRow, Seat, Signal
from dedrel_site.web.emblems import Face, face_of
from dedrel_site.web.keys import Keyed

# Subjects of the cache, besides each sheet's key. No key has an @ in it.
ROSTER, LIBRARY = "@roster", "@library"
# Fields of a character that other players see nothing of.
UNSEEN = {"balance", "is_draft", "is_copy", "awaits_gm", "folder"}


class Portrait(Keyed):
    """Never changed once stored, so copies can share one and an undo can point back at one."""

    image = models.BinaryField()
    # Larger, and not cut to a square. One that came in a character's file has none.
    whole = models.BinaryField(blank=True)


class Character(Keyed, GameRow):
    """The public face and the standing of a character. Its sheet is in other rows."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    seat = models.ForeignKey(
        Seat, models.RESTRICT, null=True, related_name="characters", verbose_name=_("Played by")
    )
    name = models.CharField(_("Name"), max_length=NAME_LENGTH)
    concept = models.CharField(_("In a few words"), max_length=CONCEPT_LENGTH, blank=True)
    portrait = models.ForeignKey(Portrait, models.RESTRICT, null=True, related_name="+")
    # It stands for a portrait. With none, the name and the concept suggest one.
    emblem = models.CharField(_("Emblem"), max_length=24, blank=True)
    is_npc = models.BooleanField(default=False)
    is_hidden = models.BooleanField(default=False)
    is_archived = models.BooleanField(default=False)
    is_absent = models.BooleanField(default=False)
    is_draft = models.BooleanField(default=False)
    in_library = models.BooleanField(default=False)
    # It was made for one fight. Once that is over it is archived, and in no list.
    is_copy = models.BooleanField(default=False)
    # Its player could not finish this draft without the GM.
    awaits_gm = models.BooleanField(default=False)
    # Where the GM files an NPC. Players never get it.
    folder = models.CharField(_("Folder"), max_length=NAME_LENGTH, blank=True)
    # As `Part.origin`.
    origin = models.CharField(max_length=ORIGIN_LENGTH, blank=True)
    # Awarded and not yet spent: experience in Dedrel, stat points in DDR.
    balance = models.PositiveIntegerField(_("Left to spend"), default=0)

    overwritten = frozenset({"awaits_gm"})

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
            models.CheckConstraint(
                name="library_is_hidden", condition=Q(in_library=False) | Q(is_hidden=True)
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
    def face(self) -> Face:
        return face_of(self.name, self.concept, self.emblem)

    @property
    def portrait_path(self) -> str:
        """It is relative, so that it serves both the table page and the table screen."""
        return f"characters/{self.key}/portrait/{self.portrait.key}/" if self.portrait else ""

    @property
    def audience(self) -> Audience:
        """Who may be told of it."""
        return everyone_if(self.is_public)

    @property
    def player(self) -> Seat | None:
        return self.seat if self.seat and self.seat.is_active else None

    def is_run_by(self, seat: Seat) -> bool:
        """Whether `seat` sees the whole sheet and rolls from it."""
        return seat.is_gm or self.seat_id == seat.pk

    @property
    def health_subject(self) -> str:
        """Health changes so often that the cache keeps it apart from the rest of the sheet."""
        return f"@{self.key}"

    def stales(self, fields: AbstractSet[str]) -> tuple[str, ...]:
        return self.key, ROSTER

    def _runners(self, *, secret: bool = False) -> Audience:
        return gms_and(self.seat) if self.is_public and not secret else GMS

    def sheet_signals(self, *, secret: bool = False, only_health: bool = False) -> list[Signal]:
        """For a change to its sheet: one for what shows any sheet, and one for what shows this."""
        names = ["characters", f"character-{self.key}"]
        if not self.is_npc:
            names += ["party"] if only_health else ["party", "funds"]
        return [self._runners(secret=secret).mark(name) for name in names]

    def signals(self, fields: AbstractSet[str]) -> Iterable[Signal]:
        audience = everyone_if(self.is_public and fields - UNSEEN, self._runners())
        return [audience.mark("characters"), audience.mark("roster")]

    def show_seat(self) -> str | None:
        return self.seat.name if self.seat else None

    def show_portrait(self) -> bool:
        return self.portrait_id is not None


class Mention(models.Model):
    """An entry changed a character. It is part of the log, so an undo leaves it."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    character = models.ForeignKey(
        Character, models.CASCADE, related_name="mentions", db_index=False
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["character", "entry"], name="mention_once")]

    def __str__(self) -> str:
        return f"{self.character} in {self.entry}"
