"""One thing that the search has found, and how well it matches."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

from dedrel_site.web.text import fold
from dedrel_site.web.words import Words, phrases
from rules import Name


class Rank(IntEnum):
    """The best comes first."""

    NAME = 0
    KEYWORD = 1
    START = 2
    PART = 3
    TEXT = 4


@dataclass(frozen=True)
class Result:
    """`way` names the partial of `results.html` that draws it, and `details` are for that."""

    rank: Rank
    way: str
    title: str
    url: str
    icon: str = ""
    note: str = ""
    details: dict[str, Any] = field(default_factory=dict)


class Query:
    def __init__(self, typed: str) -> None:
        self.text = fold(typed)
        self.words = Words(typed)

    def rank(self, name: Name | str, keywords: Name | None = None) -> Rank | None:
        """None if neither its name, in either language, nor a keyword matches."""
        names = [name] if isinstance(name, str) else [name.en, name.ru]
        if self.text in map(fold, names):
            return Rank.NAME
        own = phrases(keywords) if keywords else ()
        if any(each.stems == self.words.stems for each in own):
            return Rank.KEYWORD
        if any(Words(each).have(self.words) for each in names):
            return Rank.START
        is_inside = len(self.text) > 2 and any(self.text in fold(each) for each in names)
        return Rank.PART if is_inside or any(each.have(self.words) for each in own) else None
