"""Luck, aspect rerolls, effort, game sessions and undoing them."""

from datetime import timedelta

import pytest
from django.utils import timezone

from characters.ddr import edits as ddr
from characters.ddr.models import Aspect
from characters.dedrel.models import Effect
from dedrel_site.campaigns.models import REFRESH
from rules.ddr import Refresh
from tests.pages import words


def luck(table, character):
    return table.sheet(character).gauge_values["luck"]


def test_luck_rerolls_the_chosen_die_once_and_costs_a_point(table, party, throw, play):
    thief = party[0]
    throw(10, 1, 6)
    entry = table.roll(thief, "skill-stealth", dc=15)
    assert (
        play.card(table.ann, entry).endswith("Luck ×2"),
        "Luck" in play.card(table.bo, entry),
    ) == (
        True,
        False,
    )
    play.reroll(table, entry, thief, die=1)
    assert "Success 19 vs DC 15 10 1 → 10 6" in play.card(table.bo, entry)
    assert "one luck point on a roll" in words(play.reroll(table, entry, thief))
    assert luck(table, thief) == 1


def test_only_the_roller_and_the_target_may_spend_luck(table, party, throw, play):
    thief, monk = party
    archer = table.character("Archer", is_npc=True)
    throw(9, 2)
    entry = table.call([archer], subject="bows", dc=9, target=thief.key)
    assert "not yours" in words(play.reroll(table, entry, archer, by=monk))
    play.reroll(table, entry, archer, by=thief)
    assert "Failure 2 vs DC 9" in play.card(table.bo, entry)


def test_refused_luck_costs_nothing_and_the_gm_can_overrule(table, party, play):
    thief = party[0]
    table.give(thief, Effect, unmodifiable=True)
    entry = table.roll(thief, "skill-stealth")
    assert "cannot touch" in words(play.reroll(table, entry, thief, overrule="on"))
    assert luck(table, thief) == 2
    play.reroll(table, entry, thief, seat=table.gm, overrule="on")
    assert "The GM allowed this reroll" in play.card(table.bo, entry)


def test_a_session_refills_luck_closes_old_rolls_and_limits_undo(table, party, play):
    monk = party[1]
    first, second = (table.roll(monk, "skill-stealth") for _ in range(2))
    play.reroll(table, first, monk)
    assert "no luck points" in words(play.reroll(table, second, monk))
    assert "Start game session 1" in words(table.get(table.gm, "prompts"))
    for _ in range(2):
        table.post(table.gm, "start_session", 1)
    assert (luck(table, monk), table.campaign.game_sessions.count()) == (1, 1)
    assert "closed to rerolls" in words(play.reroll(table, second, monk))
    assert "only to the start" in words(table.post(table.gm, "undo", second.key, htmx=True))

    assert words(table.get(table.gm, "prompts")) == ""
    table.campaign.entries.update(created_at=timezone.now() - timedelta(days=6))
    assert "Start game session 2" in words(table.get(table.gm, "prompts"))


@pytest.mark.parametrize("ending", ["close", "end_session"])
def test_a_roll_closes(table, party, play, ending):
    table.post(table.gm, "start_session", 1)
    entry = table.roll(party[0], "skill-stealth")
    play.rule(table, entry, ending) if ending == "close" else table.post(table.gm, ending)
    assert "Luck" not in play.card(table.ann, entry)
    assert "closed to rerolls" in words(play.reroll(table, entry, party[0]))


def test_undoing_a_roll_gives_its_luck_back_unless_later_luck_is_in_the_way(table, party, play):
    thief = party[0]
    first, second = table.roll(thief, "skill-stealth"), table.roll(thief, "skill-bows")
    for entry in (first, second):
        play.reroll(table, entry, thief)
    assert "Bows (Thief) — a luck reroll" in words(
        table.post(table.gm, "undo", first.key, htmx=True)
    )
    for entry in (second, first):
        table.post(table.gm, "undo", entry.key)
    assert luck(table, thief) == 2
    assert play.card(table.bo, first).startswith("undone")
    assert "→" in play.card(table.bo, first)


def test_undoing_a_call_ends_its_prompts_and_undoing_an_answer_asks_again(table, party, play):
    entry = table.call(party, subject="stealth", dc=9)
    play.answer(table, entry, party[0])
    table.post(table.gm, "undo", table.last_entry().key)
    assert "Stealth" in words(table.get(table.ann, "prompts"))
    play.answer(table, entry, party[1])
    table.post(table.gm, "undo", entry.key)
    assert words(table.get(table.ann, "prompts")) == ""


@pytest.fixture
def hacker(ddr_table):
    hacker = ddr_table.character("Hacker", ddr.Edits(points={"hacking": 25}), seat=ddr_table.ann)
    ddr_table.give(hacker, Aspect, skill="hacking", level=1)
    return hacker


def test_aspect_rerolls_then_effort(ddr_table, hacker, throw, play):
    table = ddr_table
    throw(90, 80, 70)
    entry = table.roll(hacker, "skill-hacking", aspect=Aspect.objects.get().key)
    play.reroll(table, entry, hacker, "aspect")
    assert "no rerolls left" in words(play.reroll(table, entry, hacker, "aspect"))
    play.reroll(table, entry, hacker, "effort")
    assert "Failure 90 80 70 vs 60" in play.card(table.bo, entry)
    assert "the consequences are heavier" in play.card(table.bo, entry)
    assert "No reroll can follow" in words(play.reroll(table, entry, hacker, "effort"))
    table.post(table.gm, "undo", entry.key)
    assert Aspect.objects.get().rerolls_left == 1


@pytest.mark.parametrize(
    ("setting", "left"), [("chapter", [1, 1]), ("restore_point", [0, 1]), ("never", [0, 0])]
)
def test_rerolls_come_back_as_the_campaign_says(ddr_table, hacker, setting, left):
    ddr_table.configure(refresh=setting)
    found = []
    for route in ("end_chapter", "restore_point"):
        Aspect.objects.update(rerolls_spent=1)
        ddr_table.post(ddr_table.gm, route, characters=hacker.key)
        found.append(Aspect.objects.get().rerolls_left)
    assert found == left


def test_a_campaign_offers_every_refresh_setting_of_the_rules():
    assert list(REFRESH) == list(Refresh)


def test_the_gm_can_allow_a_reroll_after_an_effort(ddr_table, hacker, throw, play):
    throw(90, 80, 10)
    entry = ddr_table.roll(hacker, "skill-hacking")
    play.reroll(ddr_table, entry, hacker, "effort")
    play.reroll(ddr_table, entry, hacker, "aspect", seat=ddr_table.gm, overrule="on")
    card = play.card(ddr_table.bo, entry)
    assert "Full success 90 80 10" in card
    assert "The GM allowed this reroll" in card
    assert Aspect.objects.get().rerolls_left == 1


@pytest.mark.parametrize(("typed", "name"), [("reaction", "Reaction"), ("удача", "Luck")])
def test_a_call_for_a_parameter_keeps_its_name(ddr_table, hacker, typed, name):
    ddr_table.post(ddr_table.gm, "command", htmx=True, command=f"/check {typed}")
    assert name in words(ddr_table.get(hacker.seat, "prompts"))


def test_the_command_keeps_to_the_forms_limit_on_a_modifier(ddr_table, hacker):
    reply = ddr_table.post(ddr_table.gm, "command", htmx=True, command="/check hacking 500")
    assert "between −100 and +100" in words(reply)
