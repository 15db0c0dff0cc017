"""Templates whose output depends on nothing but their context and the language."""

from typing import Any

from django.core.cache import caches
from django.core.cache.utils import make_template_fragment_key
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language


def render_once(name: str, **context: Any) -> SafeString:
    """The whole context is the key, so nobody gets what was rendered from more than they know."""
    key = make_template_fragment_key("html", [name, get_language(), context])
    return SafeString(caches["fragments"].get_or_set(key, lambda: render_to_string(name, context)))
