"""Templates whose output depends on nothing but their context and the language."""

import threading
from collections import OrderedDict
from typing import Any

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

KEPT = 1000

_rendered: OrderedDict[tuple[str, str, str], SafeString] = OrderedDict()
_lock = threading.Lock()


def render_once(name: str, **context: Any) -> SafeString:
    """The whole context is the key, so nobody gets what was rendered from more than they know.

    It must be plain data, which `repr` spells out in full.
    """
    key = name, get_language(), repr(context)
    with _lock:
        if key in _rendered and not settings.DEBUG:
            _rendered.move_to_end(key)
            return _rendered[key]
    html = render_to_string(name, context)
    with _lock:
        _rendered[key] = html
        if len(_rendered) > KEPT:
            _rendered.popitem(last=False)
    return html
