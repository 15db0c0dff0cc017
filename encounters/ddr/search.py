"""What the search offers only to a DDR GM."""

from collections.abc import Iterator

from django.utils.translation import gettext_lazy as _

from dedrel_site.campaigns.models import Campaign
from encounters.search.actions import Action, action_at
from rules import ddr


def actions(campaign: Campaign) -> Iterator[Action]:
    yield action_at(campaign, _("End the chapter"), "book-check", "end_chapter", "post")
    if campaign.refresh != ddr.Refresh.NEVER:
        yield action_at(campaign, _("Restore point"), "battery-charging", "restore_point")
