from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag(takes_context=True)
def panel(context: template.Context, route: str, signals: str, *args: str) -> SafeString:
    """The attributes of an element whose contents are fetched again on any of `signals`."""
    url = reverse(route, args=[context["campaign"].key, *args])
    attributes = 'hx-get="{}" hx-trigger="refresh" hx-swap="morph" data-signals="{}"'
    return format_html(attributes, url, signals)
