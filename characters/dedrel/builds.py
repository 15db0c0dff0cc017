"""A spell's build as it is stored, and as people read it."""

from dataclasses import asdict
from typing import Annotated, Any

import pydantic

from dedrel_site.files.records import from_json, to_json
from rules import Name, dedrel
from rules.dedrel.doctrines import PATHS

Word = Annotated[str, pydantic.Field(max_length=60)]


class _Part(pydantic.BaseModel, extra="forbid"):
    key: Word
    rank: Annotated[int, pydantic.Field(ge=1, le=9, strict=True)]
    option: Word = ""
    detail: Word = ""


class _Build(pydantic.BaseModel, extra="forbid"):
    doctrine: Word
    path: Word = ""
    source: dedrel.Source = dedrel.Source.NONE
    techniques: Annotated[list[Word], pydantic.Field(max_length=20)] = []
    modifiers: Annotated[list[_Part], pydantic.Field(max_length=40)] = []


def is_valid(stored: object) -> bool:
    try:
        return _Build.model_validate(stored).doctrine in dedrel.SCHOOLS
    except pydantic.ValidationError:
        return False


def spell_of(stored: dict[str, Any]) -> dedrel.Spell:
    return dedrel.Spell(
        doctrine=stored["doctrine"],
        path=stored.get("path", ""),
        source=dedrel.Source(stored.get("source", "none")),
        techniques=tuple(stored.get("techniques", ())),
        modifiers=tuple(dedrel.SpellPart(**each) for each in stored.get("modifiers", ())),
    )


def stored_as(spell: dedrel.Spell) -> dict[str, Any]:
    return dict(from_json(to_json(asdict(spell))))


def names_in(spell: dedrel.Spell) -> list[Name]:
    """Its doctrine, path, techniques and modifiers."""
    names = [dedrel.DOCTRINES[spell.doctrine], PATHS.get(spell.path)]
    names += map(dedrel.TECHNIQUES.get, spell.techniques)
    for part in spell.modifiers:
        if part.key in spell.parts:
            name = dedrel.SPELL_MODIFIERS[part.key].name
            names.append(Name(f"{name.en} {part.rank}", f"{name.ru} {part.rank}"))
    return [each for each in names if each]
