"""The manoeuvres and abilities that a combatant has, and which of them are open now."""

from dataclasses import dataclass, replace
from typing import Any

from characters.dedrel.models import Ability, Weapon
from characters.dedrel.sheet import DedrelSheet
from characters.models import Item
from characters.sheets.games import read
from characters.sheets.sheet import Sheet
from dedrel_site.campaigns.visibility import veil
from encounters.checks.game import Facts
from encounters.fights.scene import Scene
from rules import Name, Refusal, dedrel

OTHER = "other"


@dataclass(frozen=True)
class Deed:
    """A manoeuvre with what the sheet adds to it: the `part` that it is, and weapons that suit."""

    id: str
    rule: dedrel.Manoeuvre
    part: Ability | Item | None = None
    weapons: tuple[Weapon, ...] = ()

    @property
    def ability(self) -> Ability | None:
        return self.part if isinstance(self.part, Ability) else None

    @property
    def label(self) -> Name | str:
        return self.part.name if self.part else self.rule.name

    @property
    def heals(self) -> bool:
        return bool(self.part and (self.part.healing or getattr(self.part, "heals_percent", 0)))

    @property
    def is_attack(self) -> bool:
        if self.ability and self.ability.skill and not self.heals:
            return bool(self.ability.damage or dedrel.attack_range(self.ability.skill))
        return self.id in dedrel.ATTACKS

    @property
    def left(self) -> int | None:
        if isinstance(self.part, Item):
            return self.part.quantity
        return self.part.charges if self.part and self.part.max_charges else None


def deeds_of(sheet: DedrelSheet) -> dict[str, Deed]:
    weapons = sheet.rows(Weapon) if sheet.extended else []
    basic = [
        Deed(key, rule, weapons=_suited(key, weapons)) for key, rule in dedrel.MANOEUVRES.items()
    ]
    own = [
        Deed(f"ability-{each.key}", each.rule(), each, _wielded(each, weapons))
        for each in sheet.rows(Ability)
        if each.types
    ]
    potions = [
        Deed(f"item-{each.key}", dedrel.USE_ITEM, each)
        for each in sheet.items
        if each.healing and each.quantity
    ]
    return {each.id: each for each in [*own, *potions, *basic, Deed(OTHER, dedrel.IMPROVISED)]}


def _suited(key: str, weapons: list[Weapon]) -> tuple[Weapon, ...]:
    """The weapons for a basic attack, those made for it first."""
    if (attack := dedrel.ATTACKS.get(key)) is None:
        return ()
    found = [weapon for weapon in weapons if attack.suits(weapon.skill)]
    return tuple(sorted(found, key=lambda weapon: weapon.damage_type != attack.damage_type))


def _wielded(ability: Ability, weapons: list[Weapon]) -> tuple[Weapon, ...]:
    """An ability with no damage of its own deals that of a weapon of its skill."""
    return () if ability.damage else tuple(w for w in weapons if w.skill == ability.skill != "")


@dataclass(frozen=True)
class Offer:
    """A deed now: how it may be declared and its least cost, or why it may not."""

    deed: Deed
    types: tuple[dedrel.ManoeuvreType, ...]
    cost: int
    most: int | None
    refusal: Refusal | None

    @property
    def needs_choices(self) -> bool:
        is_unclear = set(self.types) >= {dedrel.ManoeuvreType.ACTION, dedrel.ManoeuvreType.REACTION}
        return self.deed.is_attack or bool(self.deed.rule.max_ap) or is_unclear


def offer(scene: Scene, key: str, deed: Deed) -> Offer:
    fighter, rule, refusal = scene.queue[key], deed.rule, None
    types: tuple[dedrel.ManoeuvreType, ...] = ()
    try:
        types = dedrel.open_types(scene.queue, key, rule)
        require_charge(deed)
    except Refusal as error:
        refusal = error
    declared = (types or rule.types)[0]
    most = rule.max_ap and dedrel.cost_of(fighter, rule, declared, rule.max_ap)
    return Offer(deed, types, dedrel.cost_of(fighter, rule, declared, rule.ap), most, refusal)


def require_charge(deed: Deed) -> None:
    if deed.left == 0:
        raise Refusal("no_charges")


@dataclass(frozen=True)
class Menu:
    open: list[Offer]
    # Open too, but made for weapons that the character does not carry.
    unlikely: list[Offer]
    closed: list[Offer]
    # For "other": each number of AP, and whether it can be paid.
    improvised: list[tuple[int, int, bool]]
    again: Offer | None
    again_at: str


def menu(scene: Scene, key: str) -> Menu:
    sheet: Any = scene.sheet(key)
    fighter, last = scene.queue[key], scene.combatants[key].last_attack or {}
    offers = {name: offer(scene, key, deed) for name, deed in deeds_of(sheet).items()}
    other = offers.pop(OTHER)
    rule = other.deed.rule
    amounts = range((rule.max_ap or rule.ap) + 1)
    costs = [dedrel.cost_of(fighter, rule, rule.types[0], ap) for ap in amounts]
    usable = fighter.ap.usable(rule.pool)
    listed = sorted(offers.values(), key=_prominence)
    unarmed = _lacking_weapons({name: each.deed for name, each in offers.items()})
    target = scene.sheets.get(last.get("target", ""))
    in_sight = target and not target.is_down and (scene.secrets or target.character.is_public)
    return Menu(
        [each for each in listed if not each.refusal and each.deed.id not in unarmed],
        [each for each in listed if not each.refusal and each.deed.id in unarmed],
        [each for each in listed if each.refusal],
        [] if other.refusal else [(n, cost, cost <= usable) for n, cost in enumerate(costs)],
        offers.get(last.get("id", "")) if in_sight else None,
        target.character.name if target and in_sight else "",
    )


def _lacking_weapons(deeds: dict[str, Deed]) -> set[str]:
    armed = {name for name in dedrel.ATTACKS if deeds[name].weapons}
    needs = {
        "shot": {"shot"},
        "reload": {"shot"},
        "throw": {"throw"},
        "take_aim": {"shot"},
    }
    return {name for name, any_of in needs.items() if armed and not any_of & armed}


def _prominence(offer: Offer) -> int:
    deed, attack = offer.deed, dedrel.ATTACKS.get(offer.deed.id)
    if attack and deed.weapons:
        return 0 if attack.damage_type in ("", deed.weapons[0].damage_type) else 3
    return 1 if deed.part else 2 if deed.id == "move" else 4


def deed_facts(done: dedrel.Performed, sheet: Sheet) -> Facts:
    """Players get the cost without what secret conditions add to it."""
    facts: Facts = {"type": done.type, "cost": done.cost, "overruled": done.overruled}
    seen: Any = read(sheet.character, secrets=False)
    fighter = replace(done.queue[sheet.character.key], conditions=seen.conditions)
    if done.cost > (known := done.ap + fighter.surcharge):
        facts |= {"cost": known, "true_cost": veil(done.cost)}
    return facts
