"""Reading who is meant from the start of a command."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import TypeVar

from dedrel_site.web.text import fold
from rules import Refusal

T = TypeVar("T")
_WORD = re.compile(r"[^\s,:]+")
MOST_WORDS = 8


def leading_names(text: str, known: Iterable[tuple[str, T]], most: int = 50) -> tuple[list[T], str]:
    """Those named at the start of `text`, between commas or each after an @, and what follows.

    A name is given whole, or by its first word if that is nobody else's.
    """
    whole: dict[str, set[T]] = {}
    firsts: dict[str, set[T]] = {}
    for name, each in known:
        words = _WORD.findall(fold(name)) or [""]
        whole.setdefault(" ".join(words), set()).add(each)
        firsts.setdefault(words[0], set()).add(each)
    names, found = firsts | whole, list[T]()
    while True:
        text = text.lstrip().removeprefix("@")
        who, text = _longest(text, names)
        if len(who) != 1:
            typed = next(iter(text.split()), "")[:60]
            raise Refusal("which_name" if who else "no_such_name", name=typed)
        found += who
        rest = text.lstrip(", ")
        goes_on = rest.startswith("@") or (
            text.lstrip().startswith(",") and _longest(rest, names)[0]
        )
        if len(found) == most or not goes_on:
            return [*dict.fromkeys(found)], text.lstrip(",: ")
        text = rest


def _longest(text: str, names: dict[str, set[T]]) -> tuple[set[T], str]:
    """It leaves `text` whole unless one is named."""
    words = [*islice(_WORD.finditer(text), MOST_WORDS)]
    for count in range(len(words), 0, -1):
        if who := names.get(fold(" ".join(word[0] for word in words[:count]))):
            return who, text[words[count - 1].end() :] if len(who) == 1 else text
    return set(), text
