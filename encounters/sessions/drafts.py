"""The first draft of a recap. It is for players to read, so it is made of what all of them saw."""

import re
from dataclasses import replace
from html import unescape

from django.db.models import Q
from django.template.loader import render_to_string

from characters.sheets.history import AWARD
from dedrel_site.campaigns import log
from dedrel_site.campaigns.log import Card
from dedrel_site.campaigns.models import Seat
from dedrel_site.files.transcript import escaped
from dedrel_site.notebook.contents import HANDOUT_LINK
from dedrel_site.notebook.kinds import HANDOUT, SCENE
from dedrel_site.notebook.markup import Link
from dedrel_site.web.text import tidy
from encounters import kinds
from encounters.checks.game import GameChecks
from encounters.history import search
from encounters.history.statistics import statistics
from encounters.models import GameSession

MOST_EVENTS = 200
FIGHT_EVENTS = ["started", "over"]


def draft_of(session: GameSession) -> str:
    campaign, number = session.campaign, str(session.number)
    seat = Seat.onlooker(campaign)
    entries = search.filtered(seat, session=number).filter(struck=False)
    events = entries.filter(
        Q(kind__in=[SCENE.name, HANDOUT.name, AWARD.name])
        | Q(kind=kinds.FIGHT.name, facts__lines__0__event__in=FIGHT_EVENTS)
    )
    cards = _each_handout_once(log.page(seat, events, after=0, size=MOST_EVENTS).cards)
    figures = statistics(seat, session=number)
    best = log.page(seat, campaign.entries.filter(pk__in=figures.highlights)).cards
    keys = [card.facts.get("picture", "") for card in cards]
    pictures = dict(campaign.pictures.filter(key__in=keys).values_list("key", "name"))
    context = {
        "events": [
            (card, _line(card), pictures.get(key)) for card, key in zip(cards, keys, strict=True)
        ],
        "rolls": [_line(each) for card in best for each in _memorable(card, figures.game)],
    }
    text = unescape(render_to_string("encounters/sessions/draft.txt", context))
    return re.sub(r"\n{3,}", "\n\n", text).strip() + "\n"


def _each_handout_once(cards: list[Card]) -> list[Card]:
    kept: dict[object, Card] = {}
    for card in cards:
        shown = tuple(card.facts.get(name) for name in ("name", "opening", "picture"))
        kept.setdefault(shown if card.kind is HANDOUT else card.key, card)
    return [*kept.values()]


def _memorable(card: Card, game: GameChecks) -> list[Card]:
    """A card for each roll that stands out, since a group's first is seldom the one."""
    if not card.facts.get("is_group"):
        return [card]
    return [
        replace(card, facts=card.facts | {"rolls": [roll], "verdict": None, "waiting": False})
        for roll in card.facts["rolls"]
        if roll.get("result") and game.tally(roll["result"]).marks
    ]


def _line(card: Card) -> str:
    if card.kind is SCENE:
        return escaped(card.facts["name"])
    if card.kind is HANDOUT:
        label = re.sub(r"[][|]", " ", card.text().partition("\n")[0])
        return str(Link(f"{HANDOUT_LINK}{card.facts['page']}", label=tidy(label)))
    lines, is_group = card.text().split("\n"), card.facts.get("is_group")
    if card.kind is kinds.FIGHT:
        rolled = [each for each in card.facts["lines"] if each["event"] == "initiative"]
        names = ", ".join(each["name"] for each in rolled if each.get("name"))
        lines = [f"{lines[0]}: {names}" if names else lines[0]]
    return escaped(" · ".join(lines[: 4 if is_group and card.facts.get("comment") else 3]))[:600]
