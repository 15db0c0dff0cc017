import re
from typing import Any

from characters.ddr.models import MAX_TYPED, Aspect, Basics, Skill, Stat
from characters.ddr.sheet import DdrSheet
from characters.exchange.cells import Cells, quoted, spelling
from characters.exchange.formats import Formats
from characters.exchange.imported import ImportedCharacter
from characters.models.skills import skill_list
from dedrel_site.web.text import fold, local
from rules import Name, ddr

_LEVELLED = re.compile(r"(.*?) ?[(\[] ?([0-9]{1,3}) ?[)\]]")
_STAT_SPELLINGS = {
    spelling(word): key for key, s in ddr.STATS.items() for word in (key, s.name.en, s.name.ru)
}


class DdrFormats(Formats):
    columns = {
        **{key: (Name(key, key), stat.name) for key, stat in ddr.STATS.items()},
        "primary": (Name("Primary stat", "Основная характеристика"), Name("Primary", "Основная")),
        "secondary": (
            Name("Secondary stat", "Вспомогательная характеристика"),
            Name("Secondary", "Вспомогательная"),
        ),
        "specialized": (
            Name("Specialized", "Специализированные"),
            Name("Specialized skills", "Специализированные навыки"),
            Name("Specialised", "Специализации"),
        ),
        "aspects": (Name("Aspects", "Аспекты"),),
        "thresholds": (Name("Thresholds", "Пороги"),),
    }

    def read_row(self, imported: ImportedCharacter, cells: Cells) -> None:
        given = {key: cells.whole(key, 0, ddr.MAX_STAT) for key in ddr.STATS}
        stats = {key: ddr.AVERAGE_STAT if n is None else n for key, n in given.items()}
        if missing := [key for key, value in given.items() if value is None]:
            imported.remark("stats_missing", stats=missing, value=ddr.AVERAGE_STAT)
        for key, value in stats.items():
            imported.add(Stat, key=key, value=value)

        starred = {skill.key: skill.group for skill, _rest in cells.items("specialized")}
        typed = {
            skill.key: cells.whole("thresholds", 0, MAX_TYPED, text)
            for skill, text in cells.items("thresholds")
        }
        for key in skill_list(imported.campaign):
            points = cells.whole(key, 0, ddr.MAX_STAT) or 0
            if points or key in starred or key in typed:
                values = {"specialized": key in starred, "typed": typed.get(key)}
                imported.add(Skill, key=key, points=points, **values)

        # On a tie, the specialized skills show which stats the player chose.
        groups = list(starred.values())
        implied = [*sorted(dict.fromkeys(groups), key=lambda stat: -groups.count(stat)), "", ""]
        primary, secondary = ddr.settle_focus(
            stats,
            cells.choice("primary", _STAT_SPELLINGS) or implied[0],
            cells.choice("secondary", _STAT_SPELLINGS) or implied[1],
        )
        imported.add(Basics, primary=primary, secondary=secondary)
        self._read_aspects(imported, cells)

    def _read_aspects(self, imported: ImportedCharacter, cells: Cells) -> None:
        seen = set()
        for skill, text in cells.items("aspects"):
            match = _LEVELLED.fullmatch(text)
            name, typed = match.groups() if match else (text, "1")
            level = cells.whole("aspects", 1, ddr.MAX_ASPECT_LEVEL, typed)
            aspect = imported.add(Aspect, skill=skill.key, name=name, level=level)
            if not aspect.name or (skill.key, fold(aspect.name)) in seen:
                raise cells.refusal("cell_item_unnamed", "aspects", local(skill.name))
            seen.add((skill.key, fold(aspect.name)))

    def write_row(self, sheet: DdrSheet) -> dict[str, object]:
        names = {key: local(skill.name) for key, skill in skill_list(sheet.campaign).items()}
        aspects = [
            f"{names[a.skill]}: {quoted(a.name)} ({a.level})" for a in sheet.aspects if a.level
        ]
        return {
            **sheet.stat_values,
            **dict(zip(("primary", "secondary"), sheet.focus, strict=True)),
            **{key: sheet.points.get(key) for key in names},
            "specialized": ", ".join(name for k, name in names.items() if k in sheet.specialized),
            "aspects": ", ".join(aspects),
            "thresholds": ", ".join(f"{names[k]}: {n}" for k, n in sheet.typed.items()) or None,
        }

    def summary(self, sheet: DdrSheet) -> dict[str, Any]:
        return {
            "stats": sheet.stat_values,
            "primary": sheet.focus[0],
            "secondary": sheet.focus[1],
            "specialized": sorted(sheet.specialized),
            "thresholds": {key: line.threshold for key, line in sheet.skills.items()},
            "aspects": [
                {"skill": each.skill, "name": each.name, "level": each.level}
                for each in sheet.aspects
            ],
        }
