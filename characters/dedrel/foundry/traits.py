"""Talents, mutations, birth flaws and types of creature."""

import re

from characters.dedrel.bonuses import MOST_BONUSES
from characters.dedrel.foundry.abilities import on_use
from characters.dedrel.foundry.conversion import Conversion
from characters.dedrel.foundry.shapes.fields import SKILL_KEYS
from characters.dedrel.models import Ability, Trait
from characters.models.limits import NAME_LENGTH
from characters.models.parts import Values
from rules.dedrel import DOCTRINES, SOCIAL_ANIMAL_HELP
from rules.dedrel.talents import needs_of

_NEED = re.compile(r"(?P<kind>\w+):(?P<key>[^|]+):(?P<rank>[0-9]{1,2})")
# These mutations have no effects in Foundry, and our rules know what they do.
_BY_KEY = {
    "_tail": {"target": "special:tail", "value": 1},
    "_social_animal": {"target": "special:help", "value": SOCIAL_ANIMAL_HELP},
}


def read_trait(it: Conversion) -> Trait:
    item, details = it.item, it.details
    kind = item.type if item.type in Trait.Kind.values else Trait.Kind.TALENT.value
    kind = Trait.Kind.FLAW.value if item.type == "condition" else kind
    values: Values = {
        "kind": kind,
        "bonuses": it.passive_bonuses(),
        "prerequisites": prerequisites(it),
    }
    if item.type == "mutation":
        known = [bonus for end, bonus in _BY_KEY.items() if details.key.endswith(end)]
        values["bonuses"] = [*map(dict, known), *values["bonuses"]][:MOST_BONUSES]
    if item.type in ("talent", "mutation"):
        values["price"] = max(details.xp_cost, 0)
    if it.setting.stats:
        paid = max(item.flags.dedrel.paid or 0, 0)
        # One that was bought may still say that it is a starting one.
        is_starting = item.type == "mutation" and details.starting and not paid
        values |= {"paid": paid, "is_starting": is_starting}
    return it.make(Trait, **values)


def own_ability(it: Conversion) -> Ability | None:
    """For a trait that has charges or can be used. Using it takes no AP."""
    use = {name: value for name, value in on_use(it).items() if value}
    if not (use | (charges := it.charges())):
        return None
    return it.make(Ability, is_action=False, is_free=bool(use), ap=0, **use, **charges)


def prerequisites(it: Conversion) -> list[str]:
    kinds = ("attributes", "skills", "talents", "mutations", "bloodlines")
    needs = needs_of({kind: getattr(it.details, f"prerequisites_{kind}") for kind in kinds})
    ways = [[_way(it, m) for m in map(_NEED.fullmatch, need.split("|")) if m] for need in needs]
    return ["|".join(each) for each in ways if each]


def _way(it: Conversion, need: re.Match[str]) -> str:
    kind, key = need["kind"], SKILL_KEYS.get(need["key"], need["key"])
    # A sheet knows a trait by its name too, and that reads better. Names can repeat, though.
    if kind in ("talent", "mutation") and (item := it.setting.catalogue.find(key, kind)):
        namesakes = [each for each in it.setting.catalogue.own(item.name) if each.type == kind]
        if (
            len({each.origin for each in namesakes}) == 1
            and "|" not in item.name
            and key not in DOCTRINES
        ):
            key = item.name[:NAME_LENGTH].strip().lower()
    return f"{kind}:{key}:{need['rank']}"
