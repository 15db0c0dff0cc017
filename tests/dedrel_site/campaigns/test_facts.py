import pydantic
import pytest

from dedrel_site.campaigns.facts import EVERYONE, Facts, Public, gms_and, redact, seats_named
from encounters.checks.facts import PendingDamage


class Clue(Facts):
    place: Public[str]
    culprit: str


class Mystery(Facts):
    clues: Public[list[Clue]]
    motive: str
    twist: str | None = None


MYSTERY = Mystery(clues=[Clue(place="hall", culprit="butler")], motive="greed")


def test_a_fact_that_names_no_audience_reaches_only_gms_at_any_depth(table):
    assert redact(MYSTERY.stored(), table.ann) == {"clues": [{"place": "hall"}]}
    assert redact(MYSTERY.stored(), table.gm) == {
        "clues": [{"place": "hall", "culprit": "butler"}],
        "motive": "greed",
    }


def test_a_fact_is_shown_to_whom_it_says_and_stays_so_when_read_back(table):
    stored = Mystery.load(MYSTERY.shown(motive=gms_and(table.ann)).stored()).stored()
    assert ["motive" in redact(stored, seat) for seat in (table.ann, table.bo)] == [True, False]
    assert seats_named(stored) == {table.ann.key}
    assert MYSTERY.shown(motive=EVERYONE).stored()["motive"] == "greed"


def test_a_wrong_name_or_type_is_an_error():
    with pytest.raises(AssertionError):
        MYSTERY.shown(motif=EVERYONE)
    with pytest.raises(pydantic.ValidationError):
        Clue(place=None, culprit="butler")


def test_a_pending_damage_in_the_released_form_is_read_and_stored_as_it_was():
    def for_gms(fact):
        return {"$veiled": fact, "$seats": []}

    released = {
        "source": {"deed": {"en": "Swing", "ru": "Взмах"}, "name": "Knife"},
        "deed": {"type": "action", "cost": 2, "overruled": False, "true_cost": for_gms(3)},
        "target": for_gms("Lurker"),
        "formula": "1d6+1",
        "kind": "slashing",
        "piercing": 1,
        "aimed": False,
        "defence": "dodge",
        "true_defence": for_gms("block"),
        "defences": {"true": 11, "known": None},
        "amount": 4.5,
        "typed": True,
        "preview": for_gms({"taken": 3.2, "dr": 4, "piercing": 1}),
    }
    pending = PendingDamage.load(released)
    assert (pending.source.weapon, pending.target, pending.stored()) == (
        "Knife",
        "Lurker",
        released,
    )
