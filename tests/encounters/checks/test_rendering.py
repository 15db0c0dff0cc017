import pytest
from pytest_django.asserts import assertTemplateUsed

from dedrel_site.campaigns import log

PARTS = {"mine": ' mine"', "luck": "data-reroll", "rule": "card-action second", "undo": "/undo/"}


def parts(entry, seat):
    html = log.card(entry, seat).html()
    assert "&own" not in html
    return {name: html.count(mark) for name, mark in PARTS.items() if mark in html}


@pytest.mark.parametrize("comment", ["", "&own(gm) &own(pending)"])
def test_each_seat_gets_its_own_parts_of_a_check_once(table, comment):
    entry = table.roll(table.character(seat=table.ann), "skill-bows", comment=comment)
    # A button names its address twice.
    assert parts(entry, table.gm) == {"luck": 1, "rule": 1, "undo": 2}
    assert parts(entry, table.ann) == {"mine": 1, "luck": 1}
    assert parts(entry, table.bo) == {}


def test_seats_that_know_the_same_share_one_rendering(table):
    entry = table.roll(table.character(seat=table.ann), "skill-bows")
    with assertTemplateUsed("campaigns/card.html", count=1):
        for seat in (table.gm, table.ann, table.bo):
            log.card(entry, seat).html()


@pytest.mark.parametrize("fact", ["rolls", "rolled_at", "verdict", "stakes", "ties"])
def test_a_card_from_an_archive_does_without_a_fact(table, fact):
    entry = table.roll(table.character(seat=table.ann), "skill-bows", comment="Twang")
    for facts in (entry.facts | {fact: None}, {k: v for k, v in entry.facts.items() if k != fact}):
        entry.facts = facts
        html = log.card(entry, table.gm).html()
        assert "Twang" in html
        assert "The group" not in html
