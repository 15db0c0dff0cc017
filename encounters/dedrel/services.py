"""Manoeuvres and attacks."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle, islice
from typing import cast

from characters.models import Character
from characters.sheets.access import characters_of
from characters.sheets.services.base import current
from dedrel_site.campaigns.models import Entry
from dedrel_site.campaigns.writing import Change, action
from encounters.dedrel.facts import APLine, Attack
from encounters.dedrel.menu import action_of, offer, still_standing
from encounters.fights.loading import LoadedFight
from encounters.fights.report import Report
from encounters.fights.services.actions import carry_out, known_target
from encounters.fights.services.lineup import finish
from encounters.models import is_fighting
from rules import Refusal, dedrel
from rules.dice import DiceSource
from rules.fight import Act
from rules.fight.events import Changed


@action
def act(
    change: Change,
    *,
    character: Character,
    action_key: str,
    turn: str,
    dice: DiceSource,
    declared: dedrel.ManoeuvreType | None = None,
    ap: int | None = None,
    attack: Attack | None = None,
    targets: Sequence[str] = (),
    together: bool = False,
    overrule: bool = False,
    outside: bool = False,
) -> Entry:
    """With no `turn`, it is meant as off turn, or as `outside` any fight.

    `targets` are for what is no attack.
    """
    targets = [attack.target, *attack.others] if attack else targets
    if outside:
        fight = _scene_for(change, character, targets, overrule=overrule)
    else:
        fight = _fight_for(change, character, turn, overrule=overrule)
    made = replace(action_of(fight, character.key, action_key), declared=declared, ap=ap)
    if made.healing or made.is_attack != (attack is not None):
        raise Refusal("part_changed")
    if made.damage and not (made.roll or made.save or change.seat.is_gm):
        # Damage that nothing can stop is the GM's to place.
        targets = ()
    if made.save and not targets:
        raise Refusal("nobody_chosen")
    first = Act(character.key, made, targets, overrule)
    return _carry_out(change, fight, first, attack, dice, together=together and not outside)


@action
def attack_again(
    change: Change,
    *,
    character: Character,
    turn: str,
    dice: DiceSource,
    together: bool = False,
    overrule: bool = False,
) -> Entry:
    fight = _fight_for(change, character, turn, overrule=overrule)
    if not (stored := fight.members[character.key].last_attack):
        raise Refusal("nothing_to_repeat")
    last = Attack.load(stored if change.seat.is_gm else stored | {"defence": ""})
    made = replace(action_of(fight, character.key, last.id), ap=last.ap)
    if not made.is_attack:
        raise Refusal("part_changed")
    targets = still_standing(fight, last, for_gm=change.seat.is_gm) or [last.target]
    first = Act(character.key, made, targets if together else targets[: made.max_targets], overrule)
    return _carry_out(change, fight, first, last, dice, together=together)


@action
def adjust_ap(change: Change, *, character: Character, by: int) -> Entry:
    change.require_gm()
    report = Report(fight := LoadedFight.running(change.campaign))
    [changed] = fight.apply(dedrel.AdjustAP(character.key, by))
    line = APLine(event="ap", by=by, left=cast(Changed, changed).after)
    report.tell(line, character.key, private=True)
    return finish(change, report)


def _scene_for(
    change: Change, character: Character, targets: Sequence[str], *, overrule: bool
) -> LoadedFight:
    if overrule:
        change.require_gm()
    character = current(change, character, "keep")
    if is_fighting(character):
        raise Refusal("part_changed")
    others = characters_of(change.campaign, [key for key in targets if key != character.key])
    if (character.is_draft or is_fighting(*others.values())) and not change.seat.is_gm:
        raise Refusal("not_possible_now")
    return LoadedFight.outside(change.campaign, [character, *others.values()])


def _fight_for(change: Change, character: Character, turn: str, *, overrule: bool) -> LoadedFight:
    if overrule:
        change.require_gm()
    fight = LoadedFight.running(change.campaign)
    if not fight.character(character.key).is_run_by(change.seat):
        raise Refusal("not_your_character")
    fight.state.require_initiative()
    # A page that is off turn carries none, and is stale once the turn is its character's.
    if turn or fight.state.queue.at == character.key or fight.state.queue.has_turn(character.key):
        fight.require_turn(turn, for_gm=change.seat.is_gm)
    return fight


def _carry_out(
    change: Change,
    fight: LoadedFight,
    first: Act,
    attack: Attack | None,
    dice: DiceSource,
    *,
    together: bool,
) -> Entry:
    if together or (attack and attack.defence):
        change.require_gm()
    for key in first.targets:
        known_target(change, fight.character(key))
    acts = _of_group(fight, first) if together and not first.action.save else [first]
    if attack:
        target, *others = first.targets
        for n, each in enumerate(acts):
            made = attack.made_with(fight.state[each.who], cast(dedrel.Action, each.action))
            kept = attack.but(id=made.key, ap=made.ap, target=target, others=others)
            fight.members[each.who].last_attack, acts[n] = kept.stored(), replace(each, action=made)
    return carry_out(change, fight, acts, dice)


def _of_group(fight: LoadedFight, first: Act) -> list[Act]:
    """The same act by each of its group that can make it. They take the targets in turn."""
    made, acts, targets = cast(dedrel.Action, first.action), [], cycle(first.targets)
    reach = min(made.max_targets or len(first.targets), len(first.targets))
    for place in fight.alike(first.who):
        own = fight.state[place.key].repertoire.get(made.key)
        may = own and (
            place.can_act if first.overrule else not offer(fight, place.key, own).refusal
        )
        if may:
            action = replace(own, declared=made.declared, ap=made.ap)
            acts.append(Act(place.key, action, [*islice(targets, reach)], first.overrule))
    return acts or [replace(first, targets=first.targets[:reach])]
