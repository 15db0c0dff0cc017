"""A check's facts for the log: the truth, with an audience for each part."""

from dedrel_site.campaigns.facts import EVERYONE, GMS, Visibility, everyone_if, gms_and
from encounters.checks.facts import (
    CheckFacts,
    GateFacts,
    PendingDamage,
    RerollFacts,
    Result,
    RollerFacts,
    RollFacts,
    Subject,
    Verdict,
)
from encounters.checks.game import GameChecks, Judgement, Play, Reroll, pending_of, subject_of
from encounters.models import Roll, Status


def facts_of(game: GameChecks, play: Play, true: Judgement) -> CheckFacts:
    check, has_secrets = play.check, any(roll.known_basis for roll in play.rolls)
    known = game.judge(play, secrets=False) if has_secrets else true
    subject, is_shared = _subject(play)
    verdict = true_verdict = None
    if true.verdict and known.verdict and not check.is_cancelled:
        verdict, true_verdict = _verdict(play, true.verdict, known.verdict)
    facts = CheckFacts(
        subject=subject,
        comment=check.comment,
        method=check.method,
        hidden=check.is_hidden,
        cancelled=check.is_cancelled,
        rolled_at=check.rolled_at,
        waiting=bool(play.with_status(Status.WAITING)),
        is_group=len(play.rolls) > 1,
        difficulty=check.difficulty,
        rolls=[_roll(game, play, roll, true, known) for roll in play.rolls],
        pending=_pending(game, play),
        verdict=verdict,
        true_verdict=true_verdict,
    )
    return facts.shown(
        subject=everyone_if(is_shared),
        method=everyone_if(not play.hides_opponent),
        is_group=everyone_if(not play.hides_opponent),
        difficulty=everyone_if(not check.is_hidden),
        verdict=everyone_if(not (play.hides_opponent or play.is_blind)),
    )


def _subject(play: Play) -> tuple[Subject, bool]:
    """The heading, and whether it is everyone's. In private, a player knows only their own."""
    asked = [subject_of(roll) for roll in play.rolls if roll.seat_key]
    if play.check.visibility in (Visibility.PUBLIC, Visibility.SECRET) or not asked:
        return subject_of(play.rolls[0]), True
    return asked[0], all(each == asked[0] for each in asked)


def _pending(game: GameChecks, play: Play) -> PendingDamage | None:
    if (pending := pending_of(play.check)) is None:
        return None
    roll, has_target = play.rolls[0], play.check.target is not None
    facts = pending.but(
        defences=None,
        is_due=has_target and roll.outcome not in game.failures,
        is_applied=pending.lines is not None,
        has_target=has_target,
        mine=True,
    )
    # A share of an NPC's maximum would give that away.
    amount = everyone_if(not pending.is_share)
    return facts.shown(
        source=roll.audience,
        cost=roll.audience,
        formula=GMS if pending.is_share else roll.audience,
        amount=amount,
        roll=amount,
        defence=everyone_if(not play.check.is_hidden),
        mine=gms_and(roll.seat_key),
    )


def _roll(game: GameChecks, play: Play, roll: Roll, true: Judgement, known: Judgement) -> RollFacts:
    check, who = play.check, roll.character
    facts = RollFacts(
        key=roll.key,
        character=RollerFacts(name=roll.name, key=who.key) if who else RollerFacts(bare=True),
        subject=subject_of(roll),
        status=roll.status,
        is_winner=roll.is_winner,
        rolled_at=roll.rolled_at,
        gate=GateFacts.load(roll.gate) if roll.status == Status.GATED else None,
    )
    if roll.key in true.results:
        result, true_result = _as_shown(play, true.results[roll.key], known.results[roll.key])
        facts = facts.but(result=result, true_result=true_result)
        if not (check.is_closed or check.is_cancelled):
            ways = [way for way in game.rerolls(play, roll) if way.is_open]
            facts = facts.but(rerolls=[_reroll(play, way) for way in ways])
    return facts.shown(
        character=roll.audience,
        mine=gms_and(roll.seat_key),
        gate=GMS if check.is_hidden else roll.audience,
        result=everyone_if(not play.is_blind),
    ).only_for(everyone_if(check.visibility == Visibility.PUBLIC, gms_and(roll.seat_key)))


def _reroll(play: Play, way: Reroll) -> RerollFacts:
    who, fund = way.by, way.fund or None
    facts = RerollFacts(kind=way.kind, by=who.key, name=who.name, fund=fund, left=way.left)
    return facts.only_for(GMS if play.is_blind else gms_and(who.player))


def _verdict(play: Play, true: Verdict, known: Verdict) -> tuple[Result, Result | None]:
    true, known = (each.shown(successes=EVERYONE, total=EVERYONE) for each in (true, known))
    shown, kept = _as_shown(play, true, known.but(successes=true.successes))
    # With one's own roll, the group's figures would give away the others'.
    figures = everyone_if(play.check.visibility != Visibility.PRIVATE)
    return shown.shown(successes=figures, total=figures), kept


def _as_shown(play: Play, true: Result, known: Result) -> tuple[Result, Result | None]:
    """The sum as players' own sheets would make it, with the true outcome, and the true one too."""
    if known.difficulty and known.outcome != true.outcome:
        # Only those who see the difficulty can see that the sum and the outcome disagree.
        known = known.but(difficulty=known.difficulty.but(is_belied=True))
    known = known.but(outcome=true.outcome)
    shown = known.shown(difficulty=everyone_if(not play.check.is_hidden))
    return shown, true.shown(difficulty=EVERYONE) if known != true else None
