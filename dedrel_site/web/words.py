"""Finding a thing by a word in any of its forms, so that «гранату» finds «граната»."""

import re
from collections.abc import Collection, Mapping
from functools import cached_property, lru_cache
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
# So many first letters are the same in every form of a word, as both patterns leave them alone.
_UNCHANGING = 3


def stem(word: str) -> str:
    """It is crude, and is only ever compared with another stem."""
    return _FLEETING.sub("", _ENDING.sub("", word))


class Words:
    """The words of a text, ready to be searched many times."""

    def __init__(self, text: str) -> None:
        self._text = fold(text)

    @cached_property
    def whole(self) -> frozenset[str]:
        return frozenset(_WORD.findall(self._text))

    @cached_property
    def stems(self) -> frozenset[str]:
        return frozenset(map(stem, self.whole))

    def have(self, typed: "Words") -> bool:
        """Whether each typed word begins one of these, or is another form of one."""
        return bool(typed.whole) and all(map(self._has, typed.whole))

    def _has(self, word: str) -> bool:
        """Stemming is slow, so it is left for the few words that start alike."""
        start = word[:_UNCHANGING]
        return start in self._text and any(
            own.startswith(word) or stem(own) == stem(word)
            for own in self.whole
            if own.startswith(start)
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
