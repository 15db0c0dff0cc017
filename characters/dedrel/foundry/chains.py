"""What a manoeuvre follows as a chain, and which basic ones may follow it."""

from characters.dedrel.bonuses import Stored, rule_of
from characters.dedrel.foundry import keys
from characters.dedrel.foundry.conversion import Conversion
from characters.dedrel.foundry.shapes.items import Item
from characters.dedrel.foundry.wording import plainly
from characters.dedrel.models.abilities import OPENABLE
from characters.models.limits import NAME_LENGTH
from rules import dedrel
from rules.dedrel.manoeuvres import OPENERS


def _triggers(item: Item) -> list[str]:
    given = [key.strip() for each in item.system.chain_trigger_maneuvers for key in each.split(";")]
    return [] if {"any", "Any"} & {*given} else [*filter(None, given)]


def follows(it: Conversion) -> list[str]:
    """With an empty list a chain follows anything, so one that follows only unknowns keeps them."""
    given, found = _triggers(it.item), []
    for key in given:
        item = it.setting.catalogue.find(key, *keys.ACTIONS)
        found += [item.name] if item and not keys.is_basic(item) else []
        ours = keys.BASIC.get(item.system.key if item else key)
        found += [ours] if ours else []
    names = found or map(plainly, given)
    return [*dict.fromkeys(name[:NAME_LENGTH].strip() for name in names)]


def made_free_by(it: Conversion) -> list[str]:
    """The basic reactions whose effect names it, though it may not be marked as a chain."""
    found = []
    for key in OPENERS:
        opener = it.setting.catalogue.find(f"maneuver_{key}", "maneuver")
        changes = [c for each in opener.used_effects for c in each.all_changes] if opener else []
        free = [
            b for b in it.setting.bonuses.resolve(changes).bonuses if b["target"] == "next:ap_set"
        ]
        found += [key] if any(f"key:own:{it.item.name}" in b.get("only", ()) for b in free) else []
    return found


def opens(it: Conversion, cheapened: list[Stored]) -> list[str]:
    """Foundry keeps what a basic manoeuvre follows on that manoeuvre, which is not copied."""
    opened = set()
    for key, ours in keys.BASIC.items():
        basic = it.setting.catalogue.find(key, "maneuver")
        if basic and {it.details.key, it.item.name} & {*_triggers(basic)}:
            opened.add(ours)
    for bonus in map(rule_of, cheapened):
        opened |= {key for key in OPENABLE if bonus.waits_for(dedrel.MANOEUVRES[key].all_tags)}
    return [key for key in OPENABLE if key in opened]
