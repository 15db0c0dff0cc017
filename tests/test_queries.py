"""What the benchmark gained, pinned by ceilings on the number of queries."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import translation

from characters.dedrel.models import Effect
from dedrel_site.campaigns import log
from dedrel_site.live.hub import Ticket
from dedrel_site.live.news import read_news
from tests.fights import Fight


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
    assert len(first) <= 24
    assert len(second) <= 13
    assert len([sql for sql in first + second if "dedrel_basics" in sql]) == 1


def test_news_for_any_number_of_streams(table):
    seats = [table.gm, table.ann, table.bo] * 5
    tickets = [Ticket(s.campaign_id, s.pk, s.user_id, s.is_gm, "en", 0) for s in seats]
    assert len(queries(lambda: read_news(tickets))) <= 4


def test_a_turn_works_out_no_sheet_until_one_changes(table):
    cast = [table.character(f"Rat {n}", is_npc=True) for n in range(3)]
    fight = Fight(table, cast)
    turn = fight.loaded.turn
    assert not [sql for sql in queries(lambda: fight.go(turn=turn)) if "dedrel_attribute" in sql]
    table.give(cast[2], Effect, **Effect.of_condition("knockout"))
    fight.go()
    assert fight.now == (2, "Rat 0")


@pytest.mark.parametrize("route", ["table", "history"])
def test_a_page_of_a_long_log_takes_no_more(table, route):
    table.character(seat=table.ann), table.get(table.ann, route)
    short = queries(lambda: table.get(table.ann, route))
    table.fill_log(500)
    assert len(queries(lambda: table.get(table.ann, route))) <= len(short)


def test_a_rendered_card_is_reused_only_for_the_same_facts_and_language(table, throw):
    throw(7)
    entry = table.roll(table.character(seat=table.ann), "skill-bows", visibility="blind")
    assert ['"total">7<' in log.card(entry, s).html() for s in (table.gm, table.ann)] == [
        True,
        False,
    ]
    with translation.override("ru"):
        assert "Луки" in log.card(entry, table.gm).html()
