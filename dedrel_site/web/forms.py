from typing import Any, Self

from django import forms
from django.conf import settings
from django.forms.renderers import TemplatesSetting
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from dedrel_site.web.text import tidy


class Renderer(TemplatesSetting):
    form_template_name = "components/form.html"
    field_template_name = "components/field.html"


class LineField(forms.CharField):
    """One line of text, such as a name."""

    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")


def _range_errors(low: int, high: int) -> dict[str, Any]:
    message = format_lazy(_("Enter a whole number from {low} to {high}."), low=low, high=high)
    return dict.fromkeys(["invalid", "min_value", "max_value", "required"], message)


class NumberField(forms.IntegerField):
    """A whole number within bounds. An optional one that is left empty is `empty`."""

    def __init__(self, low: int, high: int, *, empty: int | None = None, **options: Any) -> None:
        errors = _range_errors(low, high)
        super().__init__(min_value=low, max_value=high, error_messages=errors, **options)
        self.empty = empty
        if low >= 0:
            # The numeric keypad of an iPhone has no minus.
            self.widget.attrs["inputmode"] = "numeric"

    @classmethod
    def or_zero(cls, high: int, label: str, initial: int) -> Self:
        """One of a long list of numbers, most of which are zero and so are left blank."""
        field = cls(0, high, empty=0, label=label, initial=initial or None, required=False)
        field.widget.attrs["placeholder"] = "0"
        return field

    def advise(self, low: int, high: int) -> None:
        """Name these bounds in errors, where the rules allow less than the field can hold."""
        self.error_messages |= _range_errors(low, high)

    def to_python(self, value: Any) -> int | None:
        number = super().to_python(value.replace("−", "-") if isinstance(value, str) else value)
        return self.empty if number is None and not self.required else number


class Chips(forms.RadioSelect):
    """Choices as a row of buttons."""

    template_name = "components/chips.html"


class TickChips(forms.CheckboxSelectMultiple):
    template_name = "components/chips.html"


class Options(forms.RadioSelect):
    """Choices that are too long for chips."""

    template_name = "components/options.html"


class Upload(forms.FileInput):
    """The page refuses a file that is too large at once, without sending it first."""

    def __init__(self, megabytes: int, accept: str, *, multiple: bool = False) -> None:
        self.allow_multiple_selected = multiple
        refusal = format_lazy(_("That is more than {limit} MB."), limit=megabytes)
        files = settings.DATA_UPLOAD_MAX_NUMBER_FILES
        if multiple:
            message = _("That is more than {limit} MB, or more than {files} files.")
            refusal = format_lazy(message, limit=megabytes, files=files)
        limits = {"data-megabytes": megabytes, "data-most-files": files, "data-refusal": refusal}
        super().__init__({"accept": accept, **limits})
