from characters.services.base import settle_after_undo
from dedrel_site.campaigns.gate import Change
from dedrel_site.campaigns.models import Entry
from encounters.fights.scene import keys_in
from encounters.models import Fight
from rules import Refusal


def after_undo(change: Change, entry: Entry) -> None:
    # A fight names its combatants in JSON, where undo cannot see that they are still needed.
    fights = change.campaign.fights.exclude(stage=Fight.Stage.OVER)
    needed = {key for fight in fights for key in keys_in(fight)}
    if change.campaign.characters.filter(key__in=needed).count() < len(needed):
        raise Refusal("copy_in_use")
    settle_after_undo(change, entry)
