"""A check's card as HTML.

Most checks differ between seats only by their buttons. So the card is rendered once without
those, and each seat's own parts are put into it.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from django.utils.safestring import SafeString

from dedrel_site.campaigns.facts import Json
from dedrel_site.campaigns.log import Card, render_plainly
from dedrel_site.web.fragments import render_once
from encounters.models import Status

PARTS = "encounters/checks/own_parts.html"
# No user can type one, since their "&" is escaped.
PLACE = re.compile(r"&own\((.*?)\)")


def render(card: Card) -> SafeString:
    rolls = [
        {name: fact for name, fact in roll.items() if name not in ("mine", "rerolls")}
        for roll in card.facts.get("rolls") or ()
    ]
    shared, own = replace(card, for_gm=False, facts=card.facts | {"rolls": rolls}), dict(_own(card))
    return SafeString(PLACE.sub(lambda place: own.get(place[1], ""), render_plainly(shared)))


def _own(card: Card) -> Iterator[tuple[str, str]]:
    """Each part gets no more than it needs, so that the GM and the roller can share one."""
    address = {"campaign_key": card.campaign_key, "key": card.key, "system": card.system}
    for roll in card.facts.get("rolls") or ():
        if roll.get("mine") and not card.for_gm:
            yield f"mine {roll.get('key', '')}", " mine"
        if actions := _actions(card, roll, address):
            yield f"actions {roll.get('key', '')}", actions
    if card.facts.get("stakes"):
        yield "pending", render_once(f"{PARTS}#pending", card=card)
    if card.for_gm and not card.struck:
        yield "gm", render_once(f"{PARTS}#gm", card=address, can_undo=card.can_undo)


def _actions(card: Card, roll: Json, address: Json) -> str:
    rolled_at = roll.get("rolled_at") or card.facts.get("rolled_at", -1)
    rerolls, may_waive = roll.get("rerolls"), card.for_gm and roll.get("status") == Status.GATED
    if card.struck or rolled_at < card.closed_before or not (rerolls or may_waive):
        return ""
    roller = (roll.get("character") or {}).get("key")
    shown = {"key": roll.get("key"), "roller": roller, "rolled_at": rolled_at, "rerolls": rerolls}
    return render_once(f"{PARTS}#actions", card=address, roll=shown, may_waive=may_waive)
