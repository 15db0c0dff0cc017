from collections import defaultdict
from collections.abc import Sequence

from characters import kinds
from characters.exchange.newcomer import Newcomer
from characters.models import Mention, Portrait
from characters.services.base import vet_effects
from characters.services.campaign import MAX_CUSTOM_SKILLS
from dedrel_site.campaigns.gate import Change, action
from dedrel_site.campaigns.models import Entry, GameRow
from dedrel_site.campaigns.visibility import Visibility
from rules import Refusal

NAMES_IN_LOG = 12


@action
def admit(change: Change, *, newcomers: Sequence[Newcomer], into_library: bool = False) -> Entry:
    """Store characters that have been read. NPCs arrive hidden, and the others with no player."""
    change.require_gm()
    _add_skills(change, newcomers)
    rows: dict[type, list[GameRow]] = defaultdict(list)
    for newcomer in newcomers:
        sheet, character = newcomer.sheet(), newcomer.character
        vet_effects(change, sheet)
        if not character.is_draft:
            for key, value in sheet.gauge_values.items():
                setattr(sheet.basics, key, value)
        character.campaign = change.campaign
        character.is_hidden, character.in_library = character.is_npc, into_library
        character.is_draft &= not character.is_npc
        if newcomer.portrait:
            character.portrait = Portrait.objects.create(image=newcomer.portrait)
        for row in newcomer.rows:
            rows[type(row)].append(row)
    characters = [newcomer.character for newcomer in newcomers]
    change.create_all(characters)
    for batch in rows.values():
        change.create_all(batch)
    facts = {"count": len(characters), "characters": [c.name for c in characters[:NAMES_IN_LOG]]}
    entry = change.log(kinds.IMPORT, facts, visibility=Visibility.SECRET)
    Mention.objects.bulk_create(Mention(entry=entry, character=each) for each in characters)
    return entry


def _add_skills(change: Change, newcomers: Sequence[Newcomer]) -> None:
    here = set(change.campaign.skills.exclude(name="").values_list("key", flat=True))
    brought = {s.key: s for newcomer in newcomers for s in newcomer.skills if s.key not in here}
    if len(here) + len(brought) > MAX_CUSTOM_SKILLS:
        raise Refusal("list_is_full", limit=MAX_CUSTOM_SKILLS)
    for skill in brought.values():
        skill.campaign = change.campaign
        change.create(skill)
