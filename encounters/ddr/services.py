"""Chapter ends and restore points: when aspect rerolls come back."""

from collections.abc import Sequence
from typing import cast

from characters.ddr.models import Aspect
from characters.models import Character
from characters.sheets.games import combatant_of
from characters.sheets.services.base import save_combatant
from dedrel_site.campaigns.models import Entry
from dedrel_site.campaigns.writing import Change, action
from encounters import kinds
from encounters.checks.services import close_rolls_of
from encounters.kinds import MomentFacts
from rules import Refusal, ddr


@action
def end_chapter(change: Change) -> Entry:
    refreshed = _refresh(change, ddr.Moment.CHAPTER_END, list(change.campaign.characters.all()))
    if refreshed:
        change.update(change.campaign, closed_before=change.revision)
    return change.log(kinds.MOMENT, MomentFacts(event="chapter_end", refreshed=refreshed))


@action
def grant_restore_point(change: Change, *, characters: Sequence[Character]) -> Entry:
    if not _refresh(change, ddr.Moment.RESTORE_POINT, characters):
        raise Refusal("rerolls_never_return")
    for character in characters:
        close_rolls_of(change, character)
    return change.log(
        kinds.MOMENT, MomentFacts(event="restore_point", characters=[c.name for c in characters])
    )


def _refresh(change: Change, moment: ddr.Moment, characters: Sequence[Character]) -> bool:
    change.require_gm()
    spent = Aspect.objects.filter(character__in=characters, rerolls_spent__gt=0)
    for character in change.campaign.characters.filter(pk__in=spent.values("character")):
        old = cast(ddr.Combatant, combatant_of(character))
        save_combatant(change, character, old, old.refreshed(moment), {})
    return ddr.refreshes(ddr.Refresh(change.campaign.refresh), moment)
