"""Foundry's descriptions, which are HTML with links and rolls of its own, as plain text."""

import re
from html import unescape

from dedrel_site.web.text import tidy

# Some descriptions end with the source of a macro, whose work an effect has taken over.
_MACRO = re.compile(r"(?:^|\n)On \w{1,10} Macro: ?(?:@.*)?(?:\n@.*)*")


def as_text(html: str) -> str:
    html = re.sub(r"@\w+\[[^\]]{0,200}\]\{([^}]{0,200})\}", r"\1", html)
    html = re.sub(r"@\w+\[[^\]]{0,200}\]", "", html)
    html = re.sub(r"\[\[/\w+ ([^\]]{0,200})\]\]", r"\1", html)
    html = re.sub(r"<(?:br|/p|/li|/div|/tr|/h[1-6])\b[^<>]*>", "\n", html)
    lines = unescape(re.sub(r"</?[A-Za-z][^<>]*>", "", html.replace("</td>", " "))).splitlines()
    return _MACRO.sub("", "\n".join(filter(None, map(tidy, lines)))).strip()
