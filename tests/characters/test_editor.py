import pytest
from django.db import IntegrityError, connection, transaction
from django.test.utils import CaptureQueriesContext

from characters.ddr import edits as ddr
from characters.dedrel import edits as dedrel
from characters.edits import PerkEdit
from tests.pages import fields, words


def submit(table, route, *args, form=None, **changes):
    """Open a form unless one is given, change some fields, and send it."""
    form = form or fields(table.get(table.gm, route, *args))
    changes = {name.replace("__", "-"): value for name, value in changes.items()}
    return table.post(table.gm, route, *args, **(form | changes))


def test_the_gm_makes_a_dedrel_character_and_gives_it_to_a_player(table):
    submit(
        table,
        "new_character",
        name="Mirka",
        role=table.ann.key,
        attribute__con=3,
        attribute__will=3,
        skill__stealth=3,
        perks__0__skill="stealth",
        perks__0__name="rooftops",
    )
    sheet = words(table.get(table.ann, "stage"))
    assert "Max HP55" in sheet
    assert "Universal AP4" in sheet
    assert "Stealth rooftops +3" in sheet


def test_a_ddr_sheet_shows_every_threshold_and_its_problems(ddr_table):
    table = ddr_table
    submit(
        table,
        "new_character",
        name="Rita",
        role=table.ann.key,
        stat__INT=63,
        points__hacking=30,
        specialized__hacking="on",
        points__repair=11,
        perks__0__skill="repair",
        perks__0__name="radios",
        perks__0__level=2,
    )
    page = table.get(table.ann, "stage")
    assert page.text.count('id="skill-') == 56 + 2  # with the search box and its label
    for expected in [
        "Hacking 30 points 93",
        "Repair 11 points · radios (2) 43",
        "Surgery 32",
        "Wits 63",
        "INT: 22 skill points are not spent.",
        "Repair: an aspect needs 20 points",
    ]:
        assert expected in words(page)


def test_others_see_only_the_public_face(table):
    sheet = dedrel.Edits(specializations=[PerkEdit("stealth", "poisons")])
    hero = table.character("Mirka", sheet, concept="A baker", seat=table.ann)
    seen = table.get(table.bo, "table", sheet=hero.key).text
    assert "A baker" in seen
    assert "poisons" not in seen
    assert "Max HP" not in seen


def test_a_core_sheet_types_its_values_and_switching_loses_nothing(table):
    hero = table.character(sheet=dedrel.Edits(attributes={"con": 3}), seat=table.ann)
    table.post(table.gm, "campaign_settings", name="Core now")
    submit(table, "edit_character", hero.key, core__max_hp=12)
    core = words(table.get(table.ann, "stage"))
    assert "Max HP12" in core
    assert "Constitution" not in core
    assert table.get(table.ann, "roll", hero.key, "save-con").status_code == 404
    table.post(table.gm, "campaign_settings", name="Extended again", extended="on")
    assert "Max HP45" in words(table.get(table.ann, "stage"))


@pytest.mark.parametrize("system", ["table", "ddr_table"])
def test_saving_an_untouched_form_changes_nothing(system, request):
    table = request.getfixturevalue(system)
    aspects = [PerkEdit("stealth", "x", {"level": 2})]
    sheets = {
        "dedrel": dedrel.Edits(skills={"bows": 2}, specializations=[PerkEdit("bows", "x")]),
        "ddr": ddr.Edits(points={"art": 9}, specialized={"art": True}, aspects=aspects),
    }
    hero = table.character(sheet=sheets[table.campaign.system], seat=table.ann)
    revision = table.revision()
    assert submit(table, "edit_character", hero.key).status_code == 302
    assert table.revision() == revision


def test_two_open_forms_keep_each_others_changes(table):
    hero = table.character(sheet=dedrel.Edits(skills={"bows": 2}), seat=table.ann)
    stale = fields(table.get(table.gm, "edit_character", hero.key))
    submit(table, "edit_character", hero.key, skill__bows=3, name="Renamed")
    submit(table, "edit_character", hero.key, form=stale, skill__stealth=1)
    sheet = words(table.get(table.ann, "stage"))
    assert all(text in sheet for text in ["Renamed", "Bows +3", "Stealth +1"])


@pytest.mark.parametrize("rank", ["many", "999", "-1", "1.5"])
def test_a_bad_number_is_marked_and_the_rest_is_kept(table, rank):
    hero = table.character(seat=table.ann)
    page = submit(table, "edit_character", hero.key, skill__bows=rank, skill__stealth=2)
    assert "Bows Enter a whole number from 0 to 20." in words(page)
    submit(table, "edit_character", hero.key, form=fields(page), skill__bows=1)
    assert dict(hero.dedrel_skills.values_list("key", "rank")) == {"bows": 1, "stealth": 2}


def test_perks_are_renamed_moved_and_removed_but_not_repeated(table):
    perks = [PerkEdit("bows", "longbow"), PerkEdit("bows", "shortbow")]
    hero = table.character(sheet=dedrel.Edits(specializations=perks))
    repeated = submit(table, "edit_character", hero.key, perks__1__name="LONGBOW")
    assert "already has “LONGBOW”" in words(repeated)
    submit(table, "edit_character", hero.key, perks__0__DELETE="on", perks__1__skill="crossbows")
    assert list(hero.specializations.values_list("skill", "name")) == [("crossbows", "shortbow")]
    assert "Bows, specialization: longbow → none" in words(table.get(table.gm, "log_page"))


def test_an_archived_character_leaves_the_table_and_can_come_back(table):
    hero = table.character("Retired", seat=table.ann)
    table.post(table.gm, "archive_character", hero.key)
    assert "Retired" not in table.get(table.ann, "party").text
    refusal = table.post(table.gm, "roll", hero.key, "skill-bows")
    assert "Restore it first" in words(refusal)
    table.post(table.gm, "archive_character", hero.key, restore="1")
    assert "Retired" in table.get(table.ann, "party").text


@pytest.mark.parametrize(
    ("system", "rows", "values"),
    [
        ("table", "attributes", {"rank": 7}),
        ("table", "attributes", {"key": "dex"}),
        ("table", "dedrel_skills", {"rank": 999}),
        ("table", "specializations", {"name": ""}),
        ("ddr_table", "stats", {"value": 101}),
        ("ddr_table", "ddr_skills", {"points": -1}),
        ("ddr_table", "aspects", {"level": 4}),
    ],
)
def test_the_database_refuses_what_no_sheet_can_hold(system, rows, values, request):
    table = request.getfixturevalue(system)
    perks = [PerkEdit("stealth", "x")]
    sheets = {
        "dedrel": dedrel.Edits(skills={"bows": 1}, specializations=perks),
        "ddr": ddr.Edits(points={"art": 1}, aspects=perks),
    }
    hero = table.character(sheet=sheets[table.campaign.system])
    with pytest.raises(IntegrityError), transaction.atomic():
        getattr(hero, rows).update(**values)


@pytest.mark.parametrize("system", ["table", "ddr_table"])
def test_the_table_takes_no_more_queries_with_more_characters(system, request):
    table = request.getfixturevalue(system)
    table.client(table.gm)
    counts = []
    for added in (2, 20):
        for n in range(added):
            table.character(f"Hero {n}", seat=table.ann)
        with CaptureQueriesContext(connection) as queries:
            table.get(table.gm, "table")
        counts.append(len(queries))
    assert counts[0] == counts[1]
