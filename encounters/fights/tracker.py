"""A fight as one seat sees it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Q

from characters.models import Character, EffectBase
from characters.sheets.games import game_of, read
from characters.sheets.history import SHEET
from characters.sheets.sheet import Gauge, Sheet
from dedrel_site.campaigns import log
from dedrel_site.campaigns.models import Seat
from encounters import kinds
from encounters.fights.loading import LoadedFight, Member, turn_name
from encounters.models import Fight, keys_in, running_fight
from rules import Duration
from rules.fight import ActiveEffect, Phase, Place, RoundStyle

# What a player does to their own sheet meanwhile is no step of the fight.
STEPS = Q(kind__in=[kinds.FIGHT.name, kinds.CHECK.name, kinds.STEP.name]) | Q(
    kind=SHEET.name, seat__is_gm=True
)


@dataclass(frozen=True)
class Row:
    """For a character that the seat does not run, templates use only the properties."""

    fight: LoadedFight
    place: Place
    is_run: bool

    @property
    def character(self) -> Character:
        return self.fight.characters[self.place.key]

    @property
    def combatant(self) -> Any:
        return self.fight.state[self.place.key]

    @property
    def member(self) -> Member:
        return self.fight.members[self.place.key]

    @cached_property
    def sheet(self) -> Sheet:
        return read(self.character, secrets=self.fight.secrets)

    @property
    def is_active(self) -> bool:
        return self.fight.state.queue.active is self.place

    @property
    def turn(self) -> str:
        """What its moves carry. A reaction is good in anyone's turn, so it carries nothing."""
        return self.fight.turn if self.is_active else ""

    @property
    def may_return(self) -> bool:
        return self.fight.state.queue.may_return(self.place.key)

    @cached_property
    def gauges(self) -> list[Gauge]:
        shown = self.combatant.gauges if self.is_run or self.member.shows_health else ()
        return [game_of(self.fight.campaign).sheet.labelled(each) for each in shown]

    @property
    def effects(self) -> list[ActiveEffect]:
        return [
            effect
            for effect in self.combatant.effects
            if effect.is_apparent
            or (self.is_run and effect.is_on and effect.duration != Duration.PERMANENT)
        ]

    @property
    def effect_rows(self) -> list[tuple[ActiveEffect, EffectBase, str]]:
        """Each with its row, and the name of whoever else's turn it waits for, if that is known."""
        rows = {each.key: each for each in self.sheet.effects} if self.effects else {}
        return [(e, rows[e.key], self._anchor(e)) for e in self.effects if e.key in rows]

    def _anchor(self, effect: ActiveEffect) -> str:
        other = self.fight.characters.get(effect.timer(self.place.key).anchor)
        is_known = other and other != self.character and (self.fight.secrets or other.is_public)
        return other.name if other and is_known else ""

    @cached_property
    def menu(self) -> Any:
        return self.fight.game.menu(self.fight, self.place.key)


class Tracker:
    """`focus` is a combatant that the GM has picked, and the turn in which they did."""

    def __init__(self, seat: Seat, fight: Fight, focus: str = "") -> None:
        self.seat, self.focus = seat, focus
        self.fight = LoadedFight(seat.campaign, fight, secrets=seat.is_gm)
        self.queue = queue = self.fight.state.queue
        self.rows = [
            Row(self.fight, place, character.is_run_by(seat))
            for place in queue.places
            if (character := self.fight.characters[place.key]).is_public or seat.is_gm
        ]
        self.round = queue.round
        self.active = next((row for row in self.rows if row.is_active), None)
        self.has_laps = queue.style is RoundStyle.LAPS

    @property
    def turn(self) -> str:
        """Only for whoever may end it: to others it would change with each hidden NPC's turn."""
        return self.fight.turn if self.seat.is_gm or (self.active and self.active.is_run) else ""

    @property
    def awaits(self) -> bool:
        return bool(self.fight.state.awaited)

    @cached_property
    def up_next(self) -> Row | None:
        queue, shown = self.queue, {row.place.key: row for row in self.rows}
        for key in self.fight.members.keys() - shown.keys():
            queue = queue.without(key)
        following = queue.up_next if self.round else None
        return shown[following.key] if following else None

    @cached_property
    def actors(self) -> list[Row]:
        """Whose moves are on offer: the GM's pick or whoever has the turn, or a player's own."""
        if not self.seat.is_gm:
            return sorted((row for row in self.rows if row.is_run), key=lambda r: not r.is_active)
        picked = [row for row in self.rows if self.focus == f"{row.place.key}.{self.turn}"]
        return picked or ([self.active] if self.active else [])


def last_step(seat: Seat) -> log.Card | None:
    entry = seat.campaign.entries.filter(STEPS, struck=False).order_by("-number").first()
    return log.card(entry, seat) if entry else None


def tracker_for(seat: Seat, focus: str = "") -> Tracker | None:
    fight = running_fight(seat.campaign)
    return Tracker(seat, fight, focus) if fight else None


@dataclass(frozen=True)
class Plan:
    fight: Fight
    # Each character, and whether it will stay hidden.
    members: list[tuple[Character, bool]]


def plans(seat: Seat) -> list[Plan]:
    fights = list(seat.campaign.fights.filter(stage=Fight.Stage.PREPARED))
    found = seat.campaign.characters.filter(key__in=[key for f in fights for key in keys_in(f)])
    characters = {each.key: each for each in found}
    return [
        Plan(
            fight,
            [(characters[c["key"]], c.get("lurks", False)) for c in fight.state["combatants"]],
        )
        for fight in fights
    ]


@dataclass(frozen=True)
class Cue:
    character: Character
    is_initiative: bool
    # Differs from turn to turn, so that a page can tell a new one.
    turn: str


def cues(seat: Seat) -> list[Cue]:
    """What the fight is waiting on this player for. It reads no sheet: every page asks."""
    fight = None if seat.is_gm else running_fight(seat.campaign)
    if fight is None:
        return []
    queue = fight.state["queue"]
    unranked = [each["key"] for each in fight.state["combatants"] if "rank" not in each["place"]]
    wanted = unranked or ([queue["at"]] if queue["phase"] == Phase.TURN else [])
    own = seat.campaign.characters.filter(seat=seat, key__in=wanted, is_archived=False)
    return [
        Cue(each, bool(unranked), turn_name(fight.key, fight.state["turns"], queue["at"]))
        for each in own
    ]
