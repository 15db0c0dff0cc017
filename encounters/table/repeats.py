"""Making a seat's last roll, or the GM's last call, again."""

from dedrel_site.campaigns.facts import GMS, Visibility
from dedrel_site.campaigns.models import Entry
from dedrel_site.campaigns.writing import Change, action
from encounters import kinds
from encounters.checks import plays
from encounters.checks.game import Play, pending_of, subject_of
from encounters.checks.plays import Call
from encounters.checks.services import RULED_ON, make_call, roll_unasked
from encounters.clocks.services import Tie
from encounters.fights.services.actions import known_target
from encounters.models import Roll, Status
from encounters.table import commands
from rules import Refusal
from rules.dice import DiceSource

KEPT = ("method", "situational", "target", "comment", "is_calm", "is_specialized")


@action
def repeat(change: Change, *, dice: DiceSource) -> Entry:
    mine = change.campaign.entries.filter(
        seat=change.seat, kind__in=[kinds.CHECK.name, kinds.DICE.name], struck=False
    )
    last, answered = mine.order_by("-number").first(), _last_answer(change)
    if answered and (last is None or answered.rolled_at > last.number):
        return _repeat_answer(change, answered, dice)
    if last is None:
        raise Refusal("nothing_to_repeat")
    if last.kind == kinds.DICE.name:
        for_gm = last.visibility != Visibility.PUBLIC
        return commands.throw(change, last.facts["typed"], dice, for_gm=for_gm)
    return _repeat_check(change, plays.load(change.campaign, last), dice)


def _last_answer(change: Change) -> Roll | None:
    if change.seat.is_gm:
        return None
    answers = Roll.objects.filter(
        character__seat=change.seat,
        seat_key=change.seat.key,
        status=Status.ROLLED,
        of__is_called=True,
    )
    return answers.exclude(of__visibility=Visibility.SECRET).order_by("-rolled_at").first()


def _repeat_answer(change: Change, roll: Roll, dice: DiceSource) -> Entry:
    """The player rolls alone and unasked, against the difficulty if they know it."""
    old = roll.of
    knows_it = not (old.is_hidden or roll.is_opponent) and old.method != "joint"
    options = {
        "difficulty": old.difficulty if knows_it else None,
        "situational": [] if roll.is_opponent else old.situational,
        "visibility": old.visibility,
    }
    assert roll.character
    choices = roll.choices | {"take10": False}
    return roll_unasked(change, roll.character, roll.subject_id, dice, choices, False, **options)


def _repeat_check(change: Change, play: Play, dice: DiceSource) -> Entry:
    old, first = play.check, play.rolls[0]
    options = {name: getattr(old, name) for name in KEPT}
    if (pending := pending_of(old)) and not pending.grades:
        raise Refusal("repeat_has_a_cost")
    if pending:
        unrolled = dict.fromkeys(
            ["formula", "amount", "roll", "preview", "typed", "physical", "lines"]
        )
        if pending.aims:
            raise Refusal("repeat_has_a_cost")
        audience = known_target(change, old.target).audience if old.target else GMS
        options["stakes"] = pending.but(**unrolled).shown(target=audience).stored()
    options |= {name: old.as_made[name] for name in RULED_ON}
    if change.seat.is_gm:
        # A difficulty that the GM set afterwards is the GM's to reuse, and a reveal is not.
        options |= {
            "difficulty": old.difficulty,
            "is_hidden": old.is_hidden or options["is_hidden"],
        }
    options["ties"] = [Tie.load(each).but(counted=0, filled=0).stored() for each in old.ties]
    waive = old.as_made["waive"]
    if first.character and not old.is_called:
        return roll_unasked(
            change, first.character, first.subject_id, dice, first.choices, waive, **options
        )
    rollers = [(roll.character or roll.bare or 0, subject_of(roll)) for roll in play.rolls]
    helper = change.campaign.characters.filter(key=old.as_made["helper"]).first()
    opponent_at = next((n for n, roll in enumerate(play.rolls) if roll.is_opponent), None)
    return make_call(change, Call(rollers, options, helper, waive, opponent_at), dice)
