"""Characters as the notebook links to them."""

from collections.abc import Iterator
from typing import Any

from characters.models import Character
from characters.sheets.roster import Roster
from dedrel_site.campaigns.facts import GMS
from dedrel_site.campaigns.models import Seat
from dedrel_site.campaigns.writing import Change, RowValues, renamed
from dedrel_site.notebook.contents import TARGETS, Target
from dedrel_site.notebook.markup import may_be_linked
from dedrel_site.notebook.renaming import Move, follow
from dedrel_site.web.text import fold


def _targets(seat: Seat) -> Iterator[Target]:
    roster = Roster(seat)
    for group in ("party", "npcs", "library", "archived"):
        for each in roster.listed(group):
            is_players = group in ("party", "archived")
            yield Target(each.name, each.key, "characters/sheets/link.html", "user", is_players)


def _follow(change: Change, row: Character, before: RowValues, **signal: Any) -> None:
    # Players who meet it only now must not learn what it was called before.
    is_new_to_players = before.keys() & {"is_hidden", "is_archived"}
    if may_be_linked(row.name):
        move = Move(row.name, GMS if is_new_to_players else row.audience)
        follow(change, {fold(before["name"]): move})


def register() -> None:
    TARGETS.append(_targets)
    renamed.connect(_follow, Character)
