import pytest

from characters.ddr import models as ddr
from characters.ddr.edits import Edits as DdrEdits
from characters.dedrel.models import Weapon
from characters.library.copies import numbered_copies
from characters.sheets.roster import Roster
from dedrel_site.campaigns import writing
from dedrel_site.campaigns.undo import undo
from encounters.fights.loading import LoadedFight
from encounters.fights.report import Report
from encounters.models import Fight
from encounters.plans import earlier
from encounters.plans.outline import cast_of
from tests.notebooks import Notebook
from tests.pages import words


def npcs(table, group="npcs"):
    table.gm.campaign.refresh_from_db()
    return [each.name for each in Roster(table.gm).listed(group)]


def running(table):
    table.campaign.refresh_from_db()
    return LoadedFight.running(table.campaign)


def order(table, plan, character, order, **data):
    url = table.url("order", plan.key, character.key, order) + "?plan"
    return words(table.client(table.gm).post(url, data, headers={"HX-Request": "true"}))


def test_a_plan_makes_no_copies_and_tells_players_nothing(table, plan):
    assert npcs(table) == ["Bandit"]
    assert "Ambush Bandit ×3" in words(table.get(table.gm, "plans"))
    assert not any("Bandit" in each or "Ambush" in each for each in table.all_sent_to(table.ann))


def test_it_shows_each_ones_hp_defence_attack_and_chance(table, plan, bandit):
    table.give(
        bandit, Weapon, "Club", skill="blunt_weapons", damage="1d8", damage_type="bludgeoning"
    )
    shown = words(table.get(table.gm, "plans"))
    assert "Bandit HP 8 Defence 7 Club +5, 1d8 hits" in shown
    # 3 + d10 misses 7 on a 1, a 2 or a 3.
    assert "Sabre +3, 2d6 hits 70%" in shown


def test_copies_are_of_the_npc_as_it_is_at_each_start(table, plan, bandit):
    for run, weapon in enumerate(["Club", "Sling"], 1):
        table.give(bandit, Weapon, weapon)
        table.post(table.gm, "start_fight", plan.key)
        fight = running(table)
        copies = [fight.state[k] for k, each in fight.characters.items() if each.is_copy]
        assert [len(each.weapons) for each in copies] == [run] * 3
        assert npcs(table) == ["Bandit", "Bandit 1", "Bandit 2", "Bandit 3"]
        table.post(table.gm, "end_fight", plan.key)
        assert (npcs(table), npcs(table, "archived")) == (["Bandit"], [])


def test_the_gm_keeps_a_copy_during_the_fight_or_after_it(table, plan):
    table.post(table.gm, "start_fight", plan.key)
    first, second = table.campaign.characters.filter(is_copy=True).order_by("name")[:2]
    table.post(table.gm, "order", plan.key, first.key, "keep")
    table.post(table.gm, "end_fight", plan.key)
    assert "last fight Bandit 2 Bandit 3" in words(table.get(table.gm, "plans"))
    table.post(table.gm, "set_standing", second.key, "restore")
    assert npcs(table) == ["Bandit", "Bandit 1", "Bandit 2"]


def test_undoing_a_start_leaves_the_plan_and_no_copies(table, plan):
    table.post(table.gm, "start_fight", plan.key)
    undo(table.gm, "", entry=table.last_entry())
    assert (table.campaign.characters.count(), table.campaign.fights.count()) == (2, 0)
    assert table.campaign.plans.get().lineup == plan.lineup


def test_a_lines_count_side_and_hiding_reach_the_fight(table, plan, bandit):
    assert order(table, plan, bandit, "count", copies=2) == ""
    order(table, plan, bandit, "ally"), order(table, plan, bandit, "hide")
    table.post(table.gm, "start_fight", plan.key)
    fight = running(table)
    found = [(fight.side(key), each.is_hidden) for key, each in fight.characters.items()]
    assert sorted(found) == [("allies", True), ("allies", True), ("party", False)]


@pytest.mark.parametrize("count", ["0", "201", "many", ""])
def test_a_count_out_of_range_is_refused(table, plan, bandit, count):
    assert "from 1 to 200" in order(table, plan, bandit, "count", copies=count)


def test_it_takes_the_party_as_it_is_on_the_night(table, plan, hero, bandit):
    late, away, spared = (table.character(name) for name in ("Late", "Away", "Spared"))
    table.post(table.gm, "set_standing", away.key, "absent")
    table.post(table.gm, "set_standing", bandit.key, "archive")
    order(table, plan, spared, "remove")
    plan.refresh_from_db(), table.gm.campaign.refresh_from_db()
    assert [each for _line, each in cast_of(plan, Roster(table.gm))] == [late, hero]


def test_adding_more_of_the_same_raises_the_count(table, plan, bandit):
    table.post(table.gm, "reinforce", plan.key, **{f"copies-{bandit.key}": 2})
    assert "Bandit ×5" in words(table.get(table.gm, "plans"))


def test_discarding_is_undone_from_the_panel(table, plan):
    table.post(table.gm, "end_fight", plan.key)
    discarded = table.last_entry()
    assert table.url("undo", discarded.key) in table.get(table.gm, "fight").text
    undo(table.gm, "", entry=discarded)
    assert table.campaign.plans.get().key == plan.key


def test_a_stale_discard_does_not_end_the_fight(table, plan):
    table.post(table.gm, "start_fight", plan.key)
    table.client(table.gm).post(table.url("end_fight", plan.key) + "?plan")
    assert table.campaign.fights.get().stage == "running"


def test_notes_and_loot_stay_in_view_while_it_is_played(table, plan):
    table.submit(table.gm, "describe_plan", plan.key, notes="They **flee** at two")
    table.post(table.gm, "plan_loot", plan.key)
    table.post(table.gm, "add_lot", table.campaign.stashes.get().key, name="A key", quantity=1)
    table.post(table.gm, "start_fight", plan.key)
    assert "Notes They flee at two A key" in words(table.get(table.gm, "plans"))
    assert not any("flee" in each for each in table.all_sent_to(table.ann))


def test_links_follow_a_rename_and_are_listed(table, plan):
    page = Notebook(table).page("Road", "Then [[Ambush]].")
    table.submit(table.gm, "describe_plan", plan.key, name="Toll")
    page.refresh_from_db()
    assert page.text == "Then [[Toll]]."
    assert table.url("page", page.key) in table.get(table.gm, "plans").text


def test_a_ddr_plan_shows_chances_and_no_verdict(ddr_table):
    table = ddr_table
    thug = table.character("Thug", DdrEdits(typed={"pistols": 60}), is_npc=True)
    table.give(thug, ddr.Weapon, "Pistol", skill="pistols", damage="2d6")
    table.post(table.gm, "new_fight", later="", **{f"copies-{thug.key}": 2})
    shown = words(table.get(table.gm, "plans"))
    assert "Pistol 2d6: hits 60%" in shown
    assert "no verdict" in shown


def test_an_earlier_prepared_fight_keeps_an_edited_copy_as_itself(table, hero, bandit):
    with writing.change(table.campaign.pk) as change:
        change.act_as(table.gm)
        copies = numbered_copies(change, bandit, 3)
        Report(LoadedFight(change.campaign, None)).log(change)
    table.campaign.characters.update(is_copy=False)
    table.give(copies[2], Weapon, "Heirloom")
    listed = [{"key": hero.key}, *({"key": each.key, "is_copy": True} for each in copies)]
    Fight.objects.create(campaign=table.campaign, name="Old", state={"combatants": listed})
    earlier.upgrade(table.campaign)
    lineup = [(line["key"], line.get("copies")) for line in table.campaign.plans.get().lineup]
    assert lineup == [(hero.key, None), (bandit.key, 2), (copies[2].key, None)]
    spent = table.campaign.characters.filter(is_copy=True, is_archived=True)
    assert {*spent} == {*copies[:2]}


def test_it_warns_of_an_npc_who_cannot_pay_for_an_attack(table, plan):
    assert "too few AP" not in words(table.get(table.gm, "plans"))
    child = table.character("Child", is_npc=True)
    table.post(table.gm, "new_fight", later="", **{f"copies-{child.key}": 2})
    assert "too few AP to attack" in words(table.get(table.gm, "plans"))


def test_more_copies_never_change_the_side_or_the_hiding_of_the_first(table, plan, bandit):
    def add(**how):
        url = f"{table.url('reinforce', plan.key)}?plan"
        return words(table.client(table.gm).post(url, {f"copies-{bandit.key}": 2, **how}))

    assert "in this encounter already" in add(side="allies")
    add()
    assert [each["copies"] for each in table.campaign.plans.get().lineup] == [5]


def test_an_earlier_copy_stays_itself_if_it_is_in_use_or_of_unclear_origin(table, bandit):
    table.character("Guard", is_npc=True)
    strong = table.character("Guard 7", is_npc=True)
    with writing.change(table.campaign.pk) as change:
        change.act_as(table.gm)
        copies = [*numbered_copies(change, bandit, 1), *numbered_copies(change, strong, 1)]
        Report(LoadedFight(change.campaign, None)).log(change)
    for listed in ([{"key": c.key, "is_copy": True} for c in copies], [{"key": copies[0].key}]):
        Fight.objects.create(campaign=table.campaign, state={"combatants": listed})
    earlier.upgrade(table.campaign)
    assert not table.campaign.characters.filter(is_archived=True)
