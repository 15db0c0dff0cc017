"""Duplicates, and copies into, out of and between libraries. Nothing is ever linked."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from django.db import models

from characters.library.services import add_skills
from characters.models import Character, Note, Part, Purse
from characters.models.limits import NAME_LENGTH
from characters.models.skills import CampaignSkill, named_skill
from characters.sheets import history
from characters.sheets.access import rights_of
from characters.sheets.games import game_of, read
from characters.sheets.services.base import current, log, log_preparation, place, settle, values_of
from characters.sheets.sheet import Sheet
from dedrel_site.campaigns.models import Campaign, Entry
from dedrel_site.campaigns.writing import Change, action
from dedrel_site.files.records import plain_values
from dedrel_site.web.text import fold
from rules import Refusal


@action
def duplicate(change: Change, *, character: Character, into_library: bool = False) -> Entry:
    """An unhurt NPC like this character. One that comes out of the library is hidden."""
    source = current(change, character, "gm")
    twin = _copy_character(change, source, in_library=into_library)
    return log(change, twin, [], kind=history.CHARACTER)


@action
def copy_to_library(change: Change, *, thing: Part | Character) -> Entry:
    """Put a copy in the acting seat's library. The caller vouches for where it comes from."""
    change.require_gm()
    if thing.campaign.system != change.campaign.system:
        raise Refusal("other_game")
    if isinstance(thing, Character):
        _copy_character(change, thing, in_library=True)
    else:
        _bring_skills(change, thing.campaign, [thing])
        place(change, None, type(thing), values_of(thing), rights_of(change.seat, None))
    return log_preparation(change, "library")


def numbered_copies(change: Change, source: Character, count: int) -> list[Character]:
    """Hidden copies with the first numbers that are free, from 1 on."""
    stem = stem_and_number(source.name)[0]
    name, *names = islice(_free_names(change.campaign, f"{stem} 1", in_library=False), count)
    first = _copy_character(change, source, in_library=False, name=name, is_copy=True)
    # The rest are stored together, since every table waits for this write.
    profile = plain_values(first, omit=["key", "name"]) | {"portrait_id": first.portrait_id}
    twins = [Character(campaign=change.campaign, name=name, **profile) for name in names]
    change.create_all(twins)
    rows = [(type(row), plain_values(row)) for row in _rows(read(first))] if twins else []
    change.create_all([model(character=twin, **values) for twin in twins for model, values in rows])
    return [first, *twins]


def _rows(sheet: Sheet) -> list[Any]:
    game = game_of(sheet.character.campaign)
    return [row for model in (Note, Purse, *game.models) for row in sheet.rows(model)]


def _copy_character(
    change: Change, source: Character, *, in_library: bool, name: str = "", is_copy: bool = False
) -> Character:
    twin = Character(
        campaign=change.campaign,
        name=name or next(_free_names(change.campaign, source.name, in_library=in_library)),
        concept=source.concept,
        portrait_id=source.portrait_id,
        emblem=source.emblem,
        is_npc=True,
        is_copy=is_copy,
        folder=source.folder,
        is_hidden=is_copy or in_library or source.is_hidden or not source.is_npc,
        in_library=in_library,
    )
    change.create(twin)
    sheet = read(source)
    rows = _rows(sheet)
    _bring_skills(change, source.campaign, rows)
    for row in rows:
        if (rested := row.when_rested()) is None:
            continue
        if row is sheet.basics:
            rested |= dict.fromkeys(sheet.gauge_values)
        change.create(type(row)(character=twin, **plain_values(row) | rested))
    settle(change, twin)
    return twin


def _bring_skills(change: Change, source: Campaign, rows: Sequence[models.Model]) -> None:
    """Add the other campaign's own skills that these rows name."""
    if source != change.campaign:
        named = source.skills.exclude(name="").filter(key__in=set(map(named_skill, rows)))
        add_skills(change, [CampaignSkill(key=s.key, name=s.name, group=s.group) for s in named])


def _free_names(campaign: Campaign, name: str, *, in_library: bool) -> Iterator[str]:
    peers = campaign.characters.filter(in_library=in_library, is_archived=False)
    taken = {fold(each) for each in peers.values_list("name", flat=True)}
    stem, number = stem_and_number(name)
    while True:
        if fold(name) not in taken:
            yield name
        number += 1
        name = f"{stem} {number}"


def stem_and_number(name: str) -> tuple[str, int]:
    numbered = re.fullmatch(r"(.+) ([0-9]{1,3})", name)
    stem, number = (numbered[1], int(numbered[2])) if numbered else (name, 1)
    return stem[: NAME_LENGTH - 5].strip(), number
