"""Between a stored fight and the rules' `State`: load once, apply, and save the difference."""

from collections.abc import Collection, Sequence
from copy import copy
from dataclasses import dataclass, replace
from typing import Self

from characters.library.copies import stem_and_number
from characters.models import Character
from characters.models.parts import Values
from characters.sheets.access import characters_of
from characters.sheets.games import combatants_of
from characters.sheets.services.base import save_combatant
from dedrel_site.campaigns.facts import Json
from dedrel_site.campaigns.models import Campaign
from dedrel_site.campaigns.writing import Change
from dedrel_site.web.keys import digest
from encounters.fights.game import game_fights
from encounters.models import Fight, running_fight
from rules import Refusal
from rules.dice import DiceSource
from rules.dice.sources import NO_DICE
from rules.fight import ActiveEffect, Combatant, Place, Queue, State, apply
from rules.fight.events import Event, InitiativeRolled
from rules.fight.state import Command

QUEUE_FIELDS = ("style", "round", "phase", "at", "is_first")


@dataclass
class Member:
    """What a fight keeps about a character that is no concern of the rules."""

    is_ally: bool = False
    shows_health: bool = False
    initiative: int | None = None
    last_attack: Json | None = None


MEMBER_FIELDS = vars(Member()).keys()


def side_of(is_npc: bool, is_ally: bool) -> str:
    return ("allies" if is_ally else "enemies") if is_npc else "party"


def turn_name(fight_key: str, turns: int, at: str) -> str:
    """Players never get the fight's key, so they cannot count hidden turns from this."""
    return digest(fight_key, turns, at)


class LoadedFight:
    """With no `row`, it holds only the characters that are added.

    Without `secrets`, the combatants are as players know them. With `around`, it holds only what
    those keys' moves depend on. In either case it is not to be saved.
    """

    def __init__(
        self,
        campaign: Campaign,
        row: Fight | None,
        *,
        secrets: bool = True,
        around: Collection[str] | None = None,
    ) -> None:
        self.campaign, self.row, self.secrets = campaign, row, secrets
        self.game, self._is_whole = game_fights(campaign), around is None
        stored = row.state if row else {}
        listed = {each["key"]: each for each in stored.get("combatants", ())}
        self._listed = listed = listed if around is None else _around(around, listed, stored)
        self.characters = characters_of(campaign, [*listed])
        self.members = {
            key: Member(**{name: each[name] for name in MEMBER_FIELDS & each.keys()})
            for key, each in listed.items()
        }
        self._saved = {
            key: _with_timers(each if secrets else each.without_secrets(), listed[key])
            for key, each in combatants_of([*self.characters.values()]).items()
        }
        places = [self.game.place(self._saved[k], each["place"]) for k, each in listed.items()]
        queue = Queue(places, **stored.get("queue", {}))
        self.state = State(
            combatants=dict(self._saved),
            queue=queue if queue.round else replace(queue, style=self.game.style(campaign)),
            is_running=row is not None and row.stage == Fight.Stage.RUNNING,
            turns=stored.get("turns", 0),
        )

    def without_secrets(self) -> Self:
        """The same as loading it again without them."""
        known, state = copy(self), self.state
        changed = {k: c.without_secrets() for k, c in state.combatants.items() if c.has_secrets}
        places = [
            self.game.place(changed[p.key], self._listed[p.key]["place"]) if p.key in changed else p
            for p in state.queue.places
        ]
        queue, known.secrets = replace(state.queue, places=places), False
        known.state = replace(state, combatants={**state.combatants, **changed}, queue=queue)
        return known

    @classmethod
    def running(cls, campaign: Campaign, *, secrets: bool = True) -> Self:
        if row := running_fight(campaign):
            return cls(campaign, row, secrets=secrets)
        raise Refusal("no_fight")

    @classmethod
    def outside(
        cls, campaign: Campaign, characters: Sequence[Character], *, secrets: bool = True
    ) -> Self:
        """These as its members, with no queue: for what is done between fights."""
        scene = cls(campaign, None, secrets=secrets).add(characters)
        scene.members = {each.key: Member() for each in characters}
        return scene if secrets else scene.without_secrets()

    def add(self, characters: Sequence[Character]) -> Self:
        """Bring these within the reach of commands. That gives them no place in the queue."""
        new = combatants_of([each for each in characters if each.key not in self.characters])
        self.characters = {each.key: each for each in characters} | self.characters
        self._saved |= new
        self.state = replace(self.state, combatants={**self.state.combatants, **new})
        return self

    def character(self, key: str) -> Character:
        if key not in self.members:
            raise Refusal("not_in_fight")
        return self.characters[key]

    def side(self, key: str) -> str:
        return side_of(self.characters[key].is_npc, self.members.get(key, Member()).is_ally)

    def alike(self, key: str) -> list[Place]:
        """The NPCs that share its row: those of its group that are as hidden as it is."""
        first = self.characters[key]
        mates = [(p, self.characters[p.key]) for p in self.state.queue.together(key)]
        if not first.is_npc:
            return [self.state.queue[key]]
        return [p for p, each in mates if each.is_npc and each.is_public == first.is_public]

    def title(self, key: str) -> str:
        """Its name, or its group's with the number that still stand."""
        name = self.characters[key].name
        if key not in self.state.queue or len(mates := self.alike(key)) == 1:
            return name
        standing = sum(not self.state[each.key].is_down for each in mates)
        return f"{stem_and_number(name)[0]} ×{standing or len(mates)}"

    @property
    def turn(self) -> str:
        assert self.row
        return turn_name(self.row.key, self.state.turns, self.state.queue.at)

    def require_turn(self, turn: str, *, for_gm: bool) -> None:
        if turn != self.turn:
            queue = self.state.queue
            active = queue.active and self.characters[queue.at]
            name = active.name if active and (for_gm or active.is_public) else ""
            raise Refusal("turn_moved_on", name=name, round=queue.round)

    def apply(self, command: Command, dice: DiceSource = NO_DICE) -> tuple[Event, ...]:
        self.state, events = apply(self.state, command, dice)
        for event in events:
            if isinstance(event, InitiativeRolled):
                for place in self.state.queue.together(event.who):
                    self.members[place.key].initiative = event.initiative.total
        return events

    def save(self, change: Change, *, added: Values | None = None) -> None:
        """`added` are the values of the row for an effect that is new."""
        assert self.secrets
        assert self._is_whole
        for key, combatant in self.state.combatants.items():
            if combatant is not (old := self._saved[key]):
                save_combatant(change, self.characters[key], old, combatant, added or {})
        self._saved = dict(self.state.combatants)
        if self.row is None:
            return
        stage = Fight.Stage.RUNNING if self.state.is_running else Fight.Stage.OVER
        queue = self.state.queue
        listed = [self._stored(place) for place in queue.places]
        # With the stage in it, no turn can be undone from under the end of the fight.
        state = {"stage": stage, "turns": self.state.turns, "combatants": listed}
        state["queue"] = {name: getattr(queue, name) for name in QUEUE_FIELDS}
        seen = self._seen(listed) if self.state.is_running else ""
        if self.row.pk:
            change.update(self.row, stage=stage, state=state, seen=seen)
        else:
            self.row.stage, self.row.state, self.row.seen = stage, state, seen
            change.create(self.row)

    def _stored(self, place: Place) -> Json:
        timers = {
            each.key: {"anchor": each.anchor, "begun": each.begun and _dose(each)}
            for each in self.state[place.key].effects
            if each.anchor or each.begun
        }
        kept = _truthy(vars(self.members[place.key]) | {"timers": timers})
        return {"key": place.key, "place": _truthy(self.game.stored(place))} | kept

    def _seen(self, listed: list[Json]) -> str:
        public, queue = (
            {k for k, each in self.characters.items() if each.is_public},
            self.state.queue,
        )
        has_turn = any(place.key in public for place in queue.acting)
        shown = [
            (c["key"], c["place"], c.get("shows_health"), c.get("is_ally"))
            for c in listed
            if c["key"] in public
        ]
        return digest(queue.round, has_turn and self.turn, shown)


def _around(keys: Collection[str], listed: Json, stored: Json) -> Json:
    """These, whoever has the turn, their groups, and those that their attacks and timers name."""
    wanted = {*keys, stored["queue"]["at"]}
    groups = {listed[key]["place"].get("group") for key in wanted & listed.keys()} - {None}
    keys = {*keys, *(key for key, each in listed.items() if each["place"].get("group") in groups)}
    wanted |= keys
    for each in [listed[key] for key in keys if key in listed]:
        last = each.get("last_attack", {})
        wanted.update([last.get("target"), *last.get("others", ())])
        wanted.update(timer.get("anchor") for timer in each.get("timers", {}).values())
    return {key: each for key, each in listed.items() if key in wanted}


def _truthy(values: Json) -> Json:
    """What is left out is read back as its default. An initiative of 0 is not that."""
    return {name: v for name, v in values.items() if v or (name == "initiative" and v == 0)}


def _with_timers(combatant: Combatant, stored: Json) -> Combatant:
    if not (timers := stored.get("timers")):
        return combatant
    effects = []
    for effect in combatant.effects:
        timer, dose = timers.get(effect.key, {}), _dose(effect)
        # An earlier version stored no rounds in the dose.
        begun = timer.get("begun") in (dose, dose.rpartition("/")[0])
        effects.append(replace(effect, anchor=timer.get("anchor", ""), begun=begun))
    return replace(combatant, effects=tuple(effects))


def _dose(effect: ActiveEffect) -> str:
    """A turn counts only for the effect as it began under, however that is then renewed."""
    return f"{getattr(effect, 'condition', '')}×{effect.stacks}/{effect.rounds}"
