"""Awards, and what they are spent on."""

from collections.abc import Sequence

from characters.models import Character, LedgerLine, Mention, Part
from characters.sheets import history
from characters.sheets.access import rights_of
from characters.sheets.games import read
from characters.sheets.history import AwardFacts, Difference
from characters.sheets.services.base import current, finish_edit, place, spend, values_of
from characters.sheets.sheet import SheetEdits
from dedrel_site.campaigns.facts import Visibility
from dedrel_site.campaigns.models import Entry
from dedrel_site.campaigns.writing import Change, action
from dedrel_site.web.text import fold
from rules import Refusal


@action
def award(
    change: Change, *, characters: Sequence[Character], amount: int, reason: str = ""
) -> Entry:
    """A negative amount takes back what has not been spent."""
    characters = [current(change, character, "gm") for character in characters]
    for character in characters:
        if character.balance + amount < 0:
            raise Refusal("already_spent", name=character.name, balance=character.balance)
        change.update(character, balance=character.balance + amount)
        change.create(LedgerLine(character=character, amount=amount, reason=reason))
    facts = AwardFacts(characters=[each.name for each in characters], amount=amount, reason=reason)
    if len(characters) == 1:
        entry = change.log(
            history.AWARD, facts, visibility=Visibility.PRIVATE, owners=[characters[0].seat]
        )
    else:
        entry = change.log(history.AWARD, facts)
    Mention.objects.bulk_create(Mention(entry=entry, character=each) for each in characters)
    return entry


@action
def grow(change: Change, *, character: Character, edits: SheetEdits) -> Entry | None:
    character = _growing(change, character)
    before, after = read(character), read(character)
    edits.preview(after)
    cost = after.cost_from(before)
    return _pay(change, character, cost, list(edits.apply(change, before, bought=True)))


@action
def buy_part(change: Change, *, character: Character, offer: Part, price: int) -> Entry | None:
    """Buy a talent, mutation or ability from the library, at the price that was on show."""
    character, model = _growing(change, character), type(offer)
    shelved = model._default_manager.filter(pk=offer.pk, library=change.campaign).first()
    if shelved is None or getattr(shelved, "price", None) != price or shelved.hidden_from_players:
        raise Refusal("offer_changed")
    if any(
        fold(part.name) == fold(shelved.name) for part in read(character, secrets=False).rows(model)
    ):
        raise Refusal("already_owned", name=shelved.name)
    rights = rights_of(change.seat, character)
    _part, differences = place(change, character, model, values_of(shelved), rights)
    return _pay(change, character, price, differences)


def _growing(change: Change, character: Character) -> Character:
    character = current(change, character, "keep")
    if not read(character).can_grow:
        raise Refusal("cannot_grow")
    return character


def _pay(change: Change, character: Character, cost: int, bought: list[Difference]) -> Entry | None:
    return finish_edit(change, character, spend(change, character, cost, bought))
