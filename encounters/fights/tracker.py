"""The slots of a fight, as each seat sees them: its heading, its queue and a player's cues."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

from characters.models import Character
from characters.sheets.access import characters_of
from characters.sheets.games import game_of
from characters.sheets.history import SHEET
from characters.sheets.sheet import Gauge
from dedrel_site.campaigns import log
from dedrel_site.campaigns.models import Campaign, Entry, Seat
from dedrel_site.live.slots import Contents, Piece, Source
from dedrel_site.web.emblems import Face
from encounters import kinds
from encounters.fights.loading import LoadedFight, turn_name
from encounters.models import Fight, running_fight
from rules import Duration
from rules.fight import ActiveEffect, Combatant, Phase, Place, Vigour
from rules.names import Label

SIGNALS = frozenset({"fight", "characters", "appearance", "campaign", "log-undo"})
# These move the GM's Undo button on, even if they change nothing else.
STEPS = frozenset(f"log-{kind.name}" for kind in (kinds.FIGHT, kinds.CHECK, SHEET))


@dataclass(frozen=True)
class CampaignBrief:
    """As much of a campaign as a piece's template needs."""

    key: str
    system: str
    physical_dice: bool


@dataclass(frozen=True)
class EffectTag:
    name: Label
    stacks: int
    is_secret: bool


@dataclass
class Row:
    """A line of the queue. Only a seat that runs the character gets its `place`."""

    key: str
    name: str
    face: Face
    portrait_path: str
    is_npc: bool
    is_public: bool
    is_active: bool
    is_next: bool
    can_act: bool
    has_rolled: bool
    has_passed: bool
    is_down: bool
    vigour: Vigour
    gauges: list[Gauge]
    effects: list[EffectTag]
    place: Place | None
    initiative: int | None
    side: str
    is_exhausted: bool


def shown_effects(combatant: Combatant, *, is_run: bool) -> list[ActiveEffect]:
    return [
        effect
        for effect in combatant.effects
        if effect.is_apparent or (is_run and effect.is_on and effect.duration != Duration.PERMANENT)
    ]


class Side:
    """The queue as the GMs see it, or as the players do."""

    def __init__(self, fight: LoadedFight, brief: CampaignBrief) -> None:
        self.fight, self.brief, self.queue = fight, brief, fight.state.queue
        self.places = [
            place
            for place in self.queue.places
            if fight.secrets or fight.characters[place.key].is_public
        ]
        seen = {place.key for place in self.places}
        self.acting = [place.key for place in self.queue.acting if place.key in seen]
        self.up_next = self._up_next() if self.queue.round else None

    def _up_next(self) -> Place | None:
        queue = self.queue
        for key in self.fight.members.keys() - {place.key for place in self.places}:
            queue = queue.without(key)
        return queue.up_next

    def name_of(self, key: str | None) -> str:
        return self.fight.title(key) if key else ""

    def own(self, seat: Seat) -> list[Place]:
        return [p for p in self.places if self.fight.characters[p.key].seat_id == seat.pk]

    @cached_property
    def rows(self) -> dict[str, Piece]:
        """For the GMs, or for a player who runs none of them."""
        fight, rows = self.fight, {}
        taken: set[str] = set()
        for place in self.places:
            if place.key not in taken:
                mates = fight.alike(place.key) if place.group else [place]
                taken.update(each.key for each in mates)
                rows[place.key] = self.piece(mates, is_run=fight.secrets)
        return rows

    def piece(self, places: list[Place], *, is_run: bool) -> Piece:
        """A group's row is that of whoever leads it now, with the name and the rows of them all."""
        rows = [self._row(place, is_run=is_run) for place in places]
        lead = max(rows, key=lambda each: (each.is_active, each.can_act, not each.has_passed))
        values = {"row": lead, "campaign": self.brief, "for_gm": self.fight.secrets}
        values["members"] = []
        if len(rows) > 1:
            name, is_next = self.fight.title(lead.key), any(each.is_next for each in rows)
            values |= {"row": replace(lead, name=name, is_next=is_next), "members": rows}
        return Piece(f"place-{places[0].key}", "encounters/fights/place.html", values)

    def _row(self, place: Place, *, is_run: bool) -> Row:
        fight, key = self.fight, place.key
        character, combatant, member = fight.characters[key], fight.state[key], fight.members[key]
        gauges = combatant.gauges if is_run or member.shows_health else ()
        effects = shown_effects(combatant, is_run=is_run)
        return Row(
            key=key,
            name=character.name,
            face=character.face,
            portrait_path=character.portrait_path,
            is_npc=character.is_npc,
            is_public=character.is_public,
            is_active=key in self.acting,
            is_next=self.up_next is not None and self.up_next.key == key,
            can_act=place.can_act,
            has_rolled=bool(place.rank),
            has_passed=place.passed,
            is_down=combatant.is_down,
            vigour=combatant.vigour,
            gauges=[game_of(fight.campaign).sheet.labelled(each) for each in gauges],
            effects=[EffectTag(each.name, each.stacks, each.is_secret) for each in effects],
            place=place if is_run else None,
            initiative=member.initiative if fight.secrets else None,
            side=fight.side(key),
            is_exhausted=combatant.is_exhausted,
        )

    def moves_of(self, place: Place) -> tuple[object, ...]:
        """What a character's moves depend on, besides its sheet."""
        fight, last = self.fight, self.fight.members[place.key].last_attack or {}
        target = fight.characters.get(last.get("target", ""))
        return (
            replace(place, reached=False, gone=False),
            place.key in self.acting and fight.turn,
            (self.queue.round > 0, self.queue.phase),
            [each.anchor for each in fight.state[place.key].effects],
            target and target.is_public and not fight.state[target.key].is_down and target.key,
        )


class Tracker:
    """It reads no more than is asked of it, and that once for all seats."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.brief = CampaignBrief(campaign.key, campaign.system, campaign.physical_dice)
        self._tops: dict[tuple[bool, bool], list[Piece]] = {}

    @cached_property
    def fight(self) -> Fight | None:
        if fight := running_fight(self.campaign):
            # Characters must be no older than it, or one that it has just hidden would show.
            self.campaign = Campaign.current("id = %s", self.campaign.pk) or self.campaign
        return fight

    @cached_property
    def _of_gms(self) -> Side:
        fight = self.fight
        return Side(LoadedFight(self.campaign, fight), self.brief)

    @cached_property
    def _of_players(self) -> Side:
        return Side(self._of_gms.fight.without_secrets(), self.brief)

    def _side(self, seat: Seat) -> Side:
        return self._of_gms if seat.is_gm else self._of_players

    def contents(self, seat: Seat) -> Contents:
        slots = {"fight-top": self.top(seat), "queue": self.queue(seat), "cues": self.cues(seat)}
        if seat.is_gm:
            has_undo = self.fight or slots["fight-top"][0].values["undo"]
            return Contents(SIGNALS | STEPS if has_undo else SIGNALS, slots)
        side = self._of_players if self.fight else None
        moves = [side.moves_of(place) for place in side.own(seat)] if side else []
        return Contents(SIGNALS, slots, {"actors": moves})

    def queue(self, seat: Seat) -> list[Piece]:
        if not self.fight:
            return []
        side = self._side(seat)
        own = {} if seat.is_gm else {p.key: side.piece([p], is_run=True) for p in side.own(seat)}
        return [*(side.rows | own).values()]

    def top(self, seat: Seat) -> list[Piece]:
        audience = seat.is_gm, seat.is_onlooker
        if audience not in self._tops:
            self._tops[audience] = self._top(seat)
        return self._tops[audience]

    def _top(self, seat: Seat) -> list[Piece]:
        values: dict[str, object] = {"campaign": self.brief, "for_gm": seat.is_gm}
        step = last_step(seat) if seat.is_gm else None
        undo = step.key if step and step.can_undo else ""
        if not self.fight:
            lines = step.facts.get("lines") if step else None
            values["undo"] = undo if lines and lines[0]["event"] in ("over", "discarded") else ""
            idle = Piece("fight-idle", "encounters/fights/top.html#idle", values)
            return [] if seat.is_onlooker else [idle]
        side = self._side(seat)
        values |= {"round": side.queue.round}
        values["active"] = side.name_of(next(iter(side.acting), None))
        values["up_next"] = side.name_of(side.up_next.key if side.up_next else None)
        if seat.is_gm:
            # To a player the turn's name would change with each hidden NPC's turn.
            values |= {"fight": self.fight.key, "turn": side.fight.turn, "undo": undo}
            values["awaits"] = bool(side.fight.state.awaited)
        return [Piece("fight-head", "encounters/fights/top.html#running", values)]

    @cached_property
    def _awaited(self) -> tuple[list[Character], str]:
        """Who must roll initiative, or else who has the turn, with its name. It reads no sheet."""
        if self.fight is None:
            return [], ""
        state, queue = self.fight.state, self.fight.state["queue"]
        keys = [each["key"] for each in state["combatants"] if "rank" not in each["place"]]
        turn = "" if keys else turn_name(self.fight.key, state["turns"], queue["at"])
        keys = keys or ([queue["at"]] if queue["phase"] == Phase.TURN else [])
        return [*characters_of(self.campaign, keys).values()], turn

    def cues(self, seat: Seat) -> list[Piece]:
        """What the fight is waiting on this player for."""
        characters, turn = ([], "") if seat.is_gm else self._awaited
        return [
            Piece(
                f"cue-{turn}" if turn else f"cue-initiative-{each.key}",
                "encounters/fights/cue.html",
                {"campaign": self.brief, "key": each.key, "name": each.name, "is_turn": bool(turn)},
            )
            for each in characters
            if each.seat_id == seat.pk and not each.is_archived
        ]


def last_step(seat: Seat) -> log.Card | None:
    # What a player does to their own sheet meanwhile is no step of the fight.
    found = Entry.where(
        """campaign_id = %s AND NOT struck AND (kind IN (%s, %s, %s) OR kind = %s
        AND seat_id IN (SELECT id FROM campaigns_seat WHERE campaign_id = %s AND is_gm))
        ORDER BY number DESC LIMIT 1""",
        seat.campaign_id,
        *(kind.name for kind in (kinds.FIGHT, kinds.CHECK, kinds.STEP, SHEET)),
        seat.campaign_id,
    )
    return log.card(found[0], seat) if found else None


def _reader(campaign: Campaign) -> Callable[[Seat], Contents]:
    return Tracker(campaign).contents


SOURCE = Source(SIGNALS | STEPS, _reader)
