import pytest

from characters.dedrel.edits import Edits
from dedrel_site.campaigns import log
from encounters.models import Roll
from tests.pages import words


@pytest.fixture
def party(table):
    """Ann's Thief with Stealth 3 and Luck 2, and Bo's Monk with Stealth 2 and Luck 1."""
    thief = table.character(
        "Thief", Edits(attributes={"luck": 2}, skills={"stealth": 3}), seat=table.ann
    )
    return thief, table.character("Monk", Edits(skills={"stealth": 2}), seat=table.bo)


class Play:
    """Acts on checks as the pages do."""

    def card(self, seat, entry):
        entry.refresh_from_db()
        seat.campaign.refresh_from_db()
        return words(log.card(entry, seat).html())

    def key(self, entry, character):
        return Roll.objects.get(of__entry=entry, character=character).key

    def answer(self, table, entry, character, seat=None, **data):
        key = self.key(entry, character)
        return table.post(seat or character.seat, "answer", entry.key, key, htmx=True, **data)

    def reroll(self, table, entry, character, kind="luck", by=None, seat=None, **data):
        by, key = by or character, self.key(entry, character)
        return table.post(
            seat or by.seat, "reroll", entry.key, key, kind, by.key, htmx=True, **data
        )

    def rule(self, table, entry, ruling, character=None, value=""):
        query = f"?roll={self.key(entry, character) if character else ''}&value={value}"
        return table.client(table.gm).post(table.url("rule", entry.key, ruling) + query)


@pytest.fixture
def play():
    return Play()
