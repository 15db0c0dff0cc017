"""A compendium of our own, in the shape of the Foundry system's repository."""

import io
import json
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.dedrel.models import Ability, Armour, Effect, MagicItem, Trait, Weapon
from characters.exchange import packs, shelving
from characters.exchange.reading import read_file, read_pack
from characters.management.commands.inspect_file import inspected
from characters.models import Item, Note
from characters.sheets.services.base import values_of
from dedrel_site.campaigns.undo import undo
from dedrel_site.web.http import explain
from rules import Refusal
from tests.factories import Table
from tests.files import actor, as_bytes, effect, item, upload
from tests.mangling import mangled_bytes, mangled_tree
from tests.pages import words

MODELS = (Trait, Effect, Ability, Weapon, Armour, MagicItem, Item)


def documents():
    bark = {"key": "adapt", "rank": 2, "option": "adapt_bark"}
    return [
        item(
            "talent",
            "Hook drill",
            key="hook_drill",
            xp_cost=2,
            prerequisites_attributes=["@attributes.str.rank 2"],
            prerequisites_skills=["atletism 1", ""],
            prerequisites_mutations=["long_arms"],
            adds_items=["maneuver_hook; Gaff"],
        ),
        item("mutation", "Long arms", key="long_arms", prerequisites_bloodlines=["Fay", "3"]),
        item(
            "maneuver",
            "Hook",
            effect(("flags.dedrel.mod", "add", "pierce:2; filter:melee"), transfer=False),
            key="maneuver_hook",
            ap_cost=2,
            uses_max="2",
            req_weapon_type={"melee": True},
        ),
        item("maneuver", "Swing", key="maneuver_swing", ap_cost=2),
        item("weapon", "Gaff", key="gaff", damage_formulas={"piercing": "2d4"}, base_price=30),
        item("armor", "Oilskin", dr={"cold": 1}, weight=1.5),
        item("condition", "Bark", effect(("system.dr.slashing", "add", 2)), key="adapt_bark"),
        item(
            "spell",
            "Grow bark",
            key="grow_bark",
            description="Gives adapt_bark.",
            doctrine="biomancy",
            ap_cost=3,
            chosen_techniques=["imbue"],
            chosen_modifiers=[bark],
        ),
        item("scroll", "Bark scroll", spell_key="grow_bark"),
        item("potion", "Moss tonic", key="moss", formula_heal="50%"),
        actor() | {"_id": "Knight", "type": "npc"},
    ]


def zipped(files):
    with ZipFile(data := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, as_bytes(content))
    return data.getvalue()


def repository(found=None):
    files = {f"packs/_source/all/Папка_1/{n}.json": d for n, d in enumerate(found or documents())}
    files |= {
        "packs/_source/all/Папка_1/_Folder.json": {"name": "Папка", "type": "Item"},
        "packs/_source/macro/a.json": {"name": "Macro", "type": "script", "command": "x()"},
        "packs/_source/rules/a.json": {"name": "Rules", "pages": [], "_key": "!journal!a"},
        "translations/en/talents.json": {"hook_drill": {"name": "Hook drill"}},
        "assets/art.webp": b"RIFF",
        "docs/guide.md": "# Guide",
    }
    return zipped({f"system-main/{name}": content for name, content in files.items()})


def one_a_line(found):
    return "".join(f"{json.dumps(each)}\r\n" for each in found)


def send(table, content, **data):
    file = SimpleUploadedFile("pack.zip", as_bytes(content))
    return table.post(table.gm, "import_library", uploads=file, **data)


def shelves(table, content):
    return shelving.shelves_of(read_pack([("", io.BytesIO(as_bytes(content)))]), table.campaign)


def take_all(table, content):
    picks = [shelf.key for shelf in shelves(table, content)]
    response = send(table, content, confirmed="", pick=picks)
    assert response.status_code == 302, words(response)


def library(table):
    parts = [each.name for model in MODELS for each in model.objects.filter(library=table.campaign)]
    return sorted([*parts, *(each.name for each in table.campaign.characters.all())])


EVERYTHING = sorted(each["name"] for each in documents() if each["name"] != "Swing")


@pytest.mark.parametrize(
    "content",
    [
        repository(),
        one_a_line(documents()),
        documents(),
        zipped(
            {f"{n}.JSON": each for n, each in enumerate(documents())} | {"__MACOSX/._0.json": "x"}
        ),
        zipped({"packs/all.db": one_a_line(documents())}),
    ],
    ids=["repository", "db", "list", "exports", "zipped db"],
)
def test_a_preview_saves_nothing_and_then_everything_is_imported(table, content):
    preview = words(send(table, content))
    assert all(name in preview for name in EVERYTHING)
    assert ("built in, so they are not copied: Swing" in preview, library(table)) == (True, [])
    assert "left out" not in preview.replace("left out here too", "")
    take_all(table, content)
    assert library(table) == EVERYTHING
    assert "Hook drill" in words(table.get(table.gm, "library"))


def test_what_is_imported_is_credited_and_works_on_a_sheet(table):
    take_all(table, repository())
    talent, spell = Trait.objects.get(name="Hook drill"), Ability.objects.get(name="Grow bark")
    assert talent.show_prerequisites().en == "Strength 2, Athletics 1, Long arms"
    assert Trait.objects.get(name="Long arms").prerequisites == ["bloodline:fay:3"]
    assert (talent.price, "CC BY-NC 4.0" in talent.description) == (2, True)
    assert "CC BY-NC 4.0" in Note.objects.get().text
    assert spell.description.startswith("Gives Bark.")
    hero = table.character()
    for part in (talent, spell, MagicItem.objects.get()):
        table.give(hero, type(part), **values_of(part))
    sheet = table.sheet(hero)
    assert [each.granted_by for each in sheet.rows(Weapon)] == ["Hook drill"]
    own = {each.name: each for each in sheet.combatant().actions}
    assert (own["Hook"].is_attack, sheet.rows(Ability)[0].charges) == (True, 2)
    for name in ("Grow bark", "Bark scroll"):
        [bark] = own[name].own_effects
        assert (bark.name, bark.bonuses[0].key, bark.bonuses[0].value) == ("Bark", "slashing", 2)


def test_only_what_is_ticked_is_imported(table):
    [gaff] = next(s for s in shelves(table, repository()) if s.key == "weapon").offers
    assert "Tick something" in words(send(table, repository(), confirmed=""))
    send(table, repository(), confirmed="", pick=["trait", gaff.key])
    assert library(table) == ["Gaff", "Hook drill", "Long arms"]


def test_importing_again_updates_and_each_import_can_be_undone(table):
    table.give(None, Weapon, "Gaff")
    take_all(table, repository())
    first, knight = table.last_entry(), table.campaign.characters.get()
    take_all(table, one_a_line(documents()))
    assert table.last_entry() == first

    newer = documents()
    newer[4]["name"], newer[-1]["system"]["attributes"]["str"]["rank"] = "Boat hook", 5
    assert "replaces the one in the library" in words(send(table, repository(newer)))
    take_all(table, repository(newer))
    assert library(table) == sorted([*EVERYTHING, "Boat hook"])
    assert table.sheet(knight).attribute_ranks["str"] == 5
    assert "Added to the library: 0. Updated: 3." in words(table.get(table.gm, "table"))

    undo(table.gm, "", entry=table.last_entry())
    assert library(table) == sorted([*EVERYTHING, "Gaff"])
    assert table.sheet(knight).attribute_ranks["str"] == 3
    undo(table.gm, "", entry=first)
    assert library(table) == ["Gaff"]


def test_two_items_with_one_key_both_stay_and_a_packs_later_line_wins(table):
    lines = [item("loot", name, key="rope") for name in ("Rope", "Cord", "Twine")]
    lines += [lines[0] | {"name": "Long rope"}, {"_id": "Twine", "$$deleted": True}]
    for _ in range(2):
        take_all(table, one_a_line(lines))
        assert library(table) == ["Cord", "Long rope"]


def test_an_item_on_the_characters_page_goes_into_the_library(table):
    assert upload(table, documents()[4]).url == table.url("library")
    assert library(table) == ["Gaff"]


def test_a_core_campaign_gets_what_its_rules_have(db):
    table = Table(system="dedrel")
    assert "need the extended rules: 5" in words(send(table, repository()))
    take_all(table, repository())
    assert library(table) == ["Bark", "Grow bark", "Hook", "Lantern Knight", "Moss tonic"]


def test_a_bad_file_among_good_ones_is_named_and_left_out(table):
    files = {
        "gaff.json": documents()[4],
        "cut.json": '{"name": "A',
        "x.json": item("loot", "Jar", weight="?"),
    }
    preview = words(send(table, zipped(files)))
    assert "“cut.json” is left out. The JSON is broken at line 1" in preview
    assert "“Jar” is left out. The file has a wrong" in preview


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (repository()[:-40], "ZIP file is damaged"),
        (zipped({"packs/talents/000005.ldb": b"\0"}), "No actors or items were found"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "not JSON"),
        (one_a_line(documents())[:-9], "broken at line 11"),
        (item("weapon", "Axe") | {"_stats": {"systemId": "dnd5e"}}, "This file is for “dnd5e”"),
        (zipped({"a.json": " " * (packs.FILE_MEGABYTES * 2**20 + 1)}), "10 MB in one file"),
        (zipped({f"{n}.json": "{}" for n in range(packs.MAX_DOCUMENTS + 1)}), "At most 3000"),
    ],
    ids=["cut", "installed", "picture", "cut pack", "other system", "large", "many"],
)
def test_refusals(table, content, message):
    assert message in words(send(table, content))


def test_too_much_at_once_is_refused(table, monkeypatch):
    monkeypatch.setattr(shelving, "MAX_ROWS", 5)
    assert "too much to add" in words(send(table, repository(), confirmed="", pick="npc"))


def test_the_other_game_refuses_it(ddr_table):
    assert "These items are for Dedrel" in words(send(ddr_table, repository()))


def test_inspect_reads_a_repository():
    report = inspected("system.zip", io.BytesIO(repository()))
    assert sorted(each["name"] for each in report["library"] + report["characters"]) == EVERYTHING


@pytest.mark.parametrize("as_zip", [False, True])
def test_damaged_compendiums(table, as_zip):
    random, sample, read = Random(1), repository() if as_zip else documents()[:-1], 0
    for _ in range(200):
        try:
            damaged = (mangled_bytes if as_zip else mangled_tree)(sample, random)
            reading = read_file(as_bytes(damaged), table.campaign)
        except Refusal as refusal:
            assert explain(refusal) != explain(Refusal("unexplained")), refusal.code  # noqa: PT017
            continue
        if (read := read + 1) % 10 == 0:
            offers = [
                o for shelf in shelving.shelves_of(reading, table.campaign) for o in shelf.offers
            ]
            shelving.shelve(table.gm, "", **shelving.prepared(offers))
            assert table.get(table.gm, "library").status_code == 200
    assert 0 < read < 200


def test_whatever_is_imported_can_be_edited_without_losing_its_rules(table):
    costly = effect(("system.bonuses.maneuver_ap_penalty", "add", 1))
    follow_up = effect(
        ("flags.dedrel.mod", "add", "ap_set:0; filter:key:maneuver_hook"), transfer=False
    )
    more = [
        item("condition", "Cramp", costly),
        item(
            "maneuver",
            "Feint",
            follow_up,
            action_type={"chain": True},
            req_weapon_keys=["gaff"],
            chain_trigger_maneuvers=["maneuver_unknown"],
        ),
        item("maneuver", "Shove", formula_damage="@attributes.con.rank", target_type="area"),
        item("weapon", "Stake", damage_formula="1d6", vs_creature={"bogling": 2}),
    ]
    take_all(table, [*documents(), *more])
    for part in [p for model in MODELS for p in model.objects.filter(library=table.campaign)]:
        before, kind = values_of(part), type(part).__name__.lower()
        response = table.submit(table.gm, "edit_library_part", kind, part.key, name="Renamed")
        assert response.status_code == 302, (part.name, words(response))
        part.refresh_from_db()
        assert values_of(part) == before | {"name": "Renamed"}


def test_undoing_an_import_takes_no_more_queries_for_more_of_it(table):
    counts = []
    for size in (2, 12):
        knights = [actor() | {"_id": f"K{n}", "name": f"K{n}", "type": "npc"} for n in range(size)]
        take_all(table, one_a_line(knights + [item("loot", f"Rope {n}") for n in range(size)]))
        with CaptureQueriesContext(connection) as captured:
            undo(table.gm, "", entry=table.last_entry())
        counts.append(sum(each["sql"].startswith("SELECT") for each in captured))
        assert (library(table), table.campaign.characters.count()) == ([], 0)
    assert counts[1] <= counts[0]


def test_an_import_is_not_undone_while_a_change_to_one_of_its_items_stands(table):
    take_all(table, one_a_line([item("loot", name) for name in ("Rope", "Cord", "Twine")]))
    imported = table.last_entry()
    take_all(table, one_a_line([item("loot", "Cord", weight=9)]))
    with pytest.raises(Refusal) as refusal:
        undo(table.gm, "", entry=imported)
    assert [card.key for card in refusal.value.details["cards"]] == [table.last_entry().key]
    assert library(table) == ["Cord", "Rope", "Twine"]
