"""Which of a combatant's manoeuvres and abilities are open now, in the order to offer them."""

from dataclasses import dataclass
from functools import partial

from characters.models import Part
from characters.sheets.games import read
from encounters.dedrel.facts import Attack
from encounters.fights.loading import LoadedFight
from rules import Refusal, dedrel
from rules.fight import Charges


@dataclass(frozen=True)
class Offer:
    """An action now: how it may be declared and its least cost, or why it may not."""

    fight: LoadedFight
    who: str
    action: dedrel.Action
    # The ability or item that it is, and how many uses of it are left.
    part: Part | None
    charges: Charges | None
    weapons: list[dedrel.Weapon]
    types: tuple[dedrel.ManoeuvreType, ...]
    cost: int
    most: int | None
    refusal: Refusal | None

    @property
    def face(self) -> dict[str, object]:
        """What its button says, as plain values, since many characters' buttons say the same."""
        refusal = self.refusal and {"code": self.refusal.code, "details": self.refusal.details}
        return {
            "key": self.action.key,
            "name": self.action.name,
            "type": self.types[0] if self.types else "",
            "weapon": self.weapons[0].name if self.weapons else "",
            "left": self.charges.left if self.charges else None,
            "cost": self.cost,
            "most": self.most,
            "refusal": refusal,
            "is_own": self.part is not None,
            "trigger": getattr(self.part, "trigger", ""),
        }

    @property
    def needs_choices(self) -> bool:
        is_unclear = set(self.types) >= {dedrel.ManoeuvreType.ACTION, dedrel.ManoeuvreType.REACTION}
        return self.action.is_attack or bool(self.action.manoeuvre.max_ap) or is_unclear


def action_of(fight: LoadedFight, key: str, action_key: str) -> dedrel.Action:
    combatant: dedrel.Combatant = fight.state[fight.character(key).key]
    if action := combatant.repertoire.get(action_key):
        return action
    raise Refusal("part_gone")


def parts_of(fight: LoadedFight, key: str) -> dict[str, Part]:
    usables = read(fight.characters[key]).usables if fight.state[key].actions else ()
    return {each.action_key: each for each in usables}


def offer(fight: LoadedFight, key: str, action: dedrel.Action, part: Part | None = None) -> Offer:
    queue, combatant, rule = fight.state.queue, fight.state[key], action.manoeuvre
    types: tuple[dedrel.ManoeuvreType, ...] = ()
    try:
        types = dedrel.open_types(queue, key, rule)
        refusal = None if combatant.has_charge(action) else Refusal("no_charges")
    except Refusal as error:
        refusal = error
    cost = partial(dedrel.cost_of, queue[key], rule, (types or rule.types)[0])
    charges, weapons = (
        combatant.charges.get(action.key),
        dedrel.weapons_for(action, combatant.weapons),
    )
    most = rule.max_ap and cost(rule.max_ap)
    return Offer(fight, key, action, part, charges, weapons, types, cost(rule.ap), most, refusal)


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


def menu(fight: LoadedFight, key: str) -> Menu:
    fighter, parts = fight.state.queue[key], parts_of(fight, key)
    offers = {k: offer(fight, key, a, parts.get(k)) for k, a in fight.state[key].repertoire.items()}
    other = offers.pop("other")
    rule = other.action.manoeuvre
    costs = [dedrel.cost_of(fighter, rule, rule.types[0], n) for n in range((rule.max_ap or 0) + 1)]
    usable = fighter.ap.usable(rule.pool)
    listed, unarmed = sorted(offers.values(), key=_prominence), _lacking_weapons(offers)
    last = Attack.load(fight.members[key].last_attack or {"target": ""})
    target = fight.characters.get(last.target)
    in_sight = (
        target and not fight.state[target.key].is_down and (fight.secrets or target.is_public)
    )
    return Menu(
        [each for each in listed if not each.refusal and each.action.key not in unarmed],
        [each for each in listed if not each.refusal and each.action.key in unarmed],
        [each for each in listed if each.refusal],
        [] if other.refusal else [(n, cost, cost <= usable) for n, cost in enumerate(costs)],
        offers.get(last.id) if in_sight else None,
        target.name if target and in_sight else "",
    )


def _lacking_weapons(offers: dict[str, Offer]) -> set[str]:
    armed = {name for name in dedrel.ATTACKS if offers[name].weapons}
    needs = {"shot": "shot", "reload": "shot", "take_aim": "shot", "throw": "throw"}
    return {name for name, attack in needs.items() if armed and attack not in armed}


def _prominence(offer: Offer) -> int:
    if (attack := dedrel.ATTACKS.get(offer.action.key)) and offer.weapons:
        return 0 if attack.damage_type in ("", offer.weapons[0].damage.kind) else 3
    return 1 if offer.part else 2 if offer.action.key == "move" else 4
