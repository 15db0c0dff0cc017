"""The sections that sheets add to a campaign's archive."""

from django.db import models
from django.db.models import Q

from characters.models import (
    Character,
    Item,
    LedgerLine,
    Lot,
    Mention,
    Note,
    Part,
    Portrait,
    Purse,
    Stash,
    Waiver,
)
from characters.models.skills import CampaignSkill, named_skill, skill_list
from characters.sheets import portraits
from characters.sheets.games import Game, game_of
from characters.sheets.roster import Roster
from dedrel_site import jobs
from dedrel_site.campaigns.models import Seat
from dedrel_site.files.archives.sections import Section, register, through
from rules import Refusal


def _of_sheets(name: str, model: type[models.Model]) -> Section:
    if issubclass(model, Part):
        return Section(name, model, through("character__campaign", "library"))
    return Section(name, model, through("character__campaign"))


def _read_sheets(seat: Seat) -> None:
    everyone, known = Roster(seat), {"", *skill_list(seat.campaign)}
    for member in everyone.whole("party", "npcs", "library", "archived", "spent"):
        jobs.step()
        assert member.sheet
        rows = [row for model in game_of(seat.campaign).models for row in member.sheet.rows(model)]
        if (
            not (member.sheet.basics.pk and member.sheet.gauges)
            or {*map(named_skill, rows)} - known
        ):
            raise Refusal("archive_damaged")


def register_shared() -> None:
    register(
        Section(
            "portraits",
            Portrait,
            lambda campaign: Q(pk__in=campaign.characters.values("portrait")),
            complete=portraits.require_stored,
            is_bulky=True,
        ),
        Section("characters", Character, through("campaign")),
        Section("skills", CampaignSkill, through("campaign")),
        _of_sheets("mentions", Mention),
        _of_sheets("notes", Note),
        _of_sheets("ledger", LedgerLine),
        _of_sheets("waivers", Waiver),
        _of_sheets("items", Item),
        _of_sheets("purses", Purse),
        Section("stashes", Stash, through("campaign")),
        Section("lots", Lot, through("stash__campaign")),
        trial=_read_sheets,
    )


def register_game(system: str, game: Game) -> None:
    own = [model for model in game.models if model is not Item]
    register(*(_of_sheets(f"{system}_{model._meta.model_name}", model) for model in own))
