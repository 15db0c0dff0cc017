"""Which pages have a word, a link or a picture, as far as a seat may read them.

A write only marks its page. Reading its terms takes too long to hold the lock for, or to repeat
with each autosave, so that is left until they are next asked for.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.text import Truncator

from dedrel_site import jobs
from dedrel_site.campaigns import writing
from dedrel_site.campaigns.models import Campaign, Seat
from dedrel_site.notebook import markup
from dedrel_site.notebook.contents import Contents, Heading
from dedrel_site.notebook.models import Page, Term
from dedrel_site.web.text import fold

_WORD = re.compile(r"[^\W_]+")
# No word starts with these. Every link has the first, and one with no label the second as well.
_LINK, _READ_LINK = "[", "]"
WORD_LENGTH, MOST_WORDS_ASKED, AROUND, MOST_BACKLINKS = 24, 8, 60, 50


def _words(text: str) -> list[bytes]:
    words = dict.fromkeys(word[:WORD_LENGTH] for word in _WORD.findall(fold(text)))
    return [word.encode() for word in words if len(word) > 1]


def _link(name: str, *, is_read: bool = False) -> bytes:
    return f"{_READ_LINK if is_read else _LINK}{name}".encode()


def _terms(text: str, words: str) -> set[bytes]:
    links = [link for link in markup.links(text) if not link.is_command]
    read = {_link(link.folded, is_read=True) for link in links if not link.hides_name}
    return {*_words(words), *(_link(link.folded) for link in links), *read}


def _index(page: Page) -> None:
    read = markup.readable(page.text)
    known = _terms(read, markup.prose(read))
    new = {(term, term in known) for term in _terms(page.text, page.text) | known}
    with writing.locked(page.campaign_id):
        if not Page.objects.filter(pk=page.pk, text=page.text).update(is_indexed=True):
            return
        rows = page.terms.values_list("term", "is_open", "pk")
        old = {(bytes(term), is_open): pk for term, is_open, pk in rows}
        Term.objects.filter(pk__in=[old[each] for each in old.keys() - new]).delete()
        Term.objects.bulk_create(
            Term(campaign_id=page.campaign_id, page_id=page.pk, term=term, is_open=is_open)
            for term, is_open in new - old.keys()
        )


def catch_up(campaign: Campaign) -> None:
    for pk in [*campaign.pages.filter(is_indexed=False).values_list("pk", flat=True)]:
        jobs.step()
        for page in Page.objects.filter(pk=pk):
            _index(page)


def _known_terms(seat: Seat) -> QuerySet[Term]:
    catch_up(seat.campaign)
    terms = Term.objects.filter(campaign=seat.campaign)
    return terms if seat.is_gm else terms.filter(is_open=True)


def linking_to(seat: Seat, names: Iterable[str], *, is_players: bool = False) -> list[Heading]:
    """The pages with a link or a picture by any of these folded names. See `Target.is_players`."""
    is_read = is_players and not seat.is_gm
    terms = _known_terms(seat).filter(term__in=[_link(name, is_read=is_read) for name in names])
    return Contents(seat).among({*terms.values_list("page", flat=True)})


def may_link_to(campaign: Campaign, names: Iterable[str]) -> QuerySet[Page]:
    """For a write, which cannot wait for the index. Deleted pages are among them."""
    terms = Term.objects.filter(campaign=campaign, term__in=[_link(name) for name in names])
    pages = campaign.pages.select_related("owner")
    return pages.filter(pk__in=terms.values("page")) | pages.filter(is_indexed=False)


def search(seat: Seat, typed: str) -> list[Heading]:
    """Pages with it in their titles, then those that have a word starting with each of its own."""
    contents, terms, ids = Contents(seat), _known_terms(seat), []
    for word in _words(typed)[:MOST_WORDS_ASKED]:
        starting = terms.filter(term__gte=word, term__lt=word + b"\xff")
        ids.append({*starting.values_list("page", flat=True)})
    titled = [each for each in [*contents.pages, *contents.handouts] if typed in each.path]
    return [*dict.fromkeys([*titled, *contents.among(set.intersection(*ids) if ids else ())])]


@dataclass(frozen=True)
class Snippet:
    before: str
    found: str
    after: str


def snippets(seat: Seat, pages: Iterable[Heading], typed: str) -> dict[int, Snippet]:
    """By page, the first place that has the longest word."""
    word = max(_WORD.findall(typed), key=len, default=typed)
    pattern = re.compile(rf"(?<![^\W_]){re.escape(word).replace('е', '[её]')}\w{{0,40}}", re.I)
    found = {}
    for pk, text in Page.objects.filter(pk__in=[p.pk for p in pages]).values_list("pk", "text"):
        lines = (text if seat.is_gm else markup.readable(text)).split("\n")
        read = (_one_line(line) for line in lines if pattern.search(line))
        if match := next(filter(None, map(pattern.search, read)), None):
            (start, end), line = match.span(), match.string
            before = line[max(start - AROUND // 2, 0) : start]
            found[pk] = Snippet(before, match[0], line[end : end + AROUND])
    return found


def _one_line(text: str) -> str:
    return " ".join(re.sub(r"\[![^\]]{1,30}\]|[#*>|`~=]", " ", markup.prose(text)).split())


@dataclass(frozen=True)
class Opening:
    """How a page starts, and the key of its first picture."""

    opening: str
    picture: str | None


def _start_of(text: str) -> str:
    """Whole lines, since a link that was cut in two would show the name behind its label."""
    return text[:2000] + text[2000:].partition("\n")[0]


def opening_of(text: str, length: int = 2 * AROUND) -> str:
    return Truncator(_one_line(_start_of(markup.readable(text)))).chars(length)


def openings(seat: Seat, pages: QuerySet[Page]) -> dict[str, Opening]:
    texts = {key: markup.readable(text) for key, text in pages.values_list("key", "text")}
    firsts = {key: next(iter(markup.pictures_in(text)), "") for key, text in texts.items()}
    pictures = seat.campaign.pictures.filter(folded__in=firsts.values())
    keys = dict(pictures.values_list("folded", "key"))
    return {key: Opening(opening_of(text), keys.get(firsts[key])) for key, text in texts.items()}
