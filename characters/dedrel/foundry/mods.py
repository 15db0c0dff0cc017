"""Bonuses to the next attack, which Foundry keeps as text: "attack:2; filter:ranged"."""

import re

from characters.dedrel.bonuses import Stored
from characters.dedrel.foundry import keys
from characters.dedrel.foundry.formulas import dice_of
from characters.dedrel.foundry.keys import Catalogue
from characters.dedrel.foundry.shapes.fields import SKILL_KEYS
from characters.models.limits import NAME_LENGTH
from rules.dedrel.effects import NEXT_ATTACK_STAGES

KEY = "flags.dedrel.mod"
PER_AP = {"@spentAp": "spent", "@overspent": "over"}
_FILTER = re.compile(r"any|melee|ranged|shield|(?:skill|key|dtype|doctrine|tech|mod):.{1,100}")


def parts_of(text: object) -> tuple[str, str, list[str], str] | None:
    """Its operation, value, filters and stage. None if the Foundry system ignores it."""
    segments = [each.strip() for each in str(text).split(";") if each.strip()]
    if not segments or not all(":" in each for each in segments):
        return None
    (operation, value), *rest = [[*map(str.strip, each.split(":", 1))] for each in segments]
    given = {name: each for name, each in rest}  # noqa: C416 - they are lists, and not pairs
    filters = [each.strip() for each in given.get("filter", "").split("|") if each.strip()]
    stage = given.get("consume", "use")
    is_sound = (
        operation in NEXT_ATTACK_STAGES
        and value
        and given.keys() <= {"filter", "consume"}
        and all(map(_FILTER.fullmatch, filters))
        and stage in ("use", "roll", "damage", "never")
    )
    return (operation, value, filters, stage) if is_sound else None


def bonus_of(
    operation: str, value: str, filters: list[str], stage: str, catalogue: Catalogue
) -> Stored | None:
    """None if it is damage that we cannot roll."""
    bonus: Stored = {"target": f"next:{operation}", "value": 0}
    # Foundry reads a number up to the first sign that is no digit, but damage is a formula.
    number = re.match(r"([-+]?)([0-9]{1,3}|@spentAp|@overspent)", value)
    if operation == "damage" and not (number and number[0] == value):
        dice = dice_of(value, {})
        if not 0 < len(dice.formula) <= 40:
            return None
        bonus |= {"dice": dice.formula, **({"kind": dice.kind} if dice.kind else {})}
    elif number and number[2] in PER_AP:
        bonus |= {"value": int(f"{number[1]}1"), "per_ap": PER_AP[number[2]]}
    elif number:
        bonus["value"] = int(number[0])
    if filters and "any" not in filters:
        bonus["only"] = [*dict.fromkeys(_tag(each, catalogue) for each in filters)]
    return bonus | ({"is_kept": True} if stage == "never" else {})


def _tag(token: str, catalogue: Catalogue) -> str:
    kind, _colon, key = token.partition(":")
    if kind == "skill":
        return f"skill:{SKILL_KEYS.get(key, key)}"
    if kind != "key":
        return token
    # A name reads better than a key, and a built spell has no key.
    if (item := catalogue.find(key, *keys.ACTIONS)) and not keys.is_basic(item):
        return f"key:own:{item.name[:NAME_LENGTH].strip()}"
    key = item.system.key if item else key
    return f"key:{keys.BASIC.get(key, key)}"
