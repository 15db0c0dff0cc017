"""NPCs, the library, and the GM's other preparation."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.belongings import services as belongings
from characters.ddr import edits as ddr
from characters.dedrel.edits import Edits
from characters.dedrel.models import Ability, Basics, Effect, Weapon
from characters.library import copies
from characters.library.services import add_skill
from characters.models import Character, Item, Portrait
from characters.models.skills import custom_key
from characters.sheets.games import game_of
from characters.sheets.services.base import log_preparation
from characters.sheets.services.characters import edit_character
from characters.sheets.services.health import adjust_gauge
from dedrel_site.campaigns import writing
from rules import Refusal
from tests.factories import Table
from tests.pages import fields, words
from tests.rules.helpers import faces


def test_a_peon_from_the_short_form_is_hidden_until_shown(table):
    typed = {"name": "Гоблин", "tier": "peon", "basics__toughness": 4, "override__dodge": 12}
    table.submit(table.gm, "new_npc", skills="луки 3; Percep 2", **typed)
    goblin = Character.objects.get()
    sheet = table.sheet(goblin)
    assert (sheet.skill_ranks, sheet.gauge_values) == ({"bows": 3, "perception": 2}, {"hits": 2})
    assert (sheet.derived.dodge, sheet.derived.ap_universal, sheet.flaws) == (12, 4, [])
    assert not any("Гоблин" in sent for sent in table.all_sent_to(table.ann))
    table.post(table.gm, "set_standing", goblin.key, "show")
    assert "Гоблин" in table.get(table.ann, "party").text

    table.submit(
        table.gm, "edit_npc", goblin.key, tier="boss", override__max_hp=40, skills="Bows 1"
    )
    sheet = table.sheet(goblin)
    assert (sheet.skill_ranks, sheet.gauge_values) == ({"bows": 1}, {"hp": 40})


def test_a_ddr_npc_rolls_thresholds_that_were_typed(ddr_table, throw):
    table = ddr_table
    table.submit(table.gm, "new_npc", name="Guard", stat__VIO=70, typed="Винтовки 60 тяжёлое 45")
    guard = Character.objects.get()
    throw(30)
    table.post(table.gm, "roll", guard.key, "skill-rifles")
    assert "Full success 30 vs 60" in words(table.get(table.gm, "log_page"))
    skills = table.sheet(guard).skills
    assert (skills["heavy_weapons"].threshold, skills["brawling"].threshold) == (45, 35)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("Bows", "write a skill and then a number"),
        ("Bows 999", "from 0 to 20"),
        ("Bows -2", "from 0 to 20"),
        ("Flying 2", "There is no skill “Flying”"),
        ("Per 2", "could be any of: Perception, Persuasion, Performance"),
    ],
)
def test_a_skill_line_that_cannot_be_read_is_never_half_read(table, typed, message):
    page = table.submit(table.gm, "new_npc", name="Kept", skills=f"Stealth 1, {typed}")
    assert message in words(page)
    assert (fields(page)["name"], Character.objects.count()) == ("Kept", 0)


def test_duplicates_are_numbered_unhurt_and_their_own(table):
    goblin = table.character("Goblin", Edits(skills={"bows": 2}), is_npc=True)
    table.give(goblin, Weapon, "Bow")
    adjust_gauge(table.gm, "", character=goblin, gauge="hp", typed="-5", dice=faces())
    for _ in range(2):
        table.post(table.gm, "duplicate", goblin.key)
    belongings.remove_part(table.gm, "", part=Weapon.objects.get(character=goblin))
    sheets = [table.sheet(each) for each in Character.objects.order_by("pk")]
    assert [(s.character.name, s.numbers.health.current, len(s.rows(Weapon))) for s in sheets] == [
        ("Goblin", 20, 0),
        ("Goblin 2", 25, 1),
        ("Goblin 3", 25, 1),
    ]


def test_a_duplicate_has_nothing_of_the_fight_that_felled_the_first(table):
    goblin = table.character("Goblin", is_npc=True)
    table.give(goblin, Effect, **Effect.of_condition("dying"))
    table.give(goblin, Effect, "Hasted", duration="rounds")
    table.give(goblin, Effect, "Keen", duration="permanent")
    table.give(goblin, Ability, "Howl", max_charges=2)
    Ability.objects.update(charges=0), Basics.objects.update(hp=0, temp_hp=5)
    table.post(table.gm, "duplicate", goblin.key)
    twin = table.sheet(Character.objects.get(name="Goblin 2"))
    assert (twin.numbers.can_act, twin.numbers.health.temporary, twin.rows(Ability)[0].charges) == (
        True,
        0,
        2,
    )
    assert [effect.name for effect in twin.effects] == ["Keen"]


def test_a_key_is_for_one_address_with_its_query(table):
    url = table.url("duplicate", table.character("Goblin", is_npc=True).key)
    for query in ("", "", "?library="):
        table.client(table.gm).post(url + query, {"action_key": "same"})
    assert [each.in_library for each in Character.objects.order_by("pk")] == [False, False, True]


def test_an_npc_with_a_secret_maximum_is_not_handed_to_a_player(table):
    troll = table.character("Troll", is_npc=True)
    table.give(troll, Effect, "Hidden heart", target="attribute:con", value=2, is_secret=True)
    with pytest.raises(Refusal, match="secret_would_show"):
        edit_character(table.gm, "", character=troll, profile={"is_npc": False, "seat": table.ann})


def test_a_skill_with_a_number_in_its_name_is_read_whole(table):
    add_skill(table.gm, "", name="Area 51 lore", group="intellectual")
    table.submit(table.gm, "new_npc", name="Agent", skills="Area 51 lore 2 bows 1")
    ranks = table.sheet(Character.objects.get()).skill_ranks
    assert ranks == {custom_key("Area 51 lore"): 2, "bows": 1}


def test_the_library_hands_out_copies_and_players_never_see_it(table):
    hero, cursor = table.character(seat=table.ann), table.revision()
    table.submit(table.gm, "add_library_part", "item", name="Relic")
    ogre = table.character("Ogre", is_npc=True, is_hidden=True)
    copies.duplicate(table.gm, "", character=ogre, into_library=True)
    assert all(name in words(table.get(table.gm, "library")) for name in ("Relic", "Ogre"))
    assert "Relic" not in table.get(table.ann, "add_part", hero.key, "item").text
    assert "event: news" not in table.get(table.ann, "stream", cursor=cursor).text

    relic = Item.objects.get()
    table.client(table.ann).post(f"{table.url('add_part', hero.key, 'item')}?pick={relic.key}")
    assert table.sheet(hero).rows(Item) == []
    table.client(table.gm).post(f"{table.url('add_part', hero.key, 'item')}?pick={relic.key}")
    table.submit(table.gm, "edit_library_part", "item", relic.key, name="Fake")
    assert [item.name for item in table.sheet(hero).rows(Item)] == ["Relic"]


def test_the_library_copies_to_the_gms_other_campaigns_with_the_skills_it_needs(table):
    mine, theirs = Table(table.gm.user, system="dedrel", extended=True), Table(system="dedrel")
    table.submit(table.gm, "skills", name="Sailing", group="practical")
    sailing = custom_key("Sailing")
    effect = table.give(None, Effect, "Sea legs", target=f"skill:{sailing}", value=1)
    npc = table.character(
        "Pirate", Edits(skills={sailing: 3}), is_npc=True, is_hidden=True, in_library=True
    )
    for target in (theirs, mine):
        table.post(table.gm, "copy_elsewhere", thing=[effect.key, npc.key], to=target.campaign.key)
    assert not theirs.campaign.characters.exists()
    assert "Sea legs talent Sailing +1" in words(mine.get(mine.gm, "library"))
    pirate = mine.campaign.characters.get()
    page = mine.client(mine.gm).post(mine.url("duplicate", pirate.key), follow=True)
    assert "Sailing +3" in words(page)


def test_a_campaign_adds_and_hides_skills_and_no_points_are_lost(ddr_table):
    table = ddr_table
    pilot = table.character(sheet=ddr.Edits(points={"piloting": 20}), seat=table.ann)
    table.character(seat=table.bo)
    table.submit(table.gm, "skills", name="Магия", group="MNT")
    assert "already a skill" in words(table.submit(table.gm, "skills", name="хакинг"))
    table.post(table.gm, "hide_skill", "piloting")
    assert "Piloting" not in table.get(table.bo, "stage").text
    assert "Piloting 20 points 45" in words(table.get(table.ann, "stage"))
    table.post(table.ann, "roll", pilot.key, f"skill-{custom_key('Магия')}")
    assert "25 half of MNT" in words(table.get(table.bo, "log_page"))


def test_deleting_archives_a_character_and_its_rolls_stay(table):
    hero = table.character("Retired", seat=table.ann)
    table.post(table.ann, "roll", hero.key, "skill-bows")
    table.post(table.ann, "set_standing", hero.key, "archive")
    assert "Retired" in table.get(table.bo, "party").text
    table.post(table.gm, "set_standing", hero.key, "archive")
    assert "Retired" not in table.get(table.ann, "party").text
    assert "Retired Bows" in words(table.get(table.bo, "log_page"))
    assert "Restore it first" in words(table.post(table.gm, "roll", hero.key, "skill-bows"))
    table.post(table.gm, "set_standing", hero.key, "restore")
    assert "Retired" in table.get(table.ann, "party").text


def test_the_party_at_a_glance(table):
    table.character("Absent", Edits(skills={"stealth": 6}), is_absent=True)
    scout = table.character("Scout", Edits(skills={"stealth": 3, "perception": 2}))
    table.give(scout, Effect, "Keen", value=1, target="skill:perception", duration="permanent")
    table.give(scout, Effect, "Blessed", value=2)
    table.character("Tank")
    page = words(table.get(table.gm, "stage", skill="stealth"))
    assert page.count("best +") == 1
    assert "Scout no player yet best +5 HP 25/25 Luck 1/1 Passive: Perception 8" in page
    assert "Blessed +2" in page


@pytest.mark.parametrize("system", ["table", "ddr_table"])
@pytest.mark.slow
def test_queries_stay_flat_from_60_to_200_characters(system, request):
    table = request.getfixturevalue(system)
    model = table.character(seat=table.ann, portrait=Portrait(image=b"image"))
    for kind in game_of(table.campaign).parts:
        extra = {"specialization": {"skill": "bows"}, "aspect": {"skill": "art", "level": 1}}
        table.give(model, kind.model, **extra.get(kind.key, {}))
    pages = [(table.gm, "table"), (table.ann, "table"), (table.gm, "library"), (table.gm, "award")]
    counts = []
    for total in (60, 200):
        while Character.objects.count() < total:
            copies.duplicate(table.gm, "", character=model)
        for each in [*Character.objects.all()][::2]:
            profile = {"is_npc": False, "is_hidden": False, "seat": table.ann}
            with writing.change(table.campaign.pk) as change:
                change.act_as(table.gm), change.update(each, **profile)
                log_preparation(change, "library")
        for seat, _route in pages:
            table.client(seat)
        with CaptureQueriesContext(connection) as queries:
            assert {table.get(*page).status_code for page in pages} == {200}
        counts.append(len(queries))
    assert counts[1] <= counts[0]


def test_a_copy_cannot_take_a_campaign_past_its_limit_of_skills(table, monkeypatch):
    monkeypatch.setattr("characters.library.services.MAX_CUSTOM_SKILLS", 1)
    full = Table(table.gm.user, system="dedrel", extended=True)
    table.submit(table.gm, "skills", name="Sailing", group="practical")
    full.submit(full.gm, "skills", name="Brewing", group="practical")
    effect = table.give(None, Effect, "Sea legs", target=f"skill:{custom_key('Sailing')}", value=1)
    table.post(table.gm, "copy_elsewhere", thing=[effect.key], to=full.campaign.key)
    assert [skill.name for skill in full.campaign.skills.all()] == ["Brewing"]
    assert not Effect.objects.filter(library=full.campaign).exists()
