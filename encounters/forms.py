from abc import abstractmethod
from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from characters.models import EffectBase
from characters.sheet import Sheet
from dedrel_site.campaigns.models import Seat
from dedrel_site.campaigns.visibility import Visibility
from dedrel_site.forms import Chips, LineField, TickChips
from dedrel_site.text import local, signed
from encounters.plans import Plan


class CommandForm(forms.Form):
    command = forms.CharField()


class _KeysField(forms.MultipleChoiceField):
    """An effect may end while the form is open, which is no reason to refuse the roll."""

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, **options)

    def valid_value(self, value: Any) -> bool:
        return True


class RollForm(forms.Form):
    """The options that a check has in either game. Each of them may be left out."""

    comment = LineField(label=_("Comment"), max_length=200, required=False)

    def __init__(self, data: QueryDict | None, seat: Seat, sheet: Sheet) -> None:
        super().__init__(data, auto_id="roll-%s")
        character, self.switchable = sheet.character, list[str]()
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

    def offer_effects(self, effects: Sequence[tuple[EffectBase, int]]) -> None:
        """Give a tick to each of these effects, which come with their values."""
        self.switchable = [effect.key for effect, _value in effects]
        if effects:
            self.fields["effects"] = _KeysField(
                label=_("Effects"),
                choices=[(e.key, f"{local(e.label)} {signed(v) if v else ''}") for e, v in effects],
                initial=[effect.key for effect, _value in effects if effect.is_on],
                widget=TickChips,
            )
            self.fields["offered"] = _KeysField(
                initial=self.switchable, widget=forms.MultipleHiddenInput
            )

    def ticks(self) -> dict[str, bool]:
        """An effect that came after the form was opened was not unticked, so it is left out."""
        offered = [key for key in self.chosen("offered", ()) if key in self.switchable]
        return {key: key in self.chosen("effects", ()) for key in offered}

    def chosen(self, name: str, default: Any = None) -> Any:
        """A field's value, or `default` if it is empty or absent, or the form is still unsent."""
        value = getattr(self, "cleaned_data", {}).get(name)
        return default if value in (None, "") else value

    @abstractmethod
    def plan(self) -> Plan: ...
