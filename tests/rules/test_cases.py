"""Worked cases, each `{name, given, expect}`. RULES_CASES names another folder of them."""

import json
import os
from dataclasses import asdict
from pathlib import Path

import pytest

from rules import Name, Refusal, ddr, dedrel, fight
from rules.dice import ScriptedDice

FOLDER = Path(os.environ.get("RULES_CASES") or Path(__file__).parent / "cases")


def roller(given):
    modifiers = [
        dedrel.Modifier(each["type"], each["value"], permanent=each.get("permanent", False))
        for each in given.get("modifiers", [])
    ]
    if given.get("specialization"):
        modifiers.append(dedrel.specialization())
    return dedrel.Roller(given["rank"], modifiers, given.get("explosions", 1))


def dice(given):
    return ScriptedDice(given.get("dice", []))


def setting(given):
    return {"dc": given.get("dc"), "in_combat": given.get("in_combat", False)}


def dedrel_check(given):
    ways = {
        "roll": lambda: dedrel.check(roller(given), dice(given), **setting(given)),
        "take5": lambda: dedrel.take5(roller(given), **setting(given)),
        "take10": lambda: dedrel.take10(roller(given), calm=True, **setting(given)),
    }
    check = ways[given.get("mode", "roll")]()
    return {"total": check.total, "outcome": check.outcome}


def dedrel_luck(given):
    unmodifiable = given.get("unmodifiable", False)
    check = dedrel.check(roller(given), dice(given), unmodifiable=unmodifiable, **setting(given))
    new_dice = ScriptedDice(given["new_dice"])
    after = dedrel.spend_luck(check, new_dice, points=given["luck"], die=given["reroll"])
    return {"total": after.check.total, "outcome": after.check.outcome, "luck": after.points_left}


def dedrel_opposed(given):
    first = dedrel.check(roller(given["first"]), dice(given["first"]))
    return {"winner": dedrel.oppose(first, roller(given["second"]), dice(given["second"])).winner}


def dedrel_majority(given):
    group = dedrel.Majority(
        [dedrel.majority_member(roller(m), dice(m), **setting(given)) for m in given["members"]]
    )
    return {"successes": group.successes, "outcome": group.outcome}


def dedrel_joint(given):
    members = [dedrel.joint_member(roller(m), dice(m), **setting(given)) for m in given["members"]]
    group = dedrel.JointEffort(given["dc"], members)
    return {"total": group.total, "target": group.target, "outcome": group.outcome}


def dedrel_odds(given):
    return {"success": str(dedrel.check_odds(roller(given), **setting(given)).success)}


def dedrel_group_odds(given):
    odds = {"majority": dedrel.majority_odds, "joint": dedrel.joint_odds}[given["method"]]
    return {"success": str(odds([roller(m) for m in given["members"]], **setting(given)))}


def threshold(given):
    if given.get("skill") is None:
        result = ddr.Threshold.for_stat(given["stat"])
    else:
        specialized = given.get("specialized", False)
        result = ddr.Threshold.for_skill(given["stat"], given["skill"], specialized=specialized)
    if given.get("aspect"):
        result = result.with_aspect(given["aspect"])
    result = result.with_modifier(given.get("modifier", 0))
    return result.with_risk() if given.get("risk") else result


def ddr_check(given):
    source, left = dice(given), given.get("rerolls_left", 0)
    check = ddr.check(threshold(given), source)
    for kind in given.get("rerolls", []):
        if ddr.RollKind(kind) is ddr.RollKind.EFFORT:
            check = ddr.make_effort(check, source)
        else:
            reroll = ddr.reroll_with_aspect(check, source, rerolls_left=left)
            check, left = reroll.check, reroll.rerolls_left
    return {
        "threshold": check.threshold.value,
        "outcome": check.outcome,
        "heavier_consequences": check.heavier_consequences,
        "rerolls_left": left,
    }


def ddr_sheet(given):
    skills = [ddr.SkillLine(**skill) for skill in given["skills"]]
    sheet = ddr.Sheet(given["stats"], skills, given["primary"], given["secondary"])
    return {"problems": sorted({problem.code for problem in ddr.problems(sheet)})}


def dedrel_damage(given):
    dr, piercing = given.get("dr", 0), given.get("piercing", 0)
    return {"taken": str(dedrel.damage_taken(given["damage"], dr=dr, piercing=piercing))}


def round_step(queue, step):
    if step["do"] in ("end_turn", "pass"):
        return (queue.end_turn() if step["do"] == "end_turn" else queue.pass_turn()).settled()
    manoeuvre = dedrel.Manoeuvre(
        Name("Any", "Any"), (dedrel.ManoeuvreType(step["do"]),), step["cost"]
    )
    return dedrel.perform(queue, step["who"], manoeuvre).queue


def dedrel_round(given):
    pools = {each["name"]: dedrel.ActionPoints(each["ap"]) for each in given["queue"]}
    fighters = [dedrel.Fighter(key=name, full=ap, ap=ap) for name, ap in pools.items()]
    queue, results = fight.Queue(fighters, given["style"]).settled(), []
    for step in given["steps"]:
        try:
            queue = round_step(queue, step)
            results.append("ok")
        except Refusal as refusal:
            results.append(refusal.code)
    ap = {each.key: each.ap.total for each in queue.places}
    return {"results": results, "round": queue.round, "turn": queue.active.key, "ap": ap}


KINDS = {
    "ddr.check": ddr_check,
    "ddr.odds": lambda given: asdict(ddr.odds(threshold(given))),
    "ddr.sheet": ddr_sheet,
    "dedrel.check": dedrel_check,
    "dedrel.damage": dedrel_damage,
    "dedrel.derived": lambda given: asdict(dedrel.derive(given)),
    "dedrel.group_odds": dedrel_group_odds,
    "dedrel.joint": dedrel_joint,
    "dedrel.luck": dedrel_luck,
    "dedrel.majority": dedrel_majority,
    "dedrel.odds": dedrel_odds,
    "dedrel.opposed": dedrel_opposed,
    "dedrel.round": dedrel_round,
}
CASES = [
    pytest.param(path.stem, case, id=f"{path.stem}: {case['name']}")
    for path in sorted(FOLDER.glob("*.json"))
    for case in json.loads(path.read_text(encoding="utf-8"))
]


def test_there_are_cases():
    assert CASES, f"no cases in {FOLDER}"


@pytest.mark.parametrize(("kind", "case"), CASES)
def test_case(kind, case):
    assert kind in KINDS, f"unknown kind of case: {kind}"
    try:
        answer = KINDS[kind](case["given"])
    except Refusal as refusal:
        answer = {"refused": refusal.code}
    assert answer == case["expect"]
