"""What a page of the notebook can play: dice, checks and prepared encounters."""

from collections.abc import Iterator
from typing import Any

from django.template.loader import render_to_string

from dedrel_site.campaigns.facts import GMS
from dedrel_site.campaigns.models import Seat
from dedrel_site.campaigns.writing import Change, RowValues, renamed
from dedrel_site.notebook.contents import TARGETS, Target
from dedrel_site.notebook.markup import may_be_linked
from dedrel_site.notebook.renaming import Move, follow
from dedrel_site.notebook.rendering import COMMANDS, PageRenderer
from dedrel_site.web.text import fold
from encounters.checks import plays
from encounters.checks.game import subject_of
from encounters.models import Plan
from encounters.table import commands
from rules import Refusal
from rules.dice import parse

TEMPLATE = "encounters/table/playable.html"
PLAYED = (*commands.ROLL, *commands.GM_ROLL, *commands.CHECK)
# Each takes a few milliseconds for each hero. The rest of a page's are only buttons.
MOST_FORECASTS = 30


def _draw(renderer: PageRenderer, text: str) -> str | None:
    seat, (name, rest) = renderer.seat, commands.parts_of(text)
    if name not in PLAYED:
        return None
    context: dict[str, Any] = {
        "campaign": seat.campaign,
        "seat": seat,
        "command": text,
        "may_edit": renderer.may_edit,
        "words": commands.untied(rest),
    }
    if not renderer.may_play:
        return render_to_string(f"{TEMPLATE}#words", context).strip()
    try:
        if name not in commands.CHECK:
            parse(rest)
            context["is_secret"] = name in commands.GM_ROLL
        elif seat.is_gm and renderer.memo.setdefault("forecasts", 0) < MOST_FORECASTS:
            renderer.memo["forecasts"] += 1
            context |= _forecast(seat, rest)
    except Refusal as refusal:
        context["refusal"] = refusal
    part = "check" if name in commands.CHECK else "dice"
    return render_to_string(f"{TEMPLATE}#{part}", context).strip()


def _forecast(seat: Seat, text: str) -> dict[str, Any]:
    play = commands.call_in(seat, text).play(seat.campaign)
    prospects = [plays.best_prospect(seat.campaign, play, roll) for roll in play.rolls]
    return {"check": play.check, "subject": subject_of(play.rolls[0]), "prospects": prospects}


def _encounters(seat: Seat) -> Iterator[Target]:
    if seat.is_gm:
        for name, key in seat.campaign.plans.exclude(name="").values_list("name", "key"):
            yield Target(name, key, f"{TEMPLATE}#encounter", "swords")
        for name, key in seat.campaign.fights.exclude(name="").values_list("name", "key"):
            yield Target(name, key, f"{TEMPLATE}#played_encounter", "swords")


def _follow(change: Change, row: Plan, before: RowValues, **signal: Any) -> None:
    if before["name"] and may_be_linked(row.name):
        follow(change, {fold(before["name"]): Move(row.name, GMS)})


def register() -> None:
    COMMANDS.append(_draw)
    TARGETS.append(_encounters)
    renamed.connect(_follow, Plan)
