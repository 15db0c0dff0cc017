"""Putting what was read into the library. What came from the same origin before is updated."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from characters.exchange.imported import ImportedCharacter, Remark
from characters.exchange.reading import Reading
from characters.library.services import add_skills
from characters.library.shelves import kinds_of
from characters.models import Character, Mention, Note, Part, Portrait, Purse
from characters.models.limits import NOTE_LENGTH, ORIGIN_LENGTH
from characters.sheets import history
from characters.sheets.games import game_of, read
from characters.sheets.history import ShelvingFacts
from characters.sheets.services.base import MAX_LIBRARY_PARTS
from characters.sheets.sheet import Tables
from dedrel_site import jobs
from dedrel_site.campaigns.facts import Visibility
from dedrel_site.campaigns.models import Campaign, Entry
from dedrel_site.campaigns.writing import Change, action, stored_values
from dedrel_site.files.records import plain_values
from dedrel_site.web.keys import digest
from dedrel_site.web.text import Text, fold
from rules import Refusal

# It is one change, so that it can be undone, and the table waits while it is written.
MAX_ROWS = 4000


@dataclass
class Offer:
    """An NPC or a part. `key` is the same each time that its file is read."""

    key: str
    name: str
    content: ImportedCharacter | Part
    remarks: list[Remark]
    is_there: bool = False


@dataclass
class Shelf:
    key: str
    title: Text
    offers: list[Offer] = field(default_factory=list)

    @property
    def remarked(self) -> int:
        return sum(bool(each.remarks) for each in self.offers)


def _shelved(campaign: Campaign, model: Any) -> Any:
    if model is Character:
        rows = campaign.characters.filter(in_library=True, is_archived=False)
    else:
        rows = model.objects.filter(library=campaign)
    # The oldest comes last, and so is the one that a mapping by origin keeps.
    return rows.exclude(origin="").order_by("-pk")


def _distinct(found: Iterable[tuple[Any, Any, list[Remark]]]) -> dict[str, Any]:
    """By origin. A later one replaces its namesake, and two that share only a key both stay."""
    kept: dict[str, Any] = {}
    for row, content, remarks in sorted(found, key=lambda each: fold(each[0].name)):
        by_name = f"{row.origin.partition(':')[0] or 'actor'}:{row.name}"[:ORIGIN_LENGTH]
        if not row.origin or (row.origin in kept and kept[row.origin].name != row.name):
            row.origin = by_name
        kept[row.origin] = Offer(digest(type(row).__name__, row.origin), row.name, content, remarks)
    return kept


def shelves_of(reading: Reading, campaign: Campaign) -> list[Shelf]:
    """What can be picked. The reading gets a remark for what the campaign's rules lack."""
    parts = [(part, part, thing.remarks) for thing in reading.things for part in thing.parts]
    kinds = kinds_of(campaign)
    suited = [p for p in parts if type(p[0]) in {k.model for k in kinds} and p[0].suits(campaign)]
    if len(suited) < len(parts):
        reading.remarks.append(Remark("needs_extended", {"count": len(parts) - len(suited)}))
    for each in reading.characters:
        each.make_npc()
    npcs = [(each.character, each, each.remarks) for each in reading.characters]
    groups: list[tuple[str, Text, Any, list[Any]]] = [
        *((k.key, k.title, k.model, [p for p in suited if type(p[0]) is k.model]) for k in kinds),
        ("npc", _("NPCs"), Character, npcs),
    ]
    shelves = []
    for key, title, model, found in [group for group in groups if group[3]]:
        offers = _distinct(found)
        for origin in offers.keys() & _shelved(campaign, model).values_list("origin", flat=True):
            offers[origin].is_there = True
        shelves.append(Shelf(key, title, [*offers.values()]))
    return shelves


def prepared(offers: Sequence[Offer]) -> dict[str, Any]:
    """The arguments of `shelve`. Sheets are worked out here, before the campaign is locked."""
    npcs = [each.content for each in offers if isinstance(each.content, ImportedCharacter)]
    parts = [each.content for each in offers if isinstance(each.content, Part)]
    if not offers:
        raise Refusal("nothing_picked")
    if (count := len(parts) + sum(len(each.rows) for each in npcs)) > MAX_ROWS:
        raise Refusal("too_much_picked", count=count, limit=MAX_ROWS)
    for npc in jobs.counted(npcs, len(npcs)):
        who = npc.character
        who.is_hidden = who.in_library = True
        who.is_draft = False
        sheet = npc.sheet()
        for key, value in sheet.gauge_values.items():
            setattr(sheet.basics, key, value)
        if npc.credit:
            note = next((n for n in sheet.rows(Note) if not n.is_secret), None) or npc.add(Note)
            note.text = f"{note.text[: NOTE_LENGTH - len(npc.credit) - 2]}\n\n{npc.credit}".strip()
    return {"parts": parts, "npcs": npcs}


@action
def shelve(
    change: Change, *, parts: Sequence[Part], npcs: Sequence[ImportedCharacter] = ()
) -> Entry | None:
    """If the library has it all just so, nothing is written."""
    change.require_gm()
    added, updated = _shelve_parts(change, parts)
    there = {each.origin: each for each in _shelved(change.campaign, Character)}
    tables, new = Tables([*there.values()]), [n for n in npcs if n.character.origin not in there]
    known = [(npc, old) for npc in npcs if (old := there.get(npc.character.origin))]
    changed = [old for npc, old in known if _update_npc(change, npc, old, tables)]
    _add_npcs(change, new)
    touched = changed + [npc.character for npc in new]
    added, updated = added + len(new), updated + len(changed)
    if not (added or updated):
        return None
    add_skills(change, [skill for each in npcs for skill in each.skills])
    facts = ShelvingFacts(added=added, updated=updated)
    entry = change.log(history.SHELVING, facts, visibility=Visibility.SECRET)
    Mention.objects.bulk_create(Mention(entry=entry, character=each) for each in touched)
    return entry


def _shelve_parts(change: Change, parts: Sequence[Part]) -> tuple[int, int]:
    """Return how many were added, and how many changed."""
    new, updated = [], 0
    for model in dict.fromkeys(type(each) for each in parts):
        there = {each.origin: each for each in _shelved(change.campaign, model)}
        count = model._default_manager.filter(library=change.campaign).count()
        for part in [each for each in parts if type(each) is model]:
            if old := there.get(part.origin):
                old.library = change.campaign
                updated += bool(change.update(old, **plain_values(part, omit=["key"])))
            else:
                part.library, count = change.campaign, count + 1
                new.append(part)
        if count > MAX_LIBRARY_PARTS:
            raise Refusal("list_is_full", limit=MAX_LIBRARY_PARTS)
    change.create_all(new)
    return len(new), updated


def _add_npcs(change: Change, npcs: Sequence[ImportedCharacter]) -> None:
    for npc in npcs:
        npc.character.campaign = change.campaign
        if npc.portrait:
            npc.character.portrait = Portrait.objects.create(image=npc.portrait)
    change.create_all([npc.character for npc in npcs])
    change.create_all([row for npc in npcs for row in _rows_for(npc.character, npc)])


def _rows_for(who: Character, npc: ImportedCharacter) -> list[Any]:
    for row in npc.rows:
        row.character = who
    return npc.rows


def _update_npc(change: Change, npc: ImportedCharacter, who: Character, tables: Tables) -> bool:
    """Whether it differed. The character stays, since plans refer to it. So do secret notes."""
    sheet, models = read(who, tables=tables), (Note, Purse, *game_of(change.campaign).models)
    is_renamed = change.update(who, name=npc.character.name, concept=npc.character.concept)
    old = [row for model in models for row in sheet.rows(model)]
    new = [row for row in _rows_for(who, npc) if type(row) in models]
    old, new = ([r for r in rows if not (type(r) is Note and r.is_secret)] for rows in (old, new))
    if sorted(map(_content, old)) == sorted(map(_content, new)):
        return bool(is_renamed)
    for row in old:
        change.delete(row)
    change.create_all(new)
    return True


def _content(row: Any) -> str:
    names = plain_values(row, omit=["key"] if isinstance(row, Part) else [])
    # PostgreSQL gives the keys of JSON back in an order of its own.
    return json.dumps([type(row).__name__, stored_values(row, names)], sort_keys=True)
