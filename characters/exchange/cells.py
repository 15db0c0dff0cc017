"""One row of a roster, with refusals that name the place."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from characters.models.skills import SkillInfo
from dedrel_site.web.text import fold, tidy
from rules import Refusal

# Three digits after a separator could be thousands.
_NUMBER = re.compile(r"[-+]?\d{1,6}(?:[.,]\d{1,2}|(?:[.,]\d{1,9})?[eE][-+]?\d{1,2})?")
_BLANKS = ("", "-", "–", "—", "n/a")
_ITEM = re.compile(r'(?:"[^"]*"|[^,;\n])+')


def spelling(text: str) -> str:
    """The form in which headers and names of skills are compared."""
    return " ".join(re.findall(r"[^\W_]+", fold(text)))


def quoted(name: str) -> str:
    """A name as an item of a list in one cell."""
    return '"{}"'.format(name.replace('"', '""')) if re.search(r'[,;"]', name) else name


@dataclass(frozen=True)
class Cells:
    number: int
    # Both by the key of the column.
    headers: Mapping[str, str]
    texts: Mapping[str, str]
    skills: Mapping[str, SkillInfo]

    def text(self, key: str) -> str:
        text = self.texts.get(key, "")
        return "" if text.lower() in _BLANKS else text

    def refusal(self, code: str, key: str, value: str, **details: object) -> Refusal:
        place = {"row": self.number, "column": self.headers[key], "value": value[:40]}
        return Refusal(code, "", **place, **details)

    def whole(self, key: str, low: int, high: int, text: str | None = None) -> int | None:
        """The cell's number, or that of `text` in it."""
        text = tidy(self.text(key) if text is None else text)
        if not text:
            return None
        match = _NUMBER.fullmatch(text.replace("−", "-").lstrip("'"))
        value = float(match[0].replace(",", ".")) if match else None
        if value is None or not value.is_integer() or not low <= value <= high:
            raise self.refusal("cell_not_a_number", key, text, low=low, high=high)
        return int(value)

    def choice(self, key: str, options: Mapping[str, str]) -> str:
        """`options` are by spelling."""
        text = self.text(key)
        if text and spelling(text) not in options:
            raise self.refusal("cell_not_a_choice", key, text)
        return options[spelling(text)] if text else ""

    def items(self, key: str) -> Iterator[tuple[SkillInfo, str]]:
        """The items of "Stealth: rooftops, at night; Bows". One with no skill has the last one."""
        skill = None
        for item in filter(None, map(tidy, _ITEM.findall(self.text(key)))):
            name, colon, rest = item.partition(":")
            if named := self.skills.get(spelling(name)):
                skill = named
            elif skill and not colon and ":" in self.text(key):
                rest = item
            else:
                raise self.refusal("cell_names_no_skill", key, name)
            yield skill, re.sub(r'^"(.*)"', lambda m: m[1].replace('""', '"'), rest.strip())
