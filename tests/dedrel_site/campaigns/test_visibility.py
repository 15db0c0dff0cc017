import itertools

import pytest

from characters.dedrel.models import Specialization
from characters.sheets.services.characters import edit_character
from dedrel_site.campaigns.facts import GMS, Visibility, gms_and, owners_text, redact
from dedrel_site.campaigns.log import known_to, knows_of
from dedrel_site.campaigns.models import Entry
from tests.factories import ChatFactory

NOTHING, THAT_IT_HAPPENED, ALL = (False, False), (True, False), (True, True)


@pytest.mark.parametrize(
    ("visibility", "roller_gets", "others_get"),
    [
        ("public", ALL, ALL),
        ("private", ALL, NOTHING),
        ("blind", THAT_IT_HAPPENED, NOTHING),
        ("secret", NOTHING, NOTHING),
    ],
)
def test_each_visibility_on_page_history_and_stream(
    table, throw, visibility, roller_gets, others_get
):
    hero = table.character(seat=table.ann)
    throw(10, 3)
    table.post(table.gm, "roll", hero.key, "skill-bows", dc=12, visibility=visibility, comment="zq")
    latecomer = table.seat("Late")
    readers = {table.gm: ALL, table.ann: roller_gets, table.bo: others_get, latecomer: others_get}
    for seat, expected in readers.items():
        for sent in table.all_sent_to(seat):
            assert (">zq<" in sent, "vs DC 12" in sent) == expected, seat
            assert (">13<" in sent) == expected[1]


def test_the_filter_and_the_test_of_an_entry_agree(table):
    cases = itertools.product(Visibility, [None, table.ann, table.gm])
    for number, (visibility, owner) in enumerate(cases, start=100):
        ChatFactory(
            seat=table.gm, number=number, visibility=visibility, owners=owners_text([owner])
        )
    for seat in (table.gm, table.ann, table.bo):
        known = {entry for entry in Entry.objects.all() if knows_of(seat, entry)}
        assert known == set(Entry.objects.filter(known_to(seat)))


def test_a_restricted_fact_leaves_no_sign_at_any_depth(table):
    facts = {
        "a": GMS.mark(1),
        "list": [
            2,
            gms_and(table.ann).mark({"b": GMS.mark(3), "c": 4}),
            gms_and(table.bo).mark(GMS.mark(5)),
        ],
    }
    assert redact(facts, table.gm) == {"a": 1, "list": [2, {"b": 3, "c": 4}, 5]}
    assert redact(facts, table.ann) == {"list": [2, {"c": 4}]}
    assert redact(facts, table.bo) == {"list": [2]}


def test_a_hidden_npc_leaves_no_trace(table):
    cursor = table.revision()
    npc = table.character("Lurker", is_npc=True, is_hidden=True)
    perk = table.give(npc, Specialization, "Lurker", skill="stealth")
    edit_character(table.gm, "", character=npc, profile={"concept": "waits"})
    table.post(table.gm, "roll", npc.key, "skill-stealth")
    assert "event: news" not in table.get(table.ann, "stream", cursor=cursor).text
    assert table.get(table.ann, "roll", npc.key, "skill-stealth").status_code == 404

    table.post(
        table.gm,
        "roll",
        npc.key,
        "skill-stealth",
        visibility="public",
        specializations=perk.key,
    )
    for sent in table.all_sent_to(table.ann):
        assert "<b>Someone</b>" in sent
        assert "Lurker" not in sent
        assert npc.key not in sent
    assert "Lurker" not in table.get(table.ann, "stage", sheet=npc.key).text


def test_a_player_is_not_told_of_edits_in_the_archive(table):
    hero = table.character(seat=table.ann, is_archived=True)
    edit_character(table.gm, "", character=hero, profile={"concept": "the traitor"})
    assert not any("traitor" in sent for sent in table.all_sent_to(table.ann))


def test_a_player_is_not_told_what_their_character_was_before(table):
    npc = table.character("The traitor", is_npc=True, is_hidden=True)
    profile = {"name": "A friend", "seat": table.ann, "is_npc": False, "is_hidden": False}
    edit_character(table.gm, "", character=npc, profile=profile)
    assert all(
        "A friend" in sent and "traitor" not in sent for sent in table.all_sent_to(table.ann)
    )
