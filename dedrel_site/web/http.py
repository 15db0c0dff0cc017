"""What views share: reading a request, answering it, and wording a refusal."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Protocol

from django.conf import settings
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.template.loader import select_template
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.safestring import SafeString
from django_htmx.http import HttpResponseClientRedirect, trigger_client_event

from rules import Refusal


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def page_or_part(request: HttpRequest, template: str, part: str) -> str:
    """A template's name, or for htmx that of one of its partials."""
    return f"{template}#{part}" if is_htmx(request) else template


def posted_to(request: HttpRequest) -> bool:
    return request.method == "POST"


def posted(request: HttpRequest) -> QueryDict | None:
    """Data for a form. Unlike `request.POST or None`, it binds a POST with no fields."""
    return request.POST if request.method == "POST" else None


def sent(request: HttpRequest) -> QueryDict | None:
    """Data for a form that a GET can fill in too, to preview it."""
    if request.method == "POST":
        return request.POST
    # Searching a list in it, or showing more of one, fills nothing in.
    is_for_list = request.GET.keys() & {"find", "shown"}
    return None if is_for_list else request.GET or None


def redirect_back(request: HttpRequest, fallback: str = "/") -> HttpResponse:
    url = request.headers.get("Referer", "")
    return redirect(url if url_has_allowed_host_and_scheme(url, request.get_host()) else fallback)


class HasPage(Protocol):
    def get_absolute_url(self) -> str: ...


def done(request: HttpRequest, to: str | HasPage, **details: str) -> HttpResponse:
    """Answer an action that worked. With htmx the page stays, and its stream brings the result."""
    if is_htmx(request):
        return trigger_client_event(HttpResponse(status=204), "done", details)
    return redirect(to)


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    return HttpResponseClientRedirect(url) if is_htmx(request) else redirect(url)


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
