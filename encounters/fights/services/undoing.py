from django.db.models import Q

from characters.models import Character
from dedrel_site.campaigns.models import Entry
from dedrel_site.campaigns.visibility import Visibility
from dedrel_site.campaigns.writing import Change
from encounters.models import Fight, keys_in
from rules import Refusal


def require_combatants(change: Change, entry: Entry) -> None:
    """A fight names its combatants in JSON, where undo cannot see that they are still needed."""
    fights = change.campaign.fights.exclude(stage=Fight.Stage.OVER)
    needed = {key for fight in fights for key in keys_in(fight)}
    combatants = change.campaign.characters.filter(key__in=needed)
    restored = entry.row_changes.filter(model=Character._meta.label_lower)
    archived = restored.filter(before__is_archived=True).values("row")
    if combatants.exclude(pk__in=archived).count() < len(needed):
        raise Refusal("copy_in_use")


def hide_card(change: Change, entry: Entry) -> None:
    """A card must not go on naming someone whom the undo has hidden again."""
    restored = entry.row_changes.filter(model=Character._meta.label_lower)
    if restored.filter(Q(before__isnull=True) | Q(before__is_hidden=True)).exists():
        change.update(entry, visibility=Visibility.SECRET)
