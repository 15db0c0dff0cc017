from characters.models.character import Character, Mention, Portrait
from characters.models.money import Purse
from characters.models.parts import Counted, EffectBase, Goods, Item, Part, Perk
from characters.models.rows import LedgerLine, Note, SheetRow, Waiver
from characters.models.stashes import Lot, Stash

__all__ = [
    "Character",
    "Counted",
    "EffectBase",
    "Goods",
    "Item",
    "LedgerLine",
    "Lot",
    "Mention",
    "Note",
    "Part",
    "Perk",
    "Portrait",
    "Purse",
    "SheetRow",
    "Stash",
    "Waiver",
]
