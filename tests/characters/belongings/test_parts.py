import pytest

from characters.belongings import services as belongings
from characters.dedrel.edits import Edits
from characters.dedrel.models import Ability, Armour, Effect, Specialization
from characters.models import Item
from characters.sheets.games import game_of
from tests.pages import fields, words
from tests.rules.helpers import refused


@pytest.fixture
def hero(table):
    return table.character(sheet=Edits(skills={"armor_use": 2}), seat=table.ann)


def pick(table, hero, kind, key):
    table.client(table.gm).post(f"{table.url('add_part', hero.key, kind)}?pick={key}")


@pytest.mark.parametrize("system", ["table", "ddr_table"])
def test_every_kind_of_part_is_added_shown_edited_printed_and_removed(system, request):
    table = request.getfixturevalue(system)
    hero = table.character(seat=table.ann)
    for key, kind in game_of(table.campaign).part_types(table.campaign).items():
        table.submit(table.gm, "add_part", hero.key, key, name=f"<i>{key}", skill="stealth")
        part = kind.model.objects.get()
        assert f"&lt;i&gt;{key}" in table.get(table.ann, "stage").text
        revision = table.revision()
        table.submit(table.gm, "edit_part", hero.key, key, part.key)
        assert table.revision() == revision
        table.submit(table.gm, "edit_part", hero.key, key, part.key, name="Renamed")
        assert "Renamed" in table.get(table.ann, "print", hero.key).text
        table.post(table.gm, "step_part", hero.key, key, part.key, "remove")
        assert not kind.model.objects.exists()
        assert f"name: <i>{key} → Renamed" in words(table.get(table.ann, "sheet_history", hero.key))


def test_everything_that_is_ready_to_pick_can_be_added_and_read(table, hero):
    for key, kind in game_of(table.campaign).part_types(table.campaign).items():
        for preset in kind.presets():
            pick(table, hero, key, preset)
    page = words(table.get(table.ann, "stage"))
    assert Effect.objects.count() == 28 + 2
    for text in ["help to allies +4", "no limit on explosions", "heals 10% of max HP charges: 5/5"]:
        assert text in page
    russian = table.client(table.ann).get(table.url("stage"), headers={"Accept-Language": "ru"})
    assert "Кровотечение" in russian.text


def test_a_condition_added_again_stacks(table, hero):
    for key in ["poisoned"] * 4 + ["disoriented"] * 3:
        pick(table, hero, "effect", key)
    assert list(Effect.objects.values_list("condition", "stacks")) == [
        ("poisoned", 3),
        ("stunned", 1),
    ]


def test_effects_and_armour_change_the_sheet(table, hero):
    table.submit(
        table.gm, "add_part", hero.key, "effect", name="Ox", value=2, target="attribute:str"
    )
    ring = table.give(hero, Effect, value=3, target="value:defence", is_optional=True)
    table.submit(
        table.ann,
        "add_part",
        hero.key,
        "armour",
        name="Mail",
        kind="medium",
        is_rigid="on",
        dr_cold=2,
    )
    table.give(hero, Armour, kind="shield", deflection=1, dr_cold=1)
    derived = table.sheet(hero).derived
    assert (derived.block, derived.dodge) == (9 + 2 + 1, 9 - 1)
    assert "Cold3" in words(table.get(table.ann, "stage"))
    table.post(table.ann, "step_part", hero.key, "effect", ring.key, "toggle")
    assert table.sheet(hero).derived.dodge == 9 - 1 + 3


def test_a_secret_effect_leaves_no_trace_for_its_own_player(table, hero):
    table.configure(editing="free")
    before, cursor = table.get(table.ann, "stage").text, table.revision()
    curse = table.give(hero, Effect, "Curse", value=-2, target="attribute:dex", is_secret=True)
    table.submit(table.gm, "edit_part", hero.key, "effect", curse.key, value=-1)
    table.submit(table.gm, "gm_note", hero.key, text="Curse again")
    assert table.sheet(hero).derived.dodge == 8
    assert table.get(table.ann, "stage").text == before
    assert "event: news" not in table.get(table.ann, "stream", cursor=cursor).text
    pages = [table.get(table.ann, route, hero.key) for route in ("build", "sheet_history", "print")]
    assert not any(
        "Curse" in page.text for page in [*pages, table.get(table.gm, "print", hero.key)]
    )
    assert table.get(table.ann, "edit_part", hero.key, "effect", curse.key).status_code == 404
    with refused("gm_only"):
        belongings.add_part(
            table.ann, "", character=hero, model=Effect, values={"name": "x", "is_secret": True}
        )


def test_charges_are_spent_by_the_player_and_given_back_by_the_gm(table, hero):
    typed = {
        "name": "Flash",
        "max_charges": 1,
        "is_chain": "on",
        "follows": ["swing"],
        "damage": "2к4",
    }
    table.submit(table.gm, "add_part", hero.key, "ability", **typed)
    ability = Ability.objects.get()
    assert "action, chain 1 AP after: Swing damage 2к4" in words(table.get(table.ann, "stage"))
    belongings.step_part(table.ann, "", part=ability, step="less")
    for step, code in [("less", "none_left"), ("more", "gm_only")]:
        with refused(code):
            belongings.step_part(table.ann, "", part=ability, step=step)
    for _ in range(2):
        belongings.step_part(table.gm, "", part=ability, step="more")
    assert Ability.objects.get().charges == 1


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"damage": "2d"}, "A die needs from 1"),
        ({"ap": "two"}, "from 0 to 30"),
        ({"ap": 3, "max_ap": 2}, "cannot be below the cost"),
        ({"description": "x" * 2001}, "at most 2000"),
    ],
)
def test_bad_input_is_marked_and_the_rest_is_kept(table, hero, typed, message):
    page = table.submit(table.gm, "add_part", hero.key, "ability", name="Kept", **typed)
    assert message in words(page)
    assert (fields(page)["name"], Ability.objects.count()) == ("Kept", 0)


def test_two_people_edit_different_fields_of_one_part(table, hero):
    rope = table.give(hero, Item, "Rope")
    route = ("edit_part", hero.key, "item", rope.key)
    opened_earlier = fields(table.get(table.ann, *route))
    table.submit(table.gm, *route, quantity=5)
    table.submit(table.ann, *route, form=opened_earlier, name="Silk rope")
    assert list(Item.objects.values_list("name", "quantity")) == [("Silk rope", 5)]


def test_the_same_item_adds_up_and_runs_out(table, hero):
    for name in ("Зелье", "зелье"):
        potion = table.give(hero, Item, name, is_consumable=True)
    for _ in range(2):
        belongings.step_part(table.ann, "", part=potion, step="less")
    with refused("none_left"):
        belongings.step_part(table.ann, "", part=potion, step="less")


def test_a_skill_cannot_have_one_specialization_twice(table, hero):
    table.give(hero, Specialization, "Longbow", skill="bows")
    page = table.submit(
        table.gm, "add_part", hero.key, "specialization", skill="bows", name="LONGBOW"
    )
    assert "already has “LONGBOW”" in words(page)


def test_renaming_an_ability_keeps_the_chains_that_follow_it(table):
    hero = table.character(seat=table.ann)
    feint = table.give(hero, Ability, "Fient")
    table.give(hero, Ability, "Lunge", is_chain=True, follows=["Fient", "block"])
    table.submit(table.gm, "edit_part", hero.key, "ability", feint.key, name="Feint")
    assert Ability.objects.get(name="Lunge").follows == ["Feint", "block"]


def test_a_player_may_rename_a_hide_that_the_gm_gave(table):
    hero = table.character(seat=table.ann)
    hide = table.give(hero, Armour, "Scales", kind="natural")
    table.submit(table.ann, "edit_part", hero.key, "armour", hide.key, name="Green scales")
    assert Armour.objects.get().name == "Green scales"


def test_a_drafts_helpful_condition_needs_approval_which_play_does_not_void(table):
    hero = table.character(seat=table.ann, is_draft=True)

    def asks():
        return [flaw.id for flaw in table.sheet(hero).flaws if flaw.code == "traits_need_approval"]

    table.give(hero, Effect, **Effect.of_condition("bleeding"))
    assert asks() == []
    table.give(hero, Effect, **Effect.of_condition("large_cover"))
    assert len(asks()) == 1
    table.give(hero, Ability, "Howl", max_charges=2)
    asked = asks()
    Ability.objects.update(charges=1)
    assert asks() == asked
