"""Templates whose output depends on nothing but their context and the language."""

from typing import Any

from django.core.cache import caches
from django.core.cache.utils import make_template_fragment_key
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language


def render_once(template: str, **context: Any) -> SafeString:
    """The whole context is the key, so nobody gets what was rendered from more than they know."""
    key = make_template_fragment_key("html", [template, get_language(), context])
    if (html := caches["fragments"].get(key)) is None:
        caches["fragments"].set(key, html := render_to_string(template, context))
    return SafeString(html)
