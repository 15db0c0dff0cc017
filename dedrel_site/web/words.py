"""Finding a thing by a word in any of its forms, so that «гранату» finds «граната»."""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import TypeVar

from dedrel_site.web.text import fold
from rules import Name

T = TypeVar("T")
_WORD = re.compile(r"[^\W_]+")
_ENDING = re.compile(
    r"(?<=\w{3})(?:[ая]ми|[ое]го|[ое]му|[аяие]ть(?:ся)?|[ое][вйм]|[ая][мхя]|[ыи][йехм]|[ое]е|ую"
    r"|и[яюи]|[аеиоуыьюяй]|ing|es|s|e)$"
)
# The vowel that «замок» loses in «замки».
_FLEETING = re.compile(r"(?<=\w{3})[ое](?=[кц]$)")
# Fewer letters than this begin too many words to mean any one of them.
SHORTEST_START = 3


def words_in(text: str) -> list[str]:
    return _WORD.findall(fold(text))


def stem(word: str) -> str:
    """It is crude, and is only ever compared with another stem."""
    return _FLEETING.sub("", _ENDING.sub("", word))


class Words:
    """The words of a text, ready to be searched many times."""

    def __init__(self, text: str) -> None:
        self.whole = frozenset(words_in(text))
        self.stems = frozenset(map(stem, self.whole))

    def have(self, typed: "Words") -> bool:
        """Whether each typed word begins one of these, or is another form of one."""
        return bool(typed.whole) and all(
            stem(word) in self.stems or any(own.startswith(word) for own in self.whole)
            for word in typed.whole
        )


@lru_cache(512)
def phrases(keywords: Name) -> Collection[Words]:
    """Keywords are phrases between commas, in both languages."""
    return [Words(phrase) for phrase in f"{keywords.en},{keywords.ru}".split(",")]


def by_keyword(typed: str, keywords: Mapping[T, Name]) -> list[T]:
    """Those that have it as a whole keyword, or else as a part of one."""
    if len(typed.strip()) < SHORTEST_START:
        return []
    wanted, known = Words(typed), {key: phrases(each) for key, each in keywords.items()}
    whole = [key for key, own in known.items() if any(p.stems == wanted.stems for p in own)]
    return whole or [key for key, own in known.items() if any(p.have(wanted) for p in own)]
