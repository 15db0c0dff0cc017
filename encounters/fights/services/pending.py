"""Rolling and applying the damage, healing or effects that ride on a check."""

from collections import defaultdict
from dataclasses import replace
from decimal import Decimal
from typing import cast

from characters.models import Mention
from characters.sheets.access import characters_of
from characters.sheets.services.base import effect_model
from dedrel_site.campaigns.dice import dice_of
from dedrel_site.campaigns.facts import Visibility, plain
from dedrel_site.campaigns.models import Entry
from dedrel_site.campaigns.writing import Change, action
from encounters.checks.aims import Aims
from encounters.checks.facts import Aim, PendingDamage
from encounters.checks.game import game_checks
from encounters.checks.services import amending, require_roller, roll_for_the_rest, were_physical
from encounters.fights.loading import LoadedFight
from encounters.fights.report import Report
from encounters.models import Status, running_fight
from rules import Refusal
from rules.dice import DiceSource, RandomDice
from rules.fight import Action, Damage, Healing, Pending, Resolve, RollAmount, Rolled, Save


@action
def settle_pending(
    change: Change, *, entry_key: str, dice: DiceSource, apply: bool, formula: str = ""
) -> Entry | None:
    """Roll the amount unless that is done. With `apply`, the GM also puts it all on the targets."""
    with amending(change, entry_key, "stakes", RandomDice()) as play:
        aims, is_gm = Aims.of(game_checks(change.campaign), play), change.seat.is_gm
        if not (aims and aims.all) or play.check.is_cancelled:
            raise Refusal("check_gone")
        _require_owner(change, aims, apply=apply)
        if apply and aims.facts.on_rollers:
            roll_for_the_rest(change, play)
        facts = aims.current
        rolls = (facts.amount is None and facts.formula is not None) or (is_gm and bool(formula))
        if facts.lines is not None or not (apply or (rolls and aims.has_one_amount)):
            raise Refusal("roll_moved_on")
        # An effect stacks by whose turn it is. Damage alone needs only its targets.
        row = running_fight(change.campaign) if facts.effects else None
        targets = characters_of(change.campaign, [aim.target for aim in aims.all])
        fight = LoadedFight(change.campaign, row).add([*targets.values()])
        if rolls and aims.has_one_amount:
            facts = _rolled(change, fight, aims, formula, dice)
        if apply:
            facts = _applied(change, fight, aims, facts, formula, dice)
        physical = were_physical(change, dice) or facts.physical
        play.check.stakes = facts.but(physical=physical).stored()
    return change.entry


def _require_owner(change: Change, aims: Aims, *, apply: bool) -> None:
    facts = aims.facts
    if not (facts.on_rollers or facts.is_shared):
        require_roller(change, aims.play.rolls[0])
    elif not (change.seat.is_gm or change.seat.key == facts.seat_key):
        raise Refusal("not_your_character")
    if apply:
        change.require_gm()


def _rolled(
    change: Change, fight: LoadedFight, aims: Aims, formula: str, dice: DiceSource
) -> PendingDamage:
    pending = _pending(fight, aims, aims.all, aims.current)
    fight.state = replace(fight.state, pending=pending)
    # A caster need not wait for the saves.
    fight.apply(RollAmount(formula, overrule=change.seat.is_gm or aims.is_save), dice)
    amount = cast(Rolled, cast(Pending, fight.state.pending).amount)
    facts = aims.current.but(amount=amount.total, roll=dice_of(amount), typed=bool(formula))
    if (damage := pending.action.damage) and len(aims.all) == len(pending.targets) == 1:
        preview = fight.game.reckoning(fight.state[pending.targets[0]], damage, amount.total)
        facts = facts.but(preview=preview.stored())
    return facts


def _applied(
    change: Change,
    fight: LoadedFight,
    aims: Aims,
    facts: PendingDamage,
    formula: str,
    dice: DiceSource,
) -> PendingDamage:
    check, by_roll = aims.play.check, defaultdict(list)
    for aim in aims.all:
        by_roll["" if aims.has_one_amount else aim.roll].append(aim)
    report = Report(fight, is_private=check.visibility != Visibility.PUBLIC)
    for shared in by_roll.values():
        pending = _pending(fight, aims, shared, facts)
        fight.state = replace(fight.state, pending=pending)
        if formula and pending.hits and not aims.has_one_amount:
            report.add(fight.apply(RollAmount(formula), dice))
        # The GM may apply a lone miss, whose card has no button for that.
        overrule = len(aims.all) == 1 and not facts.on_rollers
        report.add(fight.apply(Resolve(overrule), dice), is_share=bool(facts.is_share))
    fight.save(change)
    mentions = [Mention(entry=check.entry, character=each) for each in report.changed]
    Mention.objects.bulk_create(mentions, ignore_conflicts=True)
    check.is_closed, typed = True, facts.typed or bool(formula)
    return facts.but(lines=plain(report.lines), preview=None, typed=typed)


def _pending(fight: LoadedFight, aims: Aims, shared: list[Aim], facts: PendingDamage) -> Pending:
    """As the rules would have it by now, for the aims that share one amount."""
    formula, model = aims.formula(shared[0]), effect_model(fight.campaign)
    made = Action(effects=tuple(model(**values).rule() for values in facts.effects or ()))
    if facts.heals:
        made = replace(made, healing=Healing(formula or "", kind=facts.kind or ""))
    elif formula is not None or facts.amount is not None:
        foes = tuple(facts.slays or ()), tuple(facts.bypasses or ())
        damage = Damage(formula or "", facts.kind or "", facts.piercing or 0, *foes)
        riders = tuple(Damage(each.formula, each.kind) for each in facts.riders or ())
        made = replace(made, damage=damage, riders=riders)
    if aims.is_save:
        made = replace(made, save=Save("", 0, bool(facts.save_avoids_damage)))
    elif save := facts.save:
        made = replace(made, save=Save(save.stat, save.difficulty, save.avoids_damage))
    present = [aim for aim in shared if aim.target in fight.characters]
    rolled = [aim for aim in present if aims.roll(aim).status == Status.ROLLED]
    return Pending(
        actor="",
        action=made,
        targets=tuple(aim.target for aim in present),
        hits=tuple(aim.target for aim in present if aims.lands(aim)),
        saves={aim.target: aims.is_saved(aim) for aim in rolled if aims.is_save},
        amount=None if facts.amount is None else Rolled(Decimal(str(facts.amount))),
    )
