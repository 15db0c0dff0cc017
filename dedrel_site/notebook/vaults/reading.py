"""From the files of an Obsidian vault to pages. Nothing is stored."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import unquote

import yaml
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

from dedrel_site import jobs
from dedrel_site.files import images
from dedrel_site.files.decoding import decoded
from dedrel_site.notebook import markup
from dedrel_site.notebook.contents import names_of
from dedrel_site.notebook.markup import Link
from dedrel_site.notebook.models import FOLDER_LENGTH, TEXT_LENGTH, TITLE_LENGTH
from dedrel_site.notebook.pages import MOST_PAGES
from dedrel_site.notebook.vaults.members import Member
from dedrel_site.notebook.vaults.writing import FROM_FILE_NAMES
from dedrel_site.web.http import explain
from dedrel_site.web.text import fold, plain_text, tidy
from rules import Refusal

NOTES = (".md", ".markdown", ".txt")
MOST_TEXT_MEGABYTES, LONGEST_FRONT_MATTER = 60, 10_000
_MARKDOWN_LINK = (
    r"(?<![\\\]\[])(?P<embed>!?)\[(?P<label>[^\[\]\n]{0,300})\]"
    r"""\((?:<(?P<spaced>[^<>\n]{1,600})>|(?P<address>(?:[^()\n"]|\([^()\n]{0,99}\)){1,600}))"""
    r"""(?: ?"[^"\n]{0,300}")?\)"""
)
# What Obsidian or a plugin would draw, and a page shows as it is typed.
_AS_TYPED = {
    "html": r"</[a-z]{1,12}>|<(?:img|iframe)\s",
    "maths": r"\$\$",
    "footnotes": r"^\[\^[^\]\n]{1,40}\]:",
}
_PLUGIN = re.compile(r"^[ >]*```(mermaid|dataview\w*|query|statblock|leaflet|base|ad-\w+)", re.M)


@dataclass(frozen=True)
class Remark:
    """Something that was not understood. `notebook/remarks.html` words each code."""

    code: str
    file: str
    detail: str = ""

    @property
    def text(self) -> SafeString:
        worded = render_to_string(f"notebook/remarks.html#{self.code}", {"detail": self.detail})
        return format_html("{}: {}", self.file, SafeString(worded.strip()))


@dataclass(eq=False)
class Note:
    file: str
    title: str
    folder: str
    text: str
    # The titles that it links to, and the pictures that it has.
    links: dict[str, None] = field(default_factory=dict)
    pictures: dict[Member, None] = field(default_factory=dict)

    @property
    def path(self) -> str:
        return posixpath.join(self.folder, self.title)


def _as_title(name: str) -> str:
    plain = re.sub(f"[{re.escape(markup.NOT_IN_TITLES)}]", " ", name.translate(FROM_FILE_NAMES))
    return tidy(plain)[:TITLE_LENGTH].strip() or "—"


class Vault:
    def __init__(self, members: Iterable[Member]) -> None:
        self.notes: list[Note] = []
        self.pictures: list[Member] = []
        self.remarks: dict[Remark, None] = {}
        # Each file under every name that a link can give it. That of a note has no extension.
        self._named: dict[str, list[tuple[str, Note | Member]]] = defaultdict(list)
        self._aliases: dict[str, Note] = {}
        members = sorted(members, key=lambda each: (len(each.path.parts), each.path))
        _require_small([each for each in members if each.path.suffix.lower() in NOTES])
        for member in jobs.counted(members, len(members)):
            self._take(member)
        if not (self.notes or self.pictures):
            reason = next((each.text for each in self.remarks), "")
            raise Refusal("vault_is_empty", reason=reason)

    def remark(self, code: str, file: object, detail: str = "") -> None:
        self.remarks[Remark(code, str(file), detail)] = None

    def _take(self, member: Member) -> None:
        path, suffix = member.path, member.path.suffix.lower()
        try:
            if suffix in NOTES:
                found: Note | Member = self._take_note(member)
            elif suffix in markup.PICTURE_FILES:
                found = self._take_picture(member)
            else:
                self.remark("other_file", path)
                return
        except Refusal as refusal:
            self.remark("left_out", path, explain(refusal))
            return
        whole = fold(str(path.with_suffix("") if suffix in NOTES else path))
        for name in names_of(whole):
            self._named[name].append((whole, found))

    def _take_picture(self, member: Member) -> Member:
        if member.size > images.MAX_MEGABYTES * 2**20:
            raise Refusal("image_too_large", limit=images.MAX_MEGABYTES)
        with images.opened(member.open(), member.size):
            self.pictures.append(member)
        return member

    def _take_note(self, member: Member) -> Note:
        too_long = Refusal("page_too_long", limit=TEXT_LENGTH)
        if member.size > 4 * TEXT_LENGTH + 4:
            raise too_long
        try:
            text = re.sub(r"\r\n?", "\n", decoded(member.read())).replace("\0", "")
        except Refusal as refusal:
            raise Refusal("not_markdown") if refusal.code == "not_text" else refusal from None
        if len(text) > TEXT_LENGTH:
            raise too_long
        folder = "/".join(map(_as_title, member.path.parent.parts))[:FOLDER_LENGTH].strip("/ ")
        note = Note(str(member.path), _as_title(member.path.stem), folder, text)
        self.notes.append(note)
        self._read_front_matter(note)
        self._find_what_stays_as_typed(note)
        return note

    def _read_front_matter(self, note: Note) -> None:
        if not (match := markup.FRONT_MATTER.match(note.text)):
            return
        try:
            # This loader makes nothing but texts, lists and mappings.
            values: Any = yaml.load(match["yaml"][:LONGEST_FRONT_MATTER], yaml.BaseLoader) or {}
            aliases = values.get("aliases") or values.get("alias") or []
        except (yaml.YAMLError, AttributeError, RecursionError, ValueError, OverflowError):
            self.remark("front_matter", note.file)
            return
        for alias in aliases.split(",") if isinstance(aliases, str) else aliases:
            if isinstance(alias, str):
                self._aliases.setdefault(fold(alias), note)

    def _find_what_stays_as_typed(self, note: Note) -> None:
        def note_it(match: re.Match[str]) -> str:
            self.remark(str(match.lastgroup), note.file)
            return ""

        either = "|".join(f"(?P<{code}>{pattern})" for code, pattern in _AS_TYPED.items())
        markup.outside_code(either, note_it, note.text)
        for name in _PLUGIN.findall(note.text):
            self.remark("plugin", note.file, name)

    def _find(self, name: str, note: Note) -> Note | Member | None:
        """As Obsidian does: from the note's folder, from the top, or by the end of a path."""
        name = fold(name).removesuffix(".md")
        beside = posixpath.normpath(posixpath.join(fold(posixpath.dirname(note.file)), name))
        for whole in (beside, name):
            if found := [each for path, each in self._named.get(whole, ()) if path == whole]:
                return found[0]
        candidates = self._named.get(name) or self._named.get(name.rpartition("/")[2], [])
        return candidates[0][1] if candidates else None

    def text_of(self, note: Note, picture_name: Callable[[Member], str]) -> str:
        """With each link in the one form that pages use, and pictures by their new names."""
        jobs.step()
        text = markup.outside_code(_MARKDOWN_LINK, lambda m: self._as_wikilink(m, note), note.text)
        return markup.relinked(text, lambda link: self._relink(link, note, picture_name))

    def _as_wikilink(self, match: re.Match[str], note: Note) -> str:
        address = (match["spaced"] or match["address"]).strip()
        if re.match(r"[a-zA-Z][\w+.-]*:|//", address):
            if match["embed"]:
                self.remark("outside_picture", note.file, address)
            return match[0]
        name, _hash, heading = tidy(unquote(address)).lstrip("/").partition("#")
        in_table = match.string[match.string.rfind("\n", 0, match.start()) + 1] == "|"
        bar = "\\|" if in_table else "|"
        return str(Link(name, heading, match["label"], bool(match["embed"]), bar))

    def _relink(self, link: Link, note: Note, picture_name: Callable[[Member], str]) -> Link:
        if link.is_command or not link.name:
            return link
        found = self._find(link.name, note)
        if isinstance(found, Member):
            note.pictures[found] = None
            return replace(link, name=picture_name(found), heading="")
        if found is None and (found := self._aliases.get(link.folded)):
            link = replace(link, label=link.words)
        if found is None:
            name = link.name.translate(FROM_FILE_NAMES)
            is_file = link.is_embed and "." in name
            note.links |= {} if is_file else {name: None}
            self.remark("no_file" if is_file else "no_page", note.file, name)
            return replace(link, name=name)
        note.links[found.title] = None
        if link.is_embed:
            self.remark("embedded_page", note.file, found.title)
        is_clear = len(self._named.get(fold(found.title), ())) < 2
        is_right = fold(link.name) in names_of(fold(found.path)) and (is_clear or "/" in link.name)
        if is_right or (fold(link.name) == fold(found.title) and found.folder == note.folder):
            return link
        return replace(link, name=found.title if is_clear else found.path)


def _require_small(notes: list[Member]) -> None:
    if len(notes) > MOST_PAGES:
        raise Refusal("too_many_pages", limit=MOST_PAGES)
    if sum(min(each.size, 4 * TEXT_LENGTH) for each in notes) > MOST_TEXT_MEGABYTES * 2**20:
        raise Refusal("vault_too_long", limit=MOST_TEXT_MEGABYTES)


def described(vault: Vault) -> dict[str, Any]:
    """What `shirma inspect` prints."""
    for note in vault.notes:
        vault.text_of(note, lambda member: member.path.name)
    pages = [
        {"title": note.title, "folder": note.folder, "links": [*note.links]}
        | {"pictures": [member.path.name for member in note.pictures]}
        for note in vault.notes
    ]
    return {"pages": pages, "warnings": [plain_text(each.text) for each in vault.remarks]}
