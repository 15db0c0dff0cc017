"""Lists on a page that the stream itself keeps current, by sending only the pieces that changed.

A slot is an element whose children are pieces. Nothing but the stream writes to it once the page
has loaded, so the server knows what it holds.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.utils import translation
from django.utils.safestring import SafeString

from dedrel_site.campaigns.models import Campaign, Seat
from dedrel_site.web.fragments import render_once


@dataclass(frozen=True)
class Piece:
    """The element with this `id`. Its template gets only `values`, which must not change."""

    id: str
    template: str
    values: Mapping[str, Any]
    _by_language: dict[str, SafeString] = field(default_factory=dict, compare=False)

    def html(self, language: str) -> SafeString:
        if language not in self._by_language:
            with translation.override(language):
                self._by_language[language] = render_once(self.template, id=self.id, **self.values)
        return self._by_language[language]

    def looks_like(self, other: "Piece | None", language: str) -> bool:
        # To send one that looks the same would tell of a change that the reader may not see.
        if other is None:
            return False
        return self == other or self.html(language) == other.html(language)


@dataclass(frozen=True)
class Contents:
    """What one seat is shown, by slot, until it gets one of the signals in `stale_on`."""

    stale_on: frozenset[str]
    slots: Mapping[str, Sequence[Piece]] = field(default_factory=dict)
    # A signal in this is sent when its value changes.
    watched: Mapping[str, object] = field(default_factory=dict)

    def patches_since(self, old: "Contents", language: str) -> dict[str, dict[str, Any]]:
        patches = {
            name: _patch(old.slots.get(name), pieces, language)
            for name, pieces in self.slots.items()
        }
        return {name: patch for name, patch in patches.items() if patch}

    def signals_since(self, old: "Contents") -> set[str]:
        return {name for name, value in self.watched.items() if old.watched.get(name) != value}


def _patch(old: Sequence[Piece] | None, new: Sequence[Piece], language: str) -> dict[str, Any]:
    """With no `old`, the stream is new and the page may hold anything."""
    held, order = {each.id: each for each in old or ()}, [each.id for each in new]
    changed = {
        each.id: each.html(language)
        for each in new
        if not each.looks_like(held.get(each.id), language)
    }
    patch: dict[str, Any] = {"pieces": changed} if changed else {}
    if old is None or order != list(held):
        patch["order"] = order
    return patch


@dataclass(frozen=True)
class Source:
    """`read` is called once for all of a table's seats. `signals` are all that can bear on it."""

    signals: frozenset[str]
    read: Callable[[Campaign], Callable[[Seat], Contents]]


# Upper apps add theirs when they are ready.
SOURCES: list[Source] = []
