"""What a character does to others."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from characters.models import Character
from characters.sheets.access import character_of
from characters.sheets.games import combatant_of
from characters.sheets.services.base import current
from dedrel_site.campaigns.models import Entry
from dedrel_site.campaigns.writing import Change, action
from encounters.fights.game import Attempt
from encounters.fights.loading import LoadedFight
from encounters.fights.report import Report
from encounters.models import is_fighting, running_fight
from rules import Refusal
from rules.dice import DiceSource
from rules.fight import Act, Action
from rules.fight.events import Acted, Event

_FROM_EFFECTS = ("cannot_act", "stunned", "not_enough_ap")


def carry_out(change: Change, fight: LoadedFight, acts: Sequence[Act], dice: DiceSource) -> Entry:
    """Several acts are those of a group that does one thing together. They get one card."""
    happened: list[Event] = []
    attempts: list[Attempt] = []
    for act in acts:
        happened += (events := _apply(change, fight, act, dice))
        if fight.state.pending:
            attempts.append(Attempt(cast(Acted, events[0]), fight.state.pending))
    fight.save(change)
    if attempts:
        return fight.game.log_pending(change, fight, attempts, dice)
    return Report(fight, happened).log(change)


def _apply(change: Change, fight: LoadedFight, act: Act, dice: DiceSource) -> tuple[Event, ...]:
    try:
        return fight.apply(act, dice)
    except Refusal as refusal:
        # It must not tell a player which secret effect is upon them.
        has_secrets = any(e.is_secret and e.hinders_acting for e in fight.state[act.who].effects)
        if has_secrets and refusal.code in _FROM_EFFECTS and not change.seat.is_gm:
            raise Refusal("not_possible_now") from None
        raise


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
    return carry_out(change, fight, [act], dice)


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
        combatant_of(healer, secrets=False).prepared(remedy, state.queue)
        if state.is_running:
            state.require_initiative()
            state[healer.key].pay(remedy, state.queue, overrule=False)
    except Refusal as refusal:
        return refusal
    return None
