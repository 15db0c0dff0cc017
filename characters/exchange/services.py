from collections.abc import Iterator, Sequence

from django.db import models

from characters.exchange.imported import ImportedCharacter
from characters.library.services import add_skills
from characters.models import Character, Mention, Portrait
from characters.sheets import history
from characters.sheets.history import ImportFacts
from characters.sheets.services.base import vet_effects
from dedrel_site import jobs
from dedrel_site.campaigns.facts import Visibility
from dedrel_site.campaigns.models import Campaign, Entry, Seat
from dedrel_site.campaigns.writing import Change, action
from dedrel_site.files import staging
from rules import Refusal

NAMES_IN_LOG = 12


def admit(
    seat: Seat,
    key: str,
    *,
    imported_characters: Sequence[ImportedCharacter],
    into_library: bool = False,
) -> Entry | None:
    """Store characters that have been read. NPCs arrive hidden, and the others with no player."""
    if not seat.is_gm:
        raise Refusal("gm_only")
    scratch = Campaign(name="import", system=seat.campaign.system)
    rows: dict[type, list[models.Model]] = {Portrait: [], Character: []}
    for imported in imported_characters:
        jobs.step()
        for row in _ready(seat, imported, into_library):
            rows.setdefault(type(row), []).append(row)
    with staging.staging(scratch):
        for imported in imported_characters:
            imported.character.campaign = scratch
        jobs.expect(sum(map(len, rows.values())))
        for each in rows.values():
            list(staging.store(scratch, each))
        return _bring_in(seat, key, imported_characters=imported_characters, scratch=scratch)


def _ready(seat: Seat, imported: ImportedCharacter, into_library: bool) -> Iterator[models.Model]:
    sheet, character = imported.sheet(), imported.character
    vet_effects(seat, sheet)
    if not character.is_draft:
        for key, value in sheet.gauge_values.items():
            setattr(sheet.basics, key, value)
    character.is_hidden, character.in_library = character.is_npc, into_library
    character.is_draft &= not character.is_npc
    if imported.portrait:
        character.portrait = Portrait(image=imported.portrait)
        yield character.portrait
    yield from [character, *imported.rows]


@action
def _bring_in(
    change: Change, *, imported_characters: Sequence[ImportedCharacter], scratch: Campaign
) -> Entry:
    change.require_gm()
    add_skills(change, [skill for each in imported_characters for skill in each.skills])
    characters = [imported.character for imported in imported_characters]
    change.adopt(characters)
    staging.keep(scratch)
    scratch.delete()
    facts = ImportFacts(
        count=len(characters), characters=[c.name for c in characters[:NAMES_IN_LOG]]
    )
    entry = change.log(history.IMPORT, facts, visibility=Visibility.SECRET)
    Mention.objects.bulk_create(Mention(entry=entry, character_id=each.pk) for each in characters)
    return entry
