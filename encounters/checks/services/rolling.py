"""Rolling unasked, calling for a check, and answering one."""

from dataclasses import replace
from typing import Any

from characters.models import Character
from characters.models.parts import Values
from characters.sheets.services.base import current
from dedrel_site.campaigns.facts import Json
from dedrel_site.campaigns.models import Entry
from dedrel_site.campaigns.visibility import Visibility
from dedrel_site.campaigns.writing import Change, action
from encounters.checks import plays
from encounters.checks.game import Play, game_checks
from encounters.checks.plays import Call
from encounters.checks.services.running import (
    advance,
    amending,
    begin,
    make_roll,
    require_roller,
    roll_in,
    subject_named,
    were_physical,
)
from encounters.models import Check, Status
from rules import Refusal
from rules.dice import DiceSource, RandomDice


@action
def roll_check(
    change: Change,
    /,
    *,
    character: Character,
    subject: str,
    dice: DiceSource,
    choices: Json | None = None,
    waive: bool = False,
    **options: Any,
) -> Entry:
    """`options` are fields of `Check`, such as `difficulty`, `visibility` and `comment`."""
    return roll_unasked(change, character, subject, dice, choices or {}, waive, options)


def roll_unasked(
    change: Change,
    character: Character,
    subject: str,
    dice: DiceSource,
    choices: Json,
    waive: bool,
    options: Values,
) -> Entry:
    check, character = Check(as_made={"waive": waive}, **options), current(change, character)
    if waive or check.is_hidden or check.is_calm or check.visibility == Visibility.SECRET:
        change.require_gm()
    facts = subject_named(change, subject)
    play = Play(check, [plays.new_roll(check, facts, character, choices=choices, is_waived=waive)])
    game_checks(change.campaign).vet(play)
    make_roll(change, play, play.rolls[0], dice)
    return begin(change, play)


@action
def call_check(change: Change, *, call: Call, dice: DiceSource) -> Entry:
    return make_call(change, call, dice)


def make_call(change: Change, call: Call, dice: DiceSource) -> Entry:
    change.require_gm()
    rollers = [(current(change, w) if isinstance(w, Character) else w, s) for w, s in call.rollers]
    helper, options = call.helper and current(change, call.helper), dict(call.options)
    if options.get("target"):
        options["target"] = current(change, options["target"])
    play = replace(call, rollers=rollers, helper=helper, options=options).play(change.campaign)
    advance(change, play, dice)
    return begin(change, play)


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
        ways = [
            way
            for way in game_checks(change.campaign).rerolls(play, roll)
            if (way.kind, way.by) == (kind, by)
        ]
        sees_it = play.check.visibility == Visibility.PUBLIC or (
            play.check.visibility == Visibility.PRIVATE and roll.seat_key == change.seat.key
        )
        if not ways or not (sees_it or change.seat.is_gm):
            raise Refusal("not_your_reroll")
        if overrule:
            change.require_gm()
        elif not plays.is_open(change.campaign, play.check, roll):
            raise Refusal("roll_closed")
        thrown = game_checks(change.campaign).reroll(
            change, play, roll, ways[0], dice, die=die, overrule=overrule
        )
        thrown = thrown.but(physical=True) if were_physical(change, dice) else thrown
        roll.dice = (thrown.but(overruled=True) if overrule else thrown).stored()
    return change.entry
