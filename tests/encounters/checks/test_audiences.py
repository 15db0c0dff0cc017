"""Nothing reaches more people than its author meant, and what is hidden again is taken back."""

import json

import pytest

from characters.sheets.services.characters import edit_character
from dedrel_site.campaigns import seats
from dedrel_site.campaigns.undo import undo
from tests.fights import Fight
from tests.files import saved
from tests.pages import words


def news(table, seat, cursor):
    text = table.get(seat, "stream", cursor=cursor).text.partition("event: news\ndata: ")[2]
    return json.loads(text or "{}")


@pytest.mark.parametrize("visibility", ["private", "blind"])
def test_the_other_sides_skill_is_not_told(table, party, play, throw, visibility):
    thief, liar = party[0], table.character("Liar", is_npc=True)
    throw(5, 6)
    options = {"opponent": liar.key, "opposing": "deception", "opponent_first": "on"}
    entry = table.call(
        [thief], subject="insight", method="opposed", visibility=visibility, **options
    )
    prompt = table.get(table.ann, "prompts").text
    play.answer(table, entry, thief)
    exported = saved(table.get(table.ann, "export_log_csv")).decode()
    for text in [prompt, exported, *table.all_sent_to(table.ann)[1:]]:
        assert ("Insight" in text, "Deception" in text, "Opposed" in text) == (True, False, False)
    found = [entry.key in table.get(table.ann, "history", text=t).text for t in ("decep", "insig")]
    assert found == [False, True]
    assert all(word in play.card(table.gm, entry) for word in ("Insight", "Deception", "Opposed"))


def test_two_players_in_a_private_contest_each_see_their_own_skill(table, party, play):
    thief, monk = party
    options = {"opponent": monk.key, "opposing": "perception", "visibility": "private"}
    entry = table.call([thief], subject="stealth", method="opposed", **options)
    cards = [play.card(seat, entry) for seat in (table.ann, table.bo)]
    assert [("Stealth" in card, "Perception" in card) for card in cards] == [
        (True, False),
        (False, True),
    ]


def test_undoing_a_reveal_takes_the_card_back_and_a_secret_ruling_sends_nothing(table, play):
    entry = table.roll(table.character(is_npc=True), "skill-bows", visibility="secret")
    cursor = table.revision()
    play.rule(table, entry, "close")
    assert news(table, table.ann, cursor) == {}
    play.rule(table, entry, "reveal")
    cursor = table.revision()
    undo(table.gm, "", entry=table.last_entry())
    taken_back = news(table, table.ann, cursor)
    assert (taken_back["gone"], taken_back["cards"]) == ([entry.key], [])
    assert news(table, table.gm, cursor)["gone"] == []


def test_undoing_the_reveal_of_an_npc_takes_its_name_back(table, party):
    lurker = table.character("Lurker", is_npc=True, is_hidden=True)
    fight = Fight(table, [party[0], lurker], hidden=True)
    fight.order(lurker, "reveal")
    entry, cursor = table.last_entry(), table.revision()
    fight.undo()
    assert news(table, table.ann, cursor)["gone"] == [entry.key]
    assert not any("Lurker" in text for text in table.all_sent_to(table.ann))


def test_an_open_private_request_goes_with_its_character(table, party, play):
    thief = party[0]
    entry = table.call([thief], subject="stealth", visibility="private")
    cursor = table.revision()
    edit_character(table.gm, "", character=thief, profile={"seat": table.bo})
    assert ["Stealth" in words(table.get(s, "prompts")) for s in (table.ann, table.bo)] == [0, 1]
    assert news(table, table.ann, cursor)["gone"] == [entry.key]
    undo(table.gm, "", entry=table.last_entry())
    assert ["Stealth" in words(table.get(s, "prompts")) for s in (table.ann, table.bo)] == [1, 0]


def test_a_request_stops_waiting_for_a_character_that_is_archived(table, party, play):
    entry = table.call([party[0]], subject="stealth")
    table.post(table.gm, "set_standing", party[0].key, "archive")
    assert "Takes no part" in play.card(table.gm, entry)


@pytest.mark.parametrize("between", ["\n", "\r\n", " ", ""])
@pytest.mark.parametrize("first", ["/r 1d20 # trap", "Watch out", "/check stealth 9 trap"])
def test_a_second_command_is_never_a_comment(table, party, first, between):
    revision, text = table.revision(), f"{first}{between}/gr 1d6 # the lock is poisoned"
    assert "Nothing was sent" in words(table.post(table.gm, "command", command=text, htmx=True))
    assert table.revision() == revision


@pytest.mark.parametrize(
    "text", ['Type "/gr 1d6" for that', "и т.п. тоже", "either/or", "two\nlines", "/r d6 б/п"]
)
def test_what_only_looks_like_a_second_command_is_sent(table, text):
    assert table.post(table.gm, "command", command=text, htmx=True).status_code == 204


def test_the_gm_can_export_only_what_players_know(table, party):
    table.character("Lurker", is_npc=True, is_hidden=True)
    table.post(table.gm, "command", command="/gr 1d6 poison")
    for route, query, secret in [
        ("export_log_csv", "public", b"poison"),
        ("export_roster", "party", b"Lurker"),
    ]:
        assert secret in saved(table.get(table.gm, route))
        assert secret not in saved(table.get(table.gm, route, **{query: ""}))


@pytest.mark.parametrize("second", ["/gr 2+1d6", " .gr 2+1d6", " /gr(1d6)", "/gr 2 к 6"])
def test_a_secret_roll_of_any_shape_is_never_a_comment(table, second):
    text = f"/r 1d20 # trap{second} poison"
    assert "Nothing was sent" in words(table.post(table.gm, "command", command=text, htmx=True))


@pytest.mark.parametrize(
    ("comment", "visibility"),
    [("Secret", "secret"), ("вслепую", "blind"), ("secret door", "public")],
)
def test_a_call_with_a_word_for_its_visibility(table, party, comment, visibility):
    table.post(table.gm, "command", command=f"/check stealth 12 {comment}")
    assert table.last_entry().visibility == visibility


def test_undoing_a_revealed_roll_hides_it_again(table):
    lurker = table.character("Lurker", is_npc=True)
    entry = table.roll(lurker, "skill-stealth", visibility="secret", comment="ambush")
    table.post(table.gm, "rule", entry.key, "reveal")
    table.post(table.gm, "rule", entry.key, "close")
    cursor = table.revision()
    undo(table.gm, "", entry=entry)
    entry.refresh_from_db()
    assert (entry.struck, news(table, table.ann, cursor)["gone"]) == (True, [entry.key])
    assert not any("ambush" in text for text in table.all_sent_to(table.ann))


def test_undoing_another_sheet_leaves_an_open_request_alone(table, party, play):
    thief, monk = party
    play.answer(table, table.call(party, subject="stealth"), thief)
    answer = table.last_entry()
    table.post(table.gm, "gauge", thief.key, "luck", amount="-1")
    table.post(table.gm, "gauge", monk.key, "hp", amount="-1")
    undo(table.gm, "", entry=table.last_entry())
    assert table.post(table.gm, "set_standing", monk.key, "restore").status_code == 302
    assert undo(table.gm, "", entry=answer)


def test_the_gm_is_told_which_seat_a_claim_gives_up(table):
    seats.claim_seat(table.bo, table.ann.user)
    assert "give up their seat as Ann" in words(table.get(table.gm, "claims"))
