"""The form of anything that two people may edit at once.

A page sends along what each field held when it was shown. Set against what is stored now, that
tells one's own changes from someone else's. Bind such a form inside `campaigns.access.editing`.
"""

from dataclasses import dataclass
from typing import Any, cast

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from dedrel_site.web.keys import digest
from dedrel_site.web.merging import Merge, Side, merge_lines

SIDES: tuple[Side, ...] = ("mine", "theirs", "both")


class MergingField(forms.CharField):
    """Text whose parts can be changed apart. Any other field clashes as a whole."""

    can_keep_both = True

    def merge(self, base: str, mine: str, theirs: str, side: Side) -> Merge:
        return merge_lines(base, mine, theirs, side)


class ProseField(MergingField):
    def __init__(self, *, rows: int, **options: Any) -> None:
        super().__init__(required=False, widget=forms.Textarea({"rows": rows}), **options)
        # The browser would cut pasted text short without a word.
        self.widget.attrs.pop("maxlength", None)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n").replace("\r", "\n")


@dataclass(frozen=True)
class Clash:
    """Both versions, for the user to choose. `token` ties the choice to the version shown."""

    mine: str
    theirs: str
    token: str
    can_keep_both: bool = False


class ChangeField(forms.BoundField):
    form: "ChangesForm"

    def __init__(self, form: forms.BaseForm, field: forms.Field, name: str) -> None:
        super().__init__(form, field, name)
        field.show_hidden_initial = not isinstance(field, forms.FileField)

    @property
    def clash(self) -> Clash | None:
        return self.form.clashes.get(self.name) if self.errors else None

    def as_seen(self) -> str:
        """The hidden input alone, for a template that draws the field itself."""
        return self.as_hidden(only_initial=True)

    def read(self, posted: Any) -> Any:
        """A value in the form in which two can be compared."""
        try:
            value = self.field.to_python(posted)
        except forms.ValidationError:
            return posted
        return set(value) if isinstance(value, list) else value

    def in_words(self, value: Any) -> str:
        if isinstance(value, bool):
            return _("yes") if value else _("no")
        labels: dict[str, Any] = {}
        for key, label in getattr(self.field, "choices", ()):
            labels |= dict(label) if isinstance(label, list) else {str(key): label}
        return "" if value is None else str(labels.get(value, value))


class ChangesForm(forms.Form):
    """Its initial values are today's. Once it is validated, its data are the merged ones."""

    bound_field_class = ChangeField

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.clashes: dict[str, Clash] = {}
        self._changed: list[str] = []

    def changes(self, prefix: str = "") -> dict[str, Any]:
        """What is valid and is to be written, of the fields that start with `prefix`."""
        self.is_valid()
        return {
            name.removeprefix(prefix): self.cleaned_data[name]
            for name in self._changed
            if name.startswith(prefix) and name in self.cleaned_data
        }

    def full_clean(self) -> None:
        if self.is_bound:
            self._sent, self.data = self.data, QueryDict(mutable=True)
            self.data.update(self._sent)
            self._is_from_page = any(name.startswith("initial-") for name in self._sent)
            self._changed = [each.name for each in self if self._merge(cast(ChangeField, each))]
        super().full_clean()
        for name in self.clashes:
            self.add_error(name, _("Someone else has changed this too. Choose what to keep."))

    def _merge(self, bound: ChangeField) -> bool:
        """Put the merged value into the data, and return whether it differs from today's."""
        if not bound.field.show_hidden_initial or bound.field.disabled:
            return bool(bound.data) and not bound.field.disabled
        mine, theirs = bound.read(bound.data), bound.read(bound.initial)
        base = self._base(bound, theirs)
        if base is _UNKNOWN and not (self._is_from_page and mine == bound.read(None)):
            return mine not in (theirs, bound.read(None))
        if base in (_UNKNOWN, mine):
            merged = theirs
        elif theirs in (base, mine):
            merged = mine
        elif isinstance(mine, set):
            merged = (theirs - (base - mine)) | (mine - base)
        else:
            merged = self._settle(bound, base, mine, theirs)
        if merged != mine:
            self._put(bound.html_name, bound.initial if merged == theirs else merged)
        if bound.name not in self.clashes:
            self._put(bound.html_initial_name, bound.initial)
        return bool(merged != theirs)

    def _base(self, bound: ChangeField, theirs: Any) -> Any:
        """What the user started from."""
        sent = cast(QueryDict, self._sent)
        # A page that saves itself lists the values that it has sent and not heard back about.
        if theirs in map(bound.read, sent.getlist(f"sent-{bound.html_name}")):
            return theirs
        if isinstance(theirs, set) and self._is_from_page:
            return set(sent.getlist(bound.html_initial_name))
        name = bound.html_initial_name
        return bound.read(sent[name]) if name in sent else _UNKNOWN

    def _settle(self, bound: ChangeField, base: Any, mine: Any, theirs: Any) -> Any:
        """Both have changed it. Merge, or follow the user's choice, or ask for one."""
        field, token = bound.field, digest(theirs)
        choices = {f"{side}-{token}": side for side in SIDES}
        side = choices.get(self._sent.get(f"keep-{bound.html_name}", ""))
        if isinstance(field, MergingField):
            merge = field.merge(base, mine, theirs, side or "mine")
            if side or not merge.clashes:
                return merge.text
            my_part, their_part = ("\n…\n".join(each) for each in zip(*merge.clashes, strict=True))
            can_keep_both = field.can_keep_both and bool(my_part and their_part)
            self.clashes[bound.name] = Clash(my_part, their_part, token, can_keep_both)
        elif side is None:
            self.clashes[bound.name] = Clash(bound.in_words(mine), bound.in_words(theirs), token)
        return theirs if side == "theirs" else mine

    def _put(self, name: str, value: Any) -> None:
        values = value if isinstance(value, list | set) else [value]
        posted = ["" if each is None else str(each) for each in values]
        cast(QueryDict, self.data).setlist(name, posted)


# The base of a field that was not on the page, or of a request that came from no page.
_UNKNOWN = object()
