"""Which of a combatant's manoeuvres and abilities are open now, in the order to offer them."""

from dataclasses import dataclass
from functools import partial
from typing import cast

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
    def fighter(self) -> dedrel.Fighter:
        return _fighter(self.fight, self.who)

    @property
    def takes_targets(self) -> bool:
        action = self.action
        if action.is_attack or action.save:
            return True
        return self.fight.secrets if action.damage else bool(action.effects)

    @property
    def needs_choices(self) -> bool:
        is_unclear = set(self.types) >= {dedrel.ManoeuvreType.ACTION, dedrel.ManoeuvreType.REACTION}
        return self.takes_targets or bool(self.action.manoeuvre.max_ap) or is_unclear


def action_of(fight: LoadedFight, key: str, action_key: str) -> dedrel.Action:
    combatant: dedrel.Combatant = fight.state[fight.character(key).key]
    if action := combatant.repertoire.get(action_key):
        return action
    raise Refusal("part_gone")


def parts_of(fight: LoadedFight, key: str) -> dict[str, Part]:
    usables = read(fight.characters[key]).usables if fight.state[key].actions else ()
    return {each.action_key: each for each in usables}


def _fighter(fight: LoadedFight, key: str) -> dedrel.Fighter:
    queue = fight.state.queue
    return cast(dedrel.Fighter, queue[key] if key in queue else fight.state[key].place())


def _weapons(
    combatant: dedrel.Combatant, action: dedrel.Action
) -> tuple[list[dedrel.Weapon], Refusal | None]:
    """Those that are ready come first. If none is, it also says what is wrong with the best."""
    weapons = dedrel.weapons_for(action, combatant.weapons, ranks=combatant.skill_ranks)
    if not (weapons and (action.needs or action.key == "shot")):
        return weapons, combatant.obstacle(action)
    wrong = {each.key: combatant.obstacle(combatant.armed(action, each.key)) for each in weapons}
    weapons = sorted(weapons, key=lambda each: wrong[each.key] is not None)
    return weapons, wrong[weapons[0].key]


def offer(fight: LoadedFight, key: str, action: dedrel.Action, part: Part | None = None) -> Offer:
    queue, combatant, rule = fight.state.queue, fight.state[key], action.tagged
    weapons, refusal = _weapons(combatant, action)
    refusal = refusal if combatant.has_charge(action) else Refusal("no_charges")
    types: tuple[dedrel.ManoeuvreType, ...] = ()
    try:
        types = dedrel.open_types(queue, key, rule) if key in queue else rule.types[:1]
    except Refusal as error:
        refusal = error
    cost = partial(dedrel.cost_of, _fighter(fight, key), rule, (types or rule.types)[0])
    charges, most = combatant.charges.get(action.key), rule.max_ap and cost(rule.max_ap)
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
    has_focus: bool


def menu(fight: LoadedFight, key: str) -> Menu:
    fighter, parts = fight.state.queue[key], parts_of(fight, key)
    offers = {k: offer(fight, key, a, parts.get(k)) for k, a in fight.state[key].repertoire.items()}
    other = offers.pop("other")
    rule = other.action.manoeuvre
    costs = [dedrel.cost_of(fighter, rule, rule.types[0], n) for n in range((rule.max_ap or 0) + 1)]
    usable = fighter.ap.usable(rule.pool)
    listed = sorted(offers.values(), key=_prominence)
    unarmed = _lacking_weapons(offers, fight.state[key])
    last = Attack.load(fight.members[key].last_attack or {"target": ""})
    targets = still_standing(fight, last, for_gm=fight.secrets)
    return Menu(
        [each for each in listed if not each.refusal and each.action.key not in unarmed],
        [each for each in listed if not each.refusal and each.action.key in unarmed],
        [each for each in listed if each.refusal and each.action.key not in unarmed],
        [] if other.refusal else [(n, cost, cost <= usable) for n, cost in enumerate(costs)],
        offers.get(last.id) if targets else None,
        ", ".join(fight.characters[each].name for each in targets),
        any("focus" in each.traits for each in fight.state[key].weapons),
    )


def still_standing(fight: LoadedFight, last: Attack, *, for_gm: bool) -> list[str]:
    keys = [key for key in (last.target, *last.others) if key in fight.members]
    seen = [key for key in keys if for_gm or fight.characters[key].is_public]
    return [key for key in seen if not fight.state[key].is_down]


def _lacking_weapons(offers: dict[str, Offer], combatant: dedrel.Combatant) -> set[str]:
    """A sheet that lists no weapon is taken to carry those that it has a rank in."""

    def is_armed(attack: str) -> bool:
        skills = dedrel.ATTACKS[attack].skills - {"magical_attacks"}
        is_skilled = any(combatant.skill_ranks[key] for key in skills)
        return bool(offers[attack].weapons if combatant.weapons else is_skilled)

    needs = {"shot": "shot", "reload": "shot", "take_aim": "shot", "throw": "throw"}
    lacking = {name for name, attack in needs.items() if not is_armed(attack)}
    has_only_bows = {each.skill for each in offers["shot"].weapons} == {"bows"}
    return lacking | ({"reload"} if has_only_bows else set())


def _prominence(offer: Offer) -> int:
    if (attack := dedrel.ATTACKS.get(offer.action.key)) and offer.weapons:
        return 0 if attack.damage_type in ("", offer.weapons[0].damage.kind) else 3
    return 1 if offer.part else 2 if offer.action.key == "move" else 4
