"""From a character to what a Dedrel roll stores, and from that to its result and the verdict.

"passive" is taking 5 against the last roller, and "take5" is taking 5 against a DC.
"""

from characters.dedrel.labels import BUILT_IN_EFFECTS
from characters.sheets.history import in_both_languages
from dedrel_site.campaigns.facts import EVERYONE, Audience, Visibility
from encounters.checks.facts import Verdict
from encounters.checks.game import Judgement, Play, basis_of
from encounters.dedrel.facts import Basis, Difficulty, Result, Term, Thrown
from encounters.models import Roll, Status
from rules import Name, dedrel
from rules.dice.sources import NO_DICE
from rules.names import Label

ROLLED = (dedrel.Mode.ROLL, dedrel.Mode.SAVE)
Checks = dict[str, dedrel.Check]


def is_save(roll: Roll) -> bool:
    return roll.subject_id.startswith("save-")


def has_opponent(play: Play) -> bool:
    return play.check.method in ("opposed", "passive")


def is_attack(play: Play) -> bool:
    return play.check.method == "attack"


def basis_from(
    roller: dedrel.Roller, combatant: dedrel.Combatant | None, locked: bool = False
) -> Basis:
    """The rules name an effect by its key, and a card by its label. A trait has only its name."""
    labels = {each.key: each.name for each in (combatant.effects if combatant else ())}
    modifiers = []
    for each in roller.modifiers:
        source: Label = each.source
        if each.type is dedrel.ModifierType.EFFECT:
            built_in = BUILT_IN_EFFECTS.get(each.source)
            source = labels.get(each.source) or (
                in_both_languages(built_in) if built_in else source
            )
        modifiers.append(
            Term(type=each.type, value=each.value, permanent=each.permanent, source=source)
        )
    return Basis(
        rank=roller.rank, modifiers=modifiers, explosions=roller.explosions, unmodifiable=locked
    )


def made(roll: Roll, basis: Basis | None = None, dc: int | None = None) -> dedrel.Check:
    thrown, basis = Thrown.load(roll.dice), basis or Basis.load(roll.basis)
    is_passive = thrown.mode is dedrel.Mode.TAKE5
    return dedrel.Check(
        roller=dedrel.take5(basis.roller).roller if is_passive else basis.roller,
        mode=thrown.mode,
        die=dedrel.D10(thrown.faces) if thrown.mode in ROLLED else None,
        dc=dc,
        unmodifiable=basis.unmodifiable,
        luck_spent_by=tuple(each.key for each in thrown.luck),
    )


def result_of(
    check: dedrel.Check, basis: Basis, names: Audience = EVERYONE, step: Name | None = None
) -> Result:
    """The names of a hidden NPC's modifiers would tell players who it is."""
    die, roller, difficulty = check.die, check.roller, None
    if check.dc is not None:
        odds = dedrel.odds_against(roller, target=check.dc) if check.mode in ROLLED else None
        difficulty = Difficulty(dc=check.dc, step=step, chance=str(odds.success) if odds else None)
    terms = [
        basis.modifiers[int(t.modifier.source)].but(suppressed=t.suppressed) for t in check.terms
    ]
    return Result(
        mode=check.mode,
        rank=roller.rank,
        bonus=roller.bonus,
        terms=[term.shown(source=names) for term in terms],
        taken=None if check.mode in ROLLED else check.base,
        difficulty=difficulty,
        faces=die.faces if die else (),
        exploded=bool(die and die.exploded),
        confirmation=die.confirmation if die else None,
        total=check.total,
        outcome=check.outcome,
    )


def own_dc(play: Play, basis: Basis) -> int | None:
    """A difficulty that the GM sets on an attack takes the place of the defence."""
    if play.check.method == "joint":
        return None
    return basis.defence if play.check.difficulty is None else play.check.difficulty


def target_before(play: Play, roll: Roll, basis: Basis) -> int | None:
    """What a roll that is about to be made must meet, as far as its roller may know."""
    first = play.rolls[0]
    if play.check.method != "opposed":
        return own_dc(play, basis)
    is_known = first.status == Status.ROLLED and play.check.visibility == Visibility.PUBLIC
    if not is_known or roll is first:
        return None
    return made(first, Basis.load(basis_of(first, secrets=False))).total


def judge(play: Play, *, secrets: bool) -> Judgement:
    rolled, method = play.with_status(Status.ROLLED), play.check.method
    bases = {roll.key: Basis.load(basis_of(roll, secrets=secrets)) for roll in rolled}
    checks = {r.key: made(r, bases[r.key], own_dc(play, bases[r.key])) for r in rolled}
    outcomes: dict[str, str] = {}
    verdict = None
    if method == "opposed":
        verdict = _opposed(play, checks, outcomes)
    elif is_attack(play):
        outcomes = {key: dedrel.attack_outcome(check) for key, check in checks.items()}
        outcomes |= {r.key: dedrel.Outcome.FAILURE for r in rolled if r.dice.get("misfire")}
    elif method == "passive":
        _passive(play, checks, outcomes)
    elif play.is_complete and method in ("majority", "joint"):
        verdict = _majority(play, checks) if method == "majority" else _joint(play, checks)
    results = {r.key: _result(play, r, checks[r.key], bases[r.key]) for r in rolled}
    results |= {key: results[key].but(outcome=each) for key, each in outcomes.items()}
    return Judgement(results, verdict)


def _result(play: Play, roll: Roll, check: dedrel.Check, basis: Basis) -> Result:
    step = None if is_save(roll) or is_attack(play) else play.check.difficulty
    name = dedrel.LADDER[step] if step is not None and step == check.dc else None
    result, thrown = result_of(check, basis, roll.audience, name), Thrown.load(roll.dice)
    # The DC may be the other side's total, which is not for this roller's eyes.
    is_anothers = has_opponent(play) and play.check.visibility != Visibility.PUBLIC
    return result.but(
        difficulty=None if is_anothers else result.difficulty,
        luck=thrown.luck,
        waived=bool(step and roll.character and dedrel.closed_gates(check.roller, step)),
        unmodifiable=check.unmodifiable,
        physical=bool(thrown.physical),
        overruled=bool(thrown.overruled),
        misfire=thrown.misfire,
    )


def _opposed(play: Play, checks: Checks, outcomes: dict[str, str]) -> Verdict | None:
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
    return Verdict(outcome=(first if opposed.winner is dedrel.Side.FIRST else second).key)


def _passive(play: Play, checks: Checks, outcomes: dict[str, str]) -> None:
    *watchers, mover = play.rolls
    for roll in watchers if mover.key in checks else ():
        if roll.key in checks:
            opposed = dedrel.oppose(checks[roll.key], checks[mover.key], NO_DICE)
            outcomes[roll.key] = opposed.outcomes[0]


def _majority(play: Play, checks: Checks) -> Verdict | None:
    gated = [
        dedrel.Gated(dedrel.Roller(), dedrel.Gate.RANK) for _ in play.with_status(Status.GATED)
    ]
    if not checks and not gated:
        return None
    group = dedrel.Majority([*checks.values(), *gated])
    return Verdict(outcome=group.outcome, successes=group.successes, members=len(group.members))


def _joint(play: Play, checks: Checks) -> Verdict | None:
    if not checks or play.check.difficulty is None:
        return None
    group = dedrel.JointEffort(play.check.difficulty, list(checks.values()))
    return Verdict(outcome=group.outcome, total=group.total, difficulty=Difficulty(dc=group.target))
