"""A check with damage or healing riding on it: an attack, or a healer's work.

`Check.stakes` holds the `formula`, and `heals` or else the blow's `kind` and `piercing`. Once it is
rolled there is an `amount`, and once the GM has applied it, the `lines` that say what it did.
"""

from decimal import Decimal
from typing import Any

from characters.models import Character, Mention
from characters.sheets.amounts import amount_of
from characters.sheets.games import read
from characters.sheets.history import as_fact
from dedrel_site.campaigns.models import Entry
from dedrel_site.campaigns.visibility import Visibility, veil
from dedrel_site.campaigns.writing import Change, action
from encounters.checks import plays
from encounters.checks.game import Facts, Play, game_checks
from encounters.checks.services.running import (
    amending,
    begin,
    make_roll,
    require_roller,
    subject_named,
    thrown,
)
from encounters.fights.game import Blow, game_fights
from encounters.fights.report import Report
from encounters.fights.services import vitals
from encounters.models import Check, Status
from rules import Refusal
from rules.dice import DiceSource, RandomDice


def roll_with_stakes(
    change: Change,
    character: Character,
    skill: str,
    target: Character | None,
    stakes: Facts,
    dice: DiceSource,
    choices: Facts | None = None,
    *,
    waive: bool = False,
    **options: Any,
) -> Entry:
    subject = subject_named(change, f"skill-{skill}")
    in_view = character.is_public or (target and target.is_public)
    if target:
        stakes |= {"target": target.name if target.is_public else veil(target.name)}
    visibility = Visibility.PUBLIC if in_view else Visibility.SECRET
    check = Check(
        target=target, stakes=stakes, visibility=visibility, as_made={"waive": waive}, **options
    )
    roll = plays.new_roll(check, subject, character, choices=choices or {}, is_waived=waive)
    play = Play(check, [roll])
    game_checks(change.campaign).vet(play)
    make_roll(change, play, roll, dice)
    return begin(change, play)


@action
def settle_stakes(
    change: Change, *, entry_key: str, dice: DiceSource, apply: bool, formula: str = ""
) -> Entry | None:
    """Roll the amount unless that is done. With `apply`, the GM also puts it on the target."""
    with amending(change, entry_key, "stakes", RandomDice()) as play:
        check, roll = play.check, play.rolls[0]
        if not (check.stakes and check.target) or roll.status != Status.ROLLED:
            raise Refusal("check_gone")
        require_roller(change, roll)
        if apply:
            change.require_gm()
        stakes, retyped = check.stakes, bool(formula) and change.seat.is_gm
        if "lines" in stakes or ("amount" in stakes and not (apply or retyped)):
            raise Refusal("roll_moved_on")
        if roll.outcome in game_checks(change.campaign).failures and not change.seat.is_gm:
            raise Refusal("attack_missed")
        if "amount" not in stakes or retyped:
            _roll_amount(change, stakes, formula or stakes["formula"], dice, typed=bool(formula))
        amount = Decimal(str(stakes["amount"]))
        blow = Blow(amount, stakes.get("kind", ""), stakes.get("piercing", 0))
        if apply:
            stakes["lines"], check.is_closed = _apply(change, check.target, blow, stakes), True
            Mention.objects.get_or_create(entry=check.entry, character=check.target)
        elif not stakes.get("heals"):
            reckoning = game_fights(change.campaign).harm(read(check.target), blow)[1]
            stakes["preview"] = veil({name: as_fact(fact) for name, fact in reckoning.items()})
    return change.entry


def _roll_amount(
    change: Change, stakes: Facts, formula: str, dice: DiceSource, *, typed: bool
) -> None:
    if not formula:
        raise Refusal("amount_needed")
    amount, roll = amount_of(formula, dice)
    stakes |= thrown(change, dice, {"amount": as_fact(amount), "roll": roll, "typed": typed})


def _apply(change: Change, target: Character, blow: Blow, stakes: Facts) -> list[Facts]:
    report = Report()
    if stakes.get("heals"):
        vitals.heal(change, report, target, blow.amount, is_share=stakes.get("is_share", False))
    else:
        vitals.hurt(change, report, target, blow)
    return report.lines
