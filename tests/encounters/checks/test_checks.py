import pytest

from characters.ddr import edits as ddr
from characters.ddr.models import Aspect
from characters.dedrel import edits as dedrel
from characters.dedrel.models import Specialization
from characters.sheets.services.characters import edit_character
from dedrel_site.campaigns import log
from encounters.checks.services import roll_check
from tests.pages import words
from tests.rules.helpers import faces, refused


@pytest.fixture
def thief(table):
    sheet = dedrel.Edits(attributes={"dex": 4}, skills={"stealth": 3})
    thief = table.character("Thief", sheet, seat=table.ann)
    for skill, name in [("stealth", "rooftops"), ("stealth", "night"), ("bows", "yew")]:
        table.give(thief, Specialization, name, skill=skill)
    return thief


@pytest.fixture
def hacker(ddr_table):
    sheet = ddr.Edits({"INT": 45, "MNT": 61}, points={"hacking": 30})
    hacker = ddr_table.character("Hacker", sheet, seat=ddr_table.ann)
    ddr_table.give(hacker, Aspect, "terminals", skill="hacking", level=2)
    return hacker


def last_card(table):
    return words(log.card(table.last_entry(), table.bo).html())


def keys(perks):
    return list(perks.values_list("key", flat=True))


def test_a_card_explains_every_die_and_modifier(table, thief, throw):
    throw(10, 4)
    options = {"dc": 12, "specializations": keys(Specialization.objects.filter(skill="stealth"))}
    table.post(table.ann, "roll", thief.key, "skill-stealth", bonus=1, penalty=2, **options)
    assert last_card(table).endswith(
        "Thief Stealth Success 18 vs DC 12 10 4 +3 rank +2 rooftops +2 night does not stack "
        "+1 situation −2 situation Hard. 30% chance. The 10 explodes: another die is added. Rule"
    )


@pytest.mark.parametrize(
    ("thrown", "dc", "verdict", "why"),
    [
        ((1, 1), 3, "Fumble 4 vs DC 3", "serious consequences"),
        ((1, 7), 3, "Success 4 vs DC 3", "second die does not count"),
        ((5,), 9, "Failure 8 vs DC 9", "50% chance"),
        ((5,), "", "Total 8", "+3 rank"),
    ],
)
def test_dedrel_verdicts(table, thief, throw, thrown, dc, verdict, why):
    throw(*thrown)
    table.post(table.ann, "roll", thief.key, "skill-stealth", dc=dc)
    assert verdict in last_card(table)
    assert why in last_card(table)


def test_a_save_takes_any_dc(table, thief, throw):
    throw(9)
    table.post(table.ann, "roll", thief.key, "save-dex", dc=13)
    assert "Dexterity save Success 13 vs DC 13" in last_card(table)


def test_the_forecast_follows_the_choices(table, thief):
    def forecast(**options):
        url_args = (thief.key, "skill-stealth")
        return words(table.get(table.ann, "roll", *url_args, htmx=True, forecast="", **options))

    assert forecast(dc=12).endswith("20%")
    assert forecast(dc=12, bonus=2).endswith("40%")
    assert "needs a specialization" in forecast(dc=18)


@pytest.mark.parametrize(
    ("skill", "options", "message"),
    [
        ("bows", {"dc": 15}, "DC 15 needs rank 3 in the skill; this one is 0."),
        ("bows", {"dc": 15, "waive": "on"}, "DC 15 needs rank 3"),
        ("stealth", {"dc": 13}, "Use 12, with −2 if something hinders."),
        ("stealth", {"dc": "hard"}, "Enter a whole number"),
        ("stealth", {"bonus": 50}, "Select a valid choice"),
        ("stealth", {"visibility": "secret"}, "Select a valid choice"),
    ],
)
def test_a_refused_roll_says_why_and_keeps_the_form(table, thief, skill, options, message):
    revision = table.revision()
    page = table.post(table.ann, "roll", thief.key, f"skill-{skill}", comment="kept", **options)
    assert message in words(page)
    assert 'value="kept"' in page.text
    assert table.revision() == revision


def test_another_skills_specialization_opens_no_gate(table, thief):
    revision, yew = table.revision(), keys(Specialization.objects.filter(skill="bows"))
    table.post(table.ann, "roll", thief.key, "skill-stealth", dc=18, specializations=yew)
    assert table.revision() == revision


def test_only_a_gm_waives_a_gate_and_the_card_says_so(table, thief):
    with refused("gm_only"):
        roll_check(table.ann, "", character=thief, subject="skill-bows", waive=True, dice=faces())
    table.post(table.gm, "roll", thief.key, "skill-bows", dc=15, waive="on")
    assert "The GM waived the gate" in last_card(table)


def test_a_player_rolls_only_their_own_characters(table, thief):
    assert table.post(table.bo, "roll", thief.key, "skill-bows").status_code == 403
    assert table.post(table.ann, "roll", thief.key, "skill-hacking").status_code == 404
    with refused("not_your_character"):
        roll_check(table.bo, "", character=thief, subject="skill-bows", dice=faces(5))


def test_editing_a_sheet_never_alters_an_old_card(table, thief):
    entry = roll_check(table.ann, "", character=thief, subject="skill-stealth", dice=faces(5))
    before = log.card(entry, table.bo).html()
    sheet = dedrel.Edits(skills={"stealth": 6})
    edit_character(table.gm, "", character=thief, profile={"name": "Other"}, sheet=sheet)
    entry.refresh_from_db()
    assert log.card(entry, table.bo).html() == before


@pytest.mark.parametrize(
    ("subject", "options", "face", "card"),
    [
        ("skill-hacking", {}, 53, "Partial success 53 vs 53 23 half of INT +30 skill = 53"),
        ("skill-hacking", {"modifier": "−10"}, 13, "Full success 13 vs 43"),
        ("skill-hacking", {"risk": "on"}, 24, "Critical failure 24 vs 23"),
        ("stat-INT", {"modifier": -50}, 1, "Crushing success 1 vs −5 45 INT −50 modifier = −5"),
        ("composure-MNT", {}, 62, "Composure Failure 62 vs 61 61 MNT"),
    ],
)
def test_ddr_verdicts(ddr_table, hacker, throw, subject, options, face, card):
    throw(face)
    ddr_table.post(ddr_table.ann, "roll", hacker.key, subject, **options)
    assert card in last_card(ddr_table)


def test_a_ddr_forecast_gives_all_five_outcomes(ddr_table, hacker):
    options = {"aspect": Aspect.objects.get().key, "forecast": "", "htmx": True}
    forecast = words(ddr_table.get(ddr_table.ann, "roll", hacker.key, "skill-hacking", **options))
    assert forecast.endswith(
        "+20 terminals = 73 Chance of success 73% Crushing success 1% Full success 42% "
        "Partial success 30% Failure 25% Critical failure 2%"
    )
