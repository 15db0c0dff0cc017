import re
import unicodedata
from collections.abc import Mapping
from html import unescape

from django.utils.functional import Promise
from django.utils.html import strip_tags
from django.utils.translation import get_language

from rules import Name

# Text that may be translated only when it is shown.
Text = str | Promise

# Control characters, and the invisible ones that could fake or reorder a name.
_INVISIBLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u061c\u115f\u1160\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f"
    "\u2800\u3164\ufeff\uffa0]"
)
# These shape the letters or pictures beside them, and show nothing by themselves.
_SHAPING = re.compile("[\xad\u034f\u17b4\u17b5\u200c\u200d\ufe00-\ufe0f\U000e0000-\U000e0fff]")


def tidy(text: str) -> str:
    """One line with single spaces. It is empty if it would show nothing."""
    line = " ".join(_INVISIBLE.sub(" ", unicodedata.normalize("NFC", text)).split())
    return line if _SHAPING.sub("", line).strip() else ""


def fold(text: str) -> str:
    """The form in which names are compared, sorted and searched: no case, and ё as е."""
    return tidy(_SHAPING.sub("", text)).casefold().replace("ё", "е")


def natural(name: str) -> str:
    """Sorts "Goblin 2" before "Goblin 10"."""
    return re.sub(r"[0-9]+", lambda number: number[0].zfill(8), fold(name))


def local(name: Name | Mapping[str, str] | str) -> str:
    """A rulebook term in the reader's language. Log entries store one as a mapping."""
    if isinstance(name, str):
        return name
    return (name if isinstance(name, Name) else Name(**name)).in_language(get_language())


def signed(number: int) -> str:
    return f"−{-number}" if number < 0 else f"+{number}"


def plain_text(html: str) -> str:
    """What a piece of our own wording says, on one line."""
    # Most wording has no other tag, and then `strip_tags` need not start its slow parser.
    return tidy(unescape(strip_tags(html.replace("<b>", "").replace("</b>", ""))))
