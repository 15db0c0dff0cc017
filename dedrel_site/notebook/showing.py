"""Handouts, the scene, and the campaign's look."""

from dedrel_site.campaigns.facts import Audience, Visibility
from dedrel_site.campaigns.models import Entry, Seat
from dedrel_site.campaigns.writing import Change, action
from dedrel_site.notebook import index, kinds, markup, pages
from dedrel_site.notebook.kinds import HandoutFacts, SceneFacts, log_quietly
from dedrel_site.notebook.models import Display, Page
from dedrel_site.notebook.pictures import display_of
from rules import Refusal


def _display(change: Change, **values: str) -> None:
    display = Display.objects.filter(campaign=change.campaign).first()
    change.update(display or change.overwrite(Display(campaign=change.campaign)), **values)


@action
def show(change: Change, *, title: str, text: str, to: Audience, on_screen: bool) -> Entry:
    """`text` is copied, so that what is written in its page later stays the GM's."""
    change.require_gm()
    pages.require_room(change.seat)
    page = Page(campaign=change.campaign, title=title, readers=pages.readers_text(to))
    names = markup.pictures_in(text)[:1]
    picture = (
        change.campaign.pictures.filter(folded__in=names).values_list("key", flat=True).first()
    )
    seats = [s for s in change.campaign.active_seats().values() if s.key in (to.seats or ())]
    opening = None if title else index.opening_of(text, 60) or None
    facts = HandoutFacts(name=title, page=page.key, picture=picture, opening=opening)
    if to.seats is not None:
        facts = facts.but(to=[seat.name for seat in seats])
    visibility = Visibility.PUBLIC if to.seats is None else Visibility.PRIVATE
    page.shown_in = change.log(kinds.HANDOUT, facts, visibility=visibility, owners=seats)
    pages.store(change, page, text)
    if on_screen:
        _display(change, handout=page.key)
    return page.shown_in


@action
def take_back(change: Change, *, key: str) -> Entry:
    change.require_gm()
    page = pages.current(change, key)
    if page.shown_in is None:
        raise Refusal("page_gone")
    facts = HandoutFacts.load(page.shown_in.facts).but(is_taken_back=True)
    change.update(page.shown_in, visibility=Visibility.SECRET, facts=facts.stored())
    if display_of(change.campaign).handout == key:
        _display(change, handout="")
    change.erase(page)
    return log_quietly(change, "taken_back", key)


def uncover_screen(change: Change) -> None:
    """For what the table screen must show instead of a handout, such as a fight."""
    if display_of(change.campaign).handout:
        _display(change, handout="")


@action
def clear_screen(change: Change) -> Entry:
    change.require_gm()
    _display(change, handout="")
    return log_quietly(change, "screen_cleared")


@action
def set_scene(change: Change, *, title: str, picture: str) -> Entry:
    """With neither, there is no scene."""
    change.require_gm()
    _require_picture(change, picture)
    _display(change, title=title, picture=picture, handout="")
    return change.log(kinds.SCENE, SceneFacts(name=title, picture=picture))


@action
def set_look(change: Change, *, mood: str | None = None, cover: str | None = None) -> Entry:
    """None leaves either as it is."""
    change.require_gm()
    if mood is not None:
        change.update(change.campaign, mood=mood)
    if cover is not None:
        _require_picture(change, cover)
        _display(change, cover=cover)
    return log_quietly(change, "look")


def _require_picture(change: Change, key: str) -> None:
    if key and not change.campaign.pictures.filter(key=key).exists():
        raise Refusal("page_moved_on")


def on_screen(seat: Seat) -> Page | None:
    key = display_of(seat.campaign).handout
    return seat.campaign.pages.filter(key=key).first() if key else None
