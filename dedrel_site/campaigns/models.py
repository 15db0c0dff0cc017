import hashlib
from collections import ChainMap
from collections.abc import Callable, Iterable
from collections.abc import Set as AbstractSet
from copy import copy
from functools import cached_property
from typing import Any, ClassVar, Self, TypeVar, cast

from django.core.cache import caches
from django.db import connection, models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from dedrel_site.accounts.models import NAME_LENGTH, OneUseLink, User
from dedrel_site.campaigns.facts import GMS, Visibility, gms_and
from dedrel_site.web import frozen
from dedrel_site.web.keys import Keyed, random_key, random_token

# The name of a signal, or one that is marked with its `Audience`.
Signal = str | dict[str, Any]
T = TypeVar("T")
# The subject that stands for all of them.
EVERYTHING = ""


class GameRow(models.Model):
    """A row that is written only through a `Change`."""

    # Whether anything in the cache is read from it.
    is_cached: ClassVar[bool] = True
    # Fields that are written with `Change.overwrite`, and so stand in no undo's way.
    overwritten: ClassVar[frozenset[str]] = frozenset()

    class Meta:
        abstract = True

    def stales(self, fields: AbstractSet[str]) -> tuple[str, ...]:
        """The subjects of the cache that writing these fields makes stale, such as one sheet."""
        return (EVERYTHING,) if self.is_cached else ()

    @classmethod
    def where(cls, condition: str, *values: object) -> list[Self]:
        """For the few reads that every action makes: the ORM builds one slower than it runs."""
        sql = f"SELECT * FROM {cls._meta.db_table} WHERE {condition}"
        return [*cls._default_manager.raw(sql, values)]

    @classmethod
    def any_where(cls, condition: str, *values: str | int) -> bool:
        """For a read that nearly always finds nothing, and so need not prepare to make rows."""
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT 1 FROM {cls._meta.db_table} WHERE {condition}", values)
            return cursor.fetchone() is not None

    def signals(self, fields: AbstractSet[str]) -> Iterable[Signal]:
        """Which panels show these fields of the row, and to whom.

        A `Change` asks before and after each write, so no service or undo can forget a panel.
        """
        return ()


class System(models.TextChoices):
    DEDREL = "dedrel", "Dedrel"
    DDR = "ddr", "DDR 3.0"


class Editing(models.TextChoices):
    FREE = "free", _("Edit their sheets freely")
    SPEND = "spend", _("Build a character, then only spend what is awarded")
    VIEW = "view", _("Only view and roll")


# The values of `rules.ddr.Refresh`, spelled out because Dedrel imports this module too.
REFRESH = {
    "chapter": _("At the end of a chapter"),
    "rest": _("At a rest too"),
    "restore_point": _("Only at restore points"),
    "never": _("Never"),
}


class RoundStyle(models.TextChoices):
    LAPS = "laps", _("Laps: go round the queue until everyone is out of AP or has passed")
    SINGLE = "single", _("One turn each: AP refill as one’s own turn starts")


class Mood(models.TextChoices):
    """`tokens.css` says what each looks like."""

    PARCHMENT = "parchment", _("Parchment")
    GOTHIC = "gothic", _("Gothic")
    WILDWOOD = "wildwood", _("Wildwood")
    STEEL = "steel", _("Steel")
    NEON = "neon", _("Neon")
    STORYBOOK = "storybook", _("Storybook")


class Campaign(GameRow):
    key = models.CharField(max_length=16, default=random_key, unique=True, editable=False)
    name = models.CharField(max_length=80)
    system = models.CharField(max_length=16, choices=System)
    extended = models.BooleanField(default=False)
    # With none, it has its game's.
    mood = models.CharField(max_length=16, choices=Mood, blank=True)
    editing = models.CharField(max_length=8, choices=Editing, default=Editing.SPEND)
    wounds = models.BooleanField(default=True)
    stat_total = models.PositiveSmallIntegerField(null=True)
    refresh = models.CharField(max_length=16, choices=REFRESH, default="chapter")
    round_style = models.CharField(max_length=8, choices=RoundStyle, default=RoundStyle.LAPS)
    physical_dice = models.BooleanField(default=False)
    # As the GM typed them, such as "gold 100, copper 1". With none, it has its game's.
    coins = models.CharField(max_length=200, blank=True)
    starting_experience = models.PositiveSmallIntegerField(default=0)
    counts_ammunition = models.BooleanField(default=True)
    counts_load = models.BooleanField(default=True)
    strict_abundance = models.BooleanField(default=False)
    # By doctrine, how much of its element the scene has, where the GM has said.
    sources = models.JSONField(default=dict, blank=True)
    session = models.PositiveIntegerField(default=0)
    in_session = models.BooleanField(default=False)
    # Entry numbers: undo reaches back to the first, and rolls before the second are closed.
    session_start = models.PositiveBigIntegerField(default=0)
    closed_before = models.PositiveBigIntegerField(default=0)
    invite = models.CharField(max_length=32, default=random_token, unique=True)
    # The token of the table screen's link, if there is one.
    screen = models.CharField(max_length=32, blank=True)
    revision = models.PositiveBigIntegerField(default=0)
    # Renewed whenever anything in the cache may be stale. Being random, it is never reused.
    sheets_mark = models.CharField(max_length=16, default=random_key)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.CheckConstraint(name="campaign_system", condition=Q(system__in=System.values)),
            models.CheckConstraint(
                name="only_dedrel_is_extended", condition=Q(extended=False) | Q(system="dedrel")
            ),
        ]

    def save(self, **options: Any) -> None:
        """With a new mark at once, so that `current` keeps nothing that is then rolled back."""
        self.sheets_mark = random_key()
        if options.get("update_fields"):
            options["update_fields"] = {*options["update_fields"], "sheets_mark"}
        super().save(**options)

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.key])

    @classmethod
    def current(cls, condition: str, value: str | int) -> "Campaign | None":
        """The one that meets the condition. Until its mark changes, only its revision is read."""
        with connection.cursor() as cursor:
            columns = f"SELECT id, sheets_mark, revision FROM {cls._meta.db_table}"
            cursor.execute(f"{columns} WHERE {condition}", [value])
            found = cursor.fetchone()
        if found is None:
            return None
        pk, mark, revision = found
        kept: Campaign | None = frozen.get(("campaign", pk), mark)
        if kept is None:
            if not (rows := cls.where(condition, value)):
                return None
            kept = frozen.keep(("campaign", pk), rows[0].sheets_mark, rows[0])
            revision = kept.revision
        campaign = copy(kept)
        campaign.revision, campaign.sources = revision, dict(kept.sources)
        return campaign

    def move_to(self, revision: int) -> None:
        """Save that and `sheets_mark`. Every action does, so it is plain SQL as `where` is."""
        self.revision = revision
        with connection.cursor() as cursor:
            sql = f"UPDATE {self._meta.db_table} SET revision = %s, sheets_mark = %s WHERE id = %s"
            cursor.execute(sql, [revision, self.sheets_mark, self.pk])

    @cached_property
    def unsaved_marks(self) -> dict[str, str]:
        """Of the subjects that the open `Change` has written."""
        return {}

    def _saved_marks(self) -> dict[str, str]:
        stored = Campaign.objects.filter(pk=self.pk)
        rows = [*stored.values_list("sheets_mark", "marks__subject", "marks__mark")]
        if not rows or rows[0][0] != self.sheets_mark:
            # The campaign has moved on. What is made from this copy must not pass for current.
            return {EVERYTHING: self.sheets_mark}
        return {subject: mark for _sheets_mark, subject, mark in rows}

    def marks_of(self, subjects: Iterable[str]) -> dict[str, str]:
        """For each subject, a text that differs after every write that bears on it."""
        saved = frozen.get_or_keep(("marks", self.pk), self.sheets_mark, self._saved_marks)
        marks = ChainMap(self.unsaved_marks, saved)
        shared = f"{self.pk}:{self.key}:{marks.get(EVERYTHING)}"
        return {each: f"{shared}:{each}:{marks.get(each)}" for each in subjects}

    def shared(self, name: str, read: Callable[[], T], of: str) -> T:
        """As `remembered`, for a value that nobody changes and so needs no copy."""
        return frozen.get_or_keep((name, self.pk), self.marks_of([of])[of], read)

    def remembered(self, name: str, read: Callable[[], T], of: str = EVERYTHING) -> T:
        """A copy of what `read` gave, which is called again only once that subject has changed."""
        key = hashlib.sha256(f"{self.marks_of([of])[of]}:{name}".encode()).hexdigest()
        return cast(T, caches["sheets"].get_or_set(key, read))

    def _seats(self) -> list["Seat"]:
        def read() -> list[Seat]:
            return [*Seat.objects.filter(campaign=self, is_active=True)]

        return self.shared("seats", read, of=EVERYTHING)

    def _own_copy(self, seat: "Seat") -> "Seat":
        seat = copy(seat)
        seat.campaign = self
        return seat

    def active_seats(self) -> dict[int, "Seat"]:
        return {seat.pk: self._own_copy(seat) for seat in self._seats()}

    def active_seat(self, pk: int) -> "Seat | None":
        return next((self._own_copy(seat) for seat in self._seats() if seat.pk == pk), None)

    def seat_of(self, user_id: int | None) -> "Seat | None":
        return next((self._own_copy(s) for s in self._seats() if s.user_id == user_id), None)

    def signals(self, fields: AbstractSet[str]) -> Iterable[Signal]:
        return [GMS.mark("people")] if fields <= {"invite", "screen"} else ["campaign"]


class Mark(models.Model):
    """A random text that is renewed whenever its subject changes. The rest stay in the cache."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="marks", db_index=False)
    subject = models.CharField(max_length=32, blank=True)
    mark = models.CharField(max_length=16)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "subject"], name="one_mark")]


class Seat(Keyed, GameRow):
    """A place at one table. It outlives whoever holds it, so that their rolls stay theirs."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="seats")
    name = models.CharField(max_length=NAME_LENGTH)
    is_gm = models.BooleanField(default=False)
    # Nobody can remove, demote or take over the founder, so a campaign always has a GM.
    is_founder = models.BooleanField(default=False)
    is_active = models.BooleanField(default=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-is_founder", "-is_gm", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "key"], name="seat_key"),
            models.UniqueConstraint(
                fields=["campaign", "user"], condition=Q(is_active=True), name="one_seat_a_user"
            ),
            models.UniqueConstraint(
                fields=["campaign"], condition=Q(is_founder=True), name="one_founder"
            ),
            models.CheckConstraint(
                name="founder_is_an_active_gm",
                condition=Q(is_founder=False) | Q(is_gm=True, is_active=True),
            ),
        ]

    @classmethod
    def onlooker(cls, campaign: Campaign) -> "Seat":
        """An unsaved seat that runs no character and knows only what is public."""
        return cls(pk=0, key="onlooker", campaign=campaign)

    @property
    def is_onlooker(self) -> bool:
        return self.pk == 0

    def signals(self, fields: AbstractSet[str]) -> Iterable[Signal]:
        return ["people"]


class SeatLink(OneUseLink):
    """Hands a seat to whoever opens it."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="links")
    issued_by = models.ForeignKey(Seat, models.CASCADE, related_name="issued_links")


class Claim(Keyed, GameRow):
    """Someone says that a seat is theirs, and waits for the GM."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="claims")
    user = models.ForeignKey(User, models.CASCADE, related_name="claims")
    # Shown to both sides, so that the GM can tell two claimants apart.
    code = models.CharField(max_length=4)
    expires_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "user"], name="one_claim_a_user")]

    def signals(self, fields: AbstractSet[str]) -> Iterable[Signal]:
        return [GMS.mark("claims")]


class Entry(Keyed, GameRow):
    """One change, as facts that templates word in each reader's language."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries", db_index=False)
    # The campaign's revision when the entry was made, and when it last changed.
    number = models.PositiveBigIntegerField()
    revision = models.PositiveBigIntegerField()
    seat = models.ForeignKey(Seat, models.RESTRICT, related_name="entries", db_index=False)
    author = models.CharField(max_length=NAME_LENGTH)
    action_key = models.CharField(max_length=64)
    kind = models.CharField(max_length=40)
    version = models.PositiveSmallIntegerField()
    facts = models.JSONField()
    visibility = models.CharField(max_length=8, choices=Visibility)
    # The keys of the seats whose roll or sheet it is, which need not be who acted.
    owners = models.TextField(blank=True)
    # Folded, since SQLite does not fold Cyrillic.
    search = models.TextField(blank=True)
    # The entry whose card this one changed. Undoing that one undoes this first.
    amends = models.ForeignKey("self", models.CASCADE, null=True, related_name="amendments")
    # An unlisted entry is on record, but has no card in the table's log.
    listed = models.BooleanField(default=True)
    sent_signals = models.JSONField(default=list)
    struck = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    is_cached = False

    class Meta:
        verbose_name_plural = "entries"
        indexes = [models.Index(fields=["campaign", "revision"], name="entry_cursor")]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "key"], name="entry_key"),
            models.UniqueConstraint(fields=["campaign", "number"], name="entry_number"),
            models.UniqueConstraint(fields=["seat", "action_key"], name="action_happens_once"),
            models.CheckConstraint(
                name="entry_visibility", condition=Q(visibility__in=Visibility.values)
            ),
        ]

    @property
    def audience_signal(self) -> str:
        """Sent to those who knew of it or now do, when that changes."""
        return f"entry-{self.key}"

    def signals(self, fields: AbstractSet[str]) -> Iterable[Signal]:
        if not fields & {"visibility", "owners"}:
            return []
        if self.visibility == Visibility.PUBLIC:
            return [self.audience_signal]
        owners = [] if self.visibility == Visibility.SECRET else self.owners.split()
        return [gms_and(*owners).mark(self.audience_signal)]


class StagedRows(models.Model):
    """Rows of an import that is not finished. If it never is, they are deleted."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="staged_rows")
    model = models.CharField(max_length=60)
    ids = models.JSONField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "staged rows"


class RowChange(models.Model):
    """What an entry did to one row. No `before` means created, and no `after` deleted."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="row_changes")
    model = models.CharField(max_length=60)
    row = models.PositiveBigIntegerField()
    before = models.JSONField(null=True)
    after = models.JSONField(null=True)

    class Meta:
        indexes = [models.Index(fields=["model", "row"], name="row_history")]
