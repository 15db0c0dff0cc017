"""The list of pages, as rows of a tree in which only open folders show what is in them."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from dedrel_site.notebook.contents import Heading

# With more pages than this, folders start out closed.
ALL_OPEN_UP_TO = 40


@dataclass(frozen=True)
class Folder:
    path: str
    name: str
    depth: int
    is_open: bool
    # The folders that are not as they start out, once this one is tapped.
    toggling: list[str]


@dataclass(frozen=True)
class Leaf:
    page: Heading
    depth: int


def rows(pages: Sequence[Heading], toggled: Collection[str]) -> Iterator[Folder | Leaf]:
    """`pages` are in the order of their folders."""
    starts_open, listed = len(pages) <= ALL_OPEN_UP_TO, set()
    for folder, inside in groupby(pages, lambda page: page.folder):
        steps = folder.split("/") if folder else []
        for depth, name in enumerate(steps):
            path = "/".join(steps[: depth + 1])
            is_open = starts_open != (path in toggled)
            if path not in listed:
                listed.add(path)
                yield Folder(path, name, depth, is_open, sorted({*toggled} ^ {path}))
            if not is_open:
                break
        else:
            yield from (Leaf(page, len(steps)) for page in inside)
