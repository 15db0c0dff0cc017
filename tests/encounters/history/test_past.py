"""Secrets in checks, and what history and statistics make of them."""

import re

import pytest

from characters.ddr.models import Aspect
from characters.dedrel.models import Effect
from tests.pages import words
from tests.server import ROOT


def everything(table, seat, entry):
    pages = [table.get(seat, route) for route in ("history", "statistics", "prompts")]
    return [
        *table.all_sent_to(seat),
        *(page.text for page in pages),
        table.get(seat, "entry", entry.key).text,
    ]


@pytest.mark.parametrize(
    ("visibility", "sees"),
    [
        ("public", ["AB", "AB", "AB"]),
        ("private", ["A", "B", ""]),
        ("blind", ["", "", ""]),
        ("secret", ["", "", ""]),
    ],
)
def test_a_called_check_keeps_its_visibility_live_and_later(
    table, party, throw, play, visibility, sees
):
    throw(10, 4, 10, 7)
    entry = table.call(party, subject="stealth", visibility=visibility)
    for character in party if visibility != "secret" else ():
        play.answer(table, entry, character)
    seats = [table.ann, table.bo, table.seat("Late")]

    def totals(text):
        return "A" * (">17<" in text) + "B" * (">19<" in text)

    for seat, expected in zip(seats, sees, strict=True):
        assert totals("".join(everything(table, seat, entry))) == expected
        assert totals(table.get(seat, "history").text) == expected
    play.rule(table, entry, "reveal")
    assert [totals(table.get(seat, "history").text) for seat in seats] == ["AB"] * 3


def test_a_hidden_dc_stays_hidden_through_the_prompt_the_odds_and_a_reroll(
    table, party, throw, play
):
    thief = party[0]
    entry = table.call(party, subject="stealth", dc=15, is_hidden="on")
    key = play.key(entry, thief)
    sent = [
        table.get(table.ann, "prompts").text,
        table.get(table.ann, "answer", entry.key, key).text,
    ]
    throw(3, 4)
    play.answer(table, entry, thief)
    sent.append(table.get(table.ann, "reroll", entry.key, key, "luck", thief.key).text)
    play.reroll(table, entry, thief)
    assert "Failure 7" in play.card(table.ann, entry)
    for text in [*sent, *everything(table, table.ann, entry), *everything(table, table.bo, entry)]:
        assert not re.search(r"DC 15|Very hard|\d%", words(text))
    assert "In all1" + "0 / 1 —" in words(table.get(table.ann, "statistics"))
    play.rule(table, entry, "reveal_difficulty")
    assert "vs DC 15" in play.card(table.ann, entry)


def test_a_hidden_modifier_hides_the_ddr_threshold(ddr_table, throw, play):
    table = ddr_table
    hero = table.character(seat=table.ann)
    aspect = table.give(hero, Aspect, skill="art", level=1)
    entry = table.call([hero], subject="art", modifier=37, is_hidden="on")
    prompt = table.get(table.ann, "answer", entry.key, play.key(entry, hero)).text
    throw(90, 10)
    play.answer(table, entry, hero, aspect=aspect.key)
    play.reroll(table, entry, hero, "aspect")
    assert "Full success 90 10 vs 72" in play.card(table.gm, entry)
    assert "Full success 90 10" in play.card(table.ann, entry)
    for text in [prompt, *everything(table, table.ann, entry)]:
        assert not re.search(r"vs \d|\+37|\d%", words(text))


@pytest.fixture
def found(table):
    def comments(seat, **filters):
        return re.findall(r'class="comment">(\w+)<', table.get(seat, "history", **filters).text)

    return comments


def test_history_filters(table, party, throw, found):
    thief, monk = party
    throw(9, 2, 9)
    table.roll(thief, "skill-stealth", dc=9, comment="Ёлка")
    table.post(table.gm, "start_session", 1)
    table.roll(thief, "skill-bows", dc=9, comment="arrow")
    table.roll(monk, "skill-stealth", dc=9, comment="blind", visibility="blind")
    assert found(table.ann, character=thief.key) == ["arrow", "Ёлка"]
    assert found(table.ann, subject="skill-stealth") == ["Ёлка"]
    assert found(table.ann, session=1) == ["arrow"]
    assert found(table.ann, text="ЕЛК скрытн") == ["Ёлка"]
    assert found(table.gm, outcome="success") == ["blind", "Ёлка"]
    assert found(table.bo, outcome="success") == ["Ёлка"]


def test_a_filter_does_not_unmask_an_npc_that_was_hidden(table, found):
    npc = table.character("Lurker", is_npc=True, is_hidden=True)
    table.roll(npc, "skill-stealth", visibility="public", comment="rustle")
    table.post(table.gm, "set_standing", npc.key, "show")
    assert found(table.ann) == ["rustle"]
    assert found(table.ann, character=npc.key) == found(table.ann, text="lurker") == []


def test_text_finds_a_modifier_on_the_card_but_not_a_secret_one(table, party, found):
    table.give(party[0], Effect, "Cloak", value=1)
    table.give(party[0], Effect, "Patron", value=-2, is_secret=True)
    table.roll(party[0], "skill-stealth", comment="alley")
    assert found(table.ann, text="cloak") == ["alley"]
    assert found(table.ann, text="patron") == []


def test_history_pages_keep_their_filter(table):
    table.fill_log(45)
    page = table.get(table.ann, "history", session="")
    older = re.search(r'href="(\?session=&amp;before=\d+)"', page.text)[1].replace("&amp;", "&")
    rest = table.client(table.ann).get(table.url("history") + older)
    assert (page.text + rest.text).count('class="speech"') == 45


def test_statistics_count_what_each_seat_may_see_and_the_recap_its_session(
    table, party, throw, play
):
    thief, monk = party
    throw(3, 10, 2, 1, 1, 7, 5)
    table.roll(thief, "skill-stealth", dc=9)
    table.post(table.gm, "start_session", 1)
    table.roll(thief, "skill-stealth", dc=9)
    table.roll(monk, "skill-stealth", dc=9, visibility="private")
    table.post(table.gm, "undo", table.roll(monk, "skill-bows").key)

    def rows(seat, route="statistics", *args, **query):
        table_rows = re.findall(
            r"<tr>(.*?)</tr>", table.get(seat, route, *args, **query).text, re.S
        )
        return [words(row.replace("<t", " <t")) for row in table_rows]

    assert rows(table.gm)[-3:] == [
        "Thief 2 1 / 2 1 1 0",
        "Monk 1 0 / 1 0.4 0 1",
        "In all 3 1 / 3 1.4 1 1",
    ]
    assert rows(table.gm)[1:4] == ["1 2 0.5", "2 1 0.5", "3 1 0.5"]
    assert rows(table.ann)[-1] == "In all 2 1 / 2 1 1 0"
    assert rows(table.gm, character=monk.key)[-1] == "In all 1 0 / 1 0.4 0 1"
    assert rows(table.ann, "recap", 1)[-1] == "In all 1 1 / 1 0.5 1 0"
    assert "Rolls to remember" in words(table.get(table.ann, "recap", 1))


def test_every_link_to_a_rule_has_its_section(client, db):
    templates = "".join(path.read_text("utf-8") for path in (ROOT / "templates").rglob("*.html"))
    links = set(re.findall(r"""rule_link ["'](\w+)["'] ["'](\w+)["']""", templates))
    links |= {("dedrel", name) for name in ("majority", "joint", "opposed", "take5", "take10")}
    for system, anchor in links:
        assert f'id="{anchor}"' in client.get(f"/rules/{system}/").text
    assert "our ruling" in client.get("/rules/ddr/").text


def test_the_odds_pages(client, db):
    assert "+399%80%50%20%9%6%" in words(client.get("/rules/dedrel/odds/"))
    assert "6060%1%29%30%38%2%30%" in words(client.get("/rules/ddr/odds/"))


def test_figures_count_verdicts_without_odds_and_leave_out_taking_5(table, party, throw):
    throw(9, 2)
    table.post(table.gm, "roll", party[0].key, "skill-stealth", dc=9, is_hidden="on")
    table.roll(party[0], "skill-stealth", dc=9)
    table.call(party[:1], subject="stealth", method="take5", dc=6)
    for seat, row in [(table.ann, "In all 2 1 / 2 0.5 / 1"), (table.gm, "In all 2 1 / 2 1 0")]:
        assert row in words(table.get(seat, "statistics").text.replace("<t", " <t"))
