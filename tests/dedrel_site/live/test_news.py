from collections import ChainMap

from characters.dedrel.edits import Edits
from characters.sheets.services.characters import edit_character
from dedrel_site.campaigns import seats
from dedrel_site.live.news import LONGEST_CATCH_UP, read_news
from encounters.table.talk import say
from tests.factories import GuestFactory
from tests.pages import words
from tests.streams import events_of, ticket


def read(*tickets):
    return [dict(ChainMap(*events_of(delivery))) for delivery in read_news(tickets)]


def test_each_stream_gets_what_is_past_its_own_cursor_in_its_own_language(table):
    start = table.revision()
    say(table.ann, "", text="one\n\nevent: reset\ndata: {}")
    table.seat("Cy")
    behind, ahead = read(ticket(table.ann, start), ticket(table.bo, start + 1, "ru"))
    assert len(behind["cards"]) == 2
    assert "one event: reset data: {}" in words(behind["cards"][0])
    assert [words(card)[6:] for card in ahead["cards"]] == ["Cy садится за стол."]
    assert behind["cursor"] == ahead["cursor"] == start + 2


def test_signals_go_only_to_seats_that_can_see_the_change(table):
    hero = table.character(seat=table.ann)

    def signalled(**edit):
        cursor = table.revision()
        edit_character(table.gm, "", character=hero, **edit)
        news = read(*(ticket(seat, cursor) for seat in (table.gm, table.ann, table.bo)))
        return ["characters" in each.get("signals", []) for each in news]

    assert signalled(sheet=Edits(skills={"bows": 2})) == [True, True, False]
    assert signalled(profile={"is_archived": True}) == [True, True, True]
    assert signalled(profile={"name": "Forgotten"}) == [True, False, False]


def test_a_page_too_far_behind_or_ahead_starts_over(table):
    start = table.revision()
    table.fill_log(LONGEST_CATCH_UP + 1)
    behind, at_limit, ahead = read_news([ticket(table.ann, start + n) for n in (0, 1, 999)])
    assert behind.data.startswith(b"event: reset")
    assert ahead.data.startswith(b"event: reset")
    assert at_limit.data.count(b"<article") == LONGEST_CATCH_UP


def test_a_ticket_ends_with_its_seat_its_holder_or_its_role(table):
    cy = table.seat("Cy")
    tickets = [ticket(seat, table.revision()) for seat in (table.ann, table.bo, cy, table.gm)]
    seats.remove_seat(table.gm, "", seat=table.ann)
    seats.edit_seat(table.gm, "", seat=table.bo, name="Bo", is_gm=True)
    seats.claim_seat(cy, GuestFactory())
    seats.answer_claim(table.gm, "", claim_key=cy.claims.get().key, approve=True)
    assert [delivery is None for delivery in read_news(tickets)] == [True, True, True, False]


def test_many_streams_cost_no_more_queries_than_one(table, django_assert_max_num_queries):
    cursor = table.revision()
    table.fill_log(10)
    with django_assert_max_num_queries(5):
        read_news([ticket(seat, cursor) for seat in [table.gm, table.ann, table.bo] * 10])
