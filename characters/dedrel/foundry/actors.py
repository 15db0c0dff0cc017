"""An actor as a character."""

from collections import Counter
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext as _

from characters.dedrel.foundry import effects, growth, items, keys
from characters.dedrel.foundry.bonuses import (
    BASE_HP,
    COSTS,
    DARKVISION,
    FRACTIONS,
    NEEDLESS,
    OFFSETS,
    RANKS,
    SUMS,
    SWITCHES,
    Bonuses,
)
from characters.dedrel.foundry.conversion import Conversion, Setting
from characters.dedrel.foundry.keys import Catalogue
from characters.dedrel.foundry.prose import as_text
from characters.dedrel.foundry.shapes.actors import METALS, Actor, Stats
from characters.dedrel.foundry.shapes.fields import leaves
from characters.dedrel.foundry.shapes.items import Change, Details, Item
from characters.dedrel.foundry.wording import CREDIT, topic
from characters.dedrel.models import (
    Ability,
    Ammunition,
    Armour,
    Attribute,
    Basics,
    Bloodline,
    Doctrine,
    Effect,
    Override,
    Skill,
    Specialization,
    Weapon,
)
from characters.dedrel.models.numbers import OVERRIDE_RANGES
from characters.exchange.imported import ImportedCharacter, stand_in
from characters.models import Part, Purse
from characters.models.limits import MAX_MONEY, NAME_LENGTH, ORIGIN_LENGTH
from characters.sheets.services.base import MAX_PARTS
from dedrel_site import jobs
from dedrel_site.campaigns.models import Campaign
from dedrel_site.web.text import local
from rules import Duration, Refusal, dedrel
from rules.dedrel.arming import basic_actions
from rules.dedrel.manoeuvres import EXTENDED_MANOEUVRES

RESOURCES = ("hits", "wounds", *(p.split(".")[1] for p in OFFSETS if p.startswith("resources")))
OVERRIDES = {"hp_max": "max_hp", "ap_max": "ap_universal", "movement_max": "speed"}
MOST_ITEMS = 1000
_OWN_BONUSES = {*OFFSETS, *FRACTIONS, *SWITCHES, *COSTS, DARKVISION}


def read_actor(actor: Actor, compendium: Catalogue, campaign: Campaign | None) -> ImportedCharacter:
    if len(actor.items) > MOST_ITEMS or len(actor.effects) > MAX_PARTS:
        raise Refusal("list_is_full", limit=MAX_PARTS)
    stats, name = actor.system, actor.name or _("Unnamed")
    awards = sum(each.system.value for each in actor.items if each.type == "exp")
    imported = ImportedCharacter(
        stand_in("dedrel", extended=True),
        name=name,
        concept=", ".join(each.name for each in actor.items if each.type == "creature_type"),
        is_npc=actor.type == "npc",
        origin=f"actor:{actor.id or name}"[:ORIGIN_LENGTH].strip(),
        balance=min(max(stats.details.xp + awards, 0), 10**6),
    )
    imported.credit, catalogue = CREDIT, Catalogue(actor.items, compendium)
    ranks = _ranks_in_force(actor, catalogue)
    setting = Setting(
        imported, catalogue, Bonuses(catalogue, stats), stats, ranks, campaign=campaign
    )
    _read_ranks(imported, stats)
    _read_own_bonuses(imported, stats, setting)
    _read_items(imported, actor, setting)
    _read_effects(imported, actor, setting)
    items.report_text(setting)
    _read_purse(imported, actor)
    _read_vitals(imported, stats)
    _keep_the_rest(imported, actor)
    if not imported.character.is_npc:
        sheet: Any = imported.sheet()
        growth.mark_bought(sheet, actor.flags.dedrel.total_xp - stats.details.xp)
        _keep_pools_as_npc(imported, sheet.numbers.ranks)
    return imported


def _ranks_in_force(actor: Actor, catalogue: Catalogue) -> dict[str, int]:
    """For the formulas that refer to them."""
    bonuses = Bonuses(catalogue, actor.system)
    in_use = [each for each in actor.items if actor.system.has_in_use(each)]
    for changes in [
        *(each.passive_changes for each in in_use),
        *(each.all_changes for each in actor.effects if not each.disabled),
    ]:
        bonuses.resolve(changes, in_force=True)
    return {path: max(bonuses.values[path], 0) for path in RANKS}


def _read_ranks(imported: ImportedCharacter, stats: Stats) -> None:
    for key in [key for key in dedrel.ATTRIBUTES if key in stats.attributes]:
        imported.add(Attribute, key=key, rank=stats.attributes[key].rank)
    for key in [key for key in dedrel.SKILLS if key in stats.skills]:
        if (skill := stats.skills[key]).rank:
            imported.add(Skill, key=key, rank=skill.rank)
        if skill.specialization:
            imported.add(Specialization, skill=key, name=skill.specialization)
    for key, line in stats.bloodlines.items():
        if key in dedrel.BLOODLINES and line.rank > 1:
            imported.add(Bloodline, key=key, rank=line.rank)
    for key, line in stats.doctrines.items():
        if key in dedrel.DOCTRINES and line.rank:
            imported.add(Doctrine, key=key, rank=line.rank)


def _read_own_bonuses(imported: ImportedCharacter, stats: Stats, setting: Setting) -> None:
    stored = {path: value for path, value in leaves(stats.model_dump()) if path in _OWN_BONUSES}
    hp = stats.resource("hp").max
    stored["resources.hp.max"] = 0 if hp is None or "hp_max" in stats.overrides else hp - BASE_HP
    it = Conversion(Item(name=_("Own bonus")), setting)
    bonuses = it.resolve(Change(key=path, value=value) for path, value in stored.items())
    if bonuses or it.left_over:
        values = effects.giving(bonuses) | {"duration": Duration.PERMANENT.value, "origin": ""}
        imported.keep(*items.finished(it, [it.make(Effect, **values)]))
    if dr := {f"dr_{key}": n for key, n in stats.dr.items() if n and key in dedrel.DAMAGE_TYPES}:
        imported.add(Armour, name=_("Natural protection"), kind="natural", **dr)


def _read_items(imported: ImportedCharacter, actor: Actor, setting: Setting) -> None:
    basic, read = [], list[tuple[Item, list[Part]]]()
    for item in actor.items:
        jobs.step()
        if keys.is_basic(item):
            basic.append(item.name)
        # Casting from a scroll leaves a copy of its spell behind.
        elif not (item.type in items.CREDITS or item.flags.dedrel.ephemeral):
            read.append((item, [*map(imported.keep, items.read_item(item, setting))]))
    parts_of = {id(item): parts for item, parts in read}
    for item in [each for each in actor.items if each.type in items.TRAITS]:
        for granted in items.granted_items(Conversion(item, setting)):
            for part in parts_of.get(id(granted), [])[:1]:
                part.granted_by = item.name[:NAME_LENGTH].strip()
    sheet: Any = imported.sheet()
    offered = basic_actions(sheet.numbers)
    for item, parts in read:
        key = keys.EARNED.get(item.system.key, "")
        if key in offered and keys.has_name_of(item, EXTENDED_MANOEUVRES[key]):
            basic.append(item.name)
            imported.rows = [row for row in imported.rows if row is not parts[0]]
    if basic:
        imported.remark("basic_manoeuvres", names=basic)
    setting.with_prose = [name for name in setting.with_prose if name not in basic]
    _report_missing_weapons(imported)
    _report_unlinked_ammunition(imported)


def _report_missing_weapons(imported: ImportedCharacter) -> None:
    sheet: Any = imported.sheet()
    for ability in sheet.rows(Ability):
        needs = dedrel.Action(needs=tuple(ability.weapon_needs))
        refusal = sheet.numbers.obstacle(needs)
        if refusal and refusal.code in ("needs_weapon", "needs_focus"):
            weapon = local(ability.show_weapon_needs()).lower()
            imported.remark("weapon_is_missing", name=ability.name, weapon=weapon)


def _report_unlinked_ammunition(imported: ImportedCharacter) -> None:
    if not any(isinstance(row, Ammunition) for row in imported.rows):
        return
    shooting = ("bows", "crossbows", "firearms")
    for row in imported.rows:
        if isinstance(row, Weapon) and row.skill in shooting and not row.ammunition:
            imported.remark("ammunition_is_unlinked", name=row.name)


def _keep_pools_as_npc(imported: ImportedCharacter, ranks: dict[str, int]) -> None:
    """Some of the bestiary are made as player characters, for their pools of AP."""
    derived = dedrel.derive(ranks)
    imported.rows_as_npc = [
        imported.make(Override, key=key, value=getattr(derived, key))
        for key in ("ap_manoeuvre", "ap_magic")
    ]


def _read_effects(imported: ImportedCharacter, actor: Actor, setting: Setting) -> None:
    for effect in [each for each in actor.effects if not each.duration.expired]:
        details = Details(description=effect.description)
        it = Conversion(Item(name=effect.name, system=details), setting)
        there = {row.condition for row in imported.rows if isinstance(row, Effect)} - {""}
        # A condition can be both an item and a status.
        new: list[Part] = [
            r for r in effects.read_own_effect(it, effect) if r.condition not in there
        ]
        for part in items.finished(it, new):
            imported.keep(part)


def _read_purse(imported: ImportedCharacter, actor: Actor) -> None:
    coins = Counter(actor.system.currency)
    for item in [each for each in actor.items if each.type == "currency"]:
        coins[item.system.denomination] += item.system.value
    purse = {worth: min(coins[m], MAX_MONEY) for m, worth in METALS.items() if coins[m] > 0}
    if purse:
        imported.add(Purse, **Purse.holding(purse))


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


def _keep_the_rest(imported: ImportedCharacter, actor: Actor) -> None:
    stats = actor.system
    known: dict[str, Any] = {
        "attributes": dedrel.ATTRIBUTES,
        "skills": dedrel.SKILLS,
        "bloodlines": dedrel.BLOODLINES,
        "doctrines": dedrel.DOCTRINES,
        "currency": METALS,
        "dr": dedrel.DAMAGE_TYPES,
        "overrides": OVERRIDES,
        "resources": RESOURCES,
        "bonuses": (),
        "defenses": (),
    }
    stored = stats.model_dump()
    rest = {
        **{name: {k: v for k, v in stored[name].items() if k not in known[name]} for name in known},
        **(stats.model_extra or {}),
        "details": stats.details.model_extra,
        "total_xp": actor.flags.dedrel.total_xp,
        "token.light": {"dim": actor.token.light.dim, "bright": actor.token.light.bright},
    }
    found = [
        (topic(path), as_text(f"{value:g}" if type(value) is float else str(value)))
        for path, value in leaves(rest)
        # A tick or a list at such a place is one of Foundry's own settings.
        if not (isinstance(value, bool | list) or NEEDLESS.fullmatch(path))
        if path not in SUMS and path not in _OWN_BONUSES and (path, value) != ("details.level", 1)
    ]
    lines = [f"- {words}: {text}" for words, text in found]
    imported.add_note([stats.details.biography + "\n", *lines])
    if topics := [words.partition(" · ")[0] for words, _text in found]:
        imported.remark("kept_in_notes", topics=list(dict.fromkeys(topics)))
