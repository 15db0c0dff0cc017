from collections.abc import Iterable
from collections.abc import Set as AbstractSet
from typing import cast

from django.db import models
from django.db.models import Q
from django.urls import reverse

from dedrel_site.campaigns.facts import EVERYONE, GMS, Audience, gms_and
from dedrel_site.campaigns.models import Campaign, Entry, GameRow, Seat, Signal
from dedrel_site.web.keys import Keyed

TITLE_LENGTH, FOLDER_LENGTH, TEXT_LENGTH = 120, 240, 200_000
# As a page's `readers`.
ALL_PLAYERS = "*"
# The subject of the cache that lists the pages.
NOTEBOOK = "@notebook"
LISTED = {"title", "folder", "owner", "readers", "readers_edit", "is_deleted"}


def audience_of(readers: str, owner: str | None) -> Audience:
    return EVERYONE if readers == ALL_PLAYERS else gms_and(owner, *readers.split())


class Page(Keyed, GameRow):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pages")
    title = models.CharField(max_length=TITLE_LENGTH, blank=True)
    # A path, such as "Act 1/Places". A folder exists while a page is in it.
    folder = models.CharField(max_length=FOLDER_LENGTH, blank=True)
    text = models.TextField(max_length=TEXT_LENGTH, blank=True)
    # The player whose own page it is.
    owner = models.ForeignKey(Seat, models.RESTRICT, null=True, related_name="pages")
    # Besides the GMs and the owner: the keys of seats, or `ALL_PLAYERS`.
    readers = models.TextField(blank=True)
    readers_edit = models.BooleanField(default=False)
    # A handout is a copy of what the GM showed with this entry. Nobody edits it.
    shown_in = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")
    is_deleted = models.BooleanField(default=False)
    # Whether its `Term`s are those of this text.
    is_indexed = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="page_key")]
        indexes = [
            models.Index(fields=["campaign"], condition=Q(is_indexed=False), name="page_to_index")
        ]

    def get_absolute_url(self) -> str:
        return reverse("page", args=[self.campaign.key, self.key])

    @property
    def path(self) -> str:
        return f"{self.folder}/{self.title}" if self.folder else self.title

    @property
    def is_handout(self) -> bool:
        return self.shown_in_id is not None

    @property
    def audience(self) -> Audience:
        return audience_of(self.readers, self.owner.key if self.owner else None)

    @property
    def editors(self) -> Audience:
        return self.audience if self.readers_edit else gms_and(self.owner)

    def is_kept_by(self, seat: Seat) -> bool:
        """Whether `seat` may rename, share and delete it."""
        return not self.is_handout and (seat.is_gm or self.owner_id == seat.pk)

    def is_read_by(self, seat: Seat) -> bool:
        return self.is_kept_by(seat) if self.is_deleted else self.audience.includes(seat)

    def is_edited_by(self, seat: Seat) -> bool:
        return not (self.is_handout or self.is_deleted) and self.editors.includes(seat)

    def stales(self, fields: AbstractSet[str]) -> tuple[str, ...]:
        return (NOTEBOOK,) if fields & LISTED else ()

    def signal(self, name: str = "") -> Signal:
        """For all who may read it."""
        audience = gms_and(self.owner) if self.is_deleted else self.audience
        return cast(Signal, audience.mark(name or f"page-{self.key}"))

    def signals(self, fields: AbstractSet[str]) -> Iterable[Signal]:
        """A new text may differ only in its secrets, so `pages.store` tells players of that."""
        if fields & LISTED:
            return [self.signal(), self.signal("notebook")]
        return [GMS.mark(f"page-{self.key}")]


class Version(Keyed):
    """A page's text until `editor` changed it."""

    page = models.ForeignKey(Page, models.CASCADE, related_name="versions")
    text = models.TextField(max_length=TEXT_LENGTH, blank=True)
    editor = models.CharField(max_length=80)
    # As `Page.readers`: the players who could edit it then. It may hold what others never saw.
    readers = models.TextField(blank=True)
    replaced_at = models.DateTimeField()

    class Meta:
        ordering = ["-pk"]


class Term(models.Model):
    """A word, link or picture that a page has. `is_open` is False if only its secrets have it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    page = models.ForeignKey(Page, models.CASCADE, related_name="terms")
    # Both databases order bytes alike, so the start of a word is a range of the index.
    term = models.BinaryField()
    is_open = models.BooleanField()

    class Meta:
        indexes = [models.Index(fields=["campaign", "term", "is_open", "page"], name="term")]


class Picture(Keyed, GameRow):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pictures")
    # What pages call it, and that folded.
    name = models.CharField(max_length=TITLE_LENGTH)
    folded = models.TextField()
    width = models.PositiveSmallIntegerField()
    height = models.PositiveSmallIntegerField()
    uploader = models.ForeignKey(Seat, models.RESTRICT, related_name="pictures")
    # Digests of the upload and of the large file, by which an import knows that it is here.
    digests = models.CharField(max_length=129)

    is_cached = False

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "key"], name="picture_key"),
            models.UniqueConstraint(fields=["campaign", "folded"], name="picture_name"),
        ]

    def signals(self, fields: AbstractSet[str]) -> Iterable[Signal]:
        return [GMS.mark("pictures")]


class PictureFile(models.Model):
    picture = models.ForeignKey(Picture, models.CASCADE, related_name="files", db_index=False)
    size = models.CharField(max_length=8)
    data = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["picture", "size"], name="picture_size")]


class Display(GameRow):
    """The cover, the scene, and the handout on the table screen. By keys, as any may be deleted."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    title = models.CharField(max_length=TITLE_LENGTH, blank=True)
    picture = models.CharField(max_length=16, blank=True)
    handout = models.CharField(max_length=16, blank=True)
    cover = models.CharField(max_length=16, blank=True)

    @property
    def backdrop(self) -> str:
        return self.picture or self.cover

    def stales(self, fields: AbstractSet[str]) -> tuple[str, ...]:
        return ("@display",)

    def signals(self, fields: AbstractSet[str]) -> Iterable[Signal]:
        return ["scene"]
