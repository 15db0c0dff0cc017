"""The first release stored a prepared encounter as a fight, with its copies already made."""

from collections import Counter
from typing import Any

from characters.library.copies import stem_and_number


def upgrade(campaign: Any) -> None:
    """Make plans of a campaign's prepared fights. A migration passes its own models' row."""
    fights = [*campaign.fights.all()]
    open_fights = [each for each in fights if each.stage != "over"]
    uses = Counter(member["key"] for each in open_fights for member in each.state["combatants"])
    all_copies = [key for fight in fights for key in _copies_in(fight)]
    originals = campaign.characters.filter(is_npc=True, is_archived=False).exclude(
        key__in=all_copies
    )
    for fight in fights:
        made = campaign.characters.filter(key__in=_copies_in(fight), is_npc=True)
        if fight.stage == "prepared":
            unused = [each for each in made.filter(mentions=None) if uses[each.key] == 1]
            _make_plan(campaign, fight, {each.key: _original(each, originals) for each in unused})
        elif fight.stage == "running":
            made.update(is_copy=True)
        elif _copies_in(fight):
            # One that outlived its fight, or was given a name, is an NPC like any other.
            made.filter(is_archived=True, name__regex=r" [0-9]+$").update(is_copy=True)
            for each in fight.state["combatants"]:
                each.pop("is_copy", None)
            fight.save()


def _copies_in(fight: Any) -> list[str]:
    return [each["key"] for each in fight.state["combatants"] if each.get("is_copy")]


def _make_plan(campaign: Any, fight: Any, originals: dict[str, str | None]) -> None:
    """Copies become a count where it is clear what they are copies of. Others stay themselves."""
    lines: dict[str, dict[str, Any]] = {}
    counts: Counter[str] = Counter()
    members = {each["key"]: each for each in fight.state["combatants"]}
    for key, each in members.items():
        original, lurks = originals.get(key), each.get("lurks", False)
        fits = (
            original not in members and lines.get(original or "", each).get("lurks", False) == lurks
        )
        if original and fits:
            counts[original] += 1
            lines[original] = {"key": original, "copies": counts[original], "lurks": lurks}
            campaign.characters.filter(key=key).update(is_copy=True, is_archived=True)
        else:
            lines[key] = {"key": key, "lurks": lurks}
    heroes = campaign.characters.filter(is_npc=False, is_archived=False)
    left_out = [hero.key for hero in heroes if hero.key not in lines]
    campaign.plans.create(
        key=fight.key, name=fight.name, lineup=[*lines.values()], left_out=left_out
    )
    fight.stage, fight.state = "over", fight.state | {"stage": "over", "combatants": []}
    fight.save()


def _original(copy: Any, npcs: Any) -> str | None:
    """Copies of "Guard" and of "Guard 2" are named alike."""
    stem = stem_and_number(copy.name)[0]
    alike = [
        npc for npc in npcs if (stem_and_number(npc.name)[0], npc.concept) == (stem, copy.concept)
    ]
    return str(alike[0].key) if len(alike) == 1 else None
