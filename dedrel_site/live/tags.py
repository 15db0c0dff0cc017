"""The attributes that wire an element to a campaign's routes. All work without scripts too."""

from collections.abc import Sequence
from dataclasses import dataclass

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from dedrel_site.campaigns.models import Seat
from dedrel_site.live import relay
from dedrel_site.live.slots import Piece

register = template.Library()


def _url(
    context: template.Context, route: str, args: tuple[str, ...], query: dict[str, str]
) -> str:
    """`route` is a route's name, which gets the campaign's key as its first argument, or a path."""
    path = route if route.startswith("/") else reverse(route, args=[context["campaign"].key, *args])
    return f"{path}?{urlencode(query, doseq=True)}" if query else path


@register.simple_tag(takes_context=True)
def panel(context: template.Context, route: str, signals: str) -> SafeString:
    """An element whose contents are fetched again on any of `signals`."""
    attributes = 'hx-get="{}" hx-trigger="refresh" hx-swap="morph" data-signals="{}"'
    return format_html(attributes, _url(context, route, (), {}), signals)


@register.filter
def filling(pieces: Sequence[Piece]) -> SafeString:
    """The children that a slot starts with."""
    return SafeString("".join(piece.html(get_language()) for piece in pieces))


@register.simple_tag(takes_context=True)
def opens(context: template.Context, route: str, *args: str, **query: str) -> SafeString:
    """A link that opens in the dialog."""
    return format_html(
        'href="{0}" hx-get="{0}" hx-target="#dialog"', _url(context, route, args, query)
    )


@register.simple_tag(takes_context=True)
def posts(context: template.Context, route: str, *args: str, **query: str) -> SafeString:
    """A submit button that acts by itself. It borrows the page's form, so a card needs no token."""
    attributes = 'form="action-form" formaction="{0}" hx-post="{0}" hx-swap="none"'
    return format_html(attributes, _url(context, route, args, query))


@dataclass(frozen=True)
class Person:
    seat: Seat
    is_here: bool


@register.simple_tag
def people_with(reader: Seat) -> list[Person]:
    """Everyone at the reader's table. The reader is here, though their stream may not be yet."""
    here = relay.present(reader.campaign_id) | {reader.pk}
    return [Person(seat, seat.pk in here) for seat in reader.campaign.active_seats().values()]
