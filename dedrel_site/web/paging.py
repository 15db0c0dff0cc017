"""Long lists are searched and cut short on the server, by their names alone."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, NamedTuple, Self, TypeVar

from django import forms
from django.http import HttpRequest, QueryDict

from dedrel_site.web.forms import TickChips
from dedrel_site.web.text import fold

PAGE_SIZE = 25
T = TypeVar("T")


class Listed(NamedTuple):
    key: str
    name: str
    # Other words that find it.
    also: str = ""
    # It waits for a search, or for more to be asked for.
    is_far: bool = False


@dataclass(frozen=True)
class Page(Generic[T]):
    """`left` more would match, and asking for `more` in all would show the next of them."""

    items: list[T]
    left: int
    more: int


@dataclass(frozen=True)
class Search:
    """What `static/js/lists.js` asks for. `asked` has the inputs of the list, such as its ticks."""

    text: str
    size: int
    asked: QueryDict

    @classmethod
    def of(cls, request: HttpRequest) -> Self:
        size = request.GET.get("shown", "")
        size = size if size.isascii() and size.isdigit() and len(size) < 6 else "0"
        asked = request.POST if request.method == "POST" else request.GET
        return cls(fold(request.GET.get("find", "")), max(int(size), PAGE_SIZE), asked)

    def page(self, listed: Iterable[Listed], kept: Collection[str] = ()) -> Page[Listed]:
        """Those with keys in `kept` stay in it whatever is typed, since they are chosen."""
        items, shown, left = [], 0, 0
        shows_far = bool(self.text) or self.size > PAGE_SIZE
        for each in listed:
            matches = not self.text or self.text in fold(f"{each.name} {each.also}")
            fits = matches and shown < self.size and (shows_far or not each.is_far)
            shown += fits
            if fits or each.key in kept:
                items.append(each)
            elif matches:
                left += 1
        return Page(items, left, self.size * 2)


class PickField(forms.ChoiceField):
    """For `components/picker.html`, which shows one page of `listed`."""

    def __init__(self, listed: Sequence[Listed], **options: Any) -> None:
        self.listed = listed
        # Given as a list, all the choices would be gone through twice.
        super().__init__(choices=lambda: [(each.key, each.name) for each in listed], **options)

    def valid_value(self, value: Any) -> bool:
        return value in self.keys

    @cached_property
    def keys(self) -> set[str]:
        return {each.key for each in self.listed}


class PicksField(PickField, forms.MultipleChoiceField):
    widget = TickChips
