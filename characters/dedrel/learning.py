"""Buying talents, mutations and ranks in doctrines, and keeping the spells that are built."""

from dataclasses import dataclass
from typing import cast

from characters.dedrel import builds, presets
from characters.dedrel.models import Ability, Doctrine, Trait
from characters.dedrel.models.traits import needs_in_words
from characters.dedrel.sheet import DedrelSheet
from characters.models import Character
from characters.models.limits import Rights
from characters.sheets.access import rights_of
from characters.sheets.games import read
from characters.sheets.history import set_values
from characters.sheets.services.base import current, finish_edit, log, place, spend, values_of
from dedrel_site.campaigns import kinds
from dedrel_site.campaigns.facts import Visibility
from dedrel_site.campaigns.kinds import CampaignFacts
from dedrel_site.campaigns.models import Entry
from dedrel_site.campaigns.writing import Change, action
from dedrel_site.web.text import fold
from rules import Name, Refusal, dedrel

_PAID_FOR = Rights(gm=True, keep=True, build=True)


@dataclass(frozen=True)
class Offer:
    """`way` is how it is paid for: with "experience", with mutation "points", or not at all."""

    key: str
    trait: Trait
    way: str
    can_pay: bool
    lacks: Name | None

    @property
    def price(self) -> int:
        return (self.trait.price or 0) if self.way else 0


def _sheet(change: Change, character: Character) -> DedrelSheet:
    if not change.campaign.extended:
        raise Refusal("cannot_grow")
    return cast(DedrelSheet, read(current(change, character, "keep"), secrets=False))


def _is_new(trait: Trait, sheet: DedrelSheet) -> bool:
    teaches = {each["target"].removeprefix("knows:") for each in trait.bonuses}
    is_known = bool(teaches) and teaches <= {*sheet.caster.knows}
    return not is_known and all(fold(own.name) != fold(trait.name) for own in sheet.rows(Trait))


def _way(trait: Trait, sheet: DedrelSheet) -> str | None:
    """None if it is not on offer. NPCs pay nothing, and only a new hero has birth flaws."""
    character = sheet.character
    if trait.kind == Trait.Kind.FLAW:
        return "" if character.is_draft else None
    if trait.price is None:
        return None
    if character.is_npc:
        return ""
    return "points" if trait.kind == Trait.Kind.MUTATION and character.is_draft else "experience"


def offers(sheet: DedrelSheet) -> list[Offer]:
    """The library's, and the game's own that it lacks. Those within reach come first."""
    shelved = {each.key: each for each in Trait.objects.filter(library=sheet.campaign)}
    origins = {each.origin for each in shelved.values()}
    own = {key: each for key, each in presets.traits().items() if each.origin not in origins}
    points = sheet.creation.mutation_points_left
    funds = {"": 999, "experience": sheet.character.balance, "points": points}
    found = [
        Offer(key, trait, way, (trait.price or 0) <= funds[way], needs_in_words(sheet.unmet(trait)))
        for key, trait in (own | shelved).items()
        if (way := _way(trait, sheet)) is not None and _is_new(trait, sheet)
    ]
    for each in found:
        each.trait.library = sheet.campaign
    return sorted(
        found,
        key=lambda each: (
            bool(each.lacks),
            not each.can_pay,
            each.key not in own,
            fold(each.trait.name),
        ),
    )


@action
def learn(change: Change, *, character: Character, key: str, price: int) -> Entry | None:
    """`price` is the one that was on show. An unmet prerequisite is for the page to ask about."""
    sheet = _sheet(change, character)
    offer = next((each for each in offers(sheet) if each.key == key and each.price == price), None)
    if offer is None:
        raise Refusal("offer_changed")
    if offer.way == "points" and not offer.can_pay:
        raise Refusal("cannot_afford", cost=price, balance=sheet.creation.mutation_points_left)
    paid = price if offer.way == "experience" else 0
    values = values_of(offer.trait) | {"paid": paid, "is_starting": offer.way == "points"}
    _trait, differences = place(change, sheet.character, Trait, values, _PAID_FOR)
    differences = spend(change, sheet.character, paid, differences) if paid else differences
    return finish_edit(change, sheet.character, differences)


@action
def move_doctrine(change: Change, *, character: Character, key: str, to: int) -> Entry | None:
    """By one rank. Only a draft's player or the GM takes one back, with what was paid for it."""
    sheet = _sheet(change, character)
    character, row, rank = (
        sheet.character,
        sheet.row(Doctrine, key),
        sheet.caster.doctrines.get(key, 0),
    )
    # A bonus that comes and goes must not make a rank cheaper, or its refund larger.
    by = to - rank
    price = dedrel.doctrine_price(max(rank, row.rank) + 1 if by > 0 else row.rank)
    if abs(by) != 1 or row.rank + by < 0 or price is None:
        raise Refusal("offer_changed")
    if by < 0:
        rights_of(change.seat, character).require("build")
    is_paid = not character.is_npc if by > 0 else bool(row.bought)
    values = {"rank": row.rank + by, "bought": row.bought + by * is_paid}
    differences = set_values(change, row, values, dedrel.DOCTRINES[key])[:1]
    differences = spend(change, character, by * price, differences) if is_paid else differences
    return finish_edit(change, character, differences)


@action
def keep_spell(
    change: Change,
    *,
    character: Character,
    spell: dedrel.Spell,
    name: str,
    key: str = "",
    is_improvised: bool = False,
) -> Entry | None:
    """With a `key` it replaces that spell. Any number may be known, and they cost nothing."""
    sheet = _sheet(change, character)
    if dedrel.spell_problems(spell, sheet.caster) and not change.seat.is_gm:
        raise Refusal("spell_has_problems")
    values = {
        "name": name,
        "build": builds.stored_as(spell),
        "ap": min(spell.ap, 30),
        "pool": "magic",
    }
    values["is_improvised"] = is_improvised
    spells = [each for each in sheet.rows(Ability) if each.build and not each.granted_by]
    old = next(
        (each for each in spells if (each.is_improvised if is_improvised else each.key == key)),
        None,
    )
    if old:
        if old.spell == spell:
            # The GM may have set its cost by hand.
            del values["ap"]
        differences = [
            d for d in set_values(change, old, values, old.name) if d.field != "is_improvised"
        ]
    else:
        _spell, differences = place(change, sheet.character, Ability, values, _PAID_FOR)
    return log(change, sheet.character, differences, listed=bool(differences) and not is_improvised)


@action
def set_sources(change: Change, *, sources: dict[str, str]) -> Entry | None:
    change.require_gm()
    if not change.update(change.campaign, sources=sources):
        return None
    facts = CampaignFacts(event="configured", changed=["sources"])
    return change.log(kinds.CAMPAIGN, facts, visibility=Visibility.SECRET, listed=False)
