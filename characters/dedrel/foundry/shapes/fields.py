"""The kinds of value that the shapes are made of."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    Field,
    model_validator,
)

from characters.dedrel.foundry.prose import as_text
from dedrel_site.web.text import fold, tidy

SKILL_KEYS = {"atletism": "athletics", "logic_reasoning": "logic_and_reasoning"}


def _as_list(value: Any) -> Any:
    return [each for each in value if each] if isinstance(value, list) else [value]


Number = Annotated[int, Field(ge=-(10**6), le=10**6)]
Amount = Annotated[float, Field(ge=-(10**6), le=10**6)]
Money = Annotated[float, Field(ge=-(10**12), le=10**12)]
Line = Annotated[str, AfterValidator(lambda text: tidy(text[:1000]))]
Lines = Annotated[list[Line], BeforeValidator(_as_list), Field(max_length=200)]
Word = Annotated[str, AfterValidator(lambda text: fold(text[:100]))]
Prose = Annotated[str, AfterValidator(as_text)]
SkillKey = Annotated[Word, AfterValidator(lambda key: SKILL_KEYS.get(key, key))]
Ticks = dict[str, bool]


def ticked(ticks: Ticks) -> list[str]:
    return [key for key, is_ticked in ticks.items() if is_ticked]


def leaves(tree: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    """Each value of nested mappings that says anything, with its dotted path."""
    if isinstance(tree, dict):
        for key, branch in tree.items():
            yield from leaves(branch, f"{path}.{key}".lstrip("."))
    elif tree:
        yield path, tree


def _present(data: Any) -> Any:
    if not isinstance(data, dict):
        return data
    return {key: _present(value) for key, value in data.items() if value not in (None, "")}


class Shape(BaseModel, extra="allow", coerce_numbers_to_str=True):
    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, data: Any) -> Any:
        return _present(data)
