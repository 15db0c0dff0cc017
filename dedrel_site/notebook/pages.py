"""Writes to pages. They leave no record for the log's undo: a page has versions, and a bin."""

from datetime import timedelta
from itertools import takewhile
from operator import eq

from django.db.models import Q, QuerySet
from django.utils import timezone

from dedrel_site.campaigns.facts import GMS, Audience
from dedrel_site.campaigns.models import Entry, Seat
from dedrel_site.campaigns.writing import Change, action
from dedrel_site.notebook import markup, pictures
from dedrel_site.notebook.contents import find_page
from dedrel_site.notebook.kinds import log_quietly
from dedrel_site.notebook.models import ALL_PLAYERS, TEXT_LENGTH, Page, Version
from rules import Refusal

MOST_PAGES, MOST_OF_A_PLAYER, MOST_VERSIONS = 5000, 200, 50
# Autosaves by one editor make a version this often, or when this many characters go at once.
BETWEEN_VERSIONS, LARGE_CUT = timedelta(minutes=10), 200


def text_for(seat: Seat, text: str) -> str:
    return text if seat.is_gm else markup.without_secrets(text)


def readers_text(audience: Audience) -> str:
    return ALL_PLAYERS if audience.seats is None else " ".join(audience.seats)


def current(change: Change, key: str) -> Page:
    if page := find_page(change.seat, key):
        return page
    raise Refusal("page_gone")


def edited(change: Change, key: str) -> Page:
    page = current(change, key)
    if not page.is_edited_by(change.seat):
        raise Refusal("page_is_read_only")
    return page


def kept(change: Change, key: str) -> Page:
    page = current(change, key)
    if not page.is_kept_by(change.seat):
        raise Refusal("page_is_read_only")
    return page


def require_room(seat: Seat, count: int = 1) -> None:
    if seat.campaign.pages.count() + count > MOST_PAGES:
        raise Refusal("too_many_pages", limit=MOST_PAGES)
    if not seat.is_gm and seat.pages.count() + count > MOST_OF_A_PLAYER:
        raise Refusal("too_many_pages", limit=MOST_OF_A_PLAYER)


def _as_players_get(page: Page, text: str) -> object:
    if page.editors != GMS:
        return markup.without_secrets(text)
    read = markup.readable(text)
    return markup.prose(read).split(), markup.pictures_in(read)


def store(change: Change, page: Page, text: str) -> Page:
    """Save the page, new or not, with this whole text."""
    if len(text) > TEXT_LENGTH:
        raise Refusal("page_too_long", limit=TEXT_LENGTH)
    if page.audience != GMS and _as_players_get(page, page.text) != _as_players_get(page, text):
        change.signal(page.signal())
    return change.overwrite(page, text=text, is_indexed=False)


def replace_text(change: Change, page: Page, text: str, *, keep_version: bool = False) -> None:
    if page.text.strip():
        _keep_version(change, page, text, keep_version)
    store(change, page, text)


def _keep_version(change: Change, page: Page, text: str, is_due: bool) -> None:
    now, editor = timezone.now(), change.seat.name
    is_open = markup.without_secrets(page.text) != markup.without_secrets(text)
    readers = readers_text(page.editors) if is_open else ""
    recent = page.versions.filter(
        editor=editor, readers=readers, replaced_at__gt=now - BETWEEN_VERSIONS
    )
    if is_due or _replaced(page.text, text) > LARGE_CUT or not recent.exists():
        page.versions.create(text=page.text, editor=editor, readers=readers, replaced_at=now)
        oldest = [*page.versions.values_list("pk", flat=True)][MOST_VERSIONS:]
        page.versions.filter(pk__in=oldest).delete()


def _replaced(old: str, new: str) -> int:
    """How much of `old` is between the start and the end that both have."""
    start = sum(takewhile(bool, map(eq, old, new)))
    end = sum(takewhile(bool, map(eq, reversed(old[start:]), reversed(new[start:]))))
    return len(old) - start - end


def versions_for(seat: Seat, page: Page) -> QuerySet[Version]:
    known = Q() if seat.is_gm else Q(readers=ALL_PLAYERS) | Q(readers__contains=seat.key)
    return Version.objects.filter(known, page=page.pk or 0)


@action
def create_page(change: Change, *, title: str, folder: str = "", text: str = "") -> Entry:
    require_room(change.seat)
    owner = None if change.seat.is_gm else change.seat
    page = Page(campaign=change.campaign, title=title, folder=folder, owner=owner)
    _write(change, page, text)
    return log_quietly(change, "created", page.key)


def _write(change: Change, page: Page, text: str, *, keep_version: bool = False) -> None:
    """`text` is as the seat edits it."""
    if not change.seat.is_gm:
        if markup.has_secrets(text):
            raise Refusal("secrets_are_the_gms")
        pictures.require_seen(change.seat, page.text, text)
        text = markup.with_secrets_of(page.text, text)
    replace_text(change, page, text, keep_version=keep_version)


@action
def write_page(change: Change, *, key: str, text: str) -> Entry:
    _write(change, edited(change, key), text)
    return log_quietly(change, "written", key)


@action
def restore_version(change: Change, *, key: str, version: str) -> Entry:
    page = edited(change, key)
    found = versions_for(change.seat, page).filter(key=version).first()
    if found is None:
        raise Refusal("page_moved_on")
    _write(change, page, text_for(change.seat, found.text), keep_version=True)
    return log_quietly(change, "written", key)


def lines_at(seat: Seat, page: Page, spot: str) -> tuple[list[str], range]:
    """The page's lines, and which of them a button meant."""
    lines = text_for(seat, page.text).split("\n")
    if span := markup.span_at(lines, spot):
        return lines, span
    raise Refusal("page_moved_on")


@action
def toggle(change: Change, *, key: str, spot: str) -> Entry:
    page = edited(change, key)
    lines, span = lines_at(change.seat, page, spot)
    lines[span.start] = markup.toggled(lines[span.start])
    _write(change, page, "\n".join(lines))
    return log_quietly(change, "written", key)


@action
def share_page(change: Change, /, *, key: str, **sharing: str | bool) -> Entry:
    """`sharing` has `readers`, `readers_edit` or both."""
    change.overwrite(kept(change, key), **sharing)
    return log_quietly(change, "shared", key)


@action
def set_deleted(change: Change, *, key: str, is_deleted: bool) -> Entry:
    change.overwrite(kept(change, key), is_deleted=is_deleted)
    return log_quietly(change, "deleted" if is_deleted else "restored", key)


@action
def erase_page(change: Change, *, key: str) -> Entry:
    page = kept(change, key)
    if not page.is_deleted:
        raise Refusal("page_moved_on")
    change.erase(page)
    return log_quietly(change, "erased", key)
