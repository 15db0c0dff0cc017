"""Markdown as Obsidian has it: with wikilinks, callouts, highlights, tables and tasks."""

import re
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, reference
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from dedrel_site.notebook.markup import LINK, Link
from dedrel_site.web.markdown import MOST_BRACKETS, OPTIONS, parsed

_CALLOUT = re.compile(r"\[!(?P<kind>[\w -]{1,40})(?:\|[^\]]*)?\](?P<fold>[+-]?)(?P<title>.*)\n?")
_HIGHLIGHT = re.compile(r"==([^=\n]{1,2000})==")
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_BLOCK_NAME = re.compile(r"(?:^|\s)\^[A-Za-z0-9-]{1,60}$")
_QUICK_BRACKETS = re.compile(rf"{LINK.pattern}|\[[ xX]\]|\[!\w+\]")
TONES = {
    **dict.fromkeys(["tip", "hint", "important", "success", "check", "done"], "good"),
    **dict.fromkeys(["question", "help", "faq", "warning", "caution", "attention"], "wary"),
    **dict.fromkeys(["failure", "fail", "missing", "danger", "error", "bug"], "bad"),
    **dict.fromkeys(["quote", "cite", "revealed"], "plain"),
}
# A wide heading has each short row under it filled out with empty cells.
MOST_CELLS = 100_000


def _wikilink(state: StateInline, silent: bool) -> bool:
    if not (match := LINK.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("wikilink", "", 0).meta["link"] = Link.of(match)
    state.pos = match.end()
    return True


def _highlight(state: StateInline, silent: bool) -> bool:
    if silent or not (match := _HIGHLIGHT.match(state.src, state.pos, state.posMax)):
        return False
    end = state.posMax
    state.push("mark_open", "mark", 1)
    state.pos, state.posMax = match.span(1)
    state.md.inline.tokenize(state)
    state.push("mark_close", "mark", -1)
    state.pos, state.posMax = match.end(), end
    return True


def _line_break(state: StateInline, silent: bool) -> bool:
    """The one tag that is taken, since a table's cell has no other way to break a line."""
    if not (match := _BREAK.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("hardbreak", "br", 0)
    state.pos = match.end()
    return True


def _reference(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A footnote of one word would be taken for a link's address, and vanish."""
    is_footnote = state.src.startswith("[^", state.bMarks[line] + state.tShift[line])
    return not is_footnote and reference(state, line, end, silent)


def _callouts(state: StateCore) -> None:
    tokens, quotes, result = state.tokens, list[Token](), []
    for at, token in enumerate(tokens):
        result.append(token)
        if token.type == "inline":
            token.content = _BLOCK_NAME.sub("", token.content)
        elif token.type == "blockquote_close":
            token.tag = quotes.pop().tag
        elif token.type == "blockquote_open":
            quotes.append(token)
            is_text = tokens[at + 1].type == "paragraph_open"
            if is_text and (match := _CALLOUT.match(tokens[at + 2].content)):
                tokens[at + 2].content = tokens[at + 2].content[match.end() :]
                result += _callout(token, match)
    state.tokens = result


def _callout(quote: Token, match: re.Match[str]) -> list[Token]:
    """Make the quotation a callout, and return its title."""
    kind = quote.meta["callout"] = match["kind"].lower()
    quote.tag, tag = ("details", "summary") if match["fold"] else ("div", "p")
    quote.attrs = {"class": f"aside {TONES.get(kind, 'note-tone')}"}
    if match["fold"] == "+":
        quote.attrs["open"] = ""
    title = match["title"].strip() or ("" if kind == "revealed" else kind.capitalize())
    level = quote.level + 1
    return [
        Token("title_open", tag, 1, attrs={"class": "aside-title"}, level=level),
        Token("inline", "", 0, content=title, children=[], level=level + 1),
        Token("title_close", tag, -1, level=level),
    ]


parser = MarkdownIt("commonmark", OPTIONS | {"tasklists": True}).enable(["table", "strikethrough"])
parser.block.ruler.at("reference", _reference)
parser.inline.ruler.before("link", "wikilink", _wikilink)
parser.inline.ruler.push("highlight", _highlight)
parser.inline.ruler.push("line_break", _line_break)
parser.core.ruler.after("block", "callouts", _callouts)


def _cells(text: str) -> int:
    runs = (run.split("\n") for run in text.split("\n\n") if "|" in run)
    return sum(len(lines) * max(line.count("|") for line in lines) for lines in runs)


def _brackets(text: str) -> int:
    return _QUICK_BRACKETS.sub("", text).count("[")


def is_too_costly(text: str) -> bool:
    return _cells(text) > MOST_CELLS or _brackets(text) > MOST_BRACKETS


@lru_cache(maxsize=16)
def blocks(text: str) -> list[list[Token]] | None:
    """The tokens of each outermost block, which nobody may change. None if it costs too much."""
    if is_too_costly(text) or (tokens := parsed(parser, text, _brackets(text))) is None:
        return None
    found: list[list[Token]] = []
    for token in tokens:
        if token.level == 0 and token.nesting >= 0:
            found.append([])
        found[-1].append(token)
    return found
