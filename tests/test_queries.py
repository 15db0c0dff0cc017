"""What the benchmark gained, pinned by ceilings on the number of queries."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import translation

from characters.dedrel.models import Effect
from characters.models import Item
from dedrel_site.campaigns import log
from dedrel_site.live.hub import Ticket
from dedrel_site.live.news import read_news
from tests.fights import Fight
from tests.trading import Market


def queries(action):
    with CaptureQueriesContext(connection) as captured:
        action()
    # Savepoints come from the test's own transaction, and notifications only with PostgreSQL.
    return [
        q["sql"] for q in captured if not any(w in q["sql"] for w in ("SAVEPOINT", "pg_notify"))
    ]


def test_a_roll_reads_its_sheet_once_and_then_not_at_all(table):
    hero, client = table.character(seat=table.ann), table.client(table.ann)
    url = table.url("roll", hero.key, "skill-bows")
    first, second = (
        queries(lambda k=k: client.post(url, {"dc": 9, "action_key": k})) for k in "ab"
    )
    assert len(first) <= 28
    assert len(second) <= 13
    assert len([sql for sql in first + second if "dedrel_basics" in sql]) == 1


def test_news_for_any_number_of_streams(table):
    seats = [table.gm, table.ann, table.bo] * 5
    tickets = [Ticket(s.campaign_id, s.pk, s.user_id, s.is_gm, "en", 0) for s in seats]
    assert len(queries(lambda: read_news(tickets))) <= 5
    assert len(queries(lambda: read_news(tickets))) <= 2


def test_a_turn_works_out_no_sheet_until_one_changes(table, throw):
    cast = [table.character(f"Rat {n}", is_npc=True) for n in range(3)]
    fight = Fight(table, cast)
    turn = fight.loaded.turn
    assert not [sql for sql in queries(lambda: fight.go(turn=turn)) if "dedrel_attribute" in sql]
    table.give(cast[2], Effect, **Effect.of_condition("knockout"))
    # Its save to wake up fails.
    throw(2)
    fight.go()
    assert fight.now == (2, "Rat 0")


@pytest.mark.parametrize("route", ["table", "history"])
def test_a_page_of_a_long_log_takes_no_more(table, route):
    table.character(seat=table.ann), table.get(table.ann, route)
    short = queries(lambda: table.get(table.ann, route))
    table.fill_log(500)
    assert len(queries(lambda: table.get(table.ann, route))) <= len(short)


@pytest.mark.parametrize("route", ["stash", "stashes", "prompts", "table"])
def test_more_stashes_and_more_in_them_take_no_more(table, route):
    market = Market(table)
    stash, counts = market.stash(holding=50), []
    for more in (1, 8):
        for n in range(more):
            market.stock(stash, f"Gem {more} {n}"), market.stash(holding=50)
            table.give(market.thief, Item, f"Rope {more} {n}")
        args = [stash.key] if route == "stash" else []
        counts.append(len(queries(lambda args=args: table.get(table.ann, route, *args))))
    assert counts[1] <= counts[0]


def test_a_rendered_card_is_reused_only_for_the_same_facts_and_language(table, throw):
    throw(7)
    entry = table.roll(table.character(seat=table.ann), "skill-bows", visibility="blind")
    assert ['"total">7<' in log.card(entry, s).html() for s in (table.gm, table.ann)] == [
        True,
        False,
    ]
    with translation.override("ru"):
        assert "Луки" in log.card(entry, table.gm).html()
