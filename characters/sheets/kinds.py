from characters.sheets.history import Difference
from dedrel_site.campaigns.dice import DiceFacts
from dedrel_site.campaigns.facts import Facts, Public
from dedrel_site.campaigns.kinds import Kind, register
from rules import Name
from rules.names import Label

AWARD = register(Kind("award", "characters/building/entries/award.html", undoable=True))
CHARACTER = register(Kind("character", "characters/sheets/entries/character.html"))
IMPORT = register(Kind("import", "characters/exchange/entries/import.html"))
PREPARATION = register(Kind("preparation", "characters/sheets/entries/preparation.html"))
SHEET = register(Kind("sheet", "characters/sheets/entries/sheet.html", undoable=True))


class Adjustment(Facts):
    sign: Public[str]
    amount: Public[float]


class SheetFacts(Facts):
    character: Public[str]
    differences: Public[list[Difference]]
    adjustment: Public[Adjustment | None] = None
    roll: Public[DiceFacts | None] = None


class WaiverFacts(Facts):
    code: Public[str]
    stat: Public[Label]
    skill: Public[Name | None]
    amount: Public[int]


class AwardFacts(Facts):
    characters: Public[list[str]]
    amount: Public[int]
    reason: Public[str]


class ImportFacts(Facts):
    count: Public[int]
    characters: Public[list[str]]


class PreparationFacts(Facts):
    event: Public[str]
    name: Public[Label | None] = None
