"""Damage, healing, effects and rests that the GM puts straight on several characters."""

from collections.abc import Collection, Sequence
from copy import deepcopy
from dataclasses import replace
from typing import Any, cast

from characters.models import Character, EffectBase
from characters.models.parts import Values
from characters.sheets.games import game_of
from characters.sheets.services.base import current
from characters.sheets.services.health import require_clear
from dedrel_site.campaigns.facts import RESTRICTED
from dedrel_site.campaigns.models import Campaign, Entry
from dedrel_site.campaigns.writing import Change, action
from encounters import kinds
from encounters.checks.services import close_rolls_of
from encounters.fights.facts import RestLine
from encounters.fights.loading import LoadedFight
from encounters.fights.report import Report
from encounters.models import Fight, is_fighting, running_fight
from rules import Refusal
from rules.dice import DiceSource
from rules.fight import Action, Damage, Healing, Inflict, TakeRest


def _load(change: Change, targets: Sequence[Character], row: Fight | None = None) -> LoadedFight:
    return LoadedFight(change.campaign, row).add([current(change, c, "gm") for c in targets])


@action
def strike(
    change: Change,
    *,
    targets: Sequence[Character],
    formula: str,
    dice: DiceSource,
    heals: bool = False,
    kind: str = "",
    piercing: int = 0,
    source: str = "",
    of: str = "",
) -> Entry:
    """The dice are thrown once for all. `of` is the key of the entry that rolled this damage."""
    fight, keys = _load(change, targets), [each.key for each in targets]
    for key in keys:
        require_clear(formula, fight.state[key].gauge(kind).value, is_directed=True)
    damage, healing = Damage(formula, kind, piercing), Healing(formula, kind=kind)
    dealt = Action(healing=healing) if heals else Action(damage=damage)
    report = Report(fight).add(fight.apply(Inflict(dealt, keys), dice), source)
    fight.save(change)
    return report.log(change, amends=_placed(change, of) if of else None)


def _placed(change: Change, key: str) -> Entry:
    """Take the offer to choose targets off the card."""
    entry = change.campaign.entries.filter(key=key, kind=kinds.FIGHT.name, struck=False).first()
    facts = deepcopy(entry.facts) if entry else {"lines": []}
    offers = [line.get(RESTRICTED, line).pop("blow", None) for line in facts["lines"]]
    if not (entry and any(offers)):
        raise Refusal("already_applied")
    change.update(entry, facts=facts)
    return entry


@action
def afflict(
    change: Change, targets: Sequence[Character], values: Values, anchor: str = ""
) -> Entry:
    """`values` are those of the effect's row, and `anchor` is whose turn its duration means."""
    fight = _load(change, targets, running_fight(change.campaign))
    row = game_of(change.campaign).part_types(change.campaign)["effect"].model(**values)
    effect = replace(cast(EffectBase, row).rule(), anchor=anchor)
    happened = fight.apply(Inflict(Action(effects=(effect,)), [each.key for each in targets]))
    fight.save(change, added=values)
    return Report(fight, happened).log(change)


@action
def take_rest(
    change: Change, characters: Sequence[Character], rest: str, regenerating: Collection[str] = ()
) -> Entry:
    """`regenerating` are the keys of those who spend what charges they have left on healing."""
    row = running_fight(change.campaign) if is_fighting(*characters) else None
    report, keys = Report(fight := _load(change, characters, row)), [c.key for c in characters]
    happened = fight.apply(TakeRest(keys, rest, regenerating))
    resting = [fight.characters[key] for key in keys]
    line = RestLine(event="rest", rest=rest, characters=[c.audience.mark(c.name) for c in resting])
    report.tell(line, secret=not any(each.is_public for each in resting))
    fight.save(change)
    for character in resting if fight.game.rest_returns_rerolls(change.campaign) else ():
        close_rolls_of(change, character)
    return report.add(happened).log(change)


def rest_preview(campaign: Campaign, resting: Sequence[Character], rest: str) -> list[Any]:
    """For each, the lines that a rest would write, and the regeneration that it offers."""
    fight = LoadedFight(campaign, None).add(resting)
    offers = [fight.state[each.key].regeneration() for each in resting]
    reports = [Report(fight, fight.apply(TakeRest([each.key], rest))) for each in resting]
    return list(zip(resting, [each.lines for each in reports], offers, strict=True))
