"""How Dedrel rolls bear on each other.

"passive" is taking 5 against the last roller, and "take5" is taking 5 against a DC.
"""

from dedrel_site.campaigns.visibility import Visibility
from encounters.checks.game import Facts, Judgement, Play
from encounters.dedrel import sums
from encounters.models import Roll, Status
from rules import dedrel
from rules.dice import ScriptedDice

Checks = dict[str, dedrel.Check]
# Every roll here is already made, so the rules need no dice.
NO_DICE = ScriptedDice(())


def has_opponent(play: Play) -> bool:
    return play.check.method in ("opposed", "passive")


def is_attack(play: Play) -> bool:
    return play.check.method == "attack"


def own_dc(play: Play, basis: Facts) -> int | None:
    """A difficulty that the GM sets on an attack takes the place of the defence."""
    if play.check.method == "joint":
        return None
    return basis.get("defence") if play.check.difficulty is None else play.check.difficulty


def target_before(play: Play, roll: Roll, basis: Facts) -> int | None:
    """What a roll that is about to be made must meet, as far as its roller may know."""
    first = play.rolls[0]
    if play.check.method == "opposed":
        is_known = first.status == Status.ROLLED and play.check.visibility == Visibility.PUBLIC
        return (
            sums.made(first, first.known_basis or first.basis).total
            if is_known and roll is not first
            else None
        )
    return own_dc(play, basis)


def judge(play: Play, bases: dict[str, Facts]) -> Judgement:
    rolled, method = play.with_status(Status.ROLLED), play.check.method
    checks = {r.key: sums.made(r, bases[r.key], own_dc(play, bases[r.key])) for r in rolled}
    outcomes: dict[str, str] = {}
    verdict = None
    if method == "opposed":
        verdict = _opposed(play, checks, outcomes)
    elif is_attack(play):
        outcomes = {key: dedrel.attack_outcome(check) for key, check in checks.items()}
    elif method == "passive":
        _passive(play, checks, outcomes)
    elif play.is_complete and method in ("majority", "joint"):
        verdict = _majority(play, checks) if method == "majority" else _joint(play, checks)
    results = {}
    for roll in rolled:
        step = None if sums.is_save(roll) or is_attack(play) else play.check.difficulty
        facts = sums.result_facts(roll, checks[roll.key], bases[roll.key], step)
        if has_opponent(play) and play.check.visibility != Visibility.PUBLIC:
            # The DC is the other side's total, which is not for this roller's eyes.
            facts.pop("difficulty", None)
        results[roll.key] = facts | (
            {"outcome": outcomes[roll.key]} if roll.key in outcomes else {}
        )
    return Judgement(results, verdict)


def _opposed(play: Play, checks: Checks, outcomes: dict[str, str]) -> Facts | None:
    first, second = play.rolls
    if first.key not in checks or not (second.key in checks or checks[first.key].fumbled):
        return None
    if second.key in checks:
        opposed = dedrel.oppose(checks[first.key], checks[second.key], NO_DICE)
    else:
        opposed = dedrel.Opposed(checks[first.key], None)
    if opposed.second:
        checks[second.key] = opposed.second
    outcomes |= {r.key: each for r, each in zip(play.rolls, opposed.outcomes, strict=True) if each}
    return {"outcome": (first if opposed.winner is dedrel.Side.FIRST else second).key}


def _passive(play: Play, checks: Checks, outcomes: dict[str, str]) -> None:
    *watchers, mover = play.rolls
    for roll in watchers if mover.key in checks else ():
        if roll.key in checks:
            opposed = dedrel.oppose(checks[roll.key], checks[mover.key], NO_DICE)
            outcomes[roll.key] = opposed.outcomes[0]


def _majority(play: Play, checks: Checks) -> Facts | None:
    gated = [
        dedrel.Gated(dedrel.Roller(), dedrel.Gate.RANK) for _ in play.with_status(Status.GATED)
    ]
    if not checks and not gated:
        return None
    group = dedrel.Majority([*checks.values(), *gated])
    return {"outcome": group.outcome, "successes": group.successes, "members": len(group.members)}


def _joint(play: Play, checks: Checks) -> Facts | None:
    if not checks or play.check.difficulty is None:
        return None
    group = dedrel.JointEffort(play.check.difficulty, list(checks.values()))
    return {"outcome": group.outcome, "total": group.total, "difficulty": {"dc": group.target}}


def group_chance(play: Play, bases: dict[str, Facts]) -> str | None:
    rollers, method, dc = (
        [sums.roller(each) for each in bases.values()],
        play.check.method,
        play.check.difficulty,
    )
    if method == "opposed" and len(rollers) == 2:
        return str(dedrel.opposed_odds(*rollers))
    if dc is None or not rollers or method not in ("majority", "joint"):
        return None
    if method == "joint":
        return str(dedrel.joint_odds(rollers, dc=dc, waive_gates=True))
    gated = len(play.rolls) - len(rollers)
    return str(dedrel.majority_odds(rollers, dc=dc, waive_gates=True, gated=gated))
