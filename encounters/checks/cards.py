"""A check's facts for the log: the truth, with a veil over each part that not all may see."""

from typing import Any, cast

from dedrel_site.campaigns.visibility import Visibility, veil
from encounters.checks.game import Facts, GameChecks, Judgement, Play
from encounters.models import Roll, Status


def judged(game: GameChecks, play: Play, *, known: bool = False) -> Judgement:
    rolled = play.with_status(Status.ROLLED)
    return game.judge(play, {r.key: (known and r.known_basis) or r.basis for r in rolled})


def facts_of(game: GameChecks, play: Play) -> Facts:
    check, true = play.check, judged(game, play)
    has_secrets = any(roll.known_basis for roll in play.rolls)
    known = judged(game, play, known=True) if has_secrets else true
    facts: Facts = {
        "subject": _subject(play),
        "comment": check.comment,
        "method": check.method,
        "hidden": check.is_hidden,
        "cancelled": check.is_cancelled,
        "rolled_at": check.rolled_at,
        "waiting": bool(play.with_status(Status.WAITING)),
        "is_group": len(play.rolls) > 1,
        "difficulty": veil(check.difficulty) if check.is_hidden else check.difficulty,
        "rolls": [_roll(game, play, roll, true, known) for roll in play.rolls],
    }
    if check.stakes:
        facts["stakes"] = _stakes(game, play)
    if true.verdict and known.verdict and not check.is_cancelled:
        facts |= _as_shown("verdict", play, true.verdict, known.verdict)
        if check.visibility == Visibility.PRIVATE:
            # With one's own roll, the group's figures would give away the others'.
            figures = {"total", "successes"} & facts["verdict"].keys()
            facts["verdict"] = facts["verdict"] | {n: veil(facts["verdict"][n]) for n in figures}
    if play.hides_opponent:
        facts |= {n: veil(facts[n]) for n in facts.keys() & {"method", "is_group", "verdict"}}
    return facts


def _subject(play: Play) -> Facts:
    """The card's heading. Unless the check is public, a player knows only their own skill."""
    asked = [roll.subject for roll in play.rolls if roll.seat_key]
    if play.check.visibility in (Visibility.PUBLIC, Visibility.SECRET) or not asked:
        return cast(Facts, play.rolls[0].subject)
    return asked[0] if all(each == asked[0] for each in asked) else veil(asked[0])


def _stakes(game: GameChecks, play: Play) -> Facts:
    roll = play.rolls[0]
    stakes = {name: fact for name, fact in play.check.stakes.items() if name != "defences"}
    # Which defence it met, and a hidden NPC's means, would tell players of a sheet.
    private = ["defence"] * play.check.is_hidden + ["deed", "source", "formula"] * roll.is_veiled
    # A share of an NPC's maximum would give that away.
    private += ["formula", "amount", "roll"] * stakes.get("is_share", False)
    stakes |= {name: veil(stakes[name]) for name in set(private) if name in stakes}
    has_target = play.check.target is not None
    is_due = has_target and roll.outcome not in game.failures
    return stakes | {
        "is_due": is_due,
        "is_applied": "lines" in stakes,
        "has_target": has_target,
        "mine": veil(True, roll.seat_key),
    }


def _roll(game: GameChecks, play: Play, roll: Roll, true: Judgement, known: Judgement) -> Any:
    check = play.check
    who = {"name": roll.name, "key": roll.character.key} if roll.character else {"bare": True}
    facts = {
        "key": roll.key,
        "character": veil(who) if roll.is_veiled else who,
        "subject": roll.subject,
        "status": roll.status,
        "is_winner": roll.is_winner,
        "rolled_at": roll.rolled_at,
        "mine": veil(True, roll.seat_key),
    }
    if roll.status == Status.GATED:
        facts["gate"] = veil(roll.gate) if check.is_hidden or roll.is_veiled else roll.gate
    if roll.key in true.results:
        results = [judgement.results[roll.key] for judgement in (true, known)]
        facts |= _as_shown("result", play, *(map(_unnamed, results) if roll.is_veiled else results))
        if not (check.is_closed or check.is_cancelled):
            facts["rerolls"] = [
                veil(
                    {"kind": way.kind, "by": way.by.key, "name": way.by.name}
                    | ({"fund": way.fund, "left": way.left} if way.fund else {}),
                    None if check.visibility == Visibility.BLIND else way.by.player,
                )
                for way in game.rerolls(play, roll)
                if way.is_open
            ]
    return facts if check.visibility == Visibility.PUBLIC else veil(facts, roll.seat_key)


def _as_shown(name: str, play: Play, true: Facts, known: Facts) -> Facts:
    """Players get the sum as their own sheets would make it, with the outcome that is true."""
    if "difficulty" in known and known.get("outcome") != true.get("outcome"):
        # Only those who see the difficulty can see that the sum and the outcome disagree.
        known = known | {"difficulty": known["difficulty"] | {"is_belied": True}}
    known = known | {key: true[key] for key in ("outcome", "successes") if key in true}
    shown: Facts = {f"true_{name}": veil(true)} if known != true else {}
    if play.check.is_hidden and "difficulty" in known:
        known = known | {"difficulty": veil(known["difficulty"])}
    return shown | {name: veil(known) if play.check.visibility == Visibility.BLIND else known}


def _unnamed(facts: Any) -> Any:
    """The names of a hidden NPC's modifiers would tell players who it is."""
    if isinstance(facts, dict):
        return {k: veil(v) if k == "source" else _unnamed(v) for k, v in facts.items()}
    return [_unnamed(fact) for fact in facts] if isinstance(facts, list) else facts
