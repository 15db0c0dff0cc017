"""The Foundry system's keys for what Shirma has built in, and finding the items that keys name."""

from collections.abc import Iterable
from operator import attrgetter
from typing import Self

from characters.dedrel.foundry.formulas import OF_WEAPON
from characters.dedrel.foundry.shapes.items import Item
from dedrel_site.web.text import fold
from rules import dedrel
from rules.dedrel.manoeuvres import EXTENDED_MANOEUVRES

BASIC = {
    **{f"maneuver_{key}": key for key in dedrel.MANOEUVRES},
    **{f"maneuver_{kind}_shot": "shot" for kind in ("bow", "crossbow", "firearm")},
    "maneuver_take_ranged_aim": "take_aim",
    "maneuver_trow": "throw",
}
# Not everyone has these.
EARNED = {prefix + key: key for key in EXTENDED_MANOEUVRES for prefix in ("", "maneuver_")}
WITH_TEMPO = {
    f"maneuver_{key}"
    for key in ("riposte", "attack_of_opportunity", "punishing_miss", "preemptive_thrust")
}
ACTIONS = ("maneuver", "spell")
_CONDITIONS = {
    **{key: key for key in dedrel.CONDITIONS},
    **{fold(rule.name.en): key for key, rule in dedrel.CONDITIONS.items()},
    **{fold(rule.name.ru): key for key, rule in dedrel.CONDITIONS.items()},
    "blind": "blinded",
    "poison_combat": "poisoned",
    "big_cover": "large_cover",
}


def condition_of(key_or_name: str) -> str:
    return _CONDITIONS.get(fold(key_or_name), "")


def has_name_of(item: Item, rule: dedrel.Manoeuvre) -> bool:
    return fold(item.name) in (fold(rule.name.en), fold(rule.name.ru))


def is_basic(item: Item) -> bool:
    """Whether it is a manoeuvre that everyone has, with nothing changed."""
    details = item.system
    if EARNED.get(details.key) == "hide_behind_shield":
        # Every actor has it, and here it comes with a shield.
        return has_name_of(item, EXTENDED_MANOEUVRES["hide_behind_shield"])
    if item.type != "maneuver" or details.key not in BASIC:
        return details.key == "maneuver_read_scroll"
    rule = dedrel.MANOEUVRES[BASIC[details.key]]
    is_changed = (
        not OF_WEAPON.fullmatch(details.formula_damage or "@weapon")
        or any([details.formula_heal, details.uses_max.strip("0")])
        or any([details.attack_bonus, details.weapon_dice_step])
    )
    return not is_changed and bool(rule.max_ap or rule.ap == details.ap_cost)


class Catalogue:
    """Items by their ids, keys and names. Those that it lacks are looked for in `beyond`."""

    def __init__(self, items: Iterable[Item], beyond: Self | None = None) -> None:
        self.items, self.beyond = list(items), beyond
        self._known: dict[str, list[Item]] = {}
        # A key comes before a name, since a talent and its manoeuvre often share the name.
        for known_as in map(attrgetter, ("id", "system.key", "name")):
            for item in self.items:
                self._known.setdefault(fold(known_as(item)), []).append(item)

    def own(self, reference: str) -> list[Item]:
        return self._known.get(fold(reference), []) if reference.strip() else []

    def find(self, reference: str, *types: str) -> Item | None:
        found = next((each for each in self.own(reference) if each.type in types), None)
        return found or (self.beyond.find(reference, *types) if self.beyond else None)
