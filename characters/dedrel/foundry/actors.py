from decimal import Decimal
from typing import Any

import pydantic
from django.utils.translation import gettext as _

from characters.dedrel.foundry.bonuses import OFFSETS, Bonuses, leaves
from characters.dedrel.foundry.items import Items
from characters.dedrel.foundry.shapes import Actor, Stats
from characters.dedrel.foundry.wording import topic
from characters.dedrel.models import Attribute, Basics, Effect, Override, Skill, Specialization
from characters.dedrel.models.effects import Source
from characters.dedrel.models.numbers import OVERRIDE_RANGES
from characters.exchange.imported import ImportedCharacter, stand_in
from characters.models import Item
from dedrel_site.files.records import bad_value
from rules import Refusal, dedrel

RESOURCES = ("hits", "wounds", *(p.split(".")[1] for p in OFFSETS if p.startswith("resources")))
OVERRIDES = {"hp_max": "max_hp", "ap_max": "ap_universal", "movement_max": "speed"}


def read_actor(document: dict[str, Any]) -> ImportedCharacter | None:
    if not _is_dedrel(document):
        return None
    if document.get("type") not in ("character", "npc", None):
        raise Refusal("actor_is_no_character", type=str(document["type"])[:40])
    try:
        actor = Actor.model_validate(document)
    except pydantic.ValidationError as error:
        raise bad_value(error) from None
    stats, kinds = actor.system, [i.name for i in actor.items if i.type == "creature_type"]
    imported = ImportedCharacter(
        stand_in("dedrel", extended=True),
        name=actor.name or _("Unnamed"),
        concept=", ".join(kinds),
        is_npc=actor.type == "npc",
    )
    bonuses = Bonuses(imported, stats)
    bonuses.add_stored()
    Items(imported, actor, bonuses).read()
    unapplied = _read_effects(imported, actor, bonuses)
    _read_ranks(imported, stats, bonuses)
    _read_vitals(imported, stats)
    _keep_the_rest(imported, actor, unapplied)
    return imported


def _is_dedrel(document: dict[str, Any]) -> bool:
    """By what Foundry says of it, or else by its ranks, which other systems do not have."""
    found = dict(leaves(document))
    if game := found.get("_stats.systemId") or found.get("flags.exportSource.system"):
        if game != "dedrel":
            raise Refusal("unknown_game", game=str(game)[:40])
        return True
    ranked = {f"attributes.{key}.rank" for key in dedrel.ATTRIBUTES}
    return len({path.partition(".")[2] for path in found} & ranked) > 1


def _read_effects(imported: ImportedCharacter, actor: Actor, bonuses: Bonuses) -> list[str]:
    unapplied = []
    for effect in actor.effects:
        name, changes = effect.name or _("Unnamed"), effect.all_changes
        conditions = [key for key in effect.statuses if key in dedrel.CONDITIONS]
        if conditions and not effect.disabled:
            # The conditions bring their own numbers, so the changes would count twice.
            for key in dict.fromkeys(conditions):
                imported.add(Effect, **Effect.of_condition(key))
        elif effect.transfer and not effect.disabled:
            added, changes = bonuses.resolve(changes)
            bonuses.add(name, Source.SPELL, added)
        if changes or not (effect.all_changes or conditions):
            unapplied.append(f"{name}: {'; '.join(map(str, changes))}".rstrip(": "))
    return unapplied


def _read_ranks(imported: ImportedCharacter, stats: Stats, bonuses: Bonuses) -> None:
    for key in [key for key in dedrel.ATTRIBUTES if key in stats.attributes]:
        imported.add(Attribute, key=key, rank=stats.attributes[key].rank)
    for key, rule in dedrel.SKILLS.items():
        skill, gained = stats.skills.get(key), bonuses.ranks[key]
        if rank := (skill.rank if skill else 0) + gained:
            row = imported.add(Skill, key=key, rank=rank)
            # So that the budgets of creation do not count what an effect gave.
            row.bought = min(max(gained, 0), row.rank)
        if gained:
            imported.remark("rank_includes_effect", skill=rule.name, amount=gained)
        if skill and skill.specialization:
            imported.add(Specialization, skill=key, name=skill.specialization)


def _read_vitals(imported: ImportedCharacter, stats: Stats) -> None:
    hp, hits, luck = map(stats.resource, ("hp", "hits", "luck_points"))
    is_peon = imported.character.is_npc and stats.tier == "peon"
    values = {
        "max_hits": hits.max,
        "toughness": stats.toughness,
        "hp": None if is_peon or hp.value is None else round(Decimal(str(hp.value)), 1),
        "temp_hp": round(Decimal(str(hp.temp)), 1),
        "hits": None if hits.value is None else min(max(int(hits.value), 0), 99),
        "luck": None if luck.value is None else min(max(int(luck.value), 0), 99),
    }
    imported.add(Basics, is_peon=is_peon, **{k: v for k, v in values.items() if v is not None})
    # Foundry's overrides are final, while ours take bonuses on top.
    sheet: Any = imported.sheet()
    added = dedrel.value_bonuses(sheet.numbers.active)
    for name in sorted(OVERRIDES.keys() & stats.overrides.keys()):
        key = OVERRIDES[name]
        low, high = OVERRIDE_RANGES[key]
        value = stats.overrides[name] - added.get(key, 0)
        stored = min(max(value, low), high)
        imported.add(Override, key=key, value=stored)
        if stored != value:
            imported.remark("number_changed", what=name, value=value, stored=stored)


def _keep_the_rest(imported: ImportedCharacter, actor: Actor, unapplied: list[str]) -> None:
    stats = actor.system
    coins = {
        "copper": _("Copper coins"),
        "silver": _("Silver coins"),
        "gold": _("Gold coins"),
        "platinum": _("Platinum coins"),
    }
    for metal, count in stats.currency.items():
        if count and metal in coins:
            imported.add(Item, name=coins[metal], quantity=count)
    known: dict[str, Any] = {
        "attributes": dedrel.ATTRIBUTES,
        "skills": dedrel.SKILLS,
        "currency": coins,
    }
    known |= {"dr": dedrel.DAMAGE_TYPES, "overrides": OVERRIDES, "bonuses": {}, "defenses": {}}
    known["resources"] = dict.fromkeys(RESOURCES)
    stored = stats.model_dump()
    rest = {
        **{name: {k: v for k, v in stored[name].items() if k not in known[name]} for name in known},
        **(stats.model_extra or {}),
        "details": stats.details.model_extra,
        "flags": actor.flags.get("dedrel"),
        "light": {"dim": actor.token.light.dim, "bright": actor.token.light.bright},
    }
    found = [(topic(path), value) for path, value in leaves(rest) if path not in OFFSETS]
    lines = [*unapplied, *(f"{path}: {value}" for path, value in found)]
    imported.add_note([stats.details.biography + "\n", *(f"- {line}" for line in lines)])
    topics = [*(path.partition(" · ")[0] for path, _value in found), *(e[:60] for e in unapplied)]
    if topics:
        imported.remark("kept_in_notes", topics=list(dict.fromkeys(topics)))
