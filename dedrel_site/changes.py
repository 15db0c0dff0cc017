from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.text import Truncator
from django.utils.translation import gettext as _


class ChangesForm(forms.Form):
    """Sends along what each field held when the page was made, to tell what the user changed.

    Its initial values are today's, so it also sees when someone else has changed the same field.
    """

    warns_of_stale = True

    def __getitem__(self, name: str) -> forms.BoundField:
        self.fields[name].show_hidden_initial = not isinstance(self.fields[name], forms.FileField)
        return super().__getitem__(name)

    def changes(self, prefix: str = "") -> dict[str, Any]:
        """The changed fields that are valid, of those that start with `prefix`."""
        if not self.is_bound:
            return {}
        self.is_valid()
        return {
            name.removeprefix(prefix): self.cleaned_data[name]
            for name in self.changed_data
            if name.startswith(prefix) and name in self.cleaned_data
        }

    def clean(self) -> dict[str, Any] | None:
        for name in self.changed_data if self.warns_of_stale else ():
            if name in self.cleaned_data and self._is_stale(self[name]):
                self._warn(self[name])
        return super().clean()

    def _is_stale(self, bound: forms.BoundField) -> bool:
        if bound.html_initial_name not in self.data:
            return False
        hidden = bound.field.hidden_widget()
        seen = hidden.value_from_datadict(self.data, self.files, bound.html_initial_name)
        differs = bound.field.has_changed
        return differs(bound.initial, seen) and differs(bound.initial, bound.data)

    def _warn(self, bound: forms.BoundField) -> None:
        now = dict(getattr(bound.field, "choices", ())).get(str(bound.initial), bound.initial)
        if isinstance(now, bool):
            now = _("yes") if now else _("no")
        elif now in ("", None):
            now = "0" if getattr(bound.field, "empty", None) == 0 else _("none")
        message = _("Someone has changed this meanwhile, to “%(now)s”. Save again to replace that.")
        self.add_error(bound.name, message % {"now": Truncator(str(now)).chars(300)})
        data = QueryDict(mutable=True)
        data.update(self.data)
        data.setlist(bound.html_initial_name, _as_posted(bound.initial))
        self.data = data

    def resumed_on(self, fresh: "ChangesForm") -> QueryDict:
        """Data for carrying on after a partial save: today's values, and what was not accepted."""
        data = QueryDict(mutable=True)
        for bound in fresh:
            data.setlist(bound.html_initial_name, _as_posted(bound.initial))
            typed = self[bound.name].data if bound.name in self.errors else bound.initial
            data.setlist(bound.html_name, _as_posted(typed))
        return data


def _as_posted(value: object) -> list[str]:
    values = value if isinstance(value, list) else [value]
    return ["" if each is None else str(each) for each in values]
