from dedrel_site.campaigns.kinds import Kind

CHAT = Kind("chat", "encounters/entries/chat.html")
DICE = Kind("dice", "encounters/entries/dice.html", undoable=True)
CHECK = Kind("check", "encounters/entries/check.html", undoable=True)
# An answer, a reroll or a ruling on a check. Its result shows on the check's own card.
STEP = Kind("step", "encounters/entries/step.html", undoable=True)
MOMENT = Kind("moment", "encounters/entries/moment.html", undoable=True)
# Its facts are lines, each of which has its own veil.
FIGHT = Kind("fight", "encounters/entries/fight.html", undoable=True)
