"""Who a plan would bring into a fight if it were started now."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from characters.library.copies import stem_and_number
from characters.models import Character, Stash
from characters.sheets.access import characters_of
from characters.sheets.games import combatants_of, game_of
from characters.sheets.roster import Roster
from characters.sheets.sheet import Gauge
from dedrel_site.campaigns.models import Seat
from dedrel_site.web.keys import digest
from dedrel_site.web.text import natural
from encounters.fights.game import game_fights
from encounters.fights.loading import side_of
from encounters.fights.services.lineup import Line
from encounters.models import Fight, Plan, keys_in, running_fight
from rules.fight import Combatant

SIDES = ("enemies", "allies", "party")


def lines_of(plan: Plan) -> list[Line]:
    return [Line.load(each) for each in plan.lineup]


def cast_of(plan: Plan, roster: Roster) -> list[tuple[Line, Character]]:
    """Whoever has been archived since is passed over."""
    lines = lines_of(plan)
    taken = {*plan.left_out, *(line.key for line in lines)}
    heroes = [member.character for member in roster.present if member.character.key not in taken]
    found = characters_of(roster.seat.campaign, [line.key for line in lines])
    cast = [
        (line, each) for line in lines if (each := found.get(line.key)) and not each.is_archived
    ]
    return [(Line(key=each.key), each) for each in heroes] + cast


@dataclass(frozen=True)
class Part:
    """A line with its character. The combatant of copies is as unhurt as they will be."""

    line: Line
    character: Character
    combatant: Combatant

    @property
    def side(self) -> str:
        return side_of(bool(self.line.copies) or self.character.is_npc, self.line.is_ally)

    @property
    def title(self) -> str:
        return title(self.line, self.character.name)

    @property
    def health(self) -> Gauge:
        return game_of(self.character.campaign).sheet.labelled(self.combatant.gauge())


def title(line: Line, name: str) -> str:
    return f"{stem_and_number(name)[0]} ×{line.copies}" if line.copies else name


class Outline:
    def __init__(self, plan: Plan, roster: Roster, names: dict[str, str] | None = None) -> None:
        """`names` are those of the NPCs by key, for the `summary`, which reads no sheet."""
        self.plan, self.roster, self._names = plan, roster, names or {}

    @property
    def summary(self) -> str:
        lines = [line for line in lines_of(self.plan) if line.key in self._names]
        return ", ".join(title(line, self._names[line.key]) for line in lines)

    @cached_property
    def parts(self) -> list[Part]:
        cast = cast_of(self.plan, self.roster)
        now = combatants_of([character for _line, character in cast])
        return [
            Part(line, each, now[each.key].fresh(each.key) if line.copies else now[each.key])
            for line, each in cast
        ]

    @cached_property
    def loot(self) -> Stash | None:
        return self.roster.seat.campaign.stashes.filter(plan_key=self.plan.key).first()

    def of_side(self, *sides: str) -> list[Part]:
        return [part for part in self.parts if part.side in sides]

    @property
    def sides(self) -> list[tuple[str, list[tuple[Part, Any]]]]:
        """Each side that has anyone, and each of those with the game's stat block."""
        campaign, found = self.roster.seat.campaign, []
        game = game_fights(campaign)
        for side in SIDES:
            facing = (
                self.of_side("party", "allies") if side == "enemies" else self.of_side("enemies")
            )
            foes = [part.combatant for part in facing]
            if parts := self.of_side(side):
                found.append(
                    (side, [(p, game.stat_block(campaign, p.combatant, foes)) for p in parts])
                )
        return found


@dataclass(frozen=True)
class Shelf:
    """The GM's plans, of which one is `opened`, and the copies that the last fight used up."""

    outlines: list[Outline]
    opened: str
    running: Fight | None
    spent: list[Character]
    # What the panel sends back as `kept`.
    memo: str


def shelf(seat: Seat, opened: str = "", kept: str = "") -> Shelf:
    """It opens the plan being played, or between fights the newest, unless another is picked.

    A pick lasts until a plan is made, or a fight starts or ends.
    """
    roster, campaign = Roster(seat), seat.campaign
    names = {each.key: each.name for each in roster.listed("library", "npcs")}
    plans, running = [*campaign.plans.order_by("-pk")], running_fight(campaign)
    when = digest([plan.key for plan in plans[:1]], running and running.key)
    opened = opened or kept.removesuffix(f".{when}")
    if running:
        plans.sort(key=lambda plan: plan.key != running.plan_key)
    if opened not in {plan.key for plan in plans}:
        opened = running.plan_key if running else plans[0].key if plans else ""
    last = None if running else campaign.fights.last()
    fought = sorted(characters_of(campaign, keys_in(last)).values(), key=lambda c: natural(c.name))
    spent = [each for each in fought if each.is_copy and each.is_archived]
    return Shelf(
        [Outline(plan, roster, names) for plan in plans], opened, running, spent, f"{opened}.{when}"
    )
