"""Notes as HTML, at a cost that their length bounds."""

from functools import lru_cache
from typing import Any

from django.utils.html import format_html
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

# Images would load from other hosts, and raw HTML would not stay text.
_parser = MarkdownIt("commonmark", {"html": False, "breaks": True}).disable("image")
# The parser is slow on brackets that open no link.
MOST_BRACKETS = 2500


@lru_cache(maxsize=64)
def markdown(text: str) -> SafeString:
    """Text that is full of brackets, or that repeats a huge link, is shown as it was typed."""
    if text.count("[") <= MOST_BRACKETS:
        found: dict[str, Any] = {}
        tokens = _parser.parse(text, found)
        links = [len(each["href"] + each["title"]) for each in found.get("references", {}).values()]
        if max(links, default=0) * text.count("[") <= 100_000 + 5 * len(text):
            return SafeString(_parser.renderer.render(tokens, _parser.options, found))
    return format_html("<pre>{}</pre>", text)
