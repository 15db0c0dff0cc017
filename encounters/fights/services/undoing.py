from django.db.models import Q

from characters.models import Character
from characters.services.undoing import settle_after_undo
from dedrel_site.campaigns.gate import Change
from dedrel_site.campaigns.models import Entry
from dedrel_site.campaigns.visibility import Visibility
from encounters.fights.scene import keys_in
from encounters.models import Fight
from rules import Refusal


def after_undo(change: Change, entry: Entry) -> None:
    """For any entry that can make, archive or reveal a character."""
    # A fight names its combatants in JSON, where undo cannot see that they are still needed.
    fights = change.campaign.fights.exclude(stage=Fight.Stage.OVER)
    needed = {key for fight in fights for key in keys_in(fight)}
    combatants = change.campaign.characters.filter(key__in=needed)
    restored = entry.row_changes.filter(model=Character._meta.label_lower)
    archived = restored.filter(before__is_archived=True).values("row")
    if combatants.exclude(pk__in=archived).count() < len(needed):
        raise Refusal("copy_in_use")
    settle_after_undo(change, entry)
    if restored.filter(Q(before__isnull=True) | Q(before__is_hidden=True)).exists():
        # Its card names someone who is hidden again.
        change.update(entry, visibility=Visibility.SECRET)
