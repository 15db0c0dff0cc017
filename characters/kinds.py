from dedrel_site.campaigns.kinds import Kind

AWARD = Kind("award", "characters/entries/award.html", undoable=True)
CHARACTER = Kind("character", "characters/entries/character.html")
IMPORT = Kind("import", "characters/entries/import.html")
PREPARATION = Kind("preparation", "characters/entries/preparation.html")
SHEET = Kind("sheet", "characters/entries/sheet.html", undoable=True)
