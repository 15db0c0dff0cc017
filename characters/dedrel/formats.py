from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

from django.utils.functional import cached_property

from characters.dedrel.foundry.compendium import Compendium
from characters.dedrel.foundry.effects import giving
from characters.dedrel.foundry.shapes.actors import METALS
from characters.dedrel.labels import CORE_VALUES, DERIVED
from characters.dedrel.models import (
    Attribute,
    Basics,
    Effect,
    Override,
    Skill,
    Specialization,
    Trait,
)
from characters.dedrel.models.numbers import BASICS_RANGES, MAX_SKILL, OVERRIDE_RANGES
from characters.dedrel.settings import typed_like
from characters.dedrel.sheet import DedrelSheet
from characters.exchange.cells import Cells, quoted
from characters.exchange.formats import ForeignReader, Formats
from characters.exchange.imported import ImportedCharacter
from characters.models.skills import skill_list
from characters.sheets.history import in_both_languages
from dedrel_site.campaigns.models import Campaign
from dedrel_site.web.text import fold, local
from rules import Duration, Name, dedrel

# The column that each of a core sheet's typed values is in.
_TYPED = {
    "max_hp": "max_hp",
    "ap": "ap_universal",
    "initiative": "initiative",
    "defence": "defence",
}


class DedrelFormats(Formats):
    @cached_property
    def columns(self) -> dict[str, tuple[Name, ...]]:  # type: ignore[override]
        values = {key: [in_both_languages(label)] for key, label in DERIVED.items()}
        for key, label in CORE_VALUES.items():
            values.setdefault(key, []).append(in_both_languages(label))
        values["max_hp"].append(Name("HP", "Хиты"))
        values["ap_universal"].append(Name("AP", "ОД"))
        return {
            **{key: (name,) for key, name in dedrel.ATTRIBUTES.items()},
            **{key: tuple(names) for key, names in values.items()},
            "max_hits": (Name("Hits", "Выдерживает ударов"),),
            "toughness": (Name("Toughness", "Прочность"), Name("Toughness", "Стойкость")),
            "specializations": (
                Name("Specializations", "Специализации"),
                Name("Specialization", "Специализация"),
                Name("Specialisations", "Специализации"),
            ),
        }

    def read_row(self, imported: ImportedCharacter, cells: Cells) -> None:
        given = {key: cells.whole(key, 0, dedrel.MAX_ATTRIBUTE) for key in dedrel.ATTRIBUTES}
        ranks = {key: rank for key, rank in given.items() if rank is not None}
        if empty := [key for key in given.keys() - ranks.keys() if key in cells.headers]:
            titles = [title for key, title in cells.headers.items() if key in empty]
            imported.remark("stats_missing", stats=titles, value=dedrel.DEFAULT_ATTRIBUTE)
        for key, rank in ranks.items():
            imported.add(Attribute, key=key, rank=rank)
        for key in skill_list(imported.campaign):
            if rank := cells.whole(key, 0, MAX_SKILL) or 0:
                imported.add(Skill, key=key, rank=rank)
        seen = set()
        for skill, name in cells.items("specializations"):
            name = imported.add(Specialization, skill=skill.key, name=name).name
            if not name or (skill.key, fold(name)) in seen:
                raise cells.refusal("cell_item_unnamed", "specializations", local(skill.name))
            seen.add((skill.key, fold(name)))
        self._read_values(imported, cells, ranks)

    def _read_values(
        self, imported: ImportedCharacter, cells: Cells, ranks: dict[str, int]
    ) -> None:
        """A value that differs from its formula overrides it, and any is a core sheet's too."""
        formulas = dedrel.derive(ranks, npc=imported.character.is_npc)
        basics = asdict(dedrel.Core.like(formulas)) if ranks.keys() - {"luck"} else {}
        for name, key in {**_TYPED, "max_hits": "max_hits", "toughness": "toughness"}.items():
            if (value := cells.whole(key, *BASICS_RANGES[name])) is not None:
                basics[name] = value
        given = {key: cells.whole(key, *bounds) for key, bounds in OVERRIDE_RANGES.items()}
        overrides = {key: value for key, value in given.items() if value is not None}
        if (defence := cells.whole("defence", *BASICS_RANGES["defence"])) is None:
            if overrides.keys() & {"block", "dodge"}:
                basics["defence"] = dedrel.Core.like(replace(formulas, **overrides)).defence
        elif imported.campaign.extended:
            overrides = {"block": defence, "dodge": defence} | overrides
        imported.add(Basics, is_peon="max_hits" in basics, **basics)
        for key, value in overrides.items():
            # A core campaign keeps what it has no place for, to show under the extended rules.
            is_typed = key in _TYPED.values() and not imported.campaign.extended
            if value != getattr(formulas, key) and not is_typed:
                imported.add(Override, key=key, value=value)

    def write_row(self, sheet: DedrelSheet) -> dict[str, object]:
        names = {key: local(skill.name) for key, skill in skill_list(sheet.campaign).items()}
        perks = [f"{names[p.skill]}: {quoted(p.name)}" for p in sheet.rows(Specialization)]
        basics, numbers = sheet.basics, dict[str, int | None]()
        if sheet.extended:
            numbers |= sheet.attribute_ranks | {key: sheet.overrides.get(key) for key in DERIVED}
            for name in ("max_hits", "toughness"):
                numbers[name] = getattr(basics, name) if sheet.numbers.peon else None
        else:
            numbers["luck"] = sheet.attribute_ranks["luck"]
            numbers |= {key: getattr(basics, name) for name, key in _TYPED.items()}
        ranks = {key: sheet.skill_ranks.get(key) for key in names}
        return {**numbers, **ranks, "specializations": ", ".join(perks)}

    def summary(self, sheet: DedrelSheet) -> dict[str, Any]:
        values = asdict(sheet.derived) | {"hp": sheet.gauges[0].value}
        if sheet.numbers.peon:
            del values["max_hp"], values["hp"]
            values |= {"hits": sheet.basics.max_hits, "toughness": sheet.basics.toughness}
        return {
            "attributes": {key: line.rank for key, line in sheet.attributes.items()},
            "skills": {key: line.rank for key, line in sheet.skills.items() if line.rank},
            "specializations": {
                key: [perk.name for perk in line.specializations]
                for key, line in sheet.skills.items()
                if line.specializations
            },
            **values,
            "dr": sheet.numbers.resistances,
            "doctrines": dict(sheet.caster.doctrines),
            "bloodlines": sheet.bloodline_ranks,
            "purse": {
                metal: sheet.purse.coins.get(str(worth), 0) for metal, worth in METALS.items()
            },
        }

    def foreign_reader(
        self, documents: Sequence[dict[str, Any]], campaign: Campaign | None
    ) -> ForeignReader:
        return Compendium(documents, campaign).read

    def adapt(self, imported: ImportedCharacter, campaign: Campaign) -> None:
        if imported.campaign.extended == campaign.extended:
            return
        before: Any = imported.sheet()
        derived = before.derived
        imported.campaign.extended = campaign.extended
        if campaign.extended:
            imported.remark("core_into_extended")
            return
        # The core rules have no traits, and there a talent is an effect.
        for trait in [each for each in before.rows(Trait) if each.bonuses]:
            lasting = {"source": "talent", "duration": Duration.PERMANENT.value}
            imported.add(Effect, name=trait.name, **giving(trait.bonuses), **lasting)
            trait.bonuses = []
        after: Any = imported.sheet()
        for name, value in typed_like(derived, after).items():
            setattr(after.basics, name, value)
        imported.remark("extended_into_core")
