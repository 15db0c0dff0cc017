"""Tables whose first heading is dice, such as `d20`, over rows such as `1–3`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from markdown_it.token import Token

from dedrel_site.campaigns.dice import dice_facts
from dedrel_site.campaigns.facts import Visibility
from dedrel_site.campaigns.models import Entry
from dedrel_site.campaigns.writing import Change, action
from dedrel_site.notebook import kinds, markup, pages
from dedrel_site.notebook.kinds import NotebookFacts, TableRollFacts
from dedrel_site.notebook.markup import Link
from dedrel_site.notebook.parsing import blocks
from rules import Refusal
from rules.dice import DiceSource, parse, roll

_DICE = re.compile(r"[0-9]*[dкд][0-9%]", re.IGNORECASE)
_RANGE = re.compile(r"([0-9]{1,4})\s*(?:(?:[-–—−…]|\.\.)\s*([0-9]{1,4})|(\+))?")
_ROLL = re.compile(r"/(?:r|roll|к|р)\s+(.*)", re.IGNORECASE)
LONGEST_RESULT, MOST_INNER_ROLLS = 2000, 20


@dataclass(frozen=True)
class DiceTable:
    dice: str
    name: str
    rows: list[list[str]]

    def result(self, total: int) -> str | None:
        row = next((row for row in self.rows if _holds(row[0], total)), None)
        return " · ".join(filter(None, row[1:])) if row else None


def _holds(cell: str, total: int) -> bool:
    for first, last, onward in _RANGE.findall(cell):
        # Percentile dice write 100 as 00.
        low, high = (100 if each == "00" else int(each) for each in (first, last or first))
        if low <= total and (onward or total <= high):
            return True
    return False


def dice_table(tokens: Sequence[Token], start: int) -> DiceTable | None:
    """For the table that opens at that token."""
    rows: list[list[str]] = []
    for at in range(start, len(tokens)):
        if tokens[at].type == "table_close":
            break
        if tokens[at].type == "tr_open":
            rows.append([])
        elif tokens[at].type == "inline":
            rows[-1].append(tokens[at].content)
    dice, *names = (markup.prose(cell).strip("*_` ") for cell in rows[0])
    try:
        is_dice = _DICE.match(dice) and parse(dice)
    except Refusal:
        return None
    return DiceTable(dice, " · ".join(filter(None, names))[:200], rows[1:]) if is_dice else None


def _table_at(text: str, line: int) -> DiceTable | None:
    part = [each for each in markup.parts(text) if each.start <= line][-1]
    for tokens in blocks(part.text) or ():
        for at, token in enumerate(tokens):
            if token.type == "table_open" and token.map and part.start + token.map[0] == line:
                return dice_table(tokens, at)
    return None


def _played(text: str, dice: DiceSource) -> str:
    """With the dice in it rolled, as in "[[/r 1d4]] wolves", and each link as it is read."""
    rolls = iter(range(MOST_INNER_ROLLS))

    def read(link: Link) -> str:
        if (command := _ROLL.fullmatch(link.name)) and next(rolls, None) is not None:
            return str(roll(command[1], dice).total)
        return link.words

    return re.sub(r"(?i)<br ?/?>", "\n", markup.relinked(text[:LONGEST_RESULT], read))


@action
def roll_table(change: Change, *, key: str, spot: str, dice: DiceSource) -> Entry:
    page, seat = pages.edited(change, key), change.seat
    lines, span = pages.lines_at(seat, page, spot)
    table = _table_at("\n".join(lines), span.start)
    if table is None:
        raise Refusal("page_moved_on")
    rolled = roll(table.dice, dice)
    text = table.result(rolled.total)
    facts = TableRollFacts(
        name=table.name, roll=dice_facts(rolled), text=text and _played(text, dice), page=page.title
    )
    visibility = Visibility.SECRET if seat.is_gm else Visibility.PRIVATE
    return change.log(kinds.TABLE_ROLL, facts, visibility=visibility, owners=[seat])


@action
def show_result(change: Change, *, key: str) -> Entry:
    change.require_gm()
    entry = change.campaign.entries.filter(key=key, kind=kinds.TABLE_ROLL.name).first()
    if entry is None or entry.struck:
        raise Refusal("page_moved_on")
    change.update(entry, visibility=Visibility.PUBLIC)
    facts = NotebookFacts(event="result_shown", key=key)
    return change.log(
        kinds.NOTEBOOK, facts, visibility=Visibility.SECRET, listed=False, amends=entry
    )
