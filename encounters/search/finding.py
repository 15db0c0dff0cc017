"""Searching all that a seat may know of. Each source keeps its own secrets."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from characters.library import shelves
from characters.sheets.roster import Roster
from dedrel_site.campaigns.models import Seat
from dedrel_site.notebook import index
from dedrel_site.web.paging import Listed, Page, Search
from dedrel_site.web.text import Text, fold
from dedrel_site.web.words import Words
from encounters.search.actions import find_actions, find_rolls
from encounters.search.results import Query, Rank, Result
from encounters.search.topics import find_rules

T = TypeVar("T")
# Of each group, until it is asked for alone.
FIRST_FEW = 5


def _first(ranked: list[T], size: int) -> Page[T]:
    return Page(ranked[:size], max(0, len(ranked) - size), size * 2)


def _best(listed: Sequence[Listed], query: Query, size: int) -> Page[tuple[Rank, Listed]]:
    """By names alone, as any long list is searched, so that no row is read for the rest."""
    matches = (each for each in listed if query.text in fold(f"{each.name} {each.also}"))
    ranked = sorted(((_rank(e.name, query), e) for e in matches), key=lambda pair: pair[0])
    return _first(ranked, size)


def _rank(name: str, query: Query) -> Rank:
    folded = fold(name)
    if folded == query.text:
        return Rank.NAME
    if f" {query.text}" in f" {folded}":
        return Rank.START
    return Rank.PART if query.text in folded else Rank.TEXT


def _cut(results: Iterable[Result], size: int) -> Page[Result]:
    return _first(sorted(results, key=lambda each: each.rank), size)


def _characters(seat: Seat, query: Query, size: int) -> Page[Result]:
    roster = Roster(seat)
    page = _best(roster.listed("party", "npcs", "library", "archived"), query, size)
    keys = [each.key for _, each in page.items]
    found = {each.key: each for each in roster.characters(keys)}
    results = [
        Result(
            rank,
            "character",
            each.name,
            character.get_absolute_url(),
            note=each.also,
            details={"character": character},
        )
        for rank, each in page.items
        if (character := found.get(each.key))
    ]
    return Page(results, page.left, page.more)


def _pages(seat: Seat, query: Query, size: int) -> Page[Result]:
    found = sorted(index.search(seat, query.text), key=lambda each: _rank(each.title, query))
    page = _first(found, size)
    snippets = index.snippets(seat, page.items, query.text)
    results = [
        Result(
            _rank(each.title, query),
            "leaf",
            each.title or gettext("Handout"),
            reverse("page", args=[seat.campaign.key, each.key]),
            icon="mail-open" if each.is_handout else "file-text",
            note=each.folder,
            details={"snippet": snippets.get(each.pk)},
        )
        for each in page.items
    ]
    return Page(results, page.left, page.more)


def _plans(seat: Seat, query: Query) -> Iterator[Result]:
    table = seat.campaign.get_absolute_url()
    for key, name, notes in seat.campaign.plans.values_list("key", "name", "notes"):
        rank = query.rank(name)
        if rank is None and Words(notes).have(query.words):
            rank = Rank.TEXT
        if rank is not None:
            title = name or gettext("A prepared encounter")
            url = f"{table}?fight&plan={key}"
            yield Result(rank, "plan", title, url, "swords", details={"key": key})


def _library(seat: Seat, query: Query, size: int) -> Page[Result]:
    campaign, results, left = seat.campaign, [], 0
    for kind in shelves.kinds_of(campaign):
        page = _best(shelves.listed(campaign, kind), query, size)
        left += page.left
        for rank, each in page.items:
            url = reverse("edit_library_part", args=[campaign.key, kind.key, each.key])
            results.append(Result(rank, "dialog", each.name, url, "book-marked", str(kind.title)))
    best = _cut(results, size)
    return replace(best, left=best.left + left)


Finder = Callable[[Seat, Query, int], Page[Result]]


def _all_of(find: Callable[[Seat, Query], Iterable[Result]]) -> Finder:
    return lambda seat, query, size: _cut(find(seat, query), size)


@dataclass(frozen=True)
class Group:
    key: str
    title: Text
    find: Finder
    is_for_gms: bool = False


ACTIONS = Group("actions", _("Actions"), _all_of(find_actions))
# In this order where their best matches are as good.
GROUPS = (
    Group("characters", _("Characters"), _characters),
    ACTIONS,
    Group("rolls", _("Rolls"), _all_of(find_rolls)),
    Group("pages", _("Pages"), _pages),
    Group("plans", _("Prepared encounters"), _all_of(_plans), is_for_gms=True),
    Group("library", _("Library"), _library, is_for_gms=True),
    Group("rules", _("Rules"), _all_of(find_rules)),
)


def find(seat: Seat, search: Search, only: str = "") -> list[tuple[Group, Page[Result]]]:
    """The groups that have something, with the best match of all first."""
    query = Query(search.text)
    if not query.text:
        return [(ACTIONS, ACTIONS.find(seat, query, search.size))]
    groups = [g for g in GROUPS if (seat.is_gm or not g.is_for_gms) and only in ("", g.key)]
    pages = [(each, each.find(seat, query, search.size if only else FIRST_FEW)) for each in groups]
    return sorted((pair for pair in pages if pair[1].items), key=lambda pair: pair[1].items[0].rank)
