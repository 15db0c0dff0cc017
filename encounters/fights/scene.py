"""A fight as one request or one change reads it: its stored state joined to the sheets."""

import json
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from characters.models import Character
from characters.sheets import lookups
from characters.sheets.games import fetch_sheets, read
from characters.sheets.sheet import Sheet
from dedrel_site.campaigns.models import Campaign
from dedrel_site.campaigns.writing import Change
from dedrel_site.web.keys import digest
from encounters.checks.game import Facts
from encounters.fights.game import game_fights
from encounters.models import Fight, running_fight
from rules import Refusal
from rules.fight import Phase, Queue

QUEUE_FIELDS = ("style", "round", "phase", "at", "is_first")


@dataclass
class Combatant:
    """What a fight keeps about a character besides its place in the queue."""

    is_copy: bool = False
    # It stays hidden when the fight starts.
    lurks: bool = False
    shows_health: bool = False
    initiative: int | None = None
    # By an effect's key: whose turns it is timed by, and whether one has begun.
    timers: dict[str, Facts] = field(default_factory=dict)
    last_attack: Facts | None = None


def copies_made(campaign: Campaign) -> dict[str, str]:
    """The keys of the NPCs that were copied for a fight, each with that fight's stage."""
    return {
        each["key"]: fight.stage
        for fight in campaign.fights.all()
        for each in fight.state["combatants"]
        if each.get("is_copy")
    }


def turn_name(fight_key: str, turns: int, at: str) -> str:
    """Players never get the fight's key, so they cannot count hidden turns from this."""
    return digest(fight_key, turns, at)


@lru_cache(maxsize=200)
def _known_traits(campaign_id: int, sheets_mark: str, secrets: bool) -> dict[str, Facts]:
    """Scenes fill it in, by character. Without it, each turn would work out every sheet."""
    return {}


class Scene:
    """Without `secrets`, places and sheets are as players know them. Such a scene is not saved."""

    def __init__(self, campaign: Campaign, fight: Fight, *, secrets: bool = True) -> None:
        self.campaign, self.fight, self.secrets = campaign, fight, secrets
        self.game = game_fights(campaign)
        state = json.loads(json.dumps(fight.state))
        stored = {each.pop("key"): each for each in state.get("combatants", ())}
        characters = lookups.characters(campaign, stored)
        fetch_sheets(characters)
        by_key = {each.key: each for each in characters}
        self.sheets = {key: read(by_key[key], secrets=secrets) for key in stored}
        traits = _known_traits(campaign.pk, campaign.sheets_mark, secrets)
        traits |= {k: self.game.traits(s) for k, s in self.sheets.items() if k not in traits}
        places = [
            self.game.place(traits[key], _with_tuples(each.pop("place", {})))
            for key, each in stored.items()
        ]
        self.combatants = {key: Combatant(**each) for key, each in stored.items()}
        self.queue: Queue[Any] = Queue(places, **state.get("queue", {}))
        self.turns: int = state.get("turns", 0)

    @classmethod
    def running(cls, campaign: Campaign) -> "Scene":
        if fight := running_fight(campaign):
            return cls(campaign, fight)
        raise Refusal("no_fight")

    @property
    def is_running(self) -> bool:
        return self.fight.stage == Fight.Stage.RUNNING

    @property
    def awaited(self) -> list[str]:
        """Those whose initiative the fight is waiting for."""
        return [place.key for place in self.queue.places if self.is_running and not place.rank]

    @property
    def turn(self) -> str:
        return turn_name(self.fight.key, self.turns, self.queue.at)

    def require_turn(self, turn: str, *, for_gm: bool) -> None:
        if turn != self.turn:
            active = self.queue.active and self.character(self.queue.at)
            name = active.name if active and (for_gm or active.is_public) else ""
            raise Refusal("turn_moved_on", name=name, round=self.queue.round)

    def sheet(self, key: str) -> Sheet:
        if key not in self.sheets:
            raise Refusal("not_in_fight")
        return self.sheets[key]

    def character(self, key: str) -> Character:
        return self.sheet(key).character

    def add(self, sheet: Sheet, combatant: Combatant, rank: tuple[int, ...]) -> None:
        key = sheet.character.key
        self.queue = self.queue.joined(self.game.place(self.game.traits(sheet), {"rank": rank}))
        self.sheets[key], self.combatants[key] = sheet, combatant

    def remove(self, key: str) -> None:
        self.queue = self.queue.without(key)
        del self.sheets[key], self.combatants[key]

    def reread(self, key: str) -> None:
        """After a write to a sheet, which may change whether its character can act."""
        self.character(key).batch = None
        self.sheets[key] = sheet = read(self.character(key), secrets=self.secrets)
        place = self.game.place(self.game.traits(sheet), self.game.stored(self.queue[key]))
        self.queue = self.queue.with_place(place)

    def save(self, change: Change, **values: Any) -> None:
        assert self.secrets
        combatants = [
            {"key": place.key, "place": _truthy(self.game.stored(place))}
            | _truthy(vars(self.combatants[place.key]))
            for place in self.queue.places
        ]
        queue = {name: getattr(self.queue, name) for name in QUEUE_FIELDS}
        stage = values.get("stage", self.fight.stage)
        # With the stage in it, no turn can be undone from under the end of the fight.
        state = {"stage": stage, "queue": queue, "turns": self.turns, "combatants": combatants}
        values |= {"state": state, "seen": self._seen(combatants) * (stage == Fight.Stage.RUNNING)}
        if self.fight.pk:
            change.update(self.fight, **values)
        else:
            self.fight = change.create(
                Fight(campaign=self.campaign, name=self.fight.name, **values)
            )

    def _seen(self, combatants: list[Facts]) -> str:
        public = {key for key, sheet in self.sheets.items() if sheet.character.is_public}
        has_turn = self.queue.phase is Phase.TURN and self.queue.at in public
        shown = [
            (c["key"], c["place"], c.get("shows_health")) for c in combatants if c["key"] in public
        ]
        return digest(self.queue.round, has_turn and self.turn, shown)


def _truthy(values: Facts) -> Facts:
    """What is left out is read back as its default. An initiative of 0 is not that."""
    return {name: v for name, v in values.items() if v or (name == "initiative" and v == 0)}


def _with_tuples(stored: Facts) -> Facts:
    return {name: tuple(v) if isinstance(v, list) else v for name, v in stored.items()}
