from dedrel_site.campaigns.kinds import Kind

AWARD = Kind("award", "characters/entries/award.html", undoable=True, changes_sheets=True)
CHARACTER = Kind("character", "characters/entries/character.html", changes_sheets=True)
PREPARATION = Kind("preparation", "characters/entries/preparation.html")
SHEET = Kind("sheet", "characters/entries/sheet.html", undoable=True, changes_sheets=True)
