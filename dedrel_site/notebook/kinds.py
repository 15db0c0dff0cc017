from dedrel_site.campaigns.dice import DiceFacts
from dedrel_site.campaigns.facts import Facts, Public, Visibility
from dedrel_site.campaigns.kinds import Kind, register
from dedrel_site.campaigns.models import Entry
from dedrel_site.campaigns.writing import Change

NOTEBOOK = register(Kind("notebook", "notebook/entries/notebook.html"))
HANDOUT = register(Kind("handout", "notebook/entries/handout.html"))
SCENE = register(Kind("scene", "notebook/entries/scene.html", undoable=True))
TABLE_ROLL = register(Kind("table_roll", "notebook/entries/table_roll.html", undoable=True))


class NotebookFacts(Facts):
    event: str
    key: str


class HandoutFacts(Facts):
    name: Public[str]
    page: Public[str]
    picture: Public[str | None] = None
    # The first words of one that has no title.
    opening: Public[str | None] = None
    to: list[str] | None = None
    is_taken_back: bool | None = None


class SceneFacts(Facts):
    name: Public[str]
    picture: Public[str]


class TableRollFacts(Facts):
    name: Public[str]
    roll: Public[DiceFacts]
    text: Public[str | None]
    page: str


def log_quietly(change: Change, event: str, key: str = "") -> Entry:
    """Work on the notebook has no card."""
    facts = NotebookFacts(event=event, key=key)
    return change.log(NOTEBOOK, facts, visibility=Visibility.SECRET, listed=False)


def page_key(entry: Entry | None) -> str:
    """Of the page or picture that a quiet entry is about."""
    assert entry is not None
    return NotebookFacts.load(entry.facts).key
