"""What the search offers only to a Dedrel GM."""

from collections.abc import Iterator

from django.utils.translation import gettext_lazy as _

from dedrel_site.campaigns.models import Campaign
from encounters.search.actions import Action, action_at


def actions(campaign: Campaign) -> Iterator[Action]:
    if campaign.extended:
        yield action_at(campaign, _("Sources of magic"), "flame", "sources")
