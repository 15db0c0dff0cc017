import pytest

from characters.dedrel.edits import Edits
from characters.dedrel.models import Weapon


@pytest.fixture
def hero(table):
    hero = table.character(
        "Thief", Edits(attributes={"con": 2}, skills={"bladed_weapons": 3}), seat=table.ann
    )
    table.give(hero, Weapon, "Sabre", skill="bladed_weapons", damage="2d6", damage_type="slashing")
    return hero


@pytest.fixture
def bandit(table):
    overrides = {"max_hp": 8, "block": 7, "dodge": 7, "ap_universal": 2}
    numbers = Edits(skills={"unarmed_combat": 5, "blunt_weapons": 5}, overrides=overrides)
    return table.character("Bandit", numbers, is_npc=True, is_hidden=True)


@pytest.fixture
def plan(table, hero, bandit):
    """The Thief against three Bandits, who act together."""
    chosen = {"party": [hero.key], f"copies-{bandit.key}": 3, "together": "on"}
    table.post(table.gm, "new_fight", name="Ambush", later="", **chosen)
    return table.campaign.plans.get()
