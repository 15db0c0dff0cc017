"""What undoing a change to a sheet must look out for."""

from characters.models import Character
from characters.sheets import history
from characters.sheets.games import read
from characters.sheets.services.base import after_handover, settle, vet_effects
from dedrel_site.campaigns.models import Entry
from dedrel_site.campaigns.undo import trying
from dedrel_site.campaigns.writing import Change


def resting_on(change: Change, entry: Entry) -> list[Entry]:
    """The later changes that would break a build rule if `entry` alone were undone."""
    finished = change.campaign.characters.filter(is_draft=False, is_npc=False)
    return [
        later
        for character in finished.filter(mentions__entry=entry)
        for later in _breaking(change, entry, character)
    ]


def _breaking(change: Change, entry: Entry, character: Character) -> list[Entry]:
    since = change.campaign.entries.filter(
        pk__in=character.mentions.values("entry"),
        number__gt=entry.number,
        kind=history.SHEET.name,
        struck=False,
    )
    now, found = _broken_rules(character), []
    with trying(change) as take_back:
        take_back(entry)
        new = _broken_rules(character) - now
        # A problem that outlasts every later change was there before the entry too.
        for later in since.order_by("-number"):
            if not new:
                break
            take_back(later)
            if (left := new & _broken_rules(character)) != new:
                found.append(later)
            new = left
    return found


def _broken_rules(character: Character) -> set[tuple[str, str, str]]:
    fresh = character.campaign.characters.get(pk=character.pk)
    return {(flaw.code, flaw.problem.stat, flaw.problem.skill) for flaw in read(fresh).flaws}


def settle_after_undo(change: Change, entry: Entry) -> None:
    for character in change.campaign.characters.filter(mentions__entry=entry):
        vet_effects(change.seat, read(character))
        settle(change, character)
        for follow in after_handover:
            follow(change, character)
