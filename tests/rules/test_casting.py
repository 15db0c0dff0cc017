"""Spells, scrolls, potions and magic items, through `apply`."""

from dataclasses import replace

import pytest

from rules import dedrel, fight
from rules.dedrel import casting
from rules.dedrel.simulation import Game, Matchup, simulate
from rules.dedrel.tactics import Arsenal
from rules.dice import RandomDice
from tests.rules.helpers import Fight, refused, someone

WAND = dedrel.Weapon("wand", "Wand", "magical_attacks", traits=frozenset({"focus"}), is_held=True)
STAFF = replace(WAND, key="staff", grip=dedrel.Grip.TWO)
KNOWS = (*dedrel.TECHNIQUES, "echo", "ice", "mending", "sculpting")


def spell(doctrine, technique, *, rank=4, path="", source="none", scene="", **modifiers):
    """A modifier is its rank, or a tuple of its rank, option and detail."""
    parts = [
        dedrel.SpellPart(key, *(given if isinstance(given, tuple) else [given]))
        for key, given in modifiers.items()
    ]
    build = dedrel.Spell(
        doctrine=doctrine,
        path=path,
        source=dedrel.Source(source),
        techniques=[technique],
        modifiers=parts,
    )
    caster = dedrel.Caster(doctrines={doctrine: rank}, knows=KNOWS)
    return dedrel.spell_action(build, caster, key="spell", name="Spell", who="mage", source=scene)


def mage(**more):
    return someone("mage", **{"weapons": (WAND,), "numbers": {"ap_magic": 3}} | more)


def table(**more):
    return Fight(mage(**more), someone("A"), someone("B", numbers={"block": 12}))


# 5 AP, for 2d8 heat.
BOLT = spell("pyromancy", "create", range=2, damage=2)


def test_a_spell_takes_magic_ap_and_then_universal():
    play = table(numbers={"ap_magic": 3, "ap_manoeuvre": 4})
    play.act("mage", BOLT, "A", 8)
    assert play.ap("mage") == dedrel.ActionPoints(universal=6, manoeuvre=4, magic=0)
    play.resolve(8, 7)
    assert play.hp("A") == 25


def test_manoeuvre_ap_do_not_pay_for_a_spell():
    with refused("not_enough_ap"):
        table(numbers={"ap_universal": 4, "ap_manoeuvre": 9}).act("mage", BOLT, "A")


def test_a_spell_needs_a_focus_unless_the_gm_overrules():
    play = table(weapons=())
    with refused("needs_focus"):
        play.act("mage", BOLT, "A")
    play.do(fight.Act("mage", BOLT, "A", overrule=True), 8)
    assert play.state.pending.hits == ("A",)


def test_a_stowed_focus_is_drawn_and_its_bonus_counts_at_once():
    bonus = dedrel.Bonus(dedrel.Target.SKILL, 1, "magical_attacks")
    sword = dedrel.Weapon("sword", "Sword", "bladed_weapons", is_held=True)
    play = table(weapons=(sword, replace(STAFF, is_held=False, bonuses=(bonus,))))
    assert play.act("mage", BOLT, "A", 7).check.total == 8
    assert [each.key for each in play["mage"].weapons if each.is_held] == ["staff"]


def test_the_build_is_checked_again_at_casting():
    with refused("spell_has_problems"):
        table().act("mage", spell("pyromancy", "create", rank=1, range=2, damage=2), "A")


def test_one_roll_with_its_accuracy_meets_each_defence():
    rain = spell("hydromancy", "create", targets=2, damage=1, accuracy=2)
    play = table(skills={"magical_attacks": 3})
    pending = play.act("mage", rain, "AB", 4)
    assert (pending.check.total, pending.hits) == (9, ("A",))
    with refused("too_many_targets"):
        table().act("mage", rain, ["A", "B", "mage"])


def test_a_forbidden_defence_leaves_the_other():
    lance = spell("pyromancy", "create", range=1, damage=1, forbidDefense=(4, "block"))
    assert table().act("mage", lance, "B", 8).hits == ("B",)


def test_only_those_hit_save_and_a_save_leaves_the_damage():
    gloom = spell("shadowmancy", "sense", targets=3, damage=1, power=(3, "fear"))
    play = Fight(
        mage(),
        someone("A", attributes={"will": 5}),
        someone("B", attributes={"will": 4}),
        someone("C", numbers={"dodge": 12}),
    )
    play.act("mage", gloom, "ABC", 8)
    play.resolve(9, 9, 2, 3)
    assert [play.hp(key) for key in "ABC"] == [35, 35, 40]
    assert [play[key].conditions for key in "ABC"] == [{}, {"fear": 1}, {}]


def test_power_lasts_the_casters_rank_whatever_the_duration():
    play = table()
    play.act("mage", spell("shadowmancy", "sense", rank=3, range=1, power=3, duration=3), "A")
    play.resolve(2)
    play.next_round(2)
    assert play["A"].roller("stealth").bonus == -2
    play.next_round()
    assert play["A"].effects == ()


def test_a_spell_can_slow_and_knock_down():
    play = table()
    play.act("mage", spell("hydromancy", "create", path="ice", range=1, constrain=2), "A")
    play.resolve(2)
    play.next_round()
    play.act("mage", spell("ventomancy", "create", range=1, knockdown=3), "A")
    play.resolve(2)
    assert (play["A"].derived.speed, play["A"].conditions) == (3, {"prone": 1})


def test_healing_is_rolled_once_for_all_and_lands_at_once():
    hurt = [someone(key, levels={"hp": 10}) for key in "AB"]
    play = Fight(mage(), *hurt)
    mend = spell("biomancy", "transform", path="mending", heal=2, targets=2)
    assert play.act("mage", mend, "AB", 3, 4) is None
    assert (play.hp("A"), play.hp("B")) == (17, 17)


def test_only_a_mutilation_is_saved_against():
    play = table()
    assert (
        play.act("mage", spell("biomancy", "transform", range=1, adapt=(1, "", "Gills")), "A")
        is None
    )
    assert [(each.name, each.rounds) for each in play["A"].effects] == [("Gills", 4)]
    warp = spell("biomancy", "transform", range=1, adapt=(2, "mutilation"))
    assert table().act("mage", warp, "A").action.save == fight.Save("will", 12)


def test_an_imbuement_with_no_range_is_the_casters_and_replaces_the_last():
    play = table()
    play.act("mage", spell("geomancy", "imbue", imbuement=(2, "skill", "block"), duration=2))
    play.next_round()
    assert play["mage"].derived.block == 10
    play.act("mage", spell("geomancy", "imbue", imbuement=(3, "dr", "heat")))
    assert (play["mage"].derived.block, play["mage"].resistances) == (8, {"heat": 3})


@pytest.mark.parametrize(("more", "rounds"), [({}, 1), ({"duration": 2}, 6), ({"duration": 3}, 10)])
def test_an_imbuement_lasts_its_duration(more, rounds):
    play = table()
    play.act("mage", spell("geomancy", "imbue", range=1, imbuement=1, **more), "A")
    play.next_round(rounds - 1)
    assert play["A"].derived.block == 9
    play.next_round()
    assert play["A"].derived.block == 8


def test_an_imbued_weapon_adds_a_hit_of_the_element_to_every_attack():
    club = dedrel.Weapon("club", "Club", "blunt_weapons", fight.Damage("1d6", "bludgeoning"))
    play = table(weapons=(WAND, club))
    play.act("mage", spell("pyromancy", "imbue", imbuement=(2, "weapon"), duration=2))
    for left in (35, 30):
        play.next_round()
        play.act("mage", "bash", "A", 8, weapon="club")
        play.resolve(3)
        assert play.hp("A") == left
    play.next_round()
    assert play.act("mage", BOLT, "A", 8).action.riders == ()


@pytest.mark.parametrize(
    ("blow", "holds"),
    [
        ({"damage": fight.Damage("39")}, True),
        ({"damage": fight.Damage("40")}, False),
        ({"effects": (dedrel.ActiveEffect.of("knockout"),)}, False),
        ({"effects": (dedrel.ActiveEffect.of("full_paralysis"),)}, True),
    ],
)
def test_concentration_ends_as_the_caster_falls_unconscious(blow, holds):
    play = table()
    play.act("mage", spell("geomancy", "imbue", range=1, imbuement=1, duration=4), "A")
    play.next_round(11)
    play.do(fight.Inflict(fight.Action(**blow), ["mage"]))
    assert bool(play["A"].effects) == holds
    play.do(fight.EndTurn())
    assert bool(play["A"].effects) == holds


def test_a_chain_spell_follows_anything_and_a_reaction_comes_off_turn():
    play = table()
    chain, reaction = (spell("geomancy", "imbue", imbuement=1, actionType=n) for n in (1, 2))
    with refused("nothing_to_chain"):
        play.act("mage", chain)
    play.act("mage", "interact")
    play.act("mage", chain)
    play.do(fight.EndTurn())
    play.act("mage", reaction)
    assert play.ap("mage").total == 11 - 1 - 2 - 3


def test_the_card_states_distances_and_warns_of_a_weak_source():
    def notes(**how):
        return [each.en for each in spell("hydromancy", "move", source="any", **how).notes]

    assert notes(range=2, area_circle=3, scene="abundant") == ["range 10 m", "radius 4 m"]
    assert notes() == ["the scene’s source is too weak for it", "on the caster"]


def test_a_scroll_needs_no_doctrine_and_takes_universal_ap_by_its_rarity():
    beyond = spell("pyromancy", "create", rank=0, range=2, damage=2)
    for is_quick, left in ((True, 4), (False, 3)):
        scroll = casting.from_scroll(beyond, "scroll", "rare", is_quick=is_quick)
        play = table(charges={"scroll": fight.Charges("Scroll", 1)})
        play.act("mage", scroll, "A", 8)
        assert play.ap("mage") == dedrel.ActionPoints(universal=left, magic=3)
        assert play["mage"].charges["scroll"].left == 0


def test_a_scroll_needs_a_focus_that_leaves_a_hand_free():
    scroll = casting.from_scroll(BOLT, "scroll", "common", is_quick=True)
    for weapons, code in (((), "needs_focus"), ((STAFF,), "hands_full")):
        with refused(code):
            table(weapons=weapons).act("mage", scroll, "A")
    play = table(weapons=(STAFF, replace(WAND, is_held=False)))
    play.act("mage", scroll, "A", 8)
    assert [each.key for each in play["mage"].weapons if each.is_held] == ["wand"]


def test_a_magic_item_takes_a_charge_and_no_ap_or_focus():
    ring = casting.from_item(BOLT, "ring")
    play = table(weapons=(), charges={"ring": fight.Charges("Ring", 1, 1)})
    play.act("mage", ring, "A", 8)
    assert play.ap("mage").total == 11
    play.next_round()
    with refused("no_charges"):
        play.act("mage", ring, "A")


@pytest.mark.parametrize(("is_quick", "ap"), [(True, 11), (False, 10)])
def test_a_potion_heals_a_whole_share_of_whoever_drinks_it(is_quick, ap):
    potion = dedrel.Action.consumable("potion", "Potion", percent=25, is_quick=is_quick)
    play = Fight(mage(), someone("A", numbers={"max_hp": 55}, levels={"hp": 1}))
    play.act("mage", potion, "A")
    assert (play.hp("A"), play.ap("mage").total) == (15, ap)
    assert play.state.queue["mage"].action_used != is_quick


def test_the_forecast_casts_a_spell_if_there_is_a_focus():
    rat = someone("rat", is_npc=True, numbers={"max_hp": 25})
    able, unable = (mage(actions=(BOLT,), weapons=weapons) for weapons in ((WAND,), ()))
    assert (Arsenal.of(able).unused, Arsenal.of(unable).unused) == ((), ("Spell",))
    quick, slow = (simulate(Matchup([c], enemies=[[rat]]), range(20)) for c in (able, unable))
    assert quick.rounds * 2 < slow.rounds


def test_the_forecast_aims_an_area_at_two_and_heals_the_fallen():
    cone = spell("pyromancy", "create", area_cone=2, damage=2)
    mend = replace(spell("biomancy", "transform", range=1, heal=2), key="mend")
    heroes = [
        mage(actions=(BOLT, replace(cone, key="cone"), mend)),
        someone("ally", levels={"hp": 0}),
    ]
    game = Game(
        Matchup(heroes, enemies=[[someone(key, is_npc=True)] for key in "ABC"]), RandomDice(1)
    )
    acts = [each for each in game.commands() if isinstance(each, fight.Act) and each.who == "mage"]
    assert (acts[0].action.key, acts[0].targets) == ("mend", ["ally"])
    first_attack = next(each for each in acts if each.action.is_attack)
    assert (first_attack.action.key, len(first_attack.targets)) == ("cone", 2)
