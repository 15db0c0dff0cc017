from collections.abc import Iterable
from collections.abc import Set as AbstractSet

from django.db import models
from django.utils import timezone

from characters.models import Character
from dedrel_site.campaigns.facts import GMS, Audience, Visibility, everyone_if, gms_and
from dedrel_site.campaigns.models import Campaign, Entry, GameRow, Seat, Signal
from dedrel_site.notebook.models import Page
from dedrel_site.web.keys import Keyed


class Check(GameRow):
    """The whole truth of a check. Its entry's facts are made from it."""

    entry = models.OneToOneField(Entry, models.CASCADE, related_name="+")
    # How the rolls make one verdict; each game has its own.
    method = models.CharField(max_length=16, default="each")
    # Each game has its own: a number to meet, or a modifier.
    difficulty = models.SmallIntegerField(null=True)
    situational = models.JSONField(default=list)
    target = models.ForeignKey(Character, models.RESTRICT, null=True, related_name="+")
    visibility = models.CharField(max_length=8, choices=Visibility, default=Visibility.PUBLIC)
    comment = models.CharField(max_length=200, blank=True)
    is_called = models.BooleanField(default=False)
    is_hidden = models.BooleanField(default=False)
    is_calm = models.BooleanField(default=False)
    # The GM's word that specializations apply, for those who are not asked.
    is_specialized = models.BooleanField(default=False)
    is_closed = models.BooleanField(default=False)
    is_cancelled = models.BooleanField(default=False)
    # The damage or healing that rides on it: a `PendingDamage`.
    stakes = models.JSONField(null=True)
    # The clocks that its results fill: a list of `Tie`s.
    ties = models.JSONField(default=list)
    # The options before any ruling, which a repeat starts from.
    as_made = models.JSONField(default=dict)
    # The campaign's revision at its latest roll. A request can outlive its game session.
    rolled_at = models.PositiveBigIntegerField(default=0)

    is_cached = False

    def signals(self, fields: AbstractSet[str]) -> Iterable[Signal]:
        if not (self.is_called and fields & {"difficulty", "is_hidden", "visibility"}):
            return []
        waiting = self.rolls.filter(status=Status.WAITING)
        return [signal for roll in waiting for signal in roll.signals({"status"})]


class Status(models.TextChoices):
    WAITING = "waiting", "waiting"
    LATER = "later", "waiting for another roll"
    SPARED = "spared", "not needed"
    ROLLED = "rolled", "rolled"
    GATED = "gated", "gated"
    DROPPED = "dropped", "dropped"


class Roll(Keyed, GameRow):
    """One character's part in a check, or with no character that of a `bare` number."""

    of = models.ForeignKey(Check, models.CASCADE, related_name="rolls")
    character = models.ForeignKey(Character, models.RESTRICT, null=True, related_name="+")
    bare = models.SmallIntegerField(null=True)
    # As they were at the time: the name, whether players knew of it, and its player's seat.
    name = models.CharField(max_length=60, blank=True)
    is_veiled = models.BooleanField(default=False)
    seat_key = models.CharField(max_length=16, blank=True)

    subject = models.JSONField()
    subject_id = models.CharField(max_length=60)
    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING)
    # While it is gated: the code and details of the refusal.
    gate = models.JSONField(default=dict)
    is_waived = models.BooleanField(default=False)
    is_opponent = models.BooleanField(default=False)
    is_winner = models.BooleanField(default=False)
    helper = models.JSONField(null=True)
    offers = models.JSONField(default=list)

    choices = models.JSONField(default=dict)
    # What the roll adds up, and the same as players know it, if secret effects make that differ.
    basis = models.JSONField(null=True)
    known_basis = models.JSONField(null=True)
    dice = models.JSONField(default=dict)
    outcome = models.CharField(max_length=20, blank=True)
    # The campaign's revision when it was made: a late answer must not reopen the other rolls.
    rolled_at = models.PositiveBigIntegerField(default=0)

    is_cached = False

    class Meta:
        ordering = ["pk"]
        indexes = [
            models.Index(fields=["of"], condition=models.Q(status="waiting"), name="roll_waiting")
        ]
        constraints = [
            models.CheckConstraint(
                name="roll_has_one_roller",
                condition=models.Q(character__isnull=True, bare__isnull=False)
                | models.Q(character__isnull=False, bare__isnull=True),
            )
        ]

    @property
    def audience(self) -> Audience:
        """Who may be told whose roll it is, and of anything that would give that away."""
        return everyone_if(not self.is_veiled)

    @property
    def is_unasked(self) -> bool:
        """Whether it is rolled at once, with no prompt."""
        return (
            self.of.visibility == Visibility.SECRET or not self.character or self.character.is_npc
        )

    def signals(self, fields: AbstractSet[str]) -> Iterable[Signal]:
        if not self.of.is_called or not fields & {"status", "is_waived", "helper", "offers"}:
            return []
        if self.of.visibility == Visibility.PUBLIC:
            return ["prompts"]
        return [
            gms_and(self.seat_key if self.of.visibility != Visibility.SECRET else None).mark(
                "prompts"
            )
        ]


class Refresh(GameRow):
    """When one character's rerolls last came back, which closed its rolls before that entry."""

    character = models.OneToOneField(Character, models.CASCADE, related_name="+")
    closed_before = models.PositiveBigIntegerField()

    is_cached = False

    class Meta:
        verbose_name_plural = "refreshes"

    def signals(self, fields: AbstractSet[str]) -> Iterable[Signal]:
        return [gms_and(self.character.seat).mark("prompts")]


class GameSession(GameRow):
    """It holds the entries from `first_number` until the next session's."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="game_sessions")
    number = models.PositiveIntegerField()
    first_number = models.PositiveBigIntegerField()
    started_at = models.DateTimeField(default=timezone.now)
    name = models.CharField(max_length=80, blank=True)
    recap = models.ForeignKey(Page, models.SET_NULL, null=True, related_name="+")

    overwritten = frozenset({"name", "recap"})

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="session_number")
        ]

    def signals(self, fields: AbstractSet[str]) -> Iterable[Signal]:
        return [everyone_if(fields != {"recap"}).mark("sessions")]


SEGMENTS = (2, 20)


class Clock(Keyed, GameRow):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="clocks")
    name = models.CharField(max_length=60)
    size = models.PositiveSmallIntegerField()
    filled = models.PositiveSmallIntegerField(default=0)
    is_secret = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "key"], name="clock_key"),
            models.CheckConstraint(name="clock_size", condition=models.Q(size__range=SEGMENTS)),
            models.CheckConstraint(
                name="clock_filled", condition=models.Q(filled__lte=models.F("size"))
            ),
        ]

    @property
    def audience(self) -> Audience:
        return everyone_if(not self.is_secret)

    def stales(self, fields: AbstractSet[str]) -> tuple[str, ...]:
        return ("@clocks",)

    def signals(self, fields: AbstractSet[str]) -> Iterable[Signal]:
        return [self.audience.mark("clocks")]


class Unread(GameRow):
    """A whisper that this seat has not opened yet."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="unread")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")

    is_cached = False

    def signals(self, fields: AbstractSet[str]) -> Iterable[Signal]:
        return [gms_and(self.seat).mark("unread")]


class Plan(Keyed, GameRow):
    """A prepared encounter, which only the GMs know of. It can be started any number of times."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="plans")
    name = models.CharField(max_length=60, blank=True)
    # A list of `Line`s. Every hero who is present joins them, but for the keys in `left_out`.
    lineup = models.JSONField(default=list)
    left_out = models.JSONField(default=list)
    notes = models.TextField(blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="plan_key")]

    is_cached = False

    def signals(self, fields: AbstractSet[str]) -> Iterable[Signal]:
        return [GMS.mark("plans")]


class Fight(Keyed, GameRow):
    """All that turns change is in `state`, so a turn is one write, and turns undo in order."""

    class Stage(models.TextChoices):
        # Only the first release stored these. They become plans.
        PREPARED = "prepared", "prepared"
        RUNNING = "running", "running"
        OVER = "over", "over"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="fights")
    # For the GM's eyes, since it may say what lies in wait.
    name = models.CharField(max_length=60, blank=True)
    plan_key = models.CharField(max_length=16, blank=True)
    stage = models.CharField(max_length=8, choices=Stage, default=Stage.PREPARED)
    # Read and written by `fights.loading`.
    state = models.JSONField(default=dict)
    # A digest of what players see of it, so that a hidden NPC's moves do not signal to them.
    seen = models.CharField(max_length=16, blank=True)

    is_cached = False

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "key"], name="fight_key"),
            models.UniqueConstraint(
                fields=["campaign"], condition=models.Q(stage="running"), name="one_fight_at_a_time"
            ),
        ]

    def signals(self, fields: AbstractSet[str]) -> Iterable[Signal]:
        yield everyone_if(self.seen and "seen" in fields).mark("fight")
        if "stage" in fields:
            yield GMS.mark("plans")


def keys_in(fight: Fight | None) -> list[str]:
    return [each["key"] for each in fight.state.get("combatants", ())] if fight else []


def is_fighting(*characters: Character | None) -> bool:
    """Whether any of these, who are of one campaign, is in its running fight."""
    given = [each for each in characters if each]
    fighting = keys_in(running_fight(given[0].campaign)) if given else []
    return any(each.key in fighting for each in given)


def running_fight(campaign: Campaign) -> Fight | None:
    return next(iter(Fight.where("campaign_id = %s AND stage = 'running'", campaign.pk)), None)
