"""A check's facts for the log: the truth, with an audience for each part."""

from dedrel_site.campaigns.facts import EVERYONE, GMS, Visibility, everyone_if, gms_and
from encounters.checks.aims import Aims
from encounters.checks.facts import (
    CheckFacts,
    GateFacts,
    HitFacts,
    PendingDamage,
    RerollFacts,
    Result,
    RollerFacts,
    RollFacts,
    Subject,
    Verdict,
)
from encounters.checks.game import GameChecks, Judgement, Play, Reroll, subject_of
from encounters.models import Roll, Status


def facts_of(game: GameChecks, play: Play, true: Judgement) -> CheckFacts:
    check, has_secrets = play.check, any(roll.known_basis for roll in play.rolls)
    known = game.judge(play, secrets=False) if has_secrets else true
    subject, is_shared = _subject(play)
    verdict = true_verdict = None
    if true.verdict and known.verdict and not check.is_cancelled:
        verdict, true_verdict = _verdict(play, true.verdict, known.verdict)
    rolls = [_roll(game, play, roll, true, known) for roll in play.rolls]
    if aims := Aims.of(game, play):
        rolls = [_as_aimed(aims, *each) for each in zip(play.rolls, rolls, strict=True)]
    facts = CheckFacts(
        subject=subject,
        comment=check.comment,
        method=check.method,
        hidden=check.is_hidden,
        cancelled=check.is_cancelled,
        rolled_at=check.rolled_at,
        waiting=bool(play.with_status(Status.WAITING)),
        is_group=len(play.rolls) > 1 or bool(aims and aims.is_save),
        difficulty=check.difficulty,
        rolls=rolls,
        pending=_pending(aims) if aims else None,
        verdict=verdict,
        true_verdict=true_verdict,
        ties=[{"name": t["name"], "by": t["by"]} for t in check.ties if t.get("name")] or None,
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


def _pending(aims: Aims) -> PendingDamage:
    play, pending = aims.play, aims.current
    roll, on_rollers = play.rolls[0], bool(pending.on_rollers)
    is_awaited = on_rollers and not play.is_complete and not play.check.is_cancelled
    facts = pending.but(
        **dict.fromkeys(["defences", "aims", "effects", "seat_key", "slays", "bypasses"]),
        is_due=is_awaited or any(map(aims.lands, aims.all)),
        is_applied=pending.lines is not None,
        has_target=play.check.target is not None,
        is_many=not aims.has_one_amount if aims.all else None,
        mine=True,
    )
    if len(play.rolls) == 1 and pending.aims:
        hits = [(aim, HitFacts(name=aim.name, is_hit=aims.lands(aim))) for aim in pending.aims]
        facts = facts.but(hits=[hit.only_for(everyone_if(not aim.is_veiled)) for aim, hit in hits])
    owner = gms_and(pending.seat_key if on_rollers or pending.is_shared else roll.seat_key)
    if on_rollers and not aims.is_save:
        # What is at stake is part of the difficulty. Its formula would tell of a blind roll.
        why, formula = everyone_if(not play.check.is_hidden), GMS
    else:
        why = pending.audiences.get("actor", GMS) if pending.is_shared else roll.audience
        formula = GMS if pending.is_share else why
    # A share of an NPC's maximum would give that away.
    is_open = not pending.is_share and play.check.visibility == Visibility.PUBLIC
    # Among several targets, an amount that none in view takes would tell of a hidden one.
    is_felt = not pending.aims or any(aims.lands(aim) for aim in aims.all if not aim.is_veiled)
    is_felt = is_felt or not any(aim.is_veiled for aim in aims.all)
    amount = everyone_if(is_open and is_felt)
    return facts.shown(
        source=why,
        inflicts=why,
        notes=why,
        riders=formula,
        save=why,
        cost=why,
        grades=why,
        formula=formula,
        amount=amount,
        roll=amount,
        defence=everyone_if(not play.check.is_hidden),
        is_due=owner if on_rollers else everyone_if(is_felt),
        mine=owner,
    )


def _as_aimed(aims: Aims, roll: Roll, facts: RollFacts) -> RollFacts:
    if aims.is_save and roll.is_veiled:
        return facts.only_for(GMS)
    own = [aim for aim in aims.facts.aims or () if aim.roll == roll.key]
    if roll.is_veiled and own and all(aim.is_veiled for aim in own):
        return facts.only_for(GMS)
    if len(aims.play.rolls) == 1 or aims.play.check.target or not own:
        return facts
    names = ", ".join(aim.name for aim in own)
    return facts.but(target=names).shown(target=everyone_if(not any(a.is_veiled for a in own)))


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
