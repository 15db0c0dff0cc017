"""What many NPCs and a large library cost."""

import itertools
from functools import partial

from django.db import transaction

from characters.dedrel.models import Ability, Armour, Effect, Weapon
from characters.library.copies import numbered_copies
from characters.models import Item
from characters.sheets.services.base import log_preparation
from dedrel_site.campaigns.writing import action
from tests.bench.live import HTMX
from tests.bench.wire import interleaved
from tests.bench.world import Party

SHELVES = {
    Weapon: {"skill": "bows", "damage": "2d4"},
    Armour: {"dr_slashing": 1},
    Effect: {"target": "skill:stealth", "value": 1},
    Ability: {},
    Item: {},
}


@action
def _stock(change, original, npcs, entries):
    numbered_copies(change, original, npcs)
    shelves = zip(range(entries), itertools.cycle(SHELVES.items()), strict=False)
    change.create_all(
        [model(library=change.campaign, name=f"Вещь {n}", **v) for n, (model, v) in shelves]
    )
    return log_preparation(change, "library")


@transaction.atomic
def stocked(npcs, entries):
    party = Party(heroes=5).play(100)
    _stock(party.gm, "", party.heroes[1], npcs, entries)
    return party


async def _gm_at(server, party):
    line, hero = party.line(server, party.gm), party.heroes[0].key
    listener = await party.line(server, party.gm).listen(party.url("stream"))
    levels = itertools.cycle(["=20", "=21"])

    async def change_health():
        """With all that the GM's page then fetches, when it shows the party and that sheet."""
        await line.post(party.url("gauge", hero, "hp"), amount=next(levels))
        await listener.until(b"signals")
        for url in (party.url("party"), f"{party.url('stage')}?sheet={hero}", party.url("prompts")):
            await line.get(url, HTMX)

    return {
        "table": partial(line.get, party.url("table")),
        "health": change_health,
        "call": partial(line.get, party.url("call"), HTMX),
        "library": partial(line.get, party.url("library")),
    }


async def big_roster(server, small, big):
    sides, figures = [await _gm_at(server, party) for party in (small, big)], {}
    # A change comes between any two samples, so none is served from what the last one left.
    actions = [side[name] for name in sides[0] for side in sides]
    times = await interleaved(20, *actions)
    for name, few, many in zip(sides[0], times[::2], times[1::2], strict=True):
        figures |= {f"big_roster_{name}_ms": many, f"big_roster_{name}_ratio": many / few}
    worst = max(figure for name, figure in figures.items() if name.endswith("ratio"))
    return figures | {"big_roster_ratio": worst}
