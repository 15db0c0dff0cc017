"""What is read from a page's text without the Markdown parser: its secrets and its links.

Secrets go by lines alone, so that no slip in the Markdown around one can lay it open.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Self

from dedrel_site.web.keys import digest
from dedrel_site.web.merging import followed
from dedrel_site.web.text import fold

_LEAD = r"(?P<lead>[\s>*+\-.)0-9]*)"
_SECRET = re.compile(rf"{_LEAD}\[!\s*(?:secret|секрет|тайн)[^\]]*\]", re.IGNORECASE)
_REVEALED = re.compile(rf"{_LEAD}\[!revealed\]", re.IGNORECASE)
_TASK = re.compile(rf"{_LEAD}\[(?P<mark>[ xX])\]")
FRONT_MATTER = re.compile(r"\A---[ \t]*\n(?P<yaml>(?:.*\n)*?)---[ \t]*$", re.MULTILINE)
_CODE = r"(?P<code>^[ >]*```(?s:.*?)^[ >]*```|`[^`\n]+`)"
_COMMENT = re.compile(rf"{_CODE}|%%(?s:.*?)(?:%%|\Z)", re.MULTILINE)
LINK = re.compile(r"(?P<embed>!?)\[\[(?P<inside>[^\[\]\n]{1,500})\]\]")
PICTURE_SUFFIX = ".webp"
PICTURE_FILES = (".png", ".jpg", ".jpeg", ".jfif", ".gif", ".webp", ".avif", ".heic", ".heif")
# A link could not name a page that had these in its title.
NOT_IN_TITLES = "[]|#^/"


def outside_code(pattern: str, replace: Callable[[re.Match[str]], str], text: str) -> str:
    either = re.compile(f"{_CODE}|{pattern}", re.MULTILINE)
    return either.sub(lambda match: match["code"] or replace(match), text)


def _secret_spans(lines: list[str]) -> Iterator[range]:
    """Each runs to the first line that is blank, or that has only fewer quotation marks."""
    at = 0
    while at < len(lines):
        start, at = at, at + 1
        if marker := _SECRET.match(lines[start]):
            depth = max(marker["lead"].count(">"), 1)
            while at < len(lines) and not _ends_quote(lines[at], depth):
                at += 1
            # Two blank lines in a row would mark the place.
            if at < len(lines) and not (lines[at].strip() or (start and lines[start - 1].strip())):
                at += 1
            yield range(start, at)


def _ends_quote(line: str, depth: int) -> bool:
    return not line.replace(">", "").strip() and line.count(">") < depth


def has_secrets(text: str) -> bool:
    return any(_secret_spans(text.split("\n")))


def without_secrets(text: str) -> str:
    """The text that a player edits."""
    lines = text.split("\n")
    for span in reversed([*_secret_spans(lines)]):
        is_last = span.stop == len(lines)
        del lines[span.start : span.stop]
        if is_last and lines and not lines[-1].strip():
            lines.pop()
    return "\n".join(lines)


def with_secrets_of(old: str, edited: str) -> str:
    """A player's `edited` text, with the secrets of the `old` one put back in their places."""
    old_lines, lines = old.split("\n"), edited.split("\n")
    spans, places, removed = [*_secret_spans(old_lines)], [], 0
    for span in spans:
        places.append(span.start - removed)
        removed += len(span)
    places = followed(without_secrets(old).split("\n"), lines, places) if spans else []
    for span, place in reversed([*zip(spans, places, strict=True)]):
        secret = old_lines[span.start : span.stop]
        if place >= len(lines):
            lines += ["", *(line for line in secret if line.strip())]
            continue
        # With no blank line after it, it would swallow the player's words.
        is_closed = not secret[-1].strip() or _ends_quote(lines[place], _depth(secret[0]))
        lines[place:place] = secret if is_closed else [*secret, ""]
    return "\n".join(lines)


def _depth(marker_line: str) -> int:
    return max(marker_line.partition("[")[0].count(">"), 1)


def _uncommented(text: str) -> str:
    """Without its front matter and `%%comments%%`, but with every line in its place."""

    def blank(match: re.Match[str]) -> str:
        return match.groupdict().get("code") or "\n" * match[0].count("\n")

    return _COMMENT.sub(blank, FRONT_MATTER.sub(blank, text))


def readable(text: str) -> str:
    """All that a player reads of it."""
    return _uncommented(without_secrets(text))


@dataclass(frozen=True)
class Part:
    """Some lines of a text as they are read. The first is its line `start`."""

    start: int
    lines: list[str]
    is_secret: bool = False

    @property
    def text(self) -> str:
        """A secret's is what is inside the quotation, after its title."""
        if not self.is_secret:
            return "\n".join(self.lines)
        quote = re.compile(rf"(?:\s*> ?){{0,{_depth(self.lines[0])}}}")
        return "\n".join(quote.sub("", line, count=1) for line in ["", *self.lines[1:]])

    @property
    def title(self) -> str:
        return self.lines[0].partition("]")[2].lstrip("+-").strip()


def parts(text: str) -> Iterator[Part]:
    """A comment that a secret opens ends with it, as it does for those who get no secrets."""
    lines = text.split("\n")
    spans, outside, at = [*_secret_spans(lines)], [*lines], 0
    for span in spans:
        outside[span.start : span.stop] = [""] * len(span)
    outside = _uncommented("\n".join(outside)).split("\n")
    for span in spans:
        yield Part(at, outside[at : span.start])
        secret = _uncommented("\n".join(lines[span.start : span.stop]))
        yield Part(span.start, secret.split("\n"), is_secret=True)
        at = span.stop
    yield Part(at, outside[at:])


def passage(text: str, span: range) -> str:
    """Those lines for players to read. A secret is in it only if it is all that was asked for."""
    kept = []
    for part in parts(text):
        if part.is_secret and span == range(part.start, part.start + len(part.lines)):
            return without_secrets(part.text).strip("\n")
        start, stop = (max(line - part.start, 0) for line in (span.start, span.stop))
        kept += [""] if part.is_secret else part.lines[start:stop]
    return "\n".join(kept).strip("\n")


def titled(text: str, longest: int) -> tuple[str, str]:
    """The plain heading that a passage starts with, if it does, and the rest of it."""
    match = re.match(rf"#{{1,6}} +([^\n\[*_`]{{1,{longest}}})\n+(?=\S)", text)
    return (match[1].strip(), text[match.end() :]) if match else ("", text)


def spot(lines: list[str], span: range) -> str:
    """Names these lines in an address, for as long as they stay as they are."""
    return f"{span.start}-{span.stop}-{digest(lines[span.start : span.stop])}"


def span_at(lines: list[str], named: str) -> range | None:
    match = re.match(r"([0-9]{1,6})-([0-9]{1,6})-", named)
    span = range(int(match[1]), min(int(match[2]), len(lines))) if match else None
    return span if span and spot(lines, span) == named else None


def toggled(line: str) -> str:
    """With its task ticked or unticked, or its secret revealed or hidden again."""
    if match := _TASK.match(line):
        mark = "x" if match["mark"] == " " else " "
    elif match := _SECRET.match(line):
        mark = "!revealed"
    elif match := _REVEALED.match(line):
        mark = "!secret"
    else:
        return line
    quote = "> " if mark.startswith("!") and ">" not in match["lead"] else ""
    return f"{match['lead']}{quote}[{mark}]{line[match.end() :]}"


@dataclass(frozen=True)
class Link:
    """`[[name#heading|label]]`. A picture's label is its width, and a command has only a name."""

    name: str
    heading: str = ""
    label: str = ""
    is_embed: bool = False
    # In a table, the bar has a backslash before it.
    bar: str = "|"

    @classmethod
    def of(cls, match: re.Match[str]) -> Self:
        inside = match["inside"].strip()
        if inside.startswith("/"):
            return cls(inside)
        target, _bar, label = inside.partition("|")
        name, _hash, heading = target.removesuffix("\\").partition("#")
        bar = "\\|" if target.endswith("\\") else "|"
        return cls(name.strip(), heading.strip(), label.strip(), bool(match["embed"]), bar)

    @property
    def is_command(self) -> bool:
        return self.name.startswith("/")

    @property
    def is_picture(self) -> bool:
        return self.folded.endswith(PICTURE_SUFFIX) and not self.is_command

    @property
    def hides_name(self) -> bool:
        return bool(self.label) or "/" in self.name

    @property
    def folded(self) -> str:
        return fold(self.name).removesuffix(".md")

    @property
    def words(self) -> str:
        """What is read in its place."""
        if self.is_picture or self.is_command:
            return self.name.partition(" ")[2] if self.is_command else ""
        name = self.name.rpartition("/")[2]
        return self.label or " › ".join(filter(None, [name, *self.heading.split("#")]))

    def __str__(self) -> str:
        heading = f"#{self.heading}" if self.heading else ""
        label = f"{self.bar}{self.label}" if self.label else ""
        return f"{'!' if self.is_embed else ''}[[{self.name}{heading}{label}]]"


def may_be_linked(name: str) -> bool:
    """Whether a link with that name would be one to a page or a character."""
    return not (Link(name).is_picture or any(sign in name for sign in NOT_IN_TITLES))


def relinked(text: str, replace: Callable[[Link], Link | str]) -> str:
    """A link that comes back as it was stays as it was typed."""

    def written(match: re.Match[str]) -> str:
        new = replace(old := Link.of(match))
        return match[0] if new == old else str(new)

    return outside_code(LINK.pattern, written, text)


def links(text: str) -> list[Link]:
    found: list[Link] = []

    def note(link: Link) -> Link:
        found.append(link)
        return link

    relinked(text, note)
    return found


def pictures_in(text: str) -> list[str]:
    return [*dict.fromkeys(link.folded for link in links(text) if link.is_picture)]


def prose(text: str) -> str:
    """With each link as it is read, and so with no name that a label hides."""
    return relinked(text, lambda link: link.words)
