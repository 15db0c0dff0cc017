"""What a sheet's effects do to its rolls."""

import pytest

from characters.ddr import models as ddr
from characters.dedrel.edits import Edits
from characters.dedrel.models import Armour, Effect, Weapon
from dedrel_site.campaigns import log
from tests.pages import fields, words


@pytest.fixture
def hero(table):
    return table.character(sheet=Edits(skills={"stealth": 2}), seat=table.ann)


def card(table, seat):
    return words(log.card(table.last_entry(), seat).html())


def test_unticking_the_larger_effect_lets_the_smaller_count(table, hero, throw):
    large, small = (
        table.give(hero, Effect, name, value=n) for name, n in [("Big", 3), ("Small", 1)]
    )
    throw(5, 5)
    table.post(table.ann, "roll", hero.key, "skill-stealth")
    assert "Total 10 5 +2 rank +3 Big +1 Small does not stack" in card(table, table.bo)
    both = [large.key, small.key]
    table.post(table.ann, "roll", hero.key, "skill-stealth", offered=both, effects=small.key)
    assert card(table, table.bo).endswith("Total 8 5 +2 rank +1 Small")


def test_a_standing_penalty_cannot_be_unticked_and_an_optional_bonus_starts_off(table, hero, throw):
    fear = table.give(hero, Effect, **Effect.of_condition("fear"))
    table.give(hero, Effect, "Cloak", value=1, is_optional=True)
    assert "effects" not in fields(table.get(table.ann, "roll", hero.key, "skill-stealth"))
    throw(5)
    table.post(table.ann, "roll", hero.key, "skill-stealth", offered=fear.key)
    assert card(table, table.bo).endswith("Total 5 5 +2 rank −2 Fear")


def test_wounds_and_armour_are_effects_under_the_one_modifier_law(table, hero, throw):
    table.give(hero, Armour, is_loud=True)
    table.post(table.gm, "gauge", hero.key, "hp", amount="=10")
    throw(5)
    table.post(table.ann, "roll", hero.key, "skill-stealth")
    assert "Total 4 5 +2 rank −2 armour does not stack −3 wounds" in card(table, table.bo)


def test_traits_bend_the_die(table, hero, throw):
    table.give(hero, Effect, explosions=100, unmodifiable=True)
    throw(10, 10, 10, 1)
    table.post(table.ann, "roll", hero.key, "skill-stealth")
    assert "Total 33" in card(table, table.bo)
    assert "Luck cannot touch this roll" in card(table, table.bo)


def test_a_secret_effect_decides_the_verdict_but_shows_only_to_the_gm(table, hero, throw):
    table.give(hero, Effect, "Charm", value=1)
    forecast = {"htmx": True, "forecast": "", "dc": 9}
    before = table.get(table.ann, "roll", hero.key, "skill-stealth", **forecast).text
    table.give(hero, Effect, "Patron", value=4, is_secret=True)
    assert table.get(table.ann, "roll", hero.key, "skill-stealth", **forecast).text == before
    throw(4)
    table.post(table.ann, "roll", hero.key, "skill-stealth", dc=9)
    assert "Success 7 vs DC 9 4 +2 rank +1 Charm Medium. 50% chance." in card(table, table.ann)
    assert "Success 10 vs DC 9 4 +2 rank +1 Charm does not stack +4 Patron" in card(table, table.gm)
    assert not any("Patron" in sent for sent in table.all_sent_to(table.ann))


@pytest.mark.parametrize(
    ("face", "hidden", "told"), [(4, "", True), (9, "", False), (2, "", False), (4, "on", False)]
)
def test_a_sum_that_belies_its_verdict_says_so(table, hero, throw, face, hidden, told):
    table.give(hero, Effect, "Patron", value=4, is_secret=True)
    throw(face)
    table.post(table.gm, "roll", hero.key, "skill-stealth", dc=9, is_hidden=hidden)
    assert ("changed the outcome" in card(table, table.ann)) == told
    assert "changed the outcome" not in card(table, table.gm)


def test_a_hidden_npcs_weapon_rolls_its_damage_in_secret(table):
    npc = table.character("Lurker", is_npc=True, is_hidden=True)
    table.give(npc, Weapon, "Claw +1", damage="1к6 + 1")
    assert 'value="/gr 1d6+1 # Lurker: Claw +1"' in table.get(table.gm, "stage", sheet=npc.key).text


def test_a_ddr_effect_is_a_named_modifier_to_thresholds(ddr_table, throw):
    table, hero = ddr_table, ddr_table.character(seat=ddr_table.ann)
    table.give(hero, ddr.Effect, "Drunk", value=-10, target="stat:PRC")
    table.give(hero, ddr.Effect, "Scope", value=20, target="skill:rifles")
    thresholds = {key: line.threshold for key, line in table.sheet(hero).skills.items()}
    assert [thresholds[key] for key in ("rifles", "driving", "art")] == [35, 15, 25]
    throw(35)
    table.post(table.ann, "roll", hero.key, "skill-rifles")
    assert "Partial success 35 vs 35 25 half of PRC +0 skill −10 Drunk +20 Scope" in card(
        table, table.bo
    )
