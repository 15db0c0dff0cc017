"""The log as one seat may see it, for a spreadsheet or a wiki."""

import re
from collections.abc import Iterator

from django.utils.translation import gettext as _

from dedrel_site import jobs
from dedrel_site.campaigns import log
from dedrel_site.campaigns.models import Seat

BATCH = 50
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&!]|^[-+=]|(?<=^[0-9])[.)]|(?<=^[0-9]{2})[.)]")


def _cards(seat: Seat) -> Iterator[log.Card]:
    jobs.expect(seat.campaign.entries.filter(log.known_to(seat), listed=True).count())
    page = log.page(seat, after=0, size=BATCH)
    while True:
        yield from jobs.counted(page.cards)
        if not page.more:
            return
        page = log.page(seat, after=page.cards[-1].number, size=BATCH)


def as_rows(seat: Seat) -> Iterator[list[object]]:
    yield ["№", _("Time (UTC)"), _("Author"), _("Kind"), _("Visibility"), _("undone"), _("Text")]
    for count, card in enumerate(_cards(seat), 1):
        moment, undone = f"{card.created_at:%Y-%m-%d %H:%M:%S}", _("yes") if card.struck else ""
        text = card.text()
        yield [count, moment, card.author, card.kind.name, card.visibility_label, undone, text]


def as_markdown(seat: Seat) -> Iterator[str]:
    yield f"# {escaped(seat.campaign.name)}\n"
    day = None
    for card in _cards(seat):
        if day != card.created_at.date():
            day = card.created_at.date()
            yield f"\n## {day}\n\n"
        marks = [card.visibility_label.lower()] if card.visibility != "public" else []
        marks += [_("undone")] if card.struck else []
        first, *rest = map(escaped, card.text().split("\n"))
        head = f"- `{card.created_at:%H:%M}` **{first}**" + "".join(f" *({m})*" for m in marks)
        yield "  \n  ".join([head, *rest]) + "\n"


def escaped(line: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", line)
