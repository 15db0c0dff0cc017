"""What a skill covers and what a step means, where they are chosen."""

import pytest

from characters.ddr.edits import Edits
from characters.ddr.keywords import KEYWORDS
from characters.library.services import add_skill
from characters.sheets.fields import one_skill
from encounters.checks.game import game_checks
from encounters.models import Roll
from rules import dedrel
from tests.pages import words


@pytest.mark.parametrize(
    ("typed", "subject"),
    [
        ("дрон", "skill-operator"),
        ("ДРОНАМИ", "skill-operator"),
        ("граната", "skill-throwing"),
        ("гранату", "skill-throwing"),
        ("гранатомет", "skill-heavy_weapons"),
        ("замки", "skill-lockpicking"),
        ("копье", "skill-polearms"),
        ("first aid", "skill-medicine"),
        ("axes", "skill-blunt_weapons"),
        ("паника", "composure-MNT"),
        ("удача", "parameter-luck"),
    ],
)
def test_a_check_is_called_by_what_it_covers(ddr_table, typed, subject):
    ddr_table.character(seat=ddr_table.ann)
    ddr_table.post(ddr_table.gm, "command", command=f"/check {typed} -10")
    assert Roll.objects.get().subject_id == subject


def test_a_word_of_two_skills_asks_which(ddr_table):
    ddr_table.character(seat=ddr_table.ann)
    reply = ddr_table.post(ddr_table.gm, "command", htmx=True, command="/check мотив")
    assert "Which one: Empathy, Psychoanalysis?" in words(reply)


def test_a_name_that_is_also_a_keyword_still_names_who_rolls(ddr_table):
    ddr_table.character("Moth", seat=ddr_table.bo)
    drone = ddr_table.character("Drone", seat=ddr_table.ann)
    ddr_table.post(ddr_table.gm, "command", command="/check Drone operator")
    assert Roll.objects.get().character == drone


def test_luck_is_rolled_on_charisma_under_its_own_name(ddr_table, throw):
    hero = ddr_table.character(sheet=Edits({"CHR": 63}), seat=ddr_table.ann)
    throw(63)
    ddr_table.roll(hero, "parameter-luck")
    card = words(ddr_table.get(ddr_table.ann, "log_page"))
    assert (Roll.objects.get().outcome, "Luck" in card) == ("partial", True)


def test_all_that_can_be_rolled_has_a_hint_and_keywords(ddr_table):
    game = game_checks(ddr_table.campaign)
    assert game.subjects(ddr_table.campaign).keys() == KEYWORDS.keys()
    assert len({game.hint(key) for key in KEYWORDS} - {""}) == 56 + 6 + 4


def test_the_sheet_and_the_dialogs_say_what_a_skill_covers(ddr_table):
    table, hint = ddr_table, "Drones and other remote machines"
    add_skill(table.gm, "", name="Juggling", group="AGL")
    hero = table.character(seat=table.ann)
    assert hint in words(table.get(table.ann, "table"))
    assert hint in words(table.get(table.ann, "roll", hero.key, "skill-operator"))
    call = table.get(table.gm, "call", htmx=True, forecast="", subject="drone", who=hero.key)
    assert f"Operator {hint}" in words(call)
    assert table.get(table.ann, "covering", find="Дрон").json() == {"subjects": ["skill-operator"]}
    assert one_skill(table.campaign, "дрон") == "operator"


@pytest.mark.parametrize(
    ("dc", "bonus", "said", "tenths"),
    [
        (3, 0, "Anyone manages it 8 times in 10", 8),
        (6, 3, "of rank 3, manages it 8 times in 10", 8),
        (9, 3, "Rank 3 manages it half the time", 5),
        (12, 5, "rank 3 and a specialization, manages it 4 times in 10", 4),
        (15, 7, "rank 5 and a specialization, manages it 3 times in 10", 3),
        (18, 9, "a bonus, manages it 2 or 3 times in 10", 2),
    ],
)
def test_the_ladders_guidance_agrees_with_the_odds(table, client, dc, bonus, said, tenths):
    assert round(10 * dedrel.odds_against(dedrel.Roller(bonus), target=dc).success) == tenths
    assert said in words(table.get(table.gm, "call"))
    assert said in words(client.get("/rules/dedrel/"))
