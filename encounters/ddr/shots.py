"""An attack with a weapon: an ordinary check, with damage for each grade of success."""

from typing import Any

from characters.models import Character
from characters.sheets.access import character_of
from characters.sheets.games import combatant_of
from characters.sheets.services.base import current
from dedrel_site.campaigns.facts import Json, Visibility
from dedrel_site.campaigns.models import Entry
from dedrel_site.campaigns.writing import Change, action
from encounters.checks.facts import ActionFacts, Aim, PendingDamage
from encounters.checks.game import Play
from encounters.checks.plays import new_roll
from encounters.checks.services import begin, make_roll, roll_unasked, subject_named
from encounters.fights.loading import LoadedFight
from encounters.fights.services.actions import known_target
from encounters.models import Check
from rules import Refusal, ddr
from rules.dice import DiceSource


def weapon_of(character: Character, key: str) -> ddr.Weapon:
    weapons: tuple[ddr.Weapon, ...] = combatant_of(character).weapons
    if found := next((each for each in weapons if each.key == key), None):
        return found
    raise Refusal("part_gone")


@action
def shoot(
    change: Change,
    /,
    *,
    shooter: Character,
    weapon: str,
    target: str,
    dice: DiceSource,
    choices: Json | None = None,
    waive: bool = False,
    together: bool = False,
    **options: Any,
) -> Entry:
    """`options` are fields of `Check`. With `together`, its group shoots, and gets one card."""
    shooter = current(change, shooter)
    held = weapon_of(shooter, weapon)
    mark = known_target(change, character_of(change.campaign, target))
    grades = {outcome.value: formula for outcome, formula in held.damage.items()}
    facts = PendingDamage(source=ActionFacts(action=held.name), grades=grades, target=mark.name)
    facts, subject = facts.shown(target=mark.audience), f"skill-{held.skill}"
    is_seen = shooter.is_public or mark.is_public
    options |= {"target": mark, "visibility": Visibility.PUBLIC if is_seen else Visibility.SECRET}
    if not together:
        return roll_unasked(
            change, shooter, subject, dice, choices, waive, stakes=facts.stored(), **options
        )
    change.require_gm()
    fight, check = LoadedFight.running(change.campaign), Check(as_made={"waive": waive}, **options)
    mates = [p.key for p in fight.alike(fight.character(shooter.key).key) if p.can_act]
    group = [fight.characters[key] for key in mates if held in fight.state[key].weapons] or [
        shooter
    ]
    rolls = [
        new_roll(check, subject_named(change, subject), who, choices=choices or {}) for who in group
    ]
    aims = [
        Aim(roll=r.key, target=target, name=mark.name, is_veiled=not mark.is_public) for r in rolls
    ]
    facts = facts.but(aims=aims, is_shared=True, actor=fight.title(shooter.key))
    check.stakes, play = facts.shown(actor=shooter.audience).stored(), Play(check, rolls)
    for roll in rolls:
        make_roll(change, play, roll, dice)
    return begin(change, play)
