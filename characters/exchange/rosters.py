"""Rosters: one character a row, under headers in either language."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, pairwise, zip_longest

from characters.exchange.cells import Cells, spelling
from characters.exchange.formats import FORMATS
from characters.exchange.grids import MAX_COLUMNS, Grid
from characters.exchange.imported import ImportedCharacter, Remark, stand_in
from characters.models import Note
from characters.models.skills import skill_list
from characters.sheets.games import systems
from characters.sheets.sheet import Sheet
from dedrel_site import jobs
from dedrel_site.campaigns.models import Campaign
from dedrel_site.web.text import local, tidy
from rules import Name, Refusal

MAX_ROWS = 2000
HEADER_WITHIN = 50

COLUMNS = {
    "name": (
        Name("Name", "Имя"),
        Name("Character", "Персонаж"),
        Name("Character name", "Имя персонажа"),
    ),
    "concept": (Name("Concept", "Концепция"), Name("In a few words", "В двух словах")),
    "npc": (Name("NPC", "НИП"),),
    "notes": (Name("Notes", "Заметки"), Name("Note", "Примечания")),
    "gm_notes": (Name("GM’s notes", "Заметки мастера"), Name("GM notes", "Тайны")),
}
YES = Name("yes", "да")
YES_OR_NO = {
    **dict.fromkeys(("yes", "да", "true", "истина", "1", "x", "y"), "yes"),
    **dict.fromkeys(("no", "нет", "false", "ложь", "0", "n"), ""),
}
_TOTALS = ("total", "totals", "sum", "итого", "всего", "сумма")


@dataclass(frozen=True)
class Header:
    """`keys` has the key of each column, or "" for one that means nothing in this game."""

    campaign: Campaign
    number: int
    cells: list[str]
    keys: list[str]
    rest: Grid

    @property
    def score(self) -> int:
        return len({*self.keys} - {"", *COLUMNS}) if "name" in self.keys else 0


def _names(campaign: Campaign) -> dict[str, tuple[Name, ...]]:
    columns = {**COLUMNS, **FORMATS[campaign.system].columns}
    taken = {spelling(word) for key, names in columns.items() for word in _words(key, names)}
    skills: dict[str, tuple[Name, ...]] = {}
    for key, skill in skill_list(campaign).items():
        # A campaign's own skill may be called Dodge, as a column is.
        en, ru = skill.name.en, skill.name.ru
        clashes = skill.is_custom and spelling(en) in taken
        skills[key] = (Name(f"{en} (skill)", f"{ru} (навык)") if clashes else skill.name,)
    return skills | columns


def _words(key: str, names: Iterable[Name]) -> list[str]:
    return [key, *(word for name in names for word in (name.en, name.ru))]


def _lexicon(campaign: Campaign) -> dict[str, str]:
    names = _names(campaign)
    return {spelling(word): key for key in names for word in _words(key, names[key])}


def find_header(grids: Iterable[Grid], home: Campaign | None) -> Header | None:
    """The row, and the game, in which most headers are known. On a tie it is `home`'s game."""
    campaigns = [
        home if home and home.system == system else stand_in(system, extended=True)
        for system in systems()
    ]
    games = [(campaign, _lexicon(campaign)) for campaign in campaigns]
    found = [header for grid in grids for header in _headers(grid, games)]
    found.sort(key=lambda header: (-header.score, header.campaign is not home))
    if home is None and found[1:] and found[0].score == found[1].score:
        raise Refusal("game_unclear", row=found[0].number)
    return found[0] if found else None


def _headers(grid: Grid, games: list[tuple[Campaign, dict[str, str]]]) -> list[Header]:
    """The grid's first row that is a header in any game, as each game reads it."""
    first, rest = _first_rows(grid)

    def read(cells: list[str], number: int) -> list[Header]:
        jobs.step()
        cells, below = cells[:MAX_COLUMNS], chain(first[number:], rest)
        return [
            Header(campaign, number, cells, [_key(cell, known) for cell in cells], below)
            for campaign, known in games
        ]

    def best(headers: list[Header]) -> int:
        return max(header.score for header in headers)

    for number, (upper, lower) in enumerate(pairwise([*first, []]), 1):
        alone = read(upper, number)
        # With merged cells, "Name" spans two rows and "Skills" stands over the real headers.
        stacked = read([b or a for a, b in zip_longest(upper, lower, fillvalue="")], number + 1)
        if best(stacked) > best(alone) and not best(read(lower, number + 1)):
            return stacked
        if best(alone):
            return alone
    return []


def _first_rows(grid: Grid) -> tuple[list[list[str]], Grid]:
    """A fault among them counts only if the grid is read on: it may have the wrong delimiter."""
    first = []
    try:
        for row in islice(grid, HEADER_WITHIN + 1):
            first.append(row)
    except Refusal as refusal:
        return first, _failing(refusal)
    return first, grid


def _failing(refusal: Refusal) -> Grid:
    yield from ()
    raise refusal


def _key(cell: str, lexicon: dict[str, str]) -> str:
    """A header such as "VIO (Violence)" is known by either half."""
    if not (cell := cell[:200]):
        return ""
    spellings = map(spelling, [cell, *re.split("[(·]", cell)])
    return next((lexicon[each] for each in spellings if each in lexicon), "")


def read_roster(header: Header, remarks: list[Remark]) -> list[ImportedCharacter]:
    keys, campaign = header.keys, header.campaign
    for place, key in enumerate(keys):
        if key and key in keys[:place]:
            raise Refusal("column_twice", row=header.number, column=header.cells[place])
    strays = [cell for cell, key in zip(header.cells, keys, strict=True) if cell and not key]
    if strays:
        remarks.append(Remark("columns_unknown", {"columns": [cell[:40] for cell in strays]}))
    rows = list(islice(_filled_rows(header, remarks), MAX_ROWS + 1))
    if len(rows) > MAX_ROWS:
        raise Refusal("too_many_rows", limit=MAX_ROWS)
    titles = dict(zip(keys, header.cells, strict=True))
    skills = {spelling(name): s for s in skill_list(campaign).values() for name in s.spellings}
    return [
        _imported(header, row, Cells(number, titles, dict(zip(keys, row, strict=False)), skills))
        for number, row in jobs.counted(rows, len(rows))
    ]


def _filled_rows(header: Header, remarks: list[Remark]) -> Iterator[tuple[int, list[str]]]:
    numbered = enumerate(header.rest, header.number + 1)
    rows = ((n, row) for n, row in numbered if any(map(tidy, row)) and row != header.cells)
    for (number, row), following in pairwise(chain(rows, [(0, list[str]())])):
        filled = [cell for cell in row if tidy(cell)]
        name = dict(zip(header.keys, row, strict=False)).get("name", "")
        is_last = sum(map(bool, following[1])) < 2 and number > header.number + 1
        if "\n" in name and re.search("[,;\t|]", name):
            raise Refusal("quote_not_closed", row=number)
        if len(filled) == 1 or (is_last and spelling(name) in _TOTALS):
            remarks.append(Remark("row_skipped", {"row": number, "text": filled[0][:40]}))
        elif any(row[len(header.cells) :]):
            raise Refusal("row_too_long", row=number)
        elif not tidy(name):
            raise Refusal("row_has_no_name", row=number)
        else:
            yield number, row


def _imported(header: Header, row: list[str], cells: Cells) -> ImportedCharacter:
    is_npc = bool(cells.choice("npc", YES_OR_NO))
    profile = {"name": cells.texts["name"], "concept": cells.text("concept"), "is_npc": is_npc}
    imported = ImportedCharacter(header.campaign, **profile)
    FORMATS[header.campaign.system].read_row(imported, cells)
    others = zip(header.cells, header.keys, row, strict=False)
    strays = [f"{title}: {text}".lstrip(": ") for title, key, text in others if text and not key]
    imported.add_note([cells.text("notes"), *strays])
    if secret := cells.text("gm_notes"):
        imported.add(Note, text=secret, is_secret=True)
    return imported


def write_roster(campaign: Campaign, sheets: Sequence[Sheet]) -> Iterator[list[object]]:
    rows = [
        {
            "name": sheet.character.name,
            "concept": sheet.character.concept,
            "npc": local(YES) if sheet.character.is_npc else None,
            **FORMATS[campaign.system].write_row(sheet),
            "notes": sheet.note,
        }
        for sheet in jobs.counted(sheets, len(sheets))
    ]
    names = _names(campaign)
    keys = [key for key in next(iter(rows), ["name"]) if any(row[key] is not None for row in rows)]
    yield [local(names[key][0]) for key in keys]
    yield from ([row[key] for key in keys] for row in rows)
