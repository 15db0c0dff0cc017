"""What a large notebook costs."""

import itertools
import random
from urllib.parse import quote

from django.db import transaction

from dedrel_site.notebook import index, pages
from dedrel_site.notebook.kinds import page_key
from tests.bench.live import HTMX
from tests.bench.wire import interleaved
from tests.bench.world import Party

SYLLABLES = [first + second for first in "бвдлмрст" for second in "аё"]
WORDS = ["".join(each) for each in itertools.product(SYLLABLES, repeat=3)]


@transaction.atomic
def with_pages(count):
    """Each has 300 words and 5 links. Half are shared, and a third have a secret."""
    party, chance = Party(heroes=5), random.Random(1)
    for n in range(count):
        links = " ".join(f"[[Место {chance.randrange(count)}]]" for _ in range(5))
        text = f"## Всюду\n{' '.join(chance.choices(WORDS, k=300))}\n\n{links} [[Hero 0]]"
        text += "\n\n> [!secret]\n> Дворецкий" * (n % 3 == 0) + "\n\nРедкость" * (n < 20)
        entry = pages.create_page(
            party.gm, "", title=f"Место {n}", folder=f"Глава {n % 20}", text=text
        )
        if n % 2 == 0:
            pages.share_page(party.gm, "", key=page_key(entry), readers="*")
    index.catch_up(party.campaign)
    party.keys = [*party.campaign.pages.filter(readers="*").values_list("key", flat=True)[:50]]
    return party


def _reader(server, party, seat):
    line, keys = party.line(server, seat), itertools.cycle(party.keys)

    def search(word):
        return lambda: line.get(f"{party.url('notebook')}?find={quote(word)}", HTMX)

    return {
        "open": lambda: line.get(party.url("page", next(keys)), HTMX),
        "search": search("редкость"),
        "search_common": search("всюду"),
    }


async def big_notebook(server, small, big):
    figures = {}
    for role in ("gm", "ann"):
        sides = [_reader(server, party, getattr(party, role)) for party in (small, big)]
        times = await interleaved(30, *(side[name] for name in sides[0] for side in sides))
        for name, few, many in zip(sides[0], times[::2], times[1::2], strict=True):
            for unit, figure in (("ms", many), ("ratio", many / few)):
                key = f"big_notebook_{name}_{unit}"
                figures[key] = max(figure, figures.get(key, 0))
    worst = max(figure for name, figure in figures.items() if name.endswith("ratio"))
    return figures | {"big_notebook_ratio": worst}
