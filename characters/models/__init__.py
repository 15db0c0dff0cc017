from characters.models.character import Character, Mention, Portrait
from characters.models.parts import EffectBase, Item, Part, Perk
from characters.models.rows import CampaignNotes, LedgerLine, Note, SheetRow, Waiver

__all__ = [
    "CampaignNotes",
    "Character",
    "EffectBase",
    "Item",
    "LedgerLine",
    "Mention",
    "Note",
    "Part",
    "Perk",
    "Portrait",
    "SheetRow",
    "Waiver",
]
