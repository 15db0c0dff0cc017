"""Rolling unasked, calling for a check and answering one, and how a check is saved."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy, deepcopy
from dataclasses import replace
from typing import Any, cast

from characters.models import Character
from characters.sheets.games import combatant_of
from characters.sheets.services.base import current
from dedrel_site.campaigns.facts import GMS, Json, Visibility, owners_text
from dedrel_site.campaigns.log import knows_of
from dedrel_site.campaigns.models import Entry
from dedrel_site.campaigns.writing import Change, action
from dedrel_site.files.records import plain_values
from encounters import kinds
from encounters.checks import plays
from encounters.checks.cards import facts_of
from encounters.checks.facts import CheckFacts, StepFacts, Subject, Thrown
from encounters.checks.game import GameChecks, Judgement, Play, game_checks, pending_of, subject_of
from encounters.checks.plays import Call
from encounters.clocks import services as clocks
from encounters.models import Check, Refresh, Roll, Status
from rules import Refusal
from rules.dice import DiceSource, PhysicalDice, RandomDice

UNMADE = (Status.WAITING, Status.LATER, Status.SPARED)
RULED_ON = ("difficulty", "visibility", "is_hidden")


def make_roll(change: Change, play: Play, roll: Roll, dice: DiceSource) -> None:
    """Roll with the choices that `roll` holds, from its sheet as it is now."""
    game = game_checks(change.campaign)
    read_basis(change, play, roll)
    try:
        game.admit(play, roll, roll.basis)
    except Refusal as refusal:
        raise plays.discreet(refusal, play.check, for_gm=change.seat.is_gm) from None
    record_dice(change, play, roll, game.throw(play, roll, dice), dice)


def read_basis(change: Change, play: Play, roll: Roll) -> None:
    if roll.character and roll.character.is_archived:
        raise Refusal("character_archived")
    game = game_checks(change.campaign)
    roll.basis = known = game.basis(play.check, roll).stored()
    if play.check.stakes or (roll.character and combatant_of(roll.character).has_secrets):
        known = game.basis(play.check, roll, secrets=False).stored()
    roll.known_basis = known if known != roll.basis else None


def record_dice(change: Change, play: Play, roll: Roll, thrown: Thrown, dice: DiceSource) -> None:
    thrown = thrown.but(physical=True) if were_physical(change, dice) else thrown
    roll.dice, roll.status = thrown.stored(), Status.ROLLED
    roll.rolled_at = play.check.rolled_at = change.revision
    # The character may have changed hands while the request was open.
    roll.seat_key = plays.seat_key_of(roll.character)


def were_physical(change: Change, dice: DiceSource) -> bool:
    """For dice that have been thrown. Refuses real ones that may not be, or that are left over."""
    if isinstance(dice, PhysicalDice):
        if not change.campaign.physical_dice:
            raise Refusal("physical_dice_are_off")
        dice.finish()
    return isinstance(dice, PhysicalDice)


def advance(change: Change, play: Play, dice: DiceSource) -> None:
    """Work out who is waited for, and roll for those who are never asked."""
    for roll in play.with_status(*UNMADE):
        roll.status = game_checks(change.campaign).status_due(play, roll)
        if roll.status != Status.WAITING:
            continue
        refusal = plays.best_prospect(change.campaign, play, roll).refusal
        if refusal and refusal.code in plays.GATES:
            stop_at_gate(roll, refusal)
        elif roll.character and roll.character.is_archived:
            roll.status = Status.DROPPED
        elif roll.is_unasked:
            roll.choices = game_checks(change.campaign).best_choices(play.check, roll)
            make_roll(change, play, roll, dice)


def stop_at_gate(roll: Roll, refusal: Refusal) -> None:
    roll.status, roll.gate = Status.GATED, {"code": refusal.code, "details": dict(refusal.details)}


def roll_for_the_rest(change: Change, play: Play) -> None:
    game = game_checks(change.campaign)
    for roll in play.with_status(Status.WAITING):
        roll.choices = game.best_choices(play.check, roll)
        make_roll(change, play, roll, RandomDice())
    _judge(game, play)


def _judge(game: GameChecks, play: Play) -> Judgement:
    judgement = game.judge(play)
    for roll in play.rolls:
        result = judgement.results.get(roll.key)
        roll.outcome = (result and result.outcome) or ""
    return judgement


def _card(change: Change, play: Play) -> CheckFacts:
    game = game_checks(change.campaign)
    judgement = _judge(game, play)
    if play.check.ties:
        play.check.ties = clocks.follow(change, play.check.ties, _results(game, play, judgement))
    return facts_of(game, play, judgement)


def _results(game: GameChecks, play: Play, judgement: Judgement) -> dict[str, int]:
    """A group's verdict counts once. The other side's rolls do not count, and nor does a draw."""
    if play.check.method in ("majority", "joint"):
        outcomes = [judgement.verdict.outcome] if judgement.verdict else []
    else:
        outcomes = [roll.outcome for roll in play.rolls if not roll.is_opponent]
    have_failed = [each in game.failures for each in outcomes if each in game.outcomes]
    if winners := [r for r in play.rolls if r.is_winner or judgement.names_winner(r)]:
        have_failed = [winners[0].is_opponent]
    have_failed = [] if play.check.is_cancelled else have_failed
    return {"successes": have_failed.count(False), "failures": have_failed.count(True)}


def begin(change: Change, play: Play) -> Entry:
    check, owners = play.check, [roll.seat_key for roll in play.rolls]
    check.rolled_at = change.revision
    suggest_session(change)
    check.as_made |= {name: getattr(check, name) for name in RULED_ON}
    entry = change.log(kinds.CHECK, _card(change, play), visibility=check.visibility, owners=owners)
    check.entry = entry
    change.insert(check)
    for roll in play.rolls:
        roll.of = check
        change.insert(roll)
    return entry


@contextmanager
def amending(change: Change, entry_key: str, event: str, dice: DiceSource) -> Iterator[Play]:
    """Yield a check to change in memory. Then move it on, and save it with its card."""
    stored = plays.load(change.campaign, entry_key)
    entry = stored.check.entry
    if not knows_of(change.seat, entry):
        raise Refusal("check_gone")
    play = _copied(stored)
    yield play
    _save(change, stored, play, dice)
    names = [roll.name for roll in play.rolls]
    source = (pending := pending_of(play.check)) and pending.source
    summary = StepFacts(event=event, subject=subject_of(play.rolls[0]), names=names)
    summary = summary.but(action=source.action) if source else summary
    change.log(kinds.STEP, summary, visibility=Visibility.SECRET, listed=False, amends=entry)


def reseat(change: Change, character: Character) -> None:
    """Put a character's open requests to whoever plays it now."""
    asked = plays.seat_key_of(character), character.is_hidden
    for stored in plays.waiting_plays(change.campaign):
        own = [roll for roll in stored.with_status(*UNMADE) if roll.character == character]
        if not any(character.is_archived or (r.seat_key, r.is_veiled) != asked for r in own):
            continue
        play = _copied(stored)
        for roll in play.with_status(*UNMADE):
            if roll.character == character:
                roll.seat_key, roll.is_veiled = asked
        _save(change, stored, play, RandomDice())


def _save(change: Change, stored: Play, play: Play, dice: DiceSource) -> None:
    if not play.check.is_cancelled:
        advance(change, play, dice)
    facts, owners = _card(change, play).stored(), owners_text(r.seat_key for r in play.rolls)
    for old, new in [(stored.check, play.check), *zip(stored.rolls, play.rolls, strict=True)]:
        values = plain_values(new)
        change.update(old, **{name: v for name, v in values.items() if v != getattr(old, name)})
    change.update(stored.check.entry, facts=facts, visibility=play.check.visibility, owners=owners)


def _copied(play: Play) -> Play:
    """It can be changed in memory while `play` stays as it is stored."""
    check, *rolls = rows = [copy(row) for row in (play.check, *play.rolls)]
    for row in rows:
        vars(row).update(deepcopy(plain_values(row)))
    return Play(cast(Check, check), cast(list[Roll], rolls))


def roll_in(play: Play, key: str, *statuses: str) -> Roll:
    for roll in play.with_status(*statuses):
        if roll.key == key:
            return roll
    raise Refusal("roll_moved_on")


def require_roller(change: Change, roll: Roll) -> None:
    if not (roll.character.is_run_by(change.seat) if roll.character else change.seat.is_gm):
        raise Refusal("not_your_character")


def subject_named(change: Change, subject: str) -> Subject:
    if found := game_checks(change.campaign).subjects(change.campaign).get(subject):
        return found
    raise Refusal("no_such_subject", name=subject)


def suggest_session(change: Change) -> None:
    """For a roll: outside a game session, the GM's pages then offer to start one."""
    if not change.campaign.in_session:
        change.signal(GMS.mark("prompts"))


def close_rolls_of(change: Change, character: Character) -> None:
    """Rerolls that have just come back are not for the character's earlier rolls."""
    if earlier := Refresh.objects.filter(character=character).first():
        change.update(earlier, closed_before=change.revision)
    else:
        change.create(Refresh(character=character, closed_before=change.revision))


def roll_unasked(
    change: Change,
    /,
    character: Character,
    subject: str,
    dice: DiceSource,
    choices: Json | None = None,
    waive: bool = False,
    **options: Any,
) -> Entry:
    """`options` are fields of `Check`, such as `difficulty`, `visibility` and `comment`."""
    check, character = Check(as_made={"waive": waive}, **options), current(change, character)
    if waive or check.is_hidden or check.is_calm or check.visibility == Visibility.SECRET:
        change.require_gm()
    facts = subject_named(change, subject)
    roll = plays.new_roll(check, facts, character, choices=choices or {}, is_waived=waive)
    play = Play(check, [roll])
    game_checks(change.campaign).vet(play)
    make_roll(change, play, roll, dice)
    return begin(change, play)


def make_call(change: Change, call: Call, dice: DiceSource) -> Entry:
    change.require_gm()
    rollers = [(current(change, w) if isinstance(w, Character) else w, s) for w, s in call.rollers]
    helper, options = call.helper and current(change, call.helper), dict(call.options)
    if options.get("target"):
        options["target"] = current(change, options["target"])
    play = replace(call, rollers=rollers, helper=helper, options=options).play(change.campaign)
    advance(change, play, dice)
    return begin(change, play)


roll_check, call_check = action(roll_unasked), action(make_call)


@action
def answer(
    change: Change,
    *,
    entry_key: str,
    roll_key: str,
    dice: DiceSource,
    choices: Json | None = None,
    waive: bool = False,
) -> Entry | None:
    with amending(change, entry_key, "answer", RandomDice()) as play:
        roll = roll_in(play, roll_key, Status.WAITING)
        require_roller(change, roll)
        if waive:
            change.require_gm()
            roll.is_waived = True
        roll.choices = choices or {}
        make_roll(change, play, roll, dice)
    return change.entry


@action
def offer_help(change: Change, *, entry_key: str, roll_key: str, helper: Character) -> Entry | None:
    with amending(change, entry_key, "help", RandomDice()) as play:
        roll, helper = roll_in(play, roll_key, Status.WAITING), current(change, helper)
        offer = game_checks(change.campaign).help_from(roll, helper)
        if offer is None or play.check.visibility != Visibility.PUBLIC:
            raise Refusal("roll_moved_on")
        roll.offers = [*(each for each in roll.offers if each["key"] != helper.key), offer.stored()]
    return change.entry


@action
def reroll(
    change: Change,
    *,
    entry_key: str,
    roll_key: str,
    kind: str,
    by: Character,
    dice: DiceSource,
    die: int = 0,
    overrule: bool = False,
) -> Entry | None:
    with amending(change, entry_key, kind, RandomDice()) as play:
        roll, by = roll_in(play, roll_key, Status.ROLLED), current(change, by)
        game = game_checks(change.campaign)
        ways = [way for way in game.rerolls(play, roll) if (way.kind, way.by) == (kind, by)]
        sees_it = play.check.visibility == Visibility.PUBLIC or (
            play.check.visibility == Visibility.PRIVATE and roll.seat_key == change.seat.key
        )
        if not ways or not (sees_it or change.seat.is_gm):
            raise Refusal("not_your_reroll")
        if overrule:
            change.require_gm()
        elif not plays.is_open(change.campaign, play.check, roll):
            raise Refusal("roll_closed")
        thrown = game.reroll(change, play, roll, replace(ways[0], die=die, overrule=overrule), dice)
        thrown = thrown.but(physical=True) if were_physical(change, dice) else thrown
        roll.dice = (thrown.but(overruled=True) if overrule else thrown).stored()
    return change.entry
