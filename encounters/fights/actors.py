"""The combatants whose moves a seat is offered."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from characters.models import Character, EffectBase
from characters.sheets.games import game_of, read
from characters.sheets.sheet import Gauge, Sheet
from dedrel_site.campaigns.models import Seat
from encounters.fights.loading import LoadedFight, Member, turn_name
from encounters.fights.tracker import shown_effects
from encounters.models import Fight, keys_in, running_fight
from rules import Refusal
from rules.fight import ActiveEffect, EndTurn, Phase, Place, RoundStyle

# Before a key, it picks that combatant's whole group.
GROUP = "*"


@dataclass(frozen=True)
class Actor:
    """With `mates`, its moves are those of that whole group, of which it is one."""

    fight: LoadedFight
    place: Place
    mates: Sequence[Place] = ()

    @classmethod
    def of_group(cls, fight: LoadedFight, key: str) -> Self:
        """Whichever of the group can do the most stands for it."""
        mates, queue = fight.alike(key), fight.state.queue
        lead = max(mates, key=lambda p: (p.can_act, queue.has_turn(p.key), not p.has_acted))
        return cls(fight, lead, mates if len(mates) > 1 else ())

    @property
    def name(self) -> str:
        return self.fight.title(self.place.key) if self.mates else self.character.name

    @property
    def keys(self) -> list[str]:
        return [each.key for each in self.mates or [self.place]]

    @property
    def together(self) -> str:
        """For the query of its moves."""
        return "on" if self.mates else ""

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
    def has_begun(self) -> bool:
        return self.fight.state.queue.round > 0

    @property
    def has_laps(self) -> bool:
        return self.fight.state.queue.style is RoundStyle.LAPS

    @cached_property
    def is_active(self) -> bool:
        return self.fight.state.queue.has_turn(self.place.key)

    @cached_property
    def turn(self) -> str:
        """What its moves carry. A reaction is good in anyone's turn, so it carries nothing."""
        return self.fight.turn if self.is_active else ""

    @property
    def focus(self) -> str:
        return f"{GROUP if self.mates else ''}{self.place.key}.{self.fight.turn}"

    @property
    def may_return(self) -> bool:
        return self.fight.state.queue.may_return(self.place.key)

    @property
    def gauges(self) -> list[Gauge]:
        return [game_of(self.fight.campaign).sheet.labelled(g) for g in self.combatant.gauges]

    @property
    def effect_rows(self) -> list[tuple[ActiveEffect, EffectBase, str]]:
        """Each with its row, and the name of whoever else's turn it waits for, if that is known."""
        effects = shown_effects(self.combatant, is_run=True)
        rows = {each.key: each for each in self.sheet.effects} if effects else {}
        return [(e, rows[e.key], self._anchor(e)) for e in effects if e.key in rows]

    def _anchor(self, effect: ActiveEffect) -> str:
        other = self.fight.characters.get(effect.timer(self.place.key).anchor)
        is_known = other and other != self.character and (self.fight.secrets or other.is_public)
        return other.name if other and is_known else ""

    @cached_property
    def menu(self) -> Any:
        return self.fight.game.menu(self.fight, self.place.key)


@dataclass(frozen=True)
class Cast:
    """`focus` is the GM's pick and the turn in which they made it, since it lasts for that turn."""

    fight: Fight
    actors: list[Actor]
    focus: str = ""

    @property
    def awaits(self) -> bool:
        return any("rank" not in each["place"] for each in self.fight.state["combatants"])


def cast_for(seat: Seat, focus: str = "") -> Cast | None:
    """The GM's pick or whoever has the turn, or a player's own. A bare key is a new pick."""
    if (row := running_fight(seat.campaign)) is None:
        return None
    queue, fighting = row.state["queue"], keys_in(row)
    turn = turn_name(row.key, row.state["turns"], queue["at"])
    picked, _dot, when = focus.partition(".")
    if not seat.is_gm:
        own = seat.campaign.characters.filter(seat=seat, is_archived=False)
        keys = [*own.values_list("key", flat=True)]
    elif picked.removeprefix(GROUP) in fighting and when in ("", turn):
        keys = [picked.removeprefix(GROUP)]
    else:
        keys, picked = [queue["at"]] if queue["phase"] == Phase.TURN else [], GROUP
    fight = LoadedFight(seat.campaign, row, secrets=seat.is_gm, around=keys)
    actors = [Actor(fight, place) for place in fight.state.queue.places if place.key in keys]
    if seat.is_gm and keys and picked.startswith(GROUP):
        actors = [Actor.of_group(fight, keys[0])]
    actors.sort(key=lambda each: not each.is_active)
    return Cast(row, actors, actors[0].focus if seat.is_gm and actors else "")


def coming_actor(seat: Seat, row: Fight) -> Actor | None:
    """Whoever Next would bring up, as they would be then, unless dice would have a say in it."""
    fight = LoadedFight(seat.campaign, row)
    try:
        fight.apply(EndTurn("next"))
    except Refusal:
        return None
    active = fight.state.queue.active
    return Actor.of_group(fight, active.key) if active else None
