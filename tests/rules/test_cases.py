"""Worked cases, each `{name, given, expect}`. RULES_CASES names another folder of them."""

import json
import os
from dataclasses import asdict, replace
from decimal import Decimal
from pathlib import Path

import pytest

from rules import Name, Refusal, ddr, dedrel, fight, money
from rules.dedrel.load import COIN_WEIGHT
from rules.dedrel.talents import needs_of, unmet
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


def dedrel_spell(given):
    parts = [dedrel.SpellPart(**each) for each in given.get("modifiers", [])]
    spell = dedrel.Spell(
        doctrine=given["doctrine"],
        path=given.get("path", ""),
        source=dedrel.Source(given.get("source", "none")),
        techniques=given.get("techniques", []),
        modifiers=[replace(each, option=each.option.replace("blind", "blinded")) for each in parts],
    )
    rank, is_strict = given.get("rank", 0), given.get("strict_abundance", False)
    knows = given.get("known_techniques", [*dedrel.TECHNIQUES]) + given.get(
        "known_paths", [spell.path]
    )
    caster = dedrel.Caster(doctrines={spell.doctrine: rank}, knows=knows, is_strict=is_strict)
    if problems := dedrel.spell_problems(spell, caster):
        return {"problems": sorted({each.code for each in problems})}
    kind = f"[{spell.damage_type}]" if spell.damage_type else ""
    values = {"attack_bonus": "accuracy", "object_hp": "durability", "push": "knockdown"}
    values |= {key: key for key in ("range", "targets", "heal", "duration")}
    result = {name: spell.value(key) for name, key in values.items()} | {
        "min_rank": spell.least_rank(is_strict=is_strict),
        "type": spell.value("actionType") or "action",
        "area": [*(spell.area or ())],
        "damage": spell.damage and spell.damage + kind,
        "save_dc": spell.save_dc,
        "forbids": spell.option("forbidDefense"),
        "conditions": sorted(key.replace("blinded", "blind") for key in spell.conditions(rank)),
        "penalty": [*(spell.penalty(rank) or ())],
        "imbue": spell.option("imbuement")
        and [spell.option("imbuement"), spell.value("imbuement")],
    }
    return {"ap": spell.ap} | {name: value for name, value in result.items() if value}


def dedrel_ap_cost(given):
    tempo = {"fast": -1, "slow": 1}.get(given.get("tempo"), 0)
    changes = {name: given.get(name, 0) for name in ("discount", "surcharge")}
    return {"ap": dedrel.ap_cost(given["base"], fixed=given.get("set"), tempo=tempo, **changes)}


def dedrel_damage_by_type(given):
    bypassed = given.get("bypassed", 0)
    target = dedrel.Combatant(
        key="ghoul",
        armour=(dedrel.Armour(dedrel.ArmourKind.NATURAL, {"slashing": given.get("dr", 0)}),),
        creature_types={"undead": {"slashing": bypassed}},
    )
    slays = (("undead", given.get("potency", 0)),)
    damage = fight.Damage("", "slashing", given.get("piercing", 0), slays, ("undead",))
    return {"taken": str(target.harm(damage, given["damage"]).taken)}


def dedrel_load(given):
    specials = {
        "load_percent": round(100 * given.get("mult", 0)),
        "load_kilograms": given.get("flat", 0),
        "ignores_load": given.get("immune", 0),
    }
    bonuses = [dedrel.Bonus(dedrel.Target.SPECIAL, n, key) for key, n in specials.items()]
    hero = dedrel.Combatant(
        key="hero",
        attributes={key: given[key] for key in ("str", "con", "dex")},
        traits=(dedrel.Effect("talent", bonuses),),
        carries=Decimal(str(given["kg"])) + given.get("coins", 0) * COIN_WEIGHT,
    )
    return {
        "limits": hero.load.limits,
        "load": hero.load.level,
        "rolls": hero.roller("stealth").bonus,
        "speed": hero.derived.usable(hero.denied)["speed"],
    }


def dedrel_prerequisites(given):
    has = {
        f"{kinds[:-1]}:{key}": owned[key] if isinstance(owned, dict) else 1
        for kinds, owned in given["has"].items()
        for key in owned
    }
    return {"met": not unmet(needs_of(given["needs"]), has)}


COINS = {"platinum": 1000, "gold": 100, "silver": 10, "copper": 1}


def dedrel_trade(given):
    purse = {COINS[metal]: count for metal, count in given["purse"].items()}
    if given["deal"] == "split":
        return dict(zip(("share", "left"), money.split(purse, given["among"]), strict=True))
    if given["deal"] == "buy":
        terms = {name: given.get(name, 0) for name in ("markup", "discount")}
        unit, sign = money.buying_price(given["price"], **terms), 1
    else:
        unit, sign = money.selling_price(given["price"], rate=given["rate"]), -1
    after = money.paid(purse, sign * unit * given["quantity"], COINS.values())
    return {"unit": unit, "purse": {metal: after.get(worth, 0) for metal, worth in COINS.items()}}


def dedrel_xp_price(given):
    if "doctrine" in given:
        return {"xp": dedrel.doctrine_price(given["rank"] + 1)}
    discount = dedrel.bloodline_discount(given["attribute"], given.get("bloodlines", {}))
    return {"xp": dedrel.attribute_price(given["rank"] + 1, discount=discount)}


KINDS = {
    "dedrel.ap_cost": dedrel_ap_cost,
    "dedrel.damage_by_type": dedrel_damage_by_type,
    "dedrel.ladder": lambda given: {"dice": dedrel.shift_dice(given["dice"], given["shift"])},
    "dedrel.load": dedrel_load,
    "dedrel.prerequisites": dedrel_prerequisites,
    "dedrel.spell": dedrel_spell,
    "dedrel.trade": dedrel_trade,
    "dedrel.xp_price": dedrel_xp_price,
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
