"""Notes and chat as HTML, at a cost that their length bounds."""

from functools import lru_cache
from typing import Any

from django.utils.html import format_html
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token

# Images would load from other hosts, and raw HTML would not stay text.
OPTIONS = {"html": False, "breaks": True}
_notes = MarkdownIt("commonmark", OPTIONS).disable("image")
_chat = MarkdownIt("zero", OPTIONS).enable(
    ["newline", "escape", "backticks", "emphasis", "strikethrough", "link", "autolink"]
)


def _new_tab(renderer: RendererHTML, tokens: list[Token], at: int, *rest: Any) -> str:
    tokens[at].attrs |= {"target": "_blank", "rel": "noreferrer"}
    return renderer.renderToken(tokens, at, *rest)


# A link in the log must not take anyone away from the table.
_chat.add_render_rule("link_open", _new_tab)
# The parser is slow on brackets that open no link.
MOST_BRACKETS = 2500


def parsed(parser: MarkdownIt, text: str, brackets: int) -> list[Token] | None:
    """None for text that is full of `brackets`, or that repeats a huge link."""
    if brackets > MOST_BRACKETS:
        return None
    found: dict[str, Any] = {}
    tokens = parser.parse(text, found)
    links = [len(each["href"] + each["title"]) for each in found.get("references", {}).values()]
    return tokens if max(links, default=0) * brackets <= 100_000 + 5 * len(text) else None


def as_typed(text: str) -> SafeString:
    return format_html("<pre>{}</pre>", text)


def _html(parser: MarkdownIt, text: str) -> SafeString:
    if (tokens := parsed(parser, text, text.count("["))) is None:
        return as_typed(text)
    return SafeString(parser.renderer.render(tokens, parser.options, {}))


@lru_cache(maxsize=64)
def markdown(text: str) -> SafeString:
    return _html(_notes, text)


def chat_markdown(text: str) -> SafeString:
    """With no headings or lists, so that a line of speech may start with a dash."""
    return _html(_chat, text)
