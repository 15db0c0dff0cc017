"""One Dedrel roll: from a sheet to what is stored, and from that to the rules and to facts."""

from dataclasses import asdict

from characters.dedrel.labels import BUILT_IN_EFFECTS
from characters.dedrel.sheet import DedrelSheet
from characters.sheets.history import as_fact, in_both_languages
from encounters.checks.game import Facts, Play, counts
from encounters.models import Check, Roll, is_fighting
from rules import Name, Refusal, dedrel

ROLLED = (dedrel.Mode.ROLL, dedrel.Mode.SAVE)


def is_save(roll: Roll) -> bool:
    return bool(roll.subject["type"] == "save")


def mode_of(play: Play, roll: Roll) -> dedrel.Mode:
    if is_save(roll):
        return dedrel.Mode.SAVE
    if play.check.method == "take5" or (
        play.check.method == "passive" and roll is not play.rolls[-1]
    ):
        return dedrel.Mode.TAKE5
    return dedrel.Mode.TAKE10 if roll.choices.get("take10") else dedrel.Mode.ROLL


def may_take_10(check: Check, subject: Facts, sheet: DedrelSheet) -> bool:
    """The gates aside, which hold for a roll as well."""
    if subject["type"] != "skill" or not check.is_calm:
        return False
    rank = sheet.skill_ranks.get(subject["key"], 0)
    try:
        dedrel.take10(dedrel.Roller(rank), calm=True, in_combat=is_fighting(sheet.character))
    except Refusal:
        return False
    return True


def basis(check: Check, roll: Roll, sheet: DedrelSheet | None) -> Facts:
    called = () if roll.is_opponent else check.situational
    situational = [*called, *roll.choices.get("situational", ())]
    modifiers = [dedrel.situational(value) for value in situational if value]
    if roll.helper:
        modifiers.append(
            dedrel.Modifier(dedrel.ModifierType.HELP, roll.helper["value"], roll.helper["name"])
        )
    if sheet is None:
        return stored_roller(dedrel.Roller(roll.bare or 0, modifiers), None)
    key, skill = roll.subject["key"], None if is_save(roll) else roll.subject["key"]
    perks = sheet.specializations(skill)
    ticked = [each.name for each in perks if each.key in roll.choices.get("specializations", ())]
    effects = [each.rule() for each in sheet.effects if counts(each, roll)]
    stakes = check.stakes or {}
    effects += [*sheet.armour_effects, *sheet.wounds, *[dedrel.AIM] * stakes.get("aimed", False)]
    rank = sheet.skill_ranks.get(key, 0) if skill else sheet.attributes[key].rank
    modifiers = [*map(dedrel.specialization, ticked), *modifiers]
    made = dedrel.roller_with(effects, rank=rank, skill=skill, modifiers=modifiers)
    locked = bool(skill) and dedrel.is_unmodifiable(effects, skill=skill)
    # The target's defence has its secrets too.
    defence = stakes.get("defences", {}).get("true" if sheet.secrets else "known")
    return stored_roller(made, sheet, unmodifiable=locked) | (
        {"defence": defence} if stakes else {}
    )


def _label(source: str, sheet: DedrelSheet | None) -> Name | str:
    if source in BUILT_IN_EFFECTS:
        return in_both_languages(BUILT_IN_EFFECTS[source])
    return next(each.label for each in (sheet.effects if sheet else ()) if each.key == source)


def stored_roller(
    made: dedrel.Roller, sheet: DedrelSheet | None, *, unmodifiable: bool = False
) -> Facts:
    modifiers = [
        asdict(each)
        | (
            {"source": as_fact(_label(each.source, sheet))}
            if each.type is dedrel.ModifierType.EFFECT
            else {}
        )
        for each in made.modifiers
    ]
    return {
        "rank": made.rank,
        "modifiers": modifiers,
        "explosions": made.explosions,
        "unmodifiable": unmodifiable,
    }


def roller(stored: Facts) -> dedrel.Roller:
    """Each modifier's source is its index, since a label may be in two languages."""
    modifiers = [
        dedrel.Modifier(**each | {"source": str(n)}) for n, each in enumerate(stored["modifiers"])
    ]
    return dedrel.Roller(stored["rank"], modifiers, stored["explosions"])


def made(roll: Roll, stored: Facts, dc: int | None = None) -> dedrel.Check:
    mode, side = dedrel.Mode(roll.dice["mode"]), roller(stored)
    return dedrel.Check(
        roller=dedrel.take5(side).roller if mode is dedrel.Mode.TAKE5 else side,
        mode=mode,
        die=dedrel.D10(tuple(roll.dice["faces"])) if mode in ROLLED else None,
        dc=dc,
        unmodifiable=stored["unmodifiable"],
        luck_spent_by=tuple(each["key"] for each in roll.dice.get("luck", ())),
    )


def sum_facts(check: dedrel.Check, stored: Facts, *, on_ladder: bool = False) -> Facts:
    terms = [
        stored["modifiers"][int(t.modifier.source)] | {"suppressed": t.suppressed}
        for t in check.terms
    ]
    facts: Facts = {
        "mode": check.mode,
        "rank": check.roller.rank,
        "bonus": check.roller.bonus,
        "terms": terms,
    }
    if check.mode not in ROLLED:
        facts["taken"] = check.base
    if check.dc is not None:
        facts["difficulty"] = {"dc": check.dc}
        if on_ladder:
            facts["difficulty"]["step"] = asdict(dedrel.LADDER[check.dc])
        if check.mode in ROLLED:
            facts["difficulty"]["chance"] = str(
                dedrel.odds_against(check.roller, target=check.dc).success
            )
    return facts


def result_facts(roll: Roll, check: dedrel.Check, stored: Facts, step: int | None) -> Facts:
    """`step` is the step of the ladder that the roll was gated on, if any."""
    gates = dedrel.closed_gates(check.roller, step) if step and roll.character else ()
    return sum_facts(check, stored, on_ladder=step is not None and step == check.dc) | {
        "faces": roll.dice["faces"],
        "exploded": bool(check.die and check.die.exploded),
        "confirmation": check.die.confirmation if check.die else None,
        "luck": roll.dice.get("luck", []),
        "total": check.total,
        "outcome": check.outcome,
        "waived": bool(gates),
        "unmodifiable": check.unmodifiable,
        "physical": roll.dice.get("physical", False),
        "overruled": roll.dice.get("overruled", False),
    }
