import re
from html import unescape

import pytest
from django.conf import settings
from django.urls import resolve

from characters.dedrel.models import Weapon
from characters.library.services import hide_skill
from characters.models import Item
from dedrel_site.web.words import stem
from encounters.search.actions import actions_of
from encounters.search.finding import FIRST_FEW
from encounters.search.topics import topics_of
from tests.notebooks import Notebook
from tests.pages import fields, words
from tests.test_queries import queries


def found(table, seat, typed, **query):
    """By group, in order: each result's title and address."""
    html = table.get(seat, "search", htmx=True, q=typed, **query).text
    result = r'(?s)class="match" [^>]*?(?:href|formaction)="([^"]*)".*?<strong>(.*?)</strong>'
    return {
        group: {words(title): unescape(url) for url, title in re.findall(result, section)}
        for group, section in re.findall(r'(?s)<h3 id="found-(\w+)"(.*?)</section>', html)
    }


def first(table, seat, typed):
    group, results = next(iter(found(table, seat, typed).items()))
    return group, next(iter(results))


@pytest.fixture
def marsh(table):
    """Something of each kind with "marsh" in it, of which players know a page and the witch."""
    book = Notebook(table)
    book.page("Plot", "The marsh hides a bell.")
    book.page("Inn", "By the marsh.\n\n> [!secret]\n> The cook is a ghoul.", readers="*")
    table.character("Marsh witch", is_npc=True)
    lurker = table.character("Marsh wyrm", is_npc=True, is_hidden=True)
    table.give(None, Weapon, "Marsh spear", skill="pole_weapons", damage="1d6")
    table.post(table.gm, "new_fight", name="Marsh ambush", later="", **{f"copies-{lurker.key}": 1})


def test_the_gm_finds_each_kind_of_thing_and_can_open_it(table, marsh):
    groups = found(table, table.gm, "MARSH")
    assert {group: [*titles] for group, titles in groups.items()} == {
        "characters": ["Marsh witch", "Marsh wyrm"],
        "plans": ["Marsh ambush"],
        "library": ["Marsh spear"],
        "pages": ["Inn", "Plot"],
    }
    for results in groups.values():
        for title, url in results.items():
            assert title in table.client(table.gm).get(url).text


def test_a_player_finds_only_what_they_may_know(table, marsh):
    groups = found(table, table.ann, "marsh")
    assert {g: [*titles] for g, titles in groups.items()} == {
        "characters": ["Marsh witch"],
        "pages": ["Inn"],
    }
    assert found(table, table.ann, "ghoul") == {}
    assert [*found(table, table.gm, "ghoul")["pages"]] == ["Inn"]
    for group in ("plans", "library"):
        assert found(table, table.ann, "marsh", only=group) == {}
    assert "actions" not in found(table, table.ann, "settings")


@pytest.mark.parametrize(
    ("typed", "best"),
    [
        ("ЕЖИК", ("characters", "Ёжик")),
        ("отдых", ("actions", "Rest")),
        ("invite", ("actions", "People and invite")),
        ("скрытн", ("rolls", "Stealth")),
        ("кровотечения", ("rules", "Bleeding")),
        ("riposte", ("rules", "Riposte")),
        ("очень сложно", ("rules", "DC 15 · Very hard")),
        ("firebreak", ("rules", "Joint efforts")),
        ("fumble", ("rules", "Tens and ones")),
        ("критический провал", ("rules", "Tens and ones")),
        ("раны", ("rules", "Wounds")),
        ("копия", ("actions", "Import and export")),
        ("итоги", ("actions", "The story so far")),
    ],
)
def test_the_best_match_is_first_in_any_case_and_either_language(table, typed, best):
    table.character("Брат ёжика"), table.character("Ёжик")
    assert first(table, table.gm, typed) == best


def test_a_player_rolls_their_own_characters_and_the_gm_calls(ddr_table):
    table = ddr_table
    own = table.character("Kite", seat=table.ann)
    table.character("Moth", seat=table.bo)
    assert found(table, table.ann, "дрон")["rolls"] == {
        "Operator": table.url("roll", own.key, "skill-operator")
    }
    form = fields(table.client(table.gm).get(found(table, table.gm, "дрон")["rolls"]["Operator"]))
    assert (form["subject"], len(form["who"])) == ("Operator", 2)
    assert table.post(table.gm, "call_for", "skill-operator", **form).status_code == 302
    assert "Operator" in words(table.get(table.ann, "prompts"))
    assert table.get(table.gm, "call_for", "skill-nothing").status_code == 404


def test_what_the_campaign_does_without_is_not_found(table, ddr_table):
    assert "Bloodlines" in found(table, table.ann, "bloodlines")["rules"]
    table.configure(extended=False)
    assert found(table, table.ann, "bloodlines") == {}
    assert table.get(table.ann, "read_rule", "bloodlines").status_code == 404
    hide_skill(ddr_table.gm, "", key="operator", hidden=True)
    assert found(ddr_table, ddr_table.gm, "drone") == {}


@pytest.mark.parametrize("game", ["table", "ddr_table"])
def test_every_action_that_is_offered_is_allowed(request, game):
    table = request.getfixturevalue(game)
    for seat in (table.ann, table.gm):
        client = table.client(seat)
        for action in actions_of(seat):
            reply = client.post(action.url) if action.way == "post" else client.get(action.url)
            assert reply.status_code == (302 if action.way == "post" else 200), action.label


def test_the_session_that_is_on_can_be_ended_and_not_started(table):
    [url] = found(table, table.gm, "game session")["actions"].values()
    table.client(table.gm).post(url)
    [url] = found(table, table.gm, "game session")["actions"].values()
    assert resolve(url).url_name == "end_session"


@pytest.mark.parametrize("game", ["table", "ddr_table"])
def test_every_rule_can_be_read_alone_and_has_its_place_in_the_reference(request, client, game):
    table = request.getfixturevalue(game)
    whole = client.get(f"/rules/{table.campaign.system}/").text
    for key, topic in topics_of(table.campaign).items():
        assert whole.count(f'id="{topic.anchor}"') == 1
        assert words(topic.html) in words(table.get(table.ann, "read_rule", key, htmx=True)) != ""


def test_a_group_is_cut_short_and_more_of_it_costs_no_more(table):
    counts = []
    for more in (FIRST_FEW + 1, 30):
        for n in range(more):
            table.character(f"Rat {more} {n}", is_npc=True), table.give(None, Item, f"Rat pie {n}")
        found(table, table.gm, "rat")
        counts.append(len(queries(lambda: found(table, table.gm, "rat"))))
    assert counts[1] == counts[0]
    assert len(found(table, table.gm, "rat")["characters"]) == FIRST_FEW
    assert "Show more (31)" in words(table.get(table.gm, "search", q="rat"))
    alone = found(table, table.gm, "rat", only="characters", shown=50)
    assert ([*alone], len(alone["characters"])) == (["characters"], 36)


def test_an_encounters_notes_are_found_without_stemming_all_their_words(table, monkeypatch):
    table.post(table.gm, "new_fight", name="Ambush", later="", party=[table.character("Kit").key])
    table.campaign.plans.update(notes="Под мостом спрятаны гранаты и замки")
    stemmed = []
    monkeypatch.setattr("dedrel_site.web.words.stem", lambda w: stemmed.append(w) or stem(w))
    for typed in ("гранату", "замок", "гран зам"):
        assert [*found(table, table.gm, typed, only="plans")["plans"]] == ["Ambush"]
    assert found(table, table.gm, "гранит", only="plans") == {}
    assert "мостом" not in stemmed


def test_it_is_a_whole_page_without_scripts(table, marsh):
    page = table.get(table.ann, "search", q="witch")
    assert ("<html" in page.text, fields(page)) == (True, {"q": "witch"})
    assert "Marsh witch" in words(page)


@pytest.mark.parametrize("typed", ["", " ", "((", "%", "\0", '"><b>', "я" * 5000])
def test_any_text_can_be_searched_for(table, marsh, typed):
    page = table.get(table.gm, "search", q=typed)
    assert (page.status_code, '"><b>"' in page.text) == (200, False)


def test_each_rule_that_a_card_links_to_can_be_read_in_the_dialog(table, ddr_table):
    templates = "".join(p.read_text() for p in (settings.ASSETS_DIR / "templates").rglob("*.html"))
    links = {*re.findall(r'rule_link "(\w+)" "([\w-]+)"', templates)}
    links |= {
        ("dedrel", anchor)
        for anchor in ("take5", "take10", "modifiers", "majority", "joint", "opposed")
    }
    tables = {"dedrel": table, "ddr": ddr_table}
    replies = {(g, a): tables[g].get(tables[g].ann, "read_rule", a).status_code for g, a in links}
    assert len(replies) > 8
    assert [link for link, status in replies.items() if status != 200] == []
