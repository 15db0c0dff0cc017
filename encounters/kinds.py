from dedrel_site.campaigns.facts import Facts, Public
from dedrel_site.campaigns.kinds import Kind, register

CHAT = register(Kind("chat", "encounters/table/entries/chat.html"))
DICE = register(Kind("dice", "encounters/table/entries/dice.html", undoable=True))
CHECK = register(Kind("check", "encounters/checks/entries/check.html", undoable=True))
# An answer, a reroll or a ruling on a check. Its result shows on the check's own card.
STEP = register(Kind("step", "encounters/checks/entries/step.html", undoable=True))
MOMENT = register(Kind("moment", "encounters/sessions/entries/moment.html", undoable=True))
# Its facts are lines, each of which has its own audience.
FIGHT = register(Kind("fight", "encounters/fights/entries/fight.html", undoable=True))


class ChatFacts(Facts):
    text: Public[str]


class MomentFacts(Facts):
    event: Public[str]
    number: Public[int | None] = None
    refreshed: Public[bool | None] = None
    characters: Public[list[str] | None] = None
