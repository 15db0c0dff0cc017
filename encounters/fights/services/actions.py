"""What a character does to others, and the damage or healing that rides on its roll."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from typing import cast

from characters.models import Character, Mention
from characters.sheets.access import character_of
from characters.sheets.services.base import current
from dedrel_site.campaigns.dice import dice_of
from dedrel_site.campaigns.facts import plain
from dedrel_site.campaigns.models import Entry
from dedrel_site.campaigns.writing import Change, action
from encounters.checks.facts import PendingDamage
from encounters.checks.game import game_checks, pending_of
from encounters.checks.services import amending, require_roller, were_physical
from encounters.fights.loading import LoadedFight
from encounters.fights.report import Report
from encounters.models import Status, is_fighting, running_fight
from rules import Refusal
from rules.dice import DiceSource, RandomDice
from rules.fight import Act, Action, Damage, Healing, Pending, Resolve, RollAmount, Rolled
from rules.fight.events import Acted

_FROM_EFFECTS = ("cannot_act", "stunned", "not_enough_ap")


def carry_out(change: Change, fight: LoadedFight, act: Act, dice: DiceSource) -> Entry:
    try:
        happened = fight.apply(act, dice)
    except Refusal as refusal:
        # It must not tell a player which secret effect is upon them.
        has_secrets = any(e.is_secret and e.hinders_acting for e in fight.state[act.who].effects)
        if has_secrets and refusal.code in _FROM_EFFECTS and not change.seat.is_gm:
            raise Refusal("not_possible_now") from None
        raise
    fight.save(change)
    if fight.state.pending:
        return fight.game.log_pending(change, fight, cast(Acted, happened[0]), dice)
    return Report(fight, happened).log(change)


def known_target(change: Change, character: Character | None) -> Character:
    if not (character and (character.is_public or change.seat.is_gm)):
        raise Refusal("not_in_fight")
    return character


@action
def treat(
    change: Change,
    *,
    healer: Character,
    remedy_id: str,
    targets: Sequence[Character],
    dice: DiceSource,
    formula: str = "",
    dc: int | None = None,
    turn: str = "",
    specialized: bool = False,
    overrule: bool = False,
) -> Entry:
    """`formula` is for a remedy that has none, `dc` and `specialized` for one with a check."""
    healer = current(change, healer, right_to_heal(healer))
    if overrule:
        change.require_gm()
    targets = [known_target(change, character_of(change.campaign, each.key)) for each in targets]
    fight = _fight_of(healer).add([healer, *targets])
    if turn and fight.row and not fight.state.awaited:
        fight.require_turn(turn, for_gm=change.seat.is_gm)
    combatant = fight.state[healer.key]
    remedy = next((each for each in combatant.remedies if each.key == remedy_id), None)
    if remedy is None:
        raise Refusal("part_gone")
    remedy = replace(remedy, healing=replace(remedy.healing, formula=remedy.formula or formula))
    if remedy.skill:
        remedy = fight.game.with_check(combatant, remedy, specialized, dc=dc, waive_gates=overrule)
    act = Act(healer.key, remedy, [each.key for each in targets], overrule)
    return carry_out(change, fight, act, dice)


def _fight_of(character: Character, *, secrets: bool = True) -> LoadedFight:
    row = running_fight(character.campaign) if is_fighting(character) else None
    return LoadedFight(character.campaign, row, secrets=secrets)


def right_to_heal(healer: Character) -> str:
    """In a fight it is a move like any other, even where players cannot edit their sheets."""
    return "" if is_fighting(healer) else "keep"


def obstacle(healer: Character, remedy: Action) -> Refusal | None:
    """What the fight would say to this healing now, going by what a player knows."""
    state = _fight_of(healer, secrets=False).state
    try:
        if state.is_running:
            state.require_initiative()
            state[healer.key].pay(remedy, state.queue, overrule=False)
    except Refusal as refusal:
        return refusal
    return None


@action
def settle_pending(
    change: Change, *, entry_key: str, dice: DiceSource, apply: bool, formula: str = ""
) -> Entry | None:
    """Roll the amount unless that is done. With `apply`, the GM also puts it on the target."""
    with amending(change, entry_key, "stakes", RandomDice()) as play:
        check, roll, is_gm = play.check, play.rolls[0], change.seat.is_gm
        if not ((facts := pending_of(check)) and check.target) or roll.status != Status.ROLLED:
            raise Refusal("check_gone")
        require_roller(change, roll)
        if apply:
            change.require_gm()
        rolls = facts.amount is None or (is_gm and bool(formula))
        if facts.lines or not (rolls or apply):
            raise Refusal("roll_moved_on")
        fight, target = LoadedFight(change.campaign, None).add([check.target]), check.target.key
        has_hit = roll.outcome not in game_checks(change.campaign).failures
        fight.state = replace(fight.state, pending=_pending(facts, target, has_hit))
        if rolls:
            fight.apply(RollAmount(formula, overrule=is_gm), dice)
        pending = cast(Pending, fight.state.pending)
        assert pending.amount
        if rolls:
            physical = were_physical(change, dice) or facts.physical
            facts = facts.but(amount=pending.amount.total, roll=dice_of(pending.amount))
            facts = facts.but(typed=bool(formula), physical=physical)
        if apply:
            happened = fight.apply(Resolve(overrule=True))
            fight.save(change)
            lines = Report(fight).add(happened, is_share=bool(facts.is_share)).lines
            facts, check.is_closed = facts.but(lines=plain(lines)), True
            mention = Mention(entry=check.entry, character=check.target)
            Mention.objects.bulk_create([mention], ignore_conflicts=True)
        elif damage := pending.action.damage:
            preview = fight.game.reckoning(fight.state[target], damage, pending.amount.total)
            facts = facts.but(preview=preview.stored())
        check.stakes = facts.stored()
    return change.entry


def _pending(facts: PendingDamage, target: str, has_hit: bool) -> Pending:
    formula = facts.formula or ""
    damage = Damage(formula, facts.kind or "", facts.piercing or 0)
    return Pending(
        actor="",
        action=Action(healing=Healing(formula)) if facts.heals else Action(damage=damage),
        targets=(target,),
        hits=(target,) if has_hit else (),
        amount=None if facts.amount is None else Rolled(Decimal(str(facts.amount))),
    )
