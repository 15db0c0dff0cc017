from dedrel_site.campaigns.kinds import Kind, register

AWARD = register(Kind("award", "characters/building/entries/award.html", undoable=True))
CHARACTER = register(Kind("character", "characters/sheets/entries/character.html"))
IMPORT = register(Kind("import", "characters/exchange/entries/import.html"))
PREPARATION = register(Kind("preparation", "characters/sheets/entries/preparation.html"))
SHEET = register(Kind("sheet", "characters/sheets/entries/sheet.html", undoable=True))
