from typing import Any

from django import forms
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from characters.sheets.access import known_characters
from dedrel_site.campaigns.forms import LogPositionForm
from dedrel_site.campaigns.models import Seat
from dedrel_site.web.forms import LineField
from dedrel_site.web.text import fold, local
from encounters.checks.game import game_checks


class FilterForm(LogPositionForm):
    text = LineField(label=_("Text"), max_length=100, required=False)

    def __init__(self, data: Any, seat: Seat) -> None:
        super().__init__(data)
        campaign, game = seat.campaign, game_checks(seat.campaign)
        characters = known_characters(seat).filter(in_library=False).values_list("key", "name")
        subjects = [(key, local(each.name)) for key, each in game.subjects(campaign).items()]
        partial = f"encounters/{campaign.system}/check.html#outcome"
        outcomes = [(o, render_to_string(partial, {"outcome": o}).strip()) for o in game.outcomes]
        sessions = [(str(number), str(number)) for number in range(campaign.session, 0, -1)]
        for name, label, choices in [
            ("character", _("Character"), sorted(characters, key=lambda each: fold(each[1]))),
            ("subject", _("Skill"), sorted(subjects, key=lambda each: fold(each[1]))),
            ("outcome", _("Outcome"), outcomes),
            ("session", _("Game session"), sessions),
        ]:
            self.fields[name] = forms.ChoiceField(
                label=label, choices=[("", "—"), *choices], required=False
            )

    def filters(self) -> list[forms.BoundField]:
        return [self[name] for name in ("character", "subject", "outcome", "session", "text")]
