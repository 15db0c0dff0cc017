"""Chapter ends and restore points: when aspect rerolls come back."""

from collections.abc import Sequence

from characters.ddr.models import Aspect
from characters.models import Character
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
    if not ddr.refreshes(ddr.Refresh(change.campaign.refresh), moment):
        return False
    for aspect in Aspect.objects.filter(character__in=characters, rerolls_spent__gt=0):
        change.update(aspect, rerolls_spent=0)
    return True
