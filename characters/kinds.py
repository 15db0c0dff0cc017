from dedrel_site.campaigns.kinds import Kind

CHARACTER = Kind("character", "characters/entries/character.html")
SHEET = Kind("sheet", "characters/entries/sheet.html", undoable=True)
