"""Turns a refusal's code into a sentence in the reader's language."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from django.conf import settings
from django.forms import BaseForm
from django.template.loader import select_template
from django.utils.safestring import SafeString

from rules import Refusal


class TooOften(Refusal):
    """It would have been allowed at another moment."""


@cache
def _templates() -> list[str]:
    return sorted(path.name for path in settings.ASSETS_DIR.glob("templates/refusals/*.html"))


def explain(refusal: Refusal) -> SafeString:
    names = [f"refusals/{name}#{refusal.code}" for name in _templates()]
    template = select_template([*names, "refusals/table.html#unexplained"])
    return SafeString(template.render(dict(refusal.details)).strip())


@contextmanager
def refusals_on(form: BaseForm, field: str | None = None) -> Iterator[None]:
    """Show a refusal as an error of the form, so that what was typed is kept."""
    try:
        yield
    except Refusal as refusal:
        form.add_error(field, explain(refusal))
