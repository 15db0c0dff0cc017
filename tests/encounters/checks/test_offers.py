"""A page offers only what will work, and hides nothing that matters."""

import json
import re
from html import unescape

import pytest

from characters.ddr.edits import Edits as DdrEdits
from characters.ddr.models import Aspect
from characters.dedrel.models import Ability, Weapon
from characters.models import Item
from dedrel_site.campaigns.models import Campaign
from encounters.sessions.services import end_session, start_session
from tests.fights import Fight
from tests.pages import words


def rerolls(table, seat, entry):
    """The kinds of the reroll buttons that the card shows."""
    page = table.get(seat, "entry", entry.key).text
    buttons = re.findall(r'/(\w+)/\w+/" hx-target="#dialog" data-reroll([^>]*)>', page)
    return [kind for kind, rest in buttons if not rest.endswith(" hidden")]


def funds(table, seat):
    return json.loads(unescape(re.search('value="({.*?})"', table.get(seat, "prompts").text)[1]))


def test_luck_is_offered_only_while_there_is_some(table, party, play, throw):
    monk = party[1]
    throw(5, 5, 5)
    first = table.roll(monk, "skill-stealth")
    assert (rerolls(table, table.bo, first), funds(table, table.bo)["left"]) == (
        ["luck"],
        {monk.key: 1},
    )
    play.reroll(table, first, monk)
    assert rerolls(table, table.bo, table.roll(monk, "skill-stealth")) == []
    assert funds(table, table.bo)["left"] == {monk.key: 0}


@pytest.mark.parametrize(("face", "offered"), [(2, []), (9, ["luck"])])
def test_a_target_is_offered_luck_only_against_a_hit(table, party, throw, face, offered):
    fight = Fight(table, party)
    throw(face)
    fight.act(party[0], "swing", target=party[1].key)
    attack = table.last_entry()
    assert (rerolls(table, table.ann, attack), rerolls(table, table.bo, attack)) == (
        ["luck"],
        offered,
    )


@pytest.mark.parametrize(
    ("skill", "fights", "offered"),
    [("stealth", 0, True), ("bows", 0, False), ("stealth", 1, False)],
)
def test_take_10_is_offered_when_it_would_be_allowed(table, party, play, skill, fights, offered):
    if fights:
        Fight(table, party)
    entry = table.call([party[0]], subject=skill, is_calm="on")
    options = table.get(table.ann, "answer", entry.key, play.key(entry, party[0]))
    assert [
        'name="take10"' in page.text for page in (table.get(table.ann, "prompts"), options)
    ] == [offered] * 2
    assert (play.answer(table, entry, party[0], take10="on").status_code == 204) == offered


def test_damage_is_placed_once(table, party, throw):
    table.give(party[0], Ability, "Blast", damage="3", ap=0)
    fight = Fight(table, party)
    fight.act(party[0], f"ability-{Ability.objects.get().key}")
    used = table.last_entry()

    def place():
        return fight.post(
            table.gm, "strike", query={"of": used.key}, targets=party[1].key, formula=3
        )

    assert f"of={used.key}" in table.get(table.gm, "entry", used.key).text
    assert (place(), "Choose who takes it" in fight.card(entry=used)) == ("", False)
    assert "has been applied" in place()
    fight.undo()
    assert "Choose who takes it" in fight.card(entry=used)


def test_a_dying_players_own_panel_says_so(table, party):
    fight = Fight(table, party)
    fight.strike(party[1], "99")
    assert "dying" in words(table.get(table.bo, "fight").text.partition('id="queue"')[0])


def test_end_turn_says_when_it_will_pass(table, party):
    table.configure(round_style="laps")
    fight = Fight(table, party)
    assert fight.act(party[0], "move") == ""
    assert "is a pass" in fight.panel(table.ann)
    fight.act(party[0], "interact")
    assert "is a pass" not in fight.panel(table.ann)


def test_a_joint_effort_names_its_dc_and_adds_up(table, party, play, throw):
    entry = table.call(party, subject="stealth", method="joint", dc=9)
    assert "DC 9 for each member" in words(table.get(table.ann, "prompts"))
    throw(1, 1, 6)
    for each in party:
        play.answer(table, entry, each)
    card = play.card(table.gm, entry)
    assert all(text in card for text in ("8 vs DC 18", "Fumble 4 0", "adds 0 to the group"))


def test_a_roll_after_the_end_is_in_no_recap_and_a_session_is_offered(table, party, play, throw):
    start_session(table.gm, "", number=1)
    throw(5, 10, 5, 10, 5)
    table.roll(party[0], "skill-stealth")
    late = table.call([party[1]], subject="stealth")
    end_session(table.gm, "")
    cursor = table.revision()
    after = table.roll(party[0], "skill-stealth")
    assert '"prompts"' in table.get(table.gm, "stream", cursor=cursor).text
    play.answer(table, late, party[1])
    recap = table.get(table.gm, "recap", 1)
    assert (recap.context["statistics"].total.rolls, recap.context["highlights"]) == (1, [])
    assert after.key not in table.get(table.gm, "history", session=1).text
    assert "Start game session 2" in words(table.get(table.gm, "prompts"))


def test_the_rules_lead_back_to_the_table(table, client):
    link = f'class="back" href="{table.url("table")}"'
    assert link in table.client(table.ann).get("/rules/dedrel/").text
    assert link not in client.get("/rules/dedrel/", {"table": table.campaign.key}).text


def test_a_stored_formula_with_a_doubtful_comment_still_shows(table, party):
    table.give(party[0], Weapon, damage="1d6 p").clean()
    assert "/r 1d6 # " in table.get(table.ann, "stage").text


@pytest.fixture
def hacker(ddr_table):
    hero = ddr_table.character("Hacker", DdrEdits(points={"hacking": 20}), seat=ddr_table.ann)
    return hero, ddr_table.give(hero, Aspect, skill="hacking", level=1)


def test_an_aspect_reroll_is_counted(ddr_table, hacker, play, throw):
    hero, aspect = hacker
    throw(10, 10, 10)
    entry = ddr_table.roll(hero, "skill-hacking", aspect=aspect.key)
    assert play.card(ddr_table.ann, entry).endswith("Reroll ×1")
    play.reroll(ddr_table, entry, hero, "aspect")
    assert rerolls(ddr_table, ddr_table.ann, entry) == []
    assert list(funds(ddr_table, ddr_table.ann)["left"].values()) == [0]
    assert funds(ddr_table, ddr_table.bo)["left"] == {}


@pytest.mark.parametrize("route", ["end_chapter", "restore_point", "rest"])
def test_a_refresh_closes_earlier_rolls(ddr_table, hacker, play, throw, route):
    (hero, aspect), other = hacker, ddr_table.character(seat=ddr_table.bo)
    ddr_table.configure(refresh="rest")
    throw(90, 90, 90, 90, 90)
    old, others = (
        ddr_table.roll(hero, "skill-hacking", aspect=aspect.key),
        ddr_table.roll(other, "stat-VIO"),
    )
    ddr_table.post(ddr_table.gm, route, characters=hero.key, party=hero.key, rest="rest")
    assert "closed to rerolls" in words(play.reroll(ddr_table, old, hero, "aspect"))
    is_open = play.reroll(ddr_table, others, other, "effort").status_code == 204
    assert is_open == (route != "end_chapter")
    new = ddr_table.roll(hero, "skill-hacking", aspect=aspect.key)
    assert play.reroll(ddr_table, new, hero, "aspect").status_code == 204


def test_a_contests_modifier_is_the_rollers_alone(ddr_table, hacker, play, throw):
    guard = ddr_table.character("Guard", is_npc=True)
    throw(40, 40)
    entry = ddr_table.call(
        [hacker[0]], subject="VIO", method="contest", opponent=guard.key, modifier=-20
    )
    play.answer(ddr_table, entry, hacker[0])
    assert re.findall(r"vs (\d+)", play.card(ddr_table.gm, entry)) == ["30", "50"]


def test_a_contest_with_both_sides_ticked_gives_the_modifier_to_one(ddr_table, hacker, play, throw):
    guard, rival = ddr_table.character("Guard", is_npc=True), ddr_table.character("Rival")
    options = {"subject": "VIO", "method": "contest", "modifier": -20}
    throw(40, 40)
    entry = ddr_table.call([hacker[0], guard], **options)
    play.answer(ddr_table, entry, hacker[0])
    assert re.findall(r"vs (\d+)", play.card(ddr_table.gm, entry)) == ["30", "50"]
    reply = ddr_table.post(ddr_table.gm, "call", who=[hacker[0].key, rival.key], **options)
    assert "the modifier is for one side" in words(reply)


def test_healing_off_turn_and_resting_in_a_fight_say_so_first(table, party):
    for each in party:
        table.give(each, Item, "Potion", healing="1d4")
    Fight(table, party)
    dialogs = [table.get(each.seat, "heal", each.key, htmx=True).text for each in party]
    assert [" disabled>" in text for text in dialogs] == [False, True]
    rest = table.get(table.gm, "rest", htmx=True).text
    assert ("Nobody can rest" in rest, party[0].key in rest, " disabled>" in rest) == (1, 0, 1)


def test_the_rules_have_the_mood_of_the_table(table):
    Campaign.objects.update(mood="neon")
    assert 'data-mood="neon"' in table.client(table.ann).get("/rules/dedrel/").text
