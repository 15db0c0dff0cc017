"""What the worked cases leave out."""

from collections import Counter
from dataclasses import asdict

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import Problem, ddr
from rules.ddr import Moment, Outcome, Refresh, Sheet, SkillLine, Threshold
from tests.rules.helpers import faces, refused


def test_the_skill_list():
    counts = Counter(skill.stat for skill in ddr.SKILLS.values())
    assert counts == {"VIO": 9, "AGL": 9, "INT": 12, "PRC": 10, "MNT": 8, "CHR": 8}


def test_a_threshold_explains_itself():
    threshold = Threshold.for_skill(63, 30, specialized=True).with_modifier(-10, "dark").with_risk()
    assert str(threshold.with_risk()) == "63 stat + 30 skill - 10 dark - 30 risk = 53"


def test_one_aspect_a_check_and_none_on_composure():
    with refused("one_aspect"):
        Threshold.for_skill(50, 40).with_aspect(1).with_aspect(1)
    with refused("composure_is_bare"):
        Threshold.for_composure(50).with_aspect(1)
    with refused("aspect_level_out_of_range"):
        Threshold.typed(60).with_aspect(4)


def test_rerolls_are_only_for_checks_that_use_the_aspect():
    with refused("no_rerolls"):
        ddr.reroll_with_aspect(ddr.check(Threshold.typed(50), faces(70)), faces(5), rerolls_left=3)


def test_risk_holds_through_a_reroll_and_old_dice_stay_on_view():
    check = ddr.check(Threshold.typed(60).with_aspect(1).with_risk(), faces(41))
    after = ddr.reroll_with_aspect(check, faces(40), rerolls_left=1).check
    assert (after.plain_outcome, after.outcome) == (Outcome.PARTIAL, Outcome.CRUSHING)
    assert ([roll.face for roll in after.rolls], after.margin) == ([41, 40], 0)


def test_a_second_effort_is_refused_as_final_even_after_a_success():
    check = ddr.make_effort(ddr.check(Threshold.typed(50), faces(70)), faces(10))
    with refused("effort_is_final"):
        ddr.make_effort(check, faces(10))


@given(st.integers(-60, 170), st.booleans())
def test_odds_agree_with_icepool(value, risk):
    threshold = Threshold.typed(value).with_risk() if risk else Threshold.typed(value)
    limit = value - 30 * risk
    success = icepool.d100.map(lambda face: face == 1 or face <= min(limit, 98))
    full = icepool.d100.map(lambda face: not risk and 1 < face <= min(limit - 30, 98))
    odds = ddr.odds(threshold)
    assert sum(asdict(odds).values()) == 100
    assert odds.success == success.probability(True)
    assert odds.full == full.probability(True) * 100
    assert odds.crushing == (odds.success * 100 if risk else 1)
    effort = ddr.effort_odds(ddr.check(threshold, faces(100)))
    assert effort.partial == odds.success * 100 == 100 - effort.failure - effort.critical_failure


@pytest.mark.parametrize(
    ("setting", "moments"),
    [
        (Refresh.CHAPTER, {Moment.CHAPTER_END, Moment.RESTORE_POINT}),
        (Refresh.REST, set(Moment)),
        (Refresh.RESTORE_POINT, {Moment.RESTORE_POINT}),
        (Refresh.NEVER, set()),
    ],
)
def test_when_rerolls_come_back(setting, moments):
    assert {moment for moment in Moment if ddr.refreshes(setting, moment)} == moments


def test_parameters_and_grades():
    stats = {"VIO": 30, "AGL": 31, "INT": 69, "PRC": 70, "MNT": 5, "CHR": 6}
    assert ddr.parameters(stats) == ddr.Parameters(
        health=30, reaction=31, wits=69, initiative=70, sanity=5, luck=6
    )
    assert [ddr.grade(n) for n in (30, 31, 69, 70)] == ["poor", "average", "average", "excellent"]


def test_turn_order_is_initiative_then_reaction():
    stats = {"a": (40, 90), "b": (60, 10), "c": (60, 50), "d": (40, 90)}
    fighters = {who: ddr.parameters({"PRC": p, "AGL": a}) for who, (p, a) in stats.items()}
    assert ddr.turn_order(fighters) == ("c", "b", "a", "d")


def test_problems_say_where_and_by_how_much():
    skills = [SkillLine("INT", 45, aspects=[3, 3, 1]), SkillLine("VIO", 5, aspects=[1], key="x")]
    sheet = Sheet({"INT": 39, "VIO": 10}, skills, "INT", "VIO")
    assert ddr.aspect_budget(sheet) == ddr.AspectBudget(2, 5, 3)
    assert set(ddr.problems(sheet, stat_total=50)) == {
        Problem("stat_points_unspent", amount=1),
        Problem("skill_points_overspent", "INT", amount=6),
        Problem("skill_points_unspent", "VIO", amount=5),
        Problem("wrong_specialized_skills"),
        Problem("aspect_needs_skill_20", "VIO", "x"),
        Problem("too_many_aspects", amount=2),
    }


@pytest.mark.parametrize(
    ("stats", "chosen", "settled"),
    [
        ({"INT": 70, "PRC": 60}, ("", ""), ("INT", "PRC")),
        ({"INT": 70, "PRC": 70}, ("PRC", "VIO"), ("PRC", "INT")),
        ({"INT": 70, "PRC": 60, "CHR": 60}, ("INT", "CHR"), ("INT", "CHR")),
        ({"INT": 70, "PRC": 70, "CHR": 80}, ("PRC", "VIO"), ("CHR", "PRC")),
    ],
)
def test_the_highest_stats_are_primary_and_secondary_with_a_choice_on_ties(stats, chosen, settled):
    assert ddr.settle_focus(stats, *chosen) == settled


def test_a_skill_pays_for_its_first_levels():
    assert SkillLine("INT", 65, aspects=[2, 3, 1]).levels_paid == (2, 1, 0)


def grown(stats=(), points=(), stars=("a", "b", "c"), focus=("INT", "PRC")):
    points = {"a": 30, "b": 30, "c": 55, "d": 0, "e": 0} | dict(points)
    skills = [
        SkillLine("INT" if key in "abe" else "PRC", spent, key in stars, key=key)
        for key, spent in points.items()
    ]
    return Sheet({"INT": 60, "PRC": 55} | dict(stats), skills, *focus)


def test_growth_costs_the_stat_points_and_may_leave_skill_points_for_later():
    assert ddr.growth_cost(grown(), grown({"INT": 64}, {"a": 33}), points=4) == 4
    assert ddr.growth_cost(grown({"INT": 64}), grown({"INT": 64}, {"e": 4}), points=0) == 0


@pytest.mark.parametrize(
    ("after", "code"),
    [
        (grown({"INT": 71}), "cannot_afford"),
        (grown({"INT": 65, "PRC": 54}), "growth_only_adds"),
        (grown(points={"a": 29, "b": 31}), "growth_only_adds"),
        (grown({"INT": 61}, {"a": 32}), "skill_points_overspent"),
        (grown({"INT": 61}, stars="aec"), "specialized_skills_are_set"),
        (grown({"PRC": 61}, stars="abcd", focus=("PRC", "INT")), "wrong_specialized_skills"),
    ],
)
def test_what_growth_refuses(after, code):
    with refused(code):
        ddr.growth_cost(grown(), after, points=10)


def test_a_new_primary_stat_means_choosing_specialized_skills_again_now_or_later():
    overtaken = grown({"PRC": 61}, focus=("PRC", "INT"))
    chosen = grown({"PRC": 61}, stars="cde", focus=("PRC", "INT"))
    assert ddr.growth_cost(grown(), chosen, points=6) == 6
    assert ddr.growth_cost(grown(), overtaken, points=6) == 6
    assert ddr.growth_cost(overtaken, chosen, points=0) == 0
