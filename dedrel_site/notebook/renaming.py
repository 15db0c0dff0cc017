"""Giving something another name, and having links follow without telling anyone a secret."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import groupby

from dedrel_site.campaigns.facts import GMS, Audience
from dedrel_site.campaigns.models import Campaign, Entry, Seat
from dedrel_site.campaigns.writing import Change, action
from dedrel_site.notebook import index, markup, pages
from dedrel_site.notebook.contents import Contents, names_of
from dedrel_site.notebook.kinds import log_quietly
from dedrel_site.notebook.markup import Link
from dedrel_site.notebook.models import FOLDER_LENGTH, TEXT_LENGTH, Page
from dedrel_site.web.text import fold
from rules import Refusal


@dataclass(frozen=True)
class Move:
    """The new name or path, and who knew the thing by both names."""

    new: str
    audience: Audience
    # Anyone can give a page any title, and must not reword others' pages by renaming it.
    is_players_page: bool = False


@action
def rename_page(change: Change, /, *, key: str, **place: str) -> Entry:
    """`place` has `title`, `folder` or both."""
    follow(change, _move(change, pages.kept(change, key), **place))
    return log_quietly(change, "renamed", key)


@action
def rename_folder(change: Change, *, old: str, new: str) -> Entry:
    moves: dict[str, Move] = {}
    inside = change.campaign.pages.filter(folder__startswith=old)
    for page in inside.select_related("owner").defer("text"):
        if f"{page.folder}/".startswith(f"{old}/") and page.is_kept_by(change.seat):
            folder = f"{new}{page.folder.removeprefix(old)}".strip("/")
            if len(folder) > FOLDER_LENGTH:
                raise Refusal("folder_too_long", limit=FOLDER_LENGTH)
            moves |= _move(change, page, folder=folder)
    follow(change, moves)
    return log_quietly(change, "renamed")


def _move(change: Change, page: Page, **place: str) -> dict[str, Move]:
    old = names_of(fold(page.path))
    change.overwrite(page, **place)
    move = Move(page.path, page.audience, page.owner is not None)
    return dict.fromkeys({*old} - {*names_of(fold(page.path))}, move)


def follow(change: Change, moves: Mapping[str, Move]) -> None:
    """`moves` are by each folded name that is gone."""
    known_to = cache(partial(_known_to, change.campaign))
    for page in index.may_link_to(change.campaign, moves):
        contents = known_to(page.owner.key if page.owner else "", page.editors == GMS)
        names = moves.keys() & {link.folded for link in markup.links(page.text)}
        # A link by a name that something else still has may have meant that.
        if orphans := {name: moves[name] for name in names if not contents.find(name, page)}:
            text = _followed(page, orphans, change.seat)
            if text != page.text and len(text) <= TEXT_LENGTH:
                pages.store(change, page, text)


def _known_to(campaign: Campaign, owner: str, only_gms: bool) -> Contents:
    """What all who edit a page know of: the GMs' contents, or its owner's, or anyone's."""
    writer = Seat.onlooker(campaign)
    writer.key, writer.is_gm = owner or writer.key, only_gms
    return Contents(writer)


def _followed(page: Page, moves: Mapping[str, Move], by: Seat) -> str:
    def relink(link: Link, *, is_secret: bool, in_table: bool) -> Link:
        if (move := moves.get(link.folded)) is None:
            return link
        moved = replace(link, name=move.new if "/" in link.name else move.new.rpartition("/")[2])
        may_reword = not move.is_players_page or (page.is_edited_by(by) and not is_secret)
        if may_reword and (is_secret or move.audience.covers(page.audience)):
            return moved
        # Readers go on seeing the old name. Editors would see the new one behind it.
        labelled = replace(moved, label=link.words, bar="\\|" if in_table else link.bar)
        return labelled if is_secret or move.audience.covers(page.editors) else link

    lines, result = page.text.split("\n"), []
    for part in markup.parts(page.text):
        own = lines[part.start : part.start + len(part.lines)]
        for in_table, run in groupby(own, lambda line: line.lstrip("> ").startswith("|")):
            each = partial(relink, is_secret=part.is_secret, in_table=in_table)
            result.append(markup.relinked("\n".join(run), each))
    return "\n".join(result)
