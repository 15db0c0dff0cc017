"""A campaign's characters as one seat sees them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db.models import Q

from characters.models import Character
from characters.models.character import ROSTER
from characters.sheets.access import known_characters
from characters.sheets.games import combatants_of, game_of, sheet_for
from characters.sheets.sheet import Gauge, Sheet, Tables
from dedrel_site.campaigns.models import Campaign, Seat
from dedrel_site.web.paging import Listed, Page, Search
from dedrel_site.web.text import natural


@dataclass(frozen=True)
class Member:
    """`sheet` is None where the seat sees only the public face."""

    character: Character
    sheet: Sheet | None


class _Name(NamedTuple):
    listed: Listed
    group: str
    seat_id: int | None
    is_public: bool
    folder: str


def _names(campaign: Campaign) -> list[_Name]:
    flags = ("is_archived", "is_copy", "in_library", "is_npc", "is_hidden")
    rows = campaign.characters.values_list("key", "name", "concept", "seat", "folder", *flags)
    names = []
    for key, name, concept, seat_id, folder, *standing in rows:
        is_archived, is_copy, in_library, is_npc, is_hidden = standing
        group = "library" if in_library else "npcs" if is_npc else "party"
        if is_archived:
            group = "spent" if is_copy and is_npc else "archived"
        is_public = not (is_hidden or is_archived)
        names.append(_Name(Listed(key, name, concept), group, seat_id, is_public, folder))
    return sorted(names, key=lambda each: natural(each.listed.name))


def _as_filed(names: list[_Name]) -> list[_Name]:
    """For the GMs: in the order of their folders, and found by those too."""
    filed = sorted(names, key=lambda each: natural(each.folder))
    return [
        n._replace(
            listed=n.listed._replace(also=" · ".join(filter(None, [n.listed.also, n.folder])))
        )
        if n.folder
        else n
        for n in filed
    ]


class Roster:
    """Its groups are "party", "npcs", "library", "archived" and "spent", the copies of past fights.

    It reads everyone's name, and the rest only of those who are asked for.
    """

    def __init__(self, seat: Seat) -> None:
        self.seat = seat

    @cached_property
    def _known(self) -> list[_Name]:
        seat, campaign = self.seat, self.seat.campaign
        names = campaign.shared("names", lambda: _names(campaign), of=ROSTER)
        if seat.is_gm:
            known = campaign.shared("filed names", lambda: _as_filed(names), of=ROSTER)
        else:
            known = [each for each in names if each.is_public]
        return sorted(known, key=lambda each: each.seat_id != seat.pk)

    @cached_property
    def _groups(self) -> dict[str, list[Listed]]:
        groups = defaultdict(list)
        for each in self._known:
            groups[each.group].append(each.listed)
        return groups

    def listed(self, *groups: str) -> list[Listed]:
        return [each for group in groups for each in self._groups[group]]

    @property
    def folders(self) -> list[str]:
        return [*dict.fromkeys(each.folder for each in self._known if each.folder)]

    def members(self, keys: Iterable[str]) -> list[Member]:
        """In that order, less any that the seat does not know of."""
        seat, keys = self.seat, list(keys)
        found = {each.key: each for each in known_characters(seat).filter(key__in=keys)}
        tables = Tables([each for each in found.values() if each.is_run_by(seat)])
        return [
            Member(each, sheet_for(seat, each, tables) if each.is_run_by(seat) else None)
            for key in keys
            if (each := found.get(key))
        ]

    def characters(self, keys: Iterable[str]) -> list[Character]:
        return [member.character for member in self.members(keys)]

    def whole(self, *groups: str) -> list[Member]:
        return self.members(each.key for each in self.listed(*groups))

    def page(self, group: str, search: Search, kept: Iterable[str] = ()) -> Page[Member]:
        page = search.page(self.listed(group), {*kept})
        return Page(self.members(each.key for each in page.items), page.left, page.more)

    def glances(self, group: str, search: Search) -> Page[tuple[Member, list[Gauge]]]:
        """A page of members, each with the gauges that the seat may see."""
        page, sheet = self.page(group, search), game_of(self.seat.campaign).sheet
        run = combatants_of([member.character for member in page.items if member.sheet])
        known = {key: c if self.seat.is_gm else c.without_secrets() for key, c in run.items()}
        gauges = {key: [*map(sheet.labelled, each.gauges)] for key, each in known.items()}
        items = [(member, gauges.get(member.character.key, [])) for member in page.items]
        return Page(items, page.left, page.more)

    @cached_property
    def party(self) -> list[Member]:
        return self.whole("party")

    @property
    def present(self) -> list[Member]:
        """The party, less those who are absent tonight."""
        return [member for member in self.party if not member.character.is_absent]

    def named(self, key: str | None) -> Member | None:
        is_known = any(each.listed.key == key for each in self._known)
        return next(iter(self.members([key])), None) if key and is_known else None

    def owned(self) -> list[Listed]:
        return [n.listed for n in self._known if (n.group, n.seat_id) == ("party", self.seat.pk)]

    def own(self) -> Member | None:
        return self.named(next((each.key for each in self.owned()), None))

    def best_at(self, skill: str) -> list[Member]:
        scores = [(m, m.sheet.score(skill)) for m in self.present if m.sheet]
        top = max((score for _member, score in scores), default=0)
        return [member for member, score in scores if score == top]


def awaiting_gm(campaign: Campaign) -> list[Character]:
    """The heroes whose players wait for the GM to allow something."""
    waits = Q(is_draft=True, awaits_gm=True) | game_of(campaign).proposing
    return [*campaign.characters.filter(waits, is_archived=False, is_npc=False).order_by("pk")]
