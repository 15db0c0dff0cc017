"""Puts together two people's edits of one value, given the `base` that both started from."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import Literal

# Whose version to take where the edits clash.
Side = Literal["mine", "theirs", "both"]
# Comparing more lines than this would hold the write lock too long, so such an edit is one block.
MOST_LINES = 700


@dataclass(frozen=True)
class Merge:
    """`clashes` holds my version and theirs of each place that both have changed."""

    text: str
    clashes: list[tuple[str, str]] = field(default_factory=list)


@dataclass(frozen=True)
class _Edit:
    """The base's lines from `start` up to `end` become `lines`."""

    start: int
    end: int
    lines: tuple[str, ...]


def merge_lines(base: str, mine: str, theirs: str, side: Side = "mine") -> Merge:
    """Lines that both have added in one place are all kept, theirs first."""
    old, merged, clashes, at = _lines(base), [], [], 0
    my_edits, their_edits = _edits(old, _lines(mine)), _edits(old, _lines(theirs))
    for start, end, group in _overlapping([*their_edits, *my_edits]):
        my_part, their_part = (
            _applied(old, start, end, group & edits) for edits in (my_edits, their_edits)
        )
        merged += old[at:start]
        at = end
        if my_part in (their_part, old[start:end]):
            merged += their_part
        elif their_part == old[start:end]:
            merged += my_part
        elif start == end:
            merged += _joined(their_part, my_part)
        else:
            clashes.append(("\n".join(my_part), "\n".join(their_part)))
            versions = {"mine": my_part, "theirs": their_part, "both": _joined(their_part, my_part)}
            merged += versions[side]
    return Merge("\n".join(merged + old[at:]), clashes)


def merge_numbers(
    base: Mapping[str, int], mine: Mapping[str, int], theirs: Mapping[str, int], side: Side = "mine"
) -> tuple[dict[str, int], list[str]]:
    """The numbers by key, and the keys that clash."""
    merged, clashes = {}, []
    for key in {**theirs, **mine}:
        old, my_value, their_value = base.get(key), mine.get(key), theirs.get(key)
        value = their_value if my_value == old else my_value
        if len({old, my_value, their_value}) == 3:
            clashes.append(key)
            value = their_value if side == "theirs" else my_value
        if value is not None:
            merged[key] = value
    return merged, clashes


def followed(old: list[str], new: list[str], places: list[int]) -> list[int]:
    """Where each of these places between the `old` lines is among the `new` ones."""
    edits = _edits(old, new)
    return [
        place + sum(len(e.lines) - min(e.end, place) + e.start for e in edits if e.start < place)
        for place in places
    ]


def _lines(text: str) -> list[str]:
    return text.split("\n") if text else []


def _joined(first: list[str], second: list[str]) -> list[str]:
    """Both, but a start that they share only once. Blank lines still set paragraphs apart."""
    shared = _shared_start(first, second)
    while 0 < shared < len(second) and not second[shared - 1].strip():
        shared -= 1
    return first + second[shared:]


def _shared_start(first: list[str], second: list[str]) -> int:
    differing = (n for n, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(differing, min(len(first), len(second)))


def _edits(old: list[str], new: list[str]) -> set[_Edit]:
    head = _shared_start(old, new)
    tail = _shared_start(old[head:][::-1], new[head:][::-1])
    before, after = old[head : len(old) - tail], new[head : len(new) - tail]
    if max(len(before), len(after)) > MOST_LINES:
        return {_Edit(head, head + len(before), tuple(after))}
    # Matching on lines that come again and again takes cubic time.
    edits, counts = set(), Counter(after)
    matcher = SequenceMatcher(lambda line: counts[line] > 2, before, after)
    for tag, start, end, new_start, new_end in matcher.get_opcodes():
        lines = tuple(after[new_start:new_end])
        if tag != "equal":
            edits |= _line_by_line(_Edit(head + start, head + end, lines), old)
    return edits


def _line_by_line(edit: _Edit, old: list[str]) -> set[_Edit]:
    """A block of reworded lines, split so that it clashes only on lines that both have touched."""
    if edit.end - edit.start != len(edit.lines):
        return {edit}
    numbered = enumerate(edit.lines, edit.start)
    return {_Edit(n, n + 1, (line,)) for n, line in numbered if line != old[n]}


def _overlapping(edits: list[_Edit]) -> Iterator[tuple[int, int, set[_Edit]]]:
    """The edits in order, with those together that share a line or add lines at one place."""
    start, end, group = 0, 0, set[_Edit]()
    for edit in sorted(edits, key=lambda each: (each.start, each.end)):
        if group and edit.start >= end and (edit.start, edit.end) != (start, end):
            yield start, end, group
            group = set()
        start, end = (start, max(end, edit.end)) if group else (edit.start, edit.end)
        group.add(edit)
    if group:
        yield start, end, group


def _applied(old: list[str], start: int, end: int, edits: set[_Edit]) -> list[str]:
    lines = []
    for edit in sorted(edits, key=lambda each: (each.start, each.end)):
        lines += [*old[start : edit.start], *edit.lines]
        start = edit.end
    return lines + old[start:end]
