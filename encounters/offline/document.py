"""A seat's copy: what it reads between game sessions, as one document."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from django.utils.safestring import SafeString

from characters.sheets.roster import Roster
from characters.sheets.sheet import Sheet
from dedrel_site import jobs
from dedrel_site.campaigns.models import Seat
from dedrel_site.notebook.contents import PARTY, Contents, Heading, Target
from dedrel_site.notebook.standalone import Album, StandaloneRenderer
from encounters import kinds
from encounters.models import GameSession
from encounters.sessions.recaps import milestones_of

MOST_PAGES, TEXT_MEGABYTES, PICTURE_MEGABYTES = 500, 2, 15
# So many of the latest game sessions list their milestones when they have no recap.
WITH_MILESTONES = 10
PAGES_AT_ONCE = 20


@dataclass(frozen=True)
class CopiedPage:
    heading: Heading
    html: SafeString


@dataclass(frozen=True)
class Chapter:
    session: GameSession
    recap: CopiedPage | None
    milestones: list[str]


class Copy:
    def __init__(self, seat: Seat) -> None:
        self.seat, self.album = seat, Album(PICTURE_MEGABYTES * 2**20)
        self._contents, self._sessions = Contents(seat), [*seat.campaign.game_sessions.all()]
        self._recaps = {each.recap_id: each.number for each in self._sessions}
        self._linked: set[str] = set()
        wanted = self._by_importance()
        self._copied = {each.heading.pk: each for each in self._render(wanted[:MOST_PAGES])}
        self.left_out = [each for each in wanted if each.pk not in self._copied]

    @cached_property
    def sheets(self) -> list[Sheet]:
        """A player's own, and for a GM the party's."""
        groups = ["party"] if self.seat.is_gm else ["party", "npcs"]
        roster = Roster(self.seat)
        run = self.seat.campaign.characters.filter(seat=self.seat).values_list("key", flat=True)
        keys = [each.key for each in roster.listed(*groups) if self.seat.is_gm or each.key in run]
        return [member.sheet for member in roster.members(keys) if member.sheet]

    @property
    def notes(self) -> list[CopiedPage]:
        """Less the recaps, which are in the story."""
        return self._among([each for each in self._contents.pages if each.pk not in self._recaps])

    @property
    def handouts(self) -> list[CopiedPage]:
        return self._among(self._contents.handouts)

    @cached_property
    def story(self) -> list[Chapter]:
        chapters, recent = [], self._sessions[-WITH_MILESTONES:]
        for session in self._sessions:
            jobs.step()
            recap = self._copied.get(session.recap_id or 0)
            cards = milestones_of(self.seat, session) if session in recent and not recap else []
            lines = [card.text() for card in cards if card.kind is not kinds.MOMENT]
            chapters.append(Chapter(session, recap, lines))
        return chapters

    @property
    def missed_links(self) -> list[Heading]:
        """The pages that were left out though a link leads to them."""
        return [each for each in self.left_out if each.key in self._linked]

    def _among(self, headings: list[Heading]) -> list[CopiedPage]:
        return [self._copied[each.pk] for each in headings if each.pk in self._copied]

    def _by_importance(self) -> list[Heading]:
        """What comes last is the first to be left out."""

        def rank(page: Heading) -> tuple[int, int]:
            if page.owner_id == self.seat.pk or page.key == PARTY:
                return 0, 0
            if page.pk in self._recaps:
                return 1, -self._recaps[page.pk]
            return (2 if page.is_handout else 3), 0

        return sorted([*self._contents.pages, *self._contents.handouts], key=rank)

    def _render(self, headings: list[Heading]) -> Iterator[CopiedPage]:
        room, stored = TEXT_MEGABYTES * 2**20, self.seat.campaign.pages.select_related("owner")
        jobs.expect(len(headings))
        for start in range(0, len(headings), PAGES_AT_ONCE):
            some = headings[start : start + PAGES_AT_ONCE]
            pages = stored.in_bulk([each.pk for each in some])
            for heading in jobs.counted(some):
                if room <= 0:
                    return
                # It may have been hidden since the list was read.
                page = pages.get(heading.pk)
                if page and page.is_read_by(self.seat):
                    renderer = StandaloneRenderer(self._contents, page, self.album, self._anchor_of)
                    html = renderer.html()
                    room -= len(html.encode())
                    yield CopiedPage(heading, html)

    def _anchor_of(self, target: Target) -> str:
        if target.is_page:
            self._linked.add(target.key)
            return f"page-{target.key}"
        is_here = any(sheet.character.key == target.key for sheet in self.sheets)
        return f"sheet-{target.key}" if is_here else ""
