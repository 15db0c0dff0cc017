from dedrel_site.campaigns.facts import Facts, Public
from dedrel_site.campaigns.kinds import Kind, register

# Version 1 was plain text, and version 2 is Markdown.
CHAT = register(Kind("chat", "encounters/table/entries/chat.html", version=2))
WHISPER = register(Kind("whisper", "encounters/table/entries/chat.html", version=2))
CLOCK = register(Kind("clock", "encounters/clocks/entries/clock.html", undoable=True))
DICE = register(Kind("dice", "encounters/table/entries/dice.html", undoable=True))
CHECK = register(Kind("check", "encounters/checks/entries/check.html", undoable=True))
# An answer, a reroll or a ruling on a check. Its result shows on the check's own card.
STEP = register(Kind("step", "encounters/checks/entries/step.html", undoable=True))
MOMENT = register(Kind("moment", "encounters/sessions/entries/moment.html", undoable=True))
# Its facts are lines, each of which has its own audience.
FIGHT = register(Kind("fight", "encounters/fights/entries/fight.html", undoable=True))


class SpeakerFacts(Facts):
    name: Public[str]
    portrait: Public[str | None] = None
    emblem: Public[str | None] = None


class ChatFacts(Facts):
    text: Public[str]
    speaker: Public[SpeakerFacts | None] = None
    # A whisper's names. A player's goes to the GMs, and has none.
    to: Public[list[str] | None] = None


class ClockFacts(Facts):
    event: Public[str]
    name: Public[str]
    size: Public[int]
    filled: Public[int]


class MomentFacts(Facts):
    event: Public[str]
    number: Public[int | None] = None
    refreshed: Public[bool | None] = None
    characters: Public[list[str] | None] = None
