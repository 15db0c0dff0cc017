"""Manoeuvres and attacks."""

from dataclasses import replace
from typing import cast

from characters.models import Character
from dedrel_site.campaigns.models import Entry
from dedrel_site.campaigns.writing import Change, action
from encounters.dedrel.facts import APLine, Attack
from encounters.dedrel.menu import action_of
from encounters.fights.loading import LoadedFight
from encounters.fights.report import Report
from encounters.fights.services.actions import carry_out, known_target
from encounters.fights.services.lineup import finish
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
    overrule: bool = False,
) -> Entry:
    """With no `turn`, it is meant as off turn."""
    fight = _fight_for(change, character, turn, overrule=overrule)
    made = replace(action_of(fight, character.key, action_key), declared=declared, ap=ap)
    if made.healing or made.is_attack != (attack is not None):
        raise Refusal("part_changed")
    if attack:
        return _attack(change, fight, Act(character.key, made, (), overrule), attack, dice)
    return carry_out(change, fight, Act(character.key, made, (), overrule), dice)


@action
def attack_again(
    change: Change, *, character: Character, turn: str, dice: DiceSource, overrule: bool = False
) -> Entry:
    fight = _fight_for(change, character, turn, overrule=overrule)
    if not (stored := fight.members[character.key].last_attack):
        raise Refusal("nothing_to_repeat")
    last = Attack.load(stored if change.seat.is_gm else stored | {"defence": ""})
    made = replace(action_of(fight, character.key, last.id), ap=last.ap)
    if not made.is_attack:
        raise Refusal("part_changed")
    return _attack(change, fight, Act(character.key, made, (), overrule), last, dice)


@action
def adjust_ap(change: Change, *, character: Character, by: int) -> Entry:
    change.require_gm()
    report = Report(fight := LoadedFight.running(change.campaign))
    [changed] = fight.apply(dedrel.AdjustAP(character.key, by))
    line = APLine(event="ap", by=by, left=cast(Changed, changed).after)
    report.tell(line, character.key, private=True)
    return finish(change, report)


def _fight_for(change: Change, character: Character, turn: str, *, overrule: bool) -> LoadedFight:
    if overrule:
        change.require_gm()
    fight = LoadedFight.running(change.campaign)
    if not fight.character(character.key).is_run_by(change.seat):
        raise Refusal("not_your_character")
    fight.state.require_initiative()
    # A page that is off turn carries none, and is stale once the turn is its character's.
    if turn or fight.state.queue.at == character.key:
        fight.require_turn(turn, for_gm=change.seat.is_gm)
    return fight


def _attack(
    change: Change, fight: LoadedFight, act: Act, attack: Attack, dice: DiceSource
) -> Entry:
    if attack.defence:
        change.require_gm()
    target = known_target(change, fight.character(attack.target))
    made = attack.made_with(fight.state[act.who], cast(dedrel.Action, act.action))
    fight.members[act.who].last_attack = attack.but(id=made.key, ap=made.ap).stored()
    return carry_out(change, fight, replace(act, action=made, targets=[target.key]), dice)
