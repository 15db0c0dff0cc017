"""What a game must supply for its checks. Its templates are in `encounters/<system>/`."""

from collections.abc import Callable
from typing import Any

from django.http import QueryDict

from dedrel_site.campaigns.models import Campaign, Seat
from encounters.forms import RollForm

# Gives the form for a subject such as "skill-stealth", or None if the sheet has no such thing.
RollFormFor = Callable[[QueryDict | None, Seat, Any, str], RollForm | None]

_forms: dict[str, RollFormFor] = {}


def register(system: str, form_for: RollFormFor) -> None:
    _forms[system] = form_for


def roll_forms(campaign: Campaign) -> RollFormFor:
    return _forms[campaign.system]
