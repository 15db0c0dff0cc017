"""Templates whose output depends on nothing but their context and the language."""

import hashlib
import threading
from typing import Any

from cachetools import LRUCache, cached
from django.conf import settings
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

# While templates are being edited, nothing is kept.
CHARACTERS_KEPT = 0 if settings.DEBUG else 4_000_000


def _key(template: str, **context: Any) -> bytes:
    """The whole context, so that nobody gets what was rendered from more than they know."""
    return hashlib.sha256(repr((template, get_language(), context)).encode()).digest()


def _size(html: SafeString) -> int:
    """With a share for its key, so that empty ones cannot pile up."""
    return len(html) + 100


@cached(LRUCache(CHARACTERS_KEPT, _size), _key, threading.Lock())
def render_once(template: str, **context: Any) -> SafeString:
    return SafeString(render_to_string(template, context))
