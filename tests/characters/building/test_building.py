import pytest
from django.db import IntegrityError, transaction

from characters.ddr import edits as ddr
from characters.ddr import models as ddr_models
from characters.dedrel import edits as dedrel
from characters.dedrel import models as dedrel_models
from characters.models import Character, Item
from characters.sheets.access import MAX_CHARACTERS_A_PLAYER
from characters.sheets.services.characters import create_character, edit_character
from tests.pages import fields, words
from tests.rules.helpers import refused

LEGAL = {
    **{f"attribute__{key}": 3 for key in ("dex", "rea", "con", "will", "luck")},
    **{
        f"skill__{key}": 2
        for key in ("bows", "healing", "athletics", "insight", "survival", "research")
    },
    "skill__stealth": 3,
}


def start_draft(table):
    table.submit(table.ann, "new_character", name="Mirka")
    return Character.objects.get(seat=table.ann)


def test_a_player_builds_a_legal_character_and_then_can_no_longer_edit_it(table):
    hero = start_draft(table)
    refused_finish = table.submit(table.ann, "build", hero.key, finish=1, **LEGAL)
    page = table.client(table.ann).get(refused_finish.url)
    assert "saved, but not finished" in words(page)
    assert "Stealth: rank 3 comes with a specialization" in words(page)
    table.submit(table.ann, "add_part", hero.key, "specialization", skill="stealth", name="roofs")
    assert table.submit(table.ann, "build", hero.key, finish=1).status_code == 302
    assert "HP 55/55" in words(table.get(table.ann, "stage"))
    assert table.get(table.ann, "build", hero.key).url == hero.get_absolute_url()
    with refused("gm_only"):
        edit_character(table.ann, "", character=hero, sheet=dedrel.Edits(skills={"bows": 6}))


def test_a_draft_saves_what_is_valid_keeps_what_is_not_and_can_roll(table):
    hero = start_draft(table)
    typed = {"skill__bows": 2, "skill__stealth": "lots", "attribute__dex": 999}
    answer = table.submit(table.ann, "build", hero.key, htmx=True, **typed)
    assert "Left: attributes 10, skills 13" in words(answer)
    assert "Dexterity Enter a whole number from 1 to 4." in words(answer)
    assert "Stealth Enter a whole number from 0 to 3." in words(answer)
    assert ('value="lots"' in answer.text, 'value="999"' in answer.text) == (True, True)
    assert fields(table.get(table.ann, "build", hero.key))["skill-bows"] == "2"
    assert "Bows" not in words(table.get(table.gm, "log_page"))
    assert "edited by Ann Bows: 0 → 2" in words(table.get(table.gm, "sheet_history", hero.key))
    table.post(table.ann, "roll", hero.key, "skill-bows")
    assert table.last_entry().facts["rolls"][0]["result"]["rank"] == 2


def test_a_finished_sheet_previews_without_saving(table):
    hero = table.character(seat=table.ann)
    revision = table.revision()
    assert "Max HP55" in words(
        table.submit(table.gm, "build", hero.key, htmx=True, attribute__con=4)
    )
    assert table.revision() == revision


def test_the_gm_overrules_a_rule_exactly_as_it_was_broken(table):
    hero = start_draft(table)
    table.submit(
        table.ann, "build", hero.key, **LEGAL | {"skill__stealth": 2, "skill__throwing": 2}
    )
    [flaw] = table.sheet(hero).flaws
    table.post(table.gm, "overrule", hero.key, flaw.id)
    assert table.sheet(hero).flaws == []
    history = words(table.get(table.ann, "sheet_history", hero.key))
    assert "The GM allows this: 1 skill point too many." in history
    table.submit(table.ann, "build", hero.key, skill__firearms=2, finish=1)
    assert "3 skill points too many" in words(table.get(table.ann, "build", hero.key))


def test_a_gm_finishes_any_sheet(table):
    hero = start_draft(table)
    table.submit(table.gm, "build", hero.key, finish=1)
    sheet = table.sheet(hero)
    assert (sheet.character.is_draft, sheet.flaws) == (False, [])


@pytest.mark.parametrize(
    ("editing", "statuses"),
    [
        ("free", [200, 200, 200, 200]),
        ("spend", [200, 302, 200, 200]),
        ("view", [403, 302, 403, 403]),
    ],
)
def test_the_gm_decides_how_much_players_may_edit(table, editing, statuses):
    hero = table.character(seat=table.ann)
    table.submit(table.gm, "campaign_settings", editing=editing)
    routes = [
        ("new_character",),
        ("build", hero.key),
        ("grow", hero.key),
        ("gauge", hero.key, "hp"),
    ]
    assert [table.get(table.ann, *route).status_code for route in routes] == statuses
    assert table.get(table.ann, "roll", hero.key, "skill-bows").status_code == 200


def test_a_player_makes_only_so_many_characters_and_only_their_own(table):
    with refused("gm_only"):
        create_character(table.ann, "", profile={"name": "x", "is_npc": True})
    for _ in range(MAX_CHARACTERS_A_PLAYER):
        create_character(table.ann, "", profile={"name": "x"})
    with refused("too_many_characters"):
        create_character(table.ann, "", profile={"name": "x"})


def test_a_core_sheet_shows_nothing_extended_and_switching_loses_nothing(table):
    hero = table.character(sheet=dedrel.Edits(attributes={"con": 3}), seat=table.ann, balance=5)
    table.give(hero, dedrel_models.Armour, "Plate", kind="heavy")
    table.configure(extended=False)
    table.submit(table.gm, "build", hero.key, basics__max_hp=60)
    pages = [table.get(table.gm, route, hero.key) for route in ("build", "print")]
    forms = [table.get(table.gm, "add_part", hero.key, kind) for kind in ("effect", "ability")]
    for page in [*pages, *forms, table.get(table.ann, "stage")]:
        for extended in ("Constitution", "Plate", "experience", "Saves", "Magic AP", "points are"):
            assert extended not in words(page)
    assert "HP 45/60" in words(table.get(table.ann, "stage"))
    assert table.get(table.ann, "roll", hero.key, "save-con").status_code == 404
    table.configure(extended=True)
    assert "HP 45/45" in words(table.get(table.ann, "stage"))
    assert "Plate" in words(table.get(table.ann, "stage"))


def test_switching_to_the_core_rules_and_back_costs_no_hp(table):
    strong = dedrel.Edits(attributes={"con": 4, "will": 2, "dex": 3})
    whole, hurt = (table.character(name, strong) for name in ("Whole", "Hurt"))
    table.post(table.gm, "gauge", hurt.key, "hp", amount="-5")
    for extended in (False, True):
        table.configure(extended=extended)
        for hero, hp in [(whole, 60), (hurt, 55)]:
            table.give(hero, Item, f"Rope {extended}")
            sheet = table.sheet(hero)
            assert (sheet.numbers.health.current, sheet.numbers.health.maximum, sheet.defence) == (
                hp,
                60,
                11,
            )


def test_the_gm_overrides_a_derived_value_and_takes_it_back(table):
    hero = table.character(seat=table.ann)
    table.submit(table.gm, "build", hero.key, override__dodge=14)
    assert table.sheet(hero).derived.dodge == 14
    table.submit(table.gm, "build", hero.key, override__dodge="")
    assert table.sheet(hero).derived.dodge == 9


def test_the_ddr_builder_follows_the_total_the_focus_and_every_threshold(ddr_table):
    table = ddr_table
    table.submit(table.gm, "campaign_settings", stat_total=300)
    hero = start_draft(table)
    typed = {
        "stat__INT": 63,
        "points__hacking": 30,
        "specialized__hacking": "on",
        "points__repair": 11,
    }
    page = words(table.submit(table.ann, "build", hero.key, htmx=True, secondary="CHR", **typed))
    for expected in [
        "Stats: 313 of 300",
        "13 stat points too many.",
        "points left: 22 stars: 1 of 2",
        "Secondary stat (a tie: your choice)",
        "axes too",
    ]:
        assert expected in page
    sheet = table.sheet(hero)
    assert sheet.focus == ("INT", "CHR")
    thresholds = {key: line.threshold for key, line in sheet.skills.items()}
    assert (len(thresholds), thresholds["hacking"], thresholds["repair"]) == (56, 93, 43)
    assert "Surgery 32" in words(table.get(table.ann, "stage"))


@pytest.mark.parametrize("system", ["table", "ddr_table"])
def test_saving_an_untouched_form_changes_nothing(system, request):
    table = request.getfixturevalue(system)
    sheets = {
        "dedrel": dedrel.Edits(skills={"bows": 2}, overrides={"block": 3}),
        "ddr": ddr.Edits(points={"art": 9}, specialized={"art": True}, typed={"art": 60}),
    }
    npc = table.character(sheet=sheets[table.campaign.system], is_npc=True)
    revision = table.revision()
    for route in ("build", "edit_npc", "edit_profile", "note"):
        assert table.submit(table.gm, route, npc.key).status_code == 302
    assert table.revision() == revision


@pytest.mark.parametrize("draft", [False, True])
def test_gm_and_player_save_different_parts_of_one_sheet(table, draft):
    table.configure(editing="free")
    hero = table.character(sheet=dedrel.Edits(skills={"bows": 2}), seat=table.ann, is_draft=draft)
    opened_earlier = fields(table.get(table.ann, "build", hero.key))
    table.submit(table.gm, "build", hero.key, skill__bows=1)
    table.submit(table.ann, "build", hero.key, form=opened_earlier, skill__stealth=2)
    assert table.sheet(hero).skill_ranks == {"bows": 1, "stealth": 2}


def test_others_see_only_the_public_face(table):
    hero = table.character("Mirka", concept="A baker", seat=table.ann)
    table.give(hero, dedrel_models.Specialization, "poisons", skill="stealth")
    seen = table.get(table.bo, "table", sheet=hero.key).text
    assert ("A baker" in seen, "poisons" in seen, 'class="reading"' in seen) == (True, False, False)


@pytest.mark.parametrize(
    ("model", "values"),
    [
        (dedrel_models.Attribute, {"rank": 7}),
        (dedrel_models.Attribute, {"key": "dex"}),
        (dedrel_models.Basics, {"hp": -1}),
        (dedrel_models.Skill, {"rank": 999}),
        (dedrel_models.Specialization, {"name": ""}),
        (dedrel_models.Specialization, {"character": None}),
        (ddr_models.Stat, {"value": 101}),
        (ddr_models.Skill, {"points": -1}),
        (ddr_models.Aspect, {"level": 4}),
        (ddr_models.Basics, {"primary": "AGL"}),
    ],
)
def test_the_database_refuses_what_no_sheet_can_hold(table, ddr_table, model, values):
    hero = table.character(sheet=dedrel.Edits(skills={"bows": 1}))
    table.give(hero, dedrel_models.Specialization, skill="bows")
    hero = ddr_table.character(sheet=ddr.Edits(points={"art": 1}))
    ddr_table.give(hero, ddr_models.Aspect, skill="art", level=1)
    with pytest.raises(IntegrityError), transaction.atomic():
        model.objects.update(**values)


def test_a_drafts_traits_are_allowed_only_as_the_gm_saw_them(table):
    hero = start_draft(table)
    table.submit(table.ann, "add_part", hero.key, "effect", name="Gifted", value=1)
    flaw = table.sheet(hero).flaws[-1]
    table.post(table.gm, "overrule", hero.key, flaw.id)
    assert flaw.code not in [each.code for each in table.sheet(hero).flaws]
    key = dedrel_models.Effect.objects.get().key
    table.submit(table.ann, "edit_part", hero.key, "effect", key, value=99)
    assert table.sheet(hero).flaws[-1].code == "traits_need_approval"


def test_allowing_one_choice_of_specialized_skills_allows_no_other(ddr_table):
    hero = start_draft(ddr_table)
    ddr_table.post(ddr_table.gm, "overrule", hero.key, ddr_table.sheet(hero).flaws[-1].id)
    ddr_table.submit(ddr_table.ann, "build", hero.key, specialized__art="on")
    assert ddr_table.sheet(hero).flaws[-1].code == "wrong_specialized_skills"


@pytest.mark.parametrize("htmx", [True, False])
def test_a_player_whose_draft_was_finished_is_shown_what_came_too_late(table, htmx):
    hero = start_draft(table)
    form = fields(table.get(table.ann, "build", hero.key))
    table.submit(table.gm, "build", hero.key, finish=1)
    answer = table.submit(table.ann, "build", hero.key, form=form, htmx=htmx, skill__bows=3)
    assert "Ask the GM to make them: Bows: 3" in words(answer)
    assert table.sheet(hero).skill_ranks == {}
