import pytest

from characters.dedrel.edits import Edits
from tests.fights import Fight


@pytest.fixture
def cast(table):
    """Ann's Thief (35 HP, Dodge 11, Luck 2), Bo's Monk, and an Ogre with 4 AP and Block 11."""
    thief = Edits(attributes={"dex": 3, "con": 2, "luck": 2}, skills={"bladed_weapons": 3})
    ogre = Edits(attributes={"str": 3}, skills={"blunt_weapons": 2}, overrides={"ap_universal": 4})
    return (
        table.character("Thief", thief, seat=table.ann),
        table.character("Monk", Edits(skills={"healing": 2, "bladed_weapons": 2}), seat=table.bo),
        table.character("Ogre", ogre, is_npc=True),
    )


@pytest.fixture
def fight(table, cast):
    """In that order, with one turn each."""
    return Fight(table, cast)
