from abc import abstractmethod
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from characters.models import Character
from dedrel_site.campaigns.models import Seat
from dedrel_site.campaigns.visibility import Visibility
from dedrel_site.forms import Chips, LineField
from encounters.plans import Plan


class CommandForm(forms.Form):
    command = forms.CharField()


class RollForm(forms.Form):
    """The options that a check has in either game. Each of them may be left out."""

    comment = LineField(label=_("Comment"), max_length=200, required=False)

    def __init__(self, data: QueryDict | None, seat: Seat, character: Character) -> None:
        super().__init__(data, auto_id="roll-%s")
        choices = [Visibility.PUBLIC]
        if not seat.is_gm or character.player:
            choices += [Visibility.PRIVATE, Visibility.BLIND]
        if seat.is_gm:
            choices.append(Visibility.SECRET)
        usual = Visibility.PUBLIC if character.is_public else Visibility.SECRET
        self.fields["visibility"] = forms.TypedChoiceField(
            label=_("Who sees it"),
            choices=[(choice.value, choice.label) for choice in choices],
            initial=usual.value,
            empty_value=usual.value,
            required=False,
            widget=Chips,
        )

    def chosen(self, name: str, default: Any = None) -> Any:
        """A field's value, or `default` if it is empty or absent, or the form is still unsent."""
        value = getattr(self, "cleaned_data", {}).get(name)
        return default if value in (None, "") else value

    @abstractmethod
    def plan(self) -> Plan: ...
