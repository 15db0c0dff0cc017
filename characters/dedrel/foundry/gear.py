"""Weapons, ammunition, armour, and whatever else is carried."""

import re

from django.utils.translation import gettext as _

from characters.dedrel.bonuses import MOST_BONUSES, Stored
from characters.dedrel.foundry.abilities import leave_uses, on_use, read_ability
from characters.dedrel.foundry.conversion import Conversion
from characters.dedrel.foundry.shapes.fields import ticked
from characters.dedrel.foundry.shapes.items import Change, Details
from characters.dedrel.foundry.wording import plainly
from characters.dedrel.models import Ability, Ammunition, Armour, MagicItem, Weapon
from characters.dedrel.models.gear import LAYERS
from characters.dedrel.models.magic_items import SLOTS
from characters.models import Item, Part
from characters.models.parts import Values
from dedrel_site.files.records import unusual_values
from rules import dedrel
from rules.dedrel.attacks import PHYSICAL, mean_amount
from rules.dedrel.skills import RANGED_SKILLS
from rules.dedrel.weapons import RARITIES

_TOWER = re.compile("tower|ростов|башенн", re.IGNORECASE)
_ARMOUR_MODIFIERS = {
    "dodge": "defenses.dodge",
    "block": "defenses.block",
    "movement": "resources.movement.max",
    "stealth": "skills.stealth.bonus",
}


def _rarity(details: Details) -> str:
    rarity = details.rarity.replace(" ", "_")
    return rarity if rarity in RARITIES else "common"


def _against_creatures(details: Details) -> list[Stored]:
    found = [("slays", key, n) for key, n in details.vs_creature.items() if 0 < n < 100]
    found += [("bypasses", key, 1) for key in ticked(details.bypass_creature)]
    return [
        {"target": f"{kind}:{'fay' if key == 'fey' else key[:40]}", "value": value}
        for kind, key, value in found[:MOST_BONUSES]
    ]


def _damage(it: Conversion) -> Values:
    details = it.details
    kinds = ticked(details.damage_type) or [*details.damage_formulas]
    formulas = {kind: details.damage_formulas.get(kind, details.damage_formula) for kind in kinds}
    ways = {}
    for kind, formula in (formulas or {"": details.damage_formula}).items():
        if (dice := it.dice(_("Damage"), formula)).formula:
            ways[kind if kind in dedrel.DAMAGE_TYPES else dice.kind] = dice.formula
    best = max(ways, key=lambda kind: mean_amount(ways[kind]), default="")
    by_type = {f"damage_{kind}": formula for kind, formula in ways.items() if kind in PHYSICAL}
    return {"damage": ways.get(best, ""), "damage_type": best, **by_type}


def _used_for(details: Details) -> str:
    """Empty if its skill says the same. Whatever is thrown is ranged as it is."""
    kinds = [kind for kind in ("melee", "ranged") if details.weapon_type.get(kind)]
    usual = "ranged" if details.skill in RANGED_SKILLS else "melee"
    if kinds in ([], [usual]) or (details.is_thrown and len(kinds) > 1 and usual == "melee"):
        return ""
    return "both" if len(kinds) > 1 else kinds[0]


def _handling(it: Conversion) -> Values:
    details = it.details
    grips = {
        "natural": details.properties.natural,
        "paired": details.is_paired,
        "two": details.is_twohanded,
        "variable": details.is_variable_grip,
    }
    ammunition = it.setting.catalogue.find(details.consume_target, "ammunition")
    if details.is_scatter:
        it.prose.append(_("one roll for everyone in a cone of about 6 m"))
    if details.is_point_blank:
        it.prose.append(_("firing it provokes no attack"))
    return {
        "used_for": _used_for(details),
        "grip": next((grip for grip, has in grips.items() if has), "one"),
        "tempo": details.is_slow - details.is_fast,
        "reach": details.control_zone or None,
        "is_focus": details.weapon_type.get("magic", False),
        "is_thrown": details.is_thrown,
        "reload_ap": max(details.reload_cost, 1) if details.is_reloading else None,
        "is_loaded": details.loaded or not (details.is_reloading and it.setting.stats),
        "rarity": _rarity(details) if details.skill == "firearms" else "",
        "ammunition": ammunition.name if ammunition else "",
        "per_shot": max(details.consume_amount, 1),
    }


def read_weapon(it: Conversion) -> list[Part]:
    details, stats = it.details, it.setting.stats
    in_off_hand = stats is not None and stats.is_in_slot(it.item, "off_hand")
    if details.skill not in ("", *dedrel.SKILLS):
        it.leave(_("Check with"), plainly(details.skill))
    if details.quantity > 1:
        it.prose.append(f"{_('Quantity')}: {details.quantity}")
    bonuses, against = it.passive_bonuses(), _against_creatures(details)
    values = _damage(it) | _handling(it)
    values |= {
        "skill": details.skill if details.skill in dedrel.SKILLS else "",
        "piercing": details.armor_piercing or details.properties.armor_piercing,
        "is_held": stats is not None and details.equipped,
    }
    goods = it.goods(max(details.quantity, 1))
    if details.weapon_type.get("shield"):
        # No field marks one: Foundry's macro goes by the key too.
        if _TOWER.search(f"{details.key} {it.item.name}"):
            bonuses = [{"target": "special:tower_shield", "value": 1}, *bonuses][:MOST_BONUSES]
        worn = {"is_worn": in_off_hand or stats is None, "bonuses": bonuses, **goods}
        deflection = details.deflecting + details.is_auxiliary
        shield = it.make(Armour, kind="shield", deflection=deflection, **worn)
        # The armour takes the hand.
        values |= {"is_shield": True, "grip": "natural", "is_held": False, "bonuses": against}
        strikes = values["damage"] or values["is_focus"]
        return [shield, it.make(Weapon, **values)] if strikes else [shield]
    if details.deflecting and (in_off_hand or (details.is_auxiliary and not values["is_held"])):
        bonuses += it.resolve([Change(key="defenses.block", value=details.deflecting)])
    elif details.deflecting:
        it.leave(_("Block, in the off hand"), f"{details.deflecting:+}")
    values |= {"is_auxiliary": details.is_auxiliary, "bonuses": (bonuses + against)[:MOST_BONUSES]}
    return [it.make(Weapon, **values, **goods)]


def read_ammunition(it: Conversion) -> Ammunition:
    details = it.details
    dice = it.dice(_("More damage"), details.damage_bonus.removeprefix("+").lstrip("0"))
    kind = details.damage_bonus_type if details.damage_bonus_type in dedrel.DAMAGE_TYPES else ""
    return it.make(
        Ammunition,
        quantity=details.quantity if "quantity" in details.model_fields_set else 20,
        piercing=details.armor_piercing,
        damage=dice.formula,
        damage_type=(kind or dice.kind) if dice.formula else "",
        recovery_chance=0 if details.ammo_type == "shot" else details.recovery_chance,
        bonuses=_against_creatures(details),
        **it.goods(),
    )


def read_armour(it: Conversion) -> Armour:
    details, stats, properties = it.details, it.setting.stats, it.details.properties
    changes = [
        *(Change(key=_ARMOUR_MODIFIERS.get(k, k), value=n) for k, n in details.modifiers.items()),
        *(
            Change(key=f"dr.{k}", value=n)
            for k, n in details.dr.items()
            if k not in dedrel.DAMAGE_TYPES
        ),
    ]
    bonuses = it.passive_bonuses() + it.resolve(each for each in changes if each.value)
    is_classed = details.weight_class in ("light", "medium", "heavy")
    allows = "none" if properties.exclusive_slot else "light" * properties.light_layers_only
    return it.make(
        Armour,
        kind=details.weight_class if is_classed else dedrel.ArmourKind.NATURAL.value,
        is_worn=stats is None or stats.has_in_use(it.item),
        is_rigid=properties.rigid,
        is_loud=properties.loud,
        deflection=properties.deflecting,
        slot=details.slot if details.slot in LAYERS else "",
        allows=allows,
        bonuses=bonuses[:MOST_BONUSES],
        **{f"dr_{key}": n for key, n in details.dr.items() if key in dedrel.DAMAGE_TYPES},
        **it.goods(),
    )


def _held_spell(it: Conversion) -> Ability | None:
    details, catalogue = it.details, it.setting.catalogue
    if not (details.spell_id or details.spell_key):
        return None
    # The id may be the end of a UUID.
    spell = catalogue.find(details.spell_id.rpartition(".")[2], "spell")
    if (spell := spell or catalogue.find(details.spell_key, "spell")) is None:
        shelved = it.setting.in_library(Ability, f"spell:{details.spell_key}")
        if shelved is None:
            it.leave_missing(plainly(details.spell_key) or _("Spell"))
        return shelved
    inner = Conversion(spell, it.setting)
    ability = read_ability(inner)
    it.left_over += inner.left_over
    return ability


def read_carried(it: Conversion) -> Item | MagicItem:
    """What only heals, or does nothing, is plain inventory, which core campaigns have too."""
    details, kind, stats = it.details, it.item.type, it.setting.stats
    is_used_up = kind in ("potion", "scroll", "consumable") or details.properties.consumed_on_use
    is_used_up = is_used_up if details.consumable is None else details.consumable
    bonuses, charges, spell = it.passive_bonuses(), it.charges(), _held_spell(it)
    charges = {} if is_used_up and charges.get("max_charges") == 1 else charges
    if spell:
        leave_uses(it)
    use = {} if spell else {name: value for name, value in on_use(it).items() if value}
    values = it.goods() | {"quantity": details.quantity}
    values["is_quick"] = stats is not None and it.item.flags.dedrel.is_favourite
    # Healing always uses an item of the inventory up.
    is_plain = use.keys() <= ({"healing", "heals_percent"} if is_used_up else set())
    if is_plain and not (bonuses or charges or spell or kind in ("magic_item", "scroll")):
        return it.make(Item, is_consumable=is_used_up, **values, **use)
    if ability := spell or (it.make(Ability, ap=0, **use) if use else None):
        values["ability"] = unusual_values(ability, omit=["key", "charges", "max_charges"])
    used_up_as = "potion" if kind in ("potion", "consumable") else MagicItem.Kind.SINGLE_USE.value
    slot = details.equip_slot if details.equip_slot in ("", *SLOTS) else "hand"
    return it.make(
        MagicItem,
        kind="scroll" if kind == "scroll" else used_up_as if is_used_up and not charges else "item",
        rarity=_rarity(details) if "rarity" in details.model_fields_set else _usual_rarity(kind),
        slot=slot,
        is_worn=bool(slot and stats and stats.has_in_use(it.item)),
        bonuses=bonuses,
        **charges,
        **values,
    )


def _usual_rarity(kind: str) -> str:
    return "uncommon" if kind in ("scroll", "magic_item") else "common"
