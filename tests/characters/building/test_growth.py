import pytest

from characters.belongings import services as belongings
from characters.building import services as building
from characters.ddr import edits as ddr
from characters.ddr.edits import Edits as DdrEdits
from characters.ddr.models import Aspect
from characters.dedrel import edits as dedrel
from characters.dedrel.edits import Edits as DedrelEdits
from characters.dedrel.models import Effect, Specialization
from characters.models import Character
from characters.sheets.services.characters import edit_character
from dedrel_site.campaigns.undo import undo
from rules import Refusal
from tests.pages import words
from tests.rules.helpers import refused


@pytest.fixture
def hero(table):
    sheet = dedrel.Edits(
        attributes=dict.fromkeys(("dex", "rea", "con", "will", "luck"), 3),
        skills=dict.fromkeys(("bows", "healing", "athletics", "insight", "survival", "research"), 2)
        | {"stealth": 2, "throwing": 1},
    )
    return table.character(sheet=sheet, seat=table.ann)


@pytest.fixture
def rita(ddr_table):
    sheet = ddr.Edits(
        dict.fromkeys(("VIO", "AGL", "MNT", "CHR"), 0) | {"INT": 60, "PRC": 58},
        points={"hacking": 40, "tech": 20, "rifles": 58},
        specialized=dict.fromkeys(("hacking", "tech", "rifles"), True),
    )
    return ddr_table.character(sheet=sheet, seat=ddr_table.ann)


def balances():
    return list(Character.objects.order_by("pk").values_list("balance", flat=True))


def test_an_award_goes_to_everyone_who_is_present_or_to_one(table, hero):
    absent, _present = table.character(seat=table.bo), table.character()
    table.character(is_npc=True)
    table.post(table.gm, "set_standing", absent.key, "absent")
    table.submit(table.gm, "award", amount=5)
    table.submit(table.gm, "award", amount=2, characters=[hero.key], reason="a fine plan")
    assert balances() == [7, 0, 5, 0]
    assert not any("a fine plan" in sent for sent in table.all_sent_to(table.bo))
    assert "only 5 left to take back" in words(table.submit(table.gm, "award", amount=-6))
    assert balances() == [7, 0, 5, 0]


def test_experience_is_spent_at_the_listed_prices_and_the_ledger_shows_both(table, hero):
    table.submit(table.gm, "award", amount=15, reason="the marsh")
    wanted = {"attribute__con": 4, "skill__bows": 3}
    assert "Costs 14 of 15" in words(table.submit(table.ann, "grow", hero.key, htmx=True, **wanted))
    table.submit(table.ann, "grow", hero.key, **wanted)
    page = words(table.get(table.ann, "stage"))
    assert "HP 55/65" in page
    assert "Constitution: 3 → 4 · Bows: 2 → 3" in page
    assert all(text in page for text in ("−14 the marsh", "+15 Left to spend 1"))
    # Bought ranks are outside the first budgets, and rank 3 asks for its specialization.
    assert [flaw.code for flaw in table.sheet(hero).flaws] == ["specialization_due"]
    add = ("add_part", hero.key, "specialization")
    assert table.submit(table.ann, *add, skill="bows", name="yew").status_code == 302
    assert "the GM’s to give" in words(table.submit(table.ann, *add, skill="bows", name="ash"))


@pytest.mark.parametrize(
    ("wanted", "message"),
    [({"skill__bows": 4}, "That costs 14"), ({"skill__bows": 1}, "can only raise")],
)
def test_growth_that_is_refused_changes_nothing(table, hero, wanted, message):
    building.award(table.gm, "", characters=[hero], amount=13)
    assert message in words(table.submit(table.ann, "grow", hero.key, **wanted))
    assert (balances(), table.sheet(hero).skill_ranks["bows"]) == ([13], 2)


def test_an_award_cannot_be_undone_until_what_it_bought_is(table, hero):
    awarded = building.award(table.gm, "", characters=[hero], amount=6)
    spent = building.grow(table.ann, "", character=hero, edits=dedrel.Edits(skills={"bows": 3}))
    with refused("undo_blocked"):
        undo(table.gm, "", entry=awarded)
    undo(table.gm, "", entry=spent)
    undo(table.gm, "", entry=awarded)
    assert (balances(), table.sheet(hero).ledger) == ([0], [])


def test_a_talent_has_its_own_price(table, hero):
    talent = table.give(None, Effect, "Light Sleeper", price=6)
    unpriced = table.give(None, Effect, "The GM's curse")
    building.award(table.gm, "", characters=[hero], amount=13)
    page = words(table.get(table.ann, "grow", hero.key))
    assert ("Light Sleeper" in page, "curse" in page) == (True, False)
    for offer, price in [(talent, 5), (unpriced, 0)]:
        with refused("offer_changed"):
            building.buy_part(table.ann, "", character=hero, offer=offer, price=price)
    for _ in range(2):
        table.post(table.ann, "buy", hero.key, "effect", talent.key, price=6)
    assert (balances(), [e.name for e in table.sheet(hero).effects]) == ([7], ["Light Sleeper"])


def test_a_new_primary_stat_asks_for_new_specialized_skills(ddr_table, rita):
    table = ddr_table
    table.submit(table.gm, "award", amount=5)
    table.submit(table.ann, "grow", rita.key, stat__PRC=63, points__hearing=5)
    assert (balances(), table.sheet(rita).focus) == ([0], ("PRC", "INT"))
    assert "Specialize in two skills" in words(table.get(table.ann, "stage"))
    table.submit(table.ann, "grow", rita.key, specialized__tech=None, specialized__hearing="on")
    assert table.sheet(rita).flaws == []
    again = table.submit(
        table.ann, "grow", rita.key, specialized__hearing=None, specialized__traps="on"
    )
    assert "change only when" in words(again)


def test_an_aspect_counts_once_the_gm_approves_it(ddr_table, rita):
    table = ddr_table
    table.submit(
        table.ann, "add_part", rita.key, "aspect", skill="hacking", name="locks", proposed=3
    )
    aspect = Aspect.objects.get()
    assert "paid by the skill: 2, by INT: 1" in words(table.get(table.ann, "grow", rita.key))
    assert "locks" not in table.get(table.ann, "roll", rita.key, "skill-hacking").text
    with refused("gm_only"):
        belongings.step_part(table.ann, "", part=aspect, step="approve")
    with refused("gm_only"):
        belongings.edit_part(table.ann, "", part=aspect, values={"level": 3})
    assert "Proposed aspect for Hacking" in words(table.get(table.gm, "stage", sheet=rita.key))
    table.post(table.gm, "step_part", rita.key, "aspect", aspect.key, "approve")
    assert "locks (3)" in table.get(table.ann, "roll", rita.key, "skill-hacking").text
    assert "rerolls: 3 of 3" in words(table.get(table.ann, "stage"))


def test_declining_removes_a_new_aspect_and_leaves_an_agreed_one(ddr_table, rita):
    table = ddr_table
    agreed = table.give(rita, Aspect, "old", skill="hacking", level=1)
    table.submit(
        table.ann, "edit_part", rita.key, "aspect", agreed.key, proposed=2, name="reworded"
    )
    table.submit(table.ann, "add_part", rita.key, "aspect", skill="tech", name="new")
    assert list(Aspect.objects.values_list("proposed", flat=True)) == [2, 1]
    for aspect in Aspect.objects.all():
        table.post(table.gm, "step_part", rita.key, "aspect", aspect.key, "decline")
    assert list(Aspect.objects.values_list("name", "level", "proposed")) == [("old", 1, 0)]


def test_bought_ranks_are_outside_the_first_budgets_before_and_after(table, hero):
    building.award(table.gm, "", characters=[hero], amount=99)
    preview = table.submit(table.ann, "grow", hero.key, htmx=True, attribute__dex=5)
    assert "a new character" not in words(preview)
    table.submit(table.ann, "grow", hero.key, skill__throwing=2)
    table.submit(table.gm, "build", hero.key, skill__throwing=1)
    assert table.sheet(hero).flaws == []


def test_the_gm_approves_only_the_proposal_that_they_saw(ddr_table, rita):
    add = ("add_part", rita.key, "aspect")
    assert "needs 20 points" in words(ddr_table.submit(ddr_table.ann, *add, skill="art", name="x"))
    ddr_table.submit(ddr_table.ann, *add, skill="hacking", name="mild")
    seen = Aspect.objects.get()
    belongings.edit_part(ddr_table.ann, "", part=seen, values={"proposed": 3})
    with refused("part_changed"):
        belongings.step_part(ddr_table.gm, "", part=seen, step="approve", seen=seen.version)
    ddr_table.submit(ddr_table.gm, "edit_part", rita.key, "aspect", seen.key)
    assert Aspect.objects.get().level == 3


def in_the_way(table, entry):
    with pytest.raises(Refusal) as caught:
        undo(table.gm, "", entry=entry)
    return [card.key for card in caught.value.details["cards"]]


def test_undoing_a_bought_stat_names_the_skill_points_placed_later(ddr_table):
    hero = ddr_table.character(sheet=DdrEdits(points={"art": 50}), seat=ddr_table.ann)
    ddr_table.post(ddr_table.gm, "award", characters=hero.key, amount=5)
    bought = edit_character(ddr_table.gm, "", character=hero, sheet=DdrEdits({"CHR": 55}))
    placed = edit_character(ddr_table.gm, "", character=hero, sheet=DdrEdits(points={"charm": 5}))
    ddr_table.post(ddr_table.gm, "gauge", hero.key, "health", amount=3)
    assert in_the_way(ddr_table, bought) == [placed.key]
    for entry in (placed, bought):
        undo(ddr_table.gm, "", entry=entry)
    assert ddr_table.sheet(hero).stat_values["CHR"] == 50


def test_undoing_a_rank_names_its_specialization(table):
    hero = table.character(sheet=DedrelEdits(skills={"bows": 2}), seat=table.ann)
    raised = edit_character(table.gm, "", character=hero, sheet=DedrelEdits(skills={"bows": 3}))
    table.give(hero, Specialization, skill="bows")
    named = table.last_entry()
    assert in_the_way(table, raised) == [named.key]
    assert table.sheet(hero).skill_ranks == {"bows": 3}
