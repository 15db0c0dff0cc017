"""A cache for values that never change, which readers share. Django's would copy each of them."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

from cachetools import LRUCache

T = TypeVar("T")

# A name holds one version, so what is out of date takes no room.
_values: LRUCache[Hashable, tuple[str, Any]] = LRUCache(2000)
_lock = threading.Lock()


def get(name: Hashable, version: str) -> Any:
    with _lock:
        kept_version, value = _values.get(name, ("", None))
    return value if kept_version == version else None


def keep(name: Hashable, version: str, value: T) -> T:
    with _lock:
        _values[name] = version, value
    return value


def get_or_keep(name: Hashable, version: str, read: Callable[[], T]) -> T:
    value = get(name, version)
    return keep(name, version, read()) if value is None else cast(T, value)
