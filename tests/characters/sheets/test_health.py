from decimal import Decimal

import pytest

from characters.belongings.services import remove_part
from characters.dedrel.edits import Edits
from characters.dedrel.models import Effect
from tests.pages import fields, words


@pytest.fixture
def hero(table):
    return table.character(sheet=Edits(overrides={"max_hp": 20}), seat=table.ann)


def adjust(table, character, typed, gauge="hp", **more):
    response = table.post(table.gm, "gauge", character.key, gauge, amount=typed, **more)
    return (
        table.sheet(character).gauge_values.get(gauge) if response.status_code == 302 else response
    )


def test_typed_damage_and_healing(table, hero, throw):
    throw(1, 3, 1)
    steps = [("-7", 13), ("+2d4", 17), ("−4,9", "12.1"), ("-1d4-3", "12.1"), ("=3", 3), ("+99", 20)]
    assert [adjust(table, hero, typed) for typed, _ in steps] == [Decimal(hp) for _, hp in steps]
    assert adjust(table, hero, "5") == 15
    assert adjust(table, hero, "2", sign="+") == 17
    assert "HP: 17 → 12.1" in words(table.get(table.ann, "sheet_history", hero.key))


@pytest.mark.parametrize("typed", ["lots", "-1d0", "-9999999", "-1.25", ""])
def test_bad_damage_is_refused_beside_the_field(table, hero, typed):
    page = adjust(table, hero, typed)
    assert 'id="id_amount_error"' in page.text
    assert (fields(page)["amount"], table.sheet(hero).numbers.health.current) == (typed, 20)


def test_temporary_hp_wounds_and_dying(table, hero):
    adjust(table, hero, "=4", "temp_hp")
    assert adjust(table, hero, "-14") == 10
    assert "wounds −3" in words(table.get(table.ann, "stage"))
    table.configure(wounds=False)
    assert "wounds" not in words(table.get(table.ann, "stage"))
    assert adjust(table, hero, "-99") == 0
    assert "dying" in words(table.get(table.ann, "stage"))
    adjust(table, hero, "+0.1")
    assert "dying" not in words(table.get(table.ann, "stage"))


def test_a_falling_maximum_clamps_and_a_rising_one_does_not_heal(table, hero):
    drain = table.give(hero, Effect, value=-5, target="value:max_hp")
    remove_part(table.gm, "", part=drain)
    assert "HP 15/20" in words(table.get(table.ann, "stage"))


def test_a_peon_loses_hits_to_damage_that_reaches_its_toughness(table):
    peon = table.character(sheet=Edits({"is_peon": True}), is_npc=True)
    assert [adjust(table, peon, typed, "hits") for typed in ("-2", "-50", "-3", "+1")] == [
        2,
        1,
        0,
        1,
    ]


def test_ddr_health_and_sanity_are_whole_numbers(ddr_table):
    hero = ddr_table.character(seat=ddr_table.ann)
    assert adjust(ddr_table, hero, "-7", "sanity") == 43
    assert "whole number" in words(adjust(ddr_table, hero, "-1.5", "health"))
    assert "Health 50/50 Sanity 43/50" in words(ddr_table.get(ddr_table.ann, "stage"))


def test_undoing_a_rise_clamps_for_good(table, hero):
    table.give(hero, Effect, value=10, target="value:max_hp")
    rise = table.last_entry()
    adjust(table, hero, "+99")
    table.post(table.gm, "undo", rise.key)
    table.give(hero, Effect, value=10, target="value:max_hp")
    assert table.sheet(hero).numbers.health.current == 20


def test_an_effect_on_a_players_maximum_cannot_be_secret(table, hero):
    typed = {"name": "Curse", "value": -1, "target": "attribute:con", "is_secret": "on"}
    page = table.submit(table.gm, "add_part", hero.key, "effect", **typed)
    assert ("cannot be secret" in words(page), Effect.objects.count()) == (True, 0)


def test_a_sum_below_zero_is_refused_and_sets_nothing(table):
    hero = table.character(seat=table.ann)
    table.post(table.ann, "gauge", hero.key, "hp", amount="=3-5")
    assert table.sheet(hero).gauge_values["hp"] == 25


@pytest.mark.parametrize(
    ("typed", "sign", "left"),
    [
        ("25-4", "", None),
        ("25 − 4", "-", None),
        ("25+4", "-", None),
        ("20+4", "", None),
        ("-10-3", "", None),
        ("25-1d4", "", None),
        ("25-4", "=", 21),
        ("3+4", "-", 18),
        ("(10-3)", "", 18),
    ],
)
def test_a_sum_that_could_be_the_new_value_is_refused(table, typed, sign, left):
    hero = table.character(seat=table.ann)
    page = table.post(table.gm, "gauge", hero.key, "hp", amount=typed, sign=sign)
    assert table.sheet(hero).gauges[0].value == (left or 25)
    assert ("could be the change or the new value" in page.text) == (left is None)
