"""Making and reading checks, before anything is written."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.db.models import Exists, OuterRef
from django.http import Http404

from characters.models import Character
from characters.models.parts import Values
from characters.sheets.access import characters_by_id
from dedrel_site.campaigns.facts import Json
from dedrel_site.campaigns.log import knows_of
from dedrel_site.campaigns.models import Campaign, Entry, Seat
from encounters import kinds
from encounters.checks.facts import Result, Subject
from encounters.checks.game import Play, Reroll, game_checks
from encounters.models import Check, Refresh, Roll, Status
from rules import Refusal

GATES = ("needs_rank", "needs_specialization")


def new_roll(check: Check, subject: Subject, who: Character | int, **fields: object) -> Roll:
    roll = Roll(of=check, subject=subject.stored(), subject_id=subject.id, **fields)
    if isinstance(who, Character):
        roll.character, roll.name, roll.is_veiled = who, who.name, not who.is_public
        roll.seat_key = seat_key_of(who)
    else:
        # A bare number has no rank for a gate to test.
        roll.bare, roll.is_waived = who, True
    return roll


def seat_key_of(character: Character | None) -> str:
    return character.player.key if character and character.player else ""


def load(campaign: Campaign, entry: Entry | str) -> Play:
    found = entry_at(campaign, entry if isinstance(entry, str) else entry.key)
    if found is None or not (checks := Check.where("entry_id = %s", found.pk)):
        raise Refusal("check_gone")
    checks[0].entry = found
    return with_rolls(campaign, checks[0])


def entry_at(campaign: Campaign, key: str) -> Entry | None:
    return next(iter(Entry.where("campaign_id = %s AND key = %s", campaign.pk, key)), None)


def with_rolls(campaign: Campaign, check: Check) -> Play:
    rolls = Roll.where("of_id = %s ORDER BY id", check.pk)
    characters = characters_by_id(campaign, [check.target_id, *(r.character_id for r in rolls)])
    check.target = characters.get(check.target_id)
    for roll in rolls:
        roll.of, roll.character = check, characters.get(roll.character_id)
    return Play(check, rolls)


def is_open(campaign: Campaign, check: Check, roll: Roll | None = None) -> bool:
    """Whether `roll`, or else the check's latest roll, can still be rerolled."""
    rolled_at = (roll and roll.rolled_at) or check.rolled_at
    refreshes = Refresh.objects.filter(closed_before__gt=rolled_at)
    is_past = rolled_at < campaign.closed_before or bool(
        roll and roll.character and refreshes.filter(character=roll.character).exists()
    )
    return not (check.is_closed or check.is_cancelled or is_past)


def refused_rerolls(campaign: Campaign, play: Play) -> list[tuple[Roll, Reroll]]:
    """Those that the card does not offer, and so only the GM's overruling can allow."""
    game = game_checks(campaign)
    return [
        (roll, way)
        for roll in play.with_status(Status.ROLLED)
        for way in game.rerolls(play, roll)
        if not (way.is_open and way.left != 0 and is_open(campaign, play.check, roll))
    ]


@dataclass(frozen=True)
class Prospect:
    """How a roll that has not been made would go: its forecast, or why it cannot be made."""

    roll: Roll
    basis: Json
    forecast: Result | None
    refusal: Refusal | None


def prospect(campaign: Campaign, play: Play, roll: Roll, *, for_gm: bool) -> Prospect:
    game = game_checks(campaign)
    basis = game.basis(play.check, roll, secrets=for_gm).stored()
    try:
        forecast = game.forecast(play, roll, basis)
    except Refusal as refusal:
        return Prospect(roll, basis, None, discreet(refusal, play.check, for_gm=for_gm))
    is_hidden = play.check.is_hidden and not for_gm
    return Prospect(roll, basis, forecast.but(difficulty=None) if is_hidden else forecast, None)


def discreet(refusal: Refusal, check: Check, *, for_gm: bool) -> Refusal:
    """A gate's refusal names the DC, which may be hidden."""
    if check.is_hidden and not for_gm and refusal.code in GATES:
        return Refusal("gate_closed")
    return refusal


def best_prospect(campaign: Campaign, play: Play, roll: Roll) -> Prospect:
    """The prospect if the roller ticks whatever the gates ask for."""
    chosen, roll.choices = roll.choices, game_checks(campaign).best_choices(play.check, roll)
    try:
        return prospect(campaign, play, roll, for_gm=True)
    finally:
        roll.choices = chosen


def waiting_plays(campaign: Campaign) -> list[Play]:
    # Asked this way round, the database starts from the few waiting rolls, not from the log.
    is_here = Exists(Check.objects.filter(pk=OuterRef("of"), entry__campaign=campaign))
    waiting = set(
        Roll.objects.filter(is_here, status=Status.WAITING).order_by().values_list("of", flat=True)
    )
    found = Check.objects.filter(pk__in=waiting).select_related("entry")
    return [with_rolls(campaign, check) for check in found.order_by("pk")]


def check_entry(seat: Seat, key: str) -> Entry:
    entry = entry_at(seat.campaign, key)
    if not (entry and entry.kind == kinds.CHECK.name and knows_of(seat, entry)):
        raise Http404
    return entry


@dataclass(frozen=True)
class Call:
    """Who rolls what, in order. A number stands for a bare bonus or threshold."""

    rollers: Sequence[tuple[Character | int, Subject]]
    # Fields of `Check`.
    options: Values = field(default_factory=dict)
    helper: Character | None = None
    waive: bool = False
    # Which of the rollers is the other side. Help and the GM's modifiers are not theirs.
    opponent_at: int | None = None

    def play(self, campaign: Campaign) -> Play:
        as_made = {"waive": self.waive, "helper": self.helper and self.helper.key}
        check, game = Check(is_called=True, as_made=as_made, **self.options), game_checks(campaign)
        rolls = [
            new_roll(check, what, who, is_waived=self.waive, is_opponent=n == self.opponent_at)
            for n, (who, what) in enumerate(self.rollers)
        ]
        if not rolls:
            raise Refusal("empty_group")
        if self.helper:
            helped = [r for r in rolls if not r.is_opponent and r.character != self.helper]
            if not helped or any(r.is_opponent and r.character == self.helper for r in rolls):
                raise Refusal("help_needs_ally")
            for roll in helped:
                offer = game.help_from(roll, self.helper)
                roll.helper = offer and offer.stored()
            # A helper does not roll.
            rolls = [roll for roll in rolls if roll.character != self.helper]
        play = Play(check, rolls)
        game.vet(play)
        return play
