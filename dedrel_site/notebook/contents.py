"""The pages that a seat may read, and what the name in a link stands for."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.http import Http404
from django.utils.translation import gettext as _

from dedrel_site.campaigns.facts import Audience
from dedrel_site.campaigns.models import Campaign, Seat
from dedrel_site.notebook.models import ALL_PLAYERS, NOTEBOOK, Page, audience_of
from dedrel_site.web.text import fold, natural

# The keys of two pages that every campaign has, even before they are written.
PARTY, GM_NOTES = "party", "notes"
# Handouts share titles with pages and with each other, so a link names one by this and its key.
HANDOUT_LINK = "handout:"


def gm_notes_title() -> str:
    return _("GM’s notes")


def _unwritten(campaign: Campaign, key: str) -> Page | None:
    if key == PARTY:
        title = _("The party’s notes")
        return Page(campaign=campaign, key=key, title=title, readers=ALL_PLAYERS, readers_edit=True)
    return Page(campaign=campaign, key=key, title=gm_notes_title()) if key == GM_NOTES else None


def find_page(seat: Seat, key: str) -> Page | None:
    stored = seat.campaign.pages.select_related("owner").filter(key=key).first()
    page = stored or _unwritten(seat.campaign, key)
    return page if page and page.is_read_by(seat) else None


def page_at(seat: Seat, key: str) -> Page:
    if page := find_page(seat, key):
        return page
    raise Http404


class Heading(NamedTuple):
    """All of a page but its text. `path` is folded."""

    pk: int
    key: str
    title: str
    folder: str
    path: str
    owner_id: int | None
    audience: Audience
    is_handout: bool
    is_deleted: bool


class _Listing(NamedTuple):
    headings: list[Heading]
    by_title: dict[str, list[Heading]]
    by_id: dict[int, Heading]


def _listing(campaign: Campaign) -> _Listing:
    fields = ("pk", "key", "title", "folder", "owner", "owner__key", "readers", "shown_in")
    headings, by_title = [], defaultdict(list)
    for *named, owner, owner_key, readers, shown_in, is_deleted in campaign.pages.values_list(
        *fields, "is_deleted"
    ):
        pk, key, title, folder = named
        path, audience = fold(f"{folder}/{title}".strip("/")), audience_of(readers, owner_key)
        headings.append(
            Heading(pk, key, title, folder, path, owner, audience, bool(shown_in), is_deleted)
        )
    headings.sort(key=lambda each: ([*map(natural, each.folder.split("/"))], natural(each.title)))
    for each in headings:
        by_title[fold(each.title)].append(each)
    return _Listing(headings, dict(by_title), {each.pk: each for each in headings})


def names_of(path: str) -> list[str]:
    """A link may give any end of a page's path."""
    steps = path.split("/")
    return ["/".join(steps[start:]) for start in range(len(steps))]


@dataclass(frozen=True)
class Target:
    """What a link leads to. `template` draws the link, and gets `target` and `link`."""

    name: str
    key: str
    template: str
    icon: str
    # Whether a player chooses its name, and so could guess with it at the name behind a label.
    is_players: bool = False

    @property
    def is_page(self) -> bool:
        return self.template == "page_link"


# Upper apps add those that a seat knows of, such as characters.
TARGETS: list[Callable[[Seat], Iterable[Target]]] = []


class Contents:
    def __init__(self, seat: Seat) -> None:
        self.seat, campaign = seat, seat.campaign
        self._all = campaign.shared("pages", lambda: _listing(campaign), of=NOTEBOOK)

    def _readable(self, headings: Iterable[Heading]) -> Iterator[Heading]:
        seat = self.seat
        return (h for h in headings if not h.is_deleted and h.audience.includes(seat))

    @cached_property
    def pages(self) -> list[Heading]:
        return [each for each in self._readable(self._all.headings) if not each.is_handout]

    @property
    def handouts(self) -> list[Heading]:
        shown = self._readable(each for each in self._all.headings if each.is_handout)
        return sorted(shown, key=lambda each: -each.pk)

    @property
    def deleted(self) -> list[Heading]:
        seat, deleted = self.seat, (each for each in self._all.headings if each.is_deleted)
        return [each for each in deleted if seat.is_gm or each.owner_id == seat.pk]

    @property
    def folders(self) -> list[str]:
        return [*dict.fromkeys(each.folder for each in self.pages if each.folder)]

    @property
    def has_party_page(self) -> bool:
        return any(each.key == PARTY for each in self._all.headings)

    def among(self, ids: Iterable[int]) -> list[Heading]:
        found = (self._all.by_id[pk] for pk in ids if pk in self._all.by_id)
        return sorted(self._readable(found), key=lambda each: each.path)

    @cached_property
    def others(self) -> dict[str, Target]:
        found = [target for source in TARGETS for target in source(self.seat)]
        return {fold(target.name): target for target in reversed(found)}

    @cached_property
    def _handouts_by_link(self) -> dict[str, Heading]:
        return {f"{HANDOUT_LINK}{each.key}": each for each in self.handouts}

    def find(self, name: str, source: Page) -> Target | None:
        """For a folded name on that page. Nobody else's page can take over its author's links."""
        if handout := self._handouts_by_link.get(name):
            return _page_target(handout)
        titled = self._readable(self._all.by_title.get(name.rpartition("/")[2], ()))
        found = [each for each in titled if name in names_of(each.path) and not each.is_handout]
        found.sort(key=lambda h: (h.owner_id != source.owner_id, h.folder != source.folder))
        if found and (found[0].owner_id == source.owner_id or name not in self.others):
            return _page_target(found[0])
        return self.others.get(name)

    def completions(self, typed: str, most: int = 8) -> list[Target]:
        pages = {each.path: _page_target(each) for each in self.pages if typed in each.path}
        others = {name: each for name, each in self.others.items() if typed in name}
        found = [*pages.values(), *others.values()]
        return sorted(found, key=lambda each: not fold(each.name).startswith(typed))[:most]


def _page_target(page: Heading) -> Target:
    return Target(page.title, page.key, "page_link", "file-text", page.owner_id is not None)
