"""Manoeuvres, spells and whatever else can be used, as abilities."""

import re

from django.utils.translation import gettext as _

from characters.dedrel.bonuses import MOST_BONUSES
from characters.dedrel.foundry import chains, effects, keys, spells
from characters.dedrel.foundry.conversion import Conversion
from characters.dedrel.foundry.formulas import added_to_weapon, dice_of, number_of, percent_of
from characters.dedrel.foundry.shapes.fields import ticked
from characters.dedrel.foundry.shapes.items import ActiveEffect, Details
from characters.dedrel.foundry.wording import plainly
from characters.dedrel.models import Ability
from characters.dedrel.models.abilities import Pool
from characters.models.parts import Values
from dedrel_site.web.text import local
from rules import Duration, dedrel
from rules.dedrel.attacks import PHYSICAL

_TYPES = {"melee": "melee", "ranged": "ranged", "shield": "shield", "magic": "focus"}
_PROPERTIES = {
    **{f"is_{key}": key for key in ("auxiliary", "fast", "slow", "thrown", "reloading")},
    "is_twohanded": "grip:two",
    "is_variable_grip": "grip:variable",
    "is_paired": "grip:paired",
}
_AREAS = {"cone": "cone", "circle": "circle", "ray": "line", "line": "line"}
# Without any of these, an ability only costs AP.
DEEDS = (
    *("skill", "is_weapon_attack", "damage", "healing", "heals_percent", "temp_hp", "bonuses"),
    *("temp_hp_percent", "conditions", "save_with", "opens"),
)


def read_ability(it: Conversion) -> Ability:
    details, is_spell = it.details, it.item.type == "spell"
    types = _types(it)
    most = details.variable_cost_max if details.is_variable_cost else 0
    values: Values = it.charges() | {
        **{f"is_{each}": each in types for each in dedrel.ManoeuvreType},
        "ap": details.ap_cost,
        "pool": (Pool.MAGIC if is_spell else Pool.MANOEUVRE).value,
    }
    spell = spells.spell_in(details) if is_spell else None
    if spell and spells.is_as_built(spell, details):
        spells.leave_the_tables_part(it)
        return it.make(Ability, **values | spells.built_values(it, spell))
    values |= {
        "max_ap": most if most > details.ap_cost else None,
        "follows": chains.follows(it),
        "trigger": details.chain_trigger_text,
        "weapon_needs": _needs(details),
        "has_tempo": details.key in keys.WITH_TEMPO,
        **on_use(it),
    }
    if openers := chains.made_free_by(it):
        follows = [*dict.fromkeys([*values["follows"], *openers])]
        values |= {"is_chain": True, "follows": follows}
        values["weapon_needs"] = [*dict.fromkeys(["melee", *values["weapon_needs"]])]
    if spell:
        values["conditions"] = sorted({*values["conditions"], *spell.conditions(1)})
    if details.doctrine in dedrel.DOCTRINES:
        values |= {"doctrine": details.doctrine, "doctrine_rank": details.doctrine_rank_req or None}
    cheapened = [b for b in values.get("bonuses", ()) if b["target"].startswith("next:ap_")]
    cheapened = cheapened if values.get("effect_on_self") else []
    values["opens"] = chains.opens(it, cheapened)
    # Without a template, an area around its maker is a zone that it holds.
    holds_zone = bool(values.get("effect_on_self")) and details.target_type == "area"
    holds_zone &= not (details.template_shape or details.skill or details.formula_damage)
    if holds_zone:
        it.leave(_("Its damage is rolled later, from the weapon"))
    else:
        values |= _reach(it)
    if not (details.hide_combat_buttons or holds_zone):
        values |= _attack(it, values, prepares=bool(cheapened) or details.target_type == "self")
        values |= _save(it, values)
    if is_spell:
        spells.leave_the_tables_part(it)
    if keys.EARNED.get(details.key) == "hide_behind_shield" and not values.get("bonuses"):
        block = {"target": "value:block", "value": 1, "per_ap": "spent"}
        values |= {"bonuses": [block], "effect_on_self": True, "effect_duration": "turn_start"}
    if details.formula_custom:
        it.leave(_("It also rolls"), details.formula_custom)
    return it.make(Ability, **values)


def _types(it: Conversion) -> list[str]:
    """Foundry takes one with no type ticked as free, if there is anything to using it."""
    details = it.details
    if not details.action_type:
        return ["action"]
    costs = details.ap_cost or details.uses_max.strip("0") or _needs(details)
    does = it.item.used_effects or details.formula_heal or details.formula_temp_hp
    return ticked(details.action_type) or (["free"] if costs or does else [])


def on_use(it: Conversion) -> Values:
    """The healing and the effects, which any kind of item can have."""
    return _healing(it) | _effects(it)


def leave_uses(it: Conversion) -> None:
    """For a part that has no place for them."""
    if it.details.formula_heal:
        it.leave(_("Healing"), it.details.formula_heal)
    if it.details.formula_temp_hp:
        it.leave(_("Temporary HP"), it.details.formula_temp_hp)
    for effect in it.item.used_effects:
        it.leave_effect(effect, _("when used"))


def _healing(it: Conversion) -> Values:
    details = it.details
    if details.formula_heal and details.formula_temp_hp:
        it.leave(_("Temporary HP"), details.formula_temp_hp)
    if percent := percent_of(details.formula_heal or details.formula_temp_hp):
        return {"heals_percent" if details.formula_heal else "temp_hp_percent": percent}
    name, label, formula = "healing", _("Healing"), details.formula_heal
    if not formula:
        name, label, formula = "temp_hp", _("Temporary HP"), details.formula_temp_hp
    dice = it.dice(label, formula, may_add=True)
    return {name: dice.formula, "adds_attribute": dice.adds} if dice.formula else {}


def _effects(it: Conversion) -> Values:
    """An ability has one list of bonuses. Its maker's come first, and any others stay text."""
    conditions: list[str] = []
    changing: list[ActiveEffect] = []
    stances: list[ActiveEffect] = []
    for effect in it.item.used_effects:
        named = effects.conditions_in(effect) or [*filter(None, [keys.condition_of(effect.name)])]
        if named and not _is_for_self(it, effect):
            conditions += named
        elif effect.all_changes:
            changing.append(effect)
        elif not named and effect.flags.dedrel.apply_to == "self":
            stances.append(effect)
            it.keep_text(effect)
        else:
            it.leave_effect(effect)
    # Foundry puts all of its maker's on at once, but gives each of the others a button.
    own = [each for each in changing if _is_for_self(it, each)]
    kept = [each for each in own if each.duration == own[0].duration] or changing[:1]
    for effect in changing:
        if all(effect is not each for each in kept):
            it.leave_effect(effect)
    changes = [change for each in kept for change in each.all_changes]
    bonuses = effects.used_up_together(it.resolve(changes, ap=it.details.ap_cost))
    values: Values = {"conditions": [*dict.fromkeys(conditions)]}
    if bonuses or stances:
        length = (kept if bonuses else stances)[0].duration
        lasts = effects.lasting(length) or {"duration": Duration.UNTIL_REMOVED.value}
        values |= {"bonuses": bonuses[:MOST_BONUSES], "effect_on_self": bool(own or not bonuses)}
        values |= {f"effect_{name}": value for name, value in lasts.items()}
    return values


def _is_for_self(it: Conversion, effect: ActiveEffect) -> bool:
    """Foundry asks whom an unmarked effect is for. One that helps an attack is its maker's."""
    if effect.flags.dedrel.apply_to == "self" or it.details.target_type == "self":
        return True
    bonuses = it.setting.bonuses.resolve(effect.all_changes, ap=it.details.ap_cost).bonuses
    helps = [(b["target"][:5] == "next:" and b["value"] >= 0) or "per_ap" in b for b in bonuses]
    return it.item.type != "spell" and bool(helps) and all(helps)


def _needs(details: Details) -> list[str]:
    group = details.req_weapon_skill_group
    words = [word.strip().lower() for each in details.req_weapon_keys for word in each.split(",")]
    kinds = [*ticked(details.req_weapon_damage_type), *re.findall(r"\w+", details.formula_damage)]
    kinds = kinds if "@weapon" in details.formula_damage else ticked(details.req_weapon_damage_type)
    needs = [
        [_TYPES[key] for key in ticked(details.req_weapon_type) if key in _TYPES],
        [f"dtype:{key}" for key in PHYSICAL if key in kinds],
        [_PROPERTIES[key] for key in ticked(details.req_weapon_property) if key in _PROPERTIES],
        [f"skill:{group}"] if group in dedrel.SKILLS else [],
        [f"key:{word[:60]}" for word in words if word],
    ]
    if keys.BASIC.get(details.key) == "throw" and not any(needs):
        needs = [["thrown", "skill:throwing"]]
    return ["|".join(ways) for ways in needs if ways]


def _attack(it: Conversion, values: Values, *, prepares: bool) -> Values:
    details = it.details
    skill = details.skill if details.skill in dedrel.SKILLS else ""
    if details.skill and not skill:
        it.leave(_("Check with"), plainly(details.skill))
    formula = details.formula_damage
    heals = values.keys() & {"healing", "heals_percent", "temp_hp", "temp_hp_percent"}
    of_weapon = "@weapon" in formula
    if formula and heals:
        it.leave(_("Damage"), formula)
    dice = it.dice(_("Damage"), "" if heals or of_weapon else formula, may_add=True)
    if it.item.type == "spell":
        # Every spell names the skill, but only one that harms is rolled.
        rolls = bool(formula or details.formula_attack) and not heals
        skill, with_weapon = (skill or "magical_attacks") if rolls else "", False
    else:
        # One that prepares an attack is not that attack.
        needs_weapon = values["weapon_needs"] and not (prepares and not (skill or formula))
        with_weapon = bool(of_weapon or needs_weapon) and not heals
    if with_weapon and not skill and (dice.formula or keys.BASIC.get(details.key) == "throw"):
        skill = _usual_skill(it)
    forbids = details.forbidden_defense.rpartition(".")[2]
    found = {
        "skill": skill,
        "is_weapon_attack": with_weapon,
        "attack_bonus": details.attack_bonus,
        "dice_step": details.weapon_dice_step,
        "forbids": forbids if forbids in ("block", "dodge") else "",
    }
    if dice.formula:
        required = [key for key in ticked(details.req_weapon_damage_type) if key in PHYSICAL]
        kind = next(iter(required), dice.kind)
        found |= {"damage": dice.formula, "damage_type": kind, "adds_attribute": dice.adds}
    return found | (_on_top_of_weapon(it) if of_weapon and not heals else {})


def _on_top_of_weapon(it: Conversion) -> Values:
    more = added_to_weapon(it.details.formula_damage)
    dice = dice_of(more or "", it.setting.ranks, may_add=True)
    if more != "" and not dice.formula:
        it.leave(_("Damage"), it.details.formula_damage)
    return {
        "extra_damage": "" if dice.formula == "0" else dice.formula,
        "adds_attribute": dice.adds,
    }


def _usual_skill(it: Conversion) -> str:
    """For a manoeuvre that takes no weapon's damage, and so is not given its skill either."""
    if keys.BASIC.get(it.details.key) == "throw":
        return "throwing"
    held = [i.system for i in it.setting.catalogue.items if it.setting.stats and i.system.equipped]
    types = ticked(it.details.req_weapon_type)
    fitting = [each.skill for each in held if not types or {*types} & {*ticked(each.weapon_type)}]
    skills = [it.details.req_weapon_skill_group, *fitting]
    return next((each for each in skills if each in dedrel.SKILLS), "")


def _save(it: Conversion, values: Values) -> Values:
    attribute, formula = it.details.save_attribute, it.details.save_dc_formula
    if attribute not in dedrel.ATTRIBUTES:
        if attribute:
            it.leave(_("Its targets save with"), plainly(attribute))
        return {}
    # Foundry's save is a button beside the attack's, and does not undo a hit.
    save = {"save_with": attribute, "save_avoids_damage": not values["is_weapon_attack"]}
    if (dc := number_of(formula, it.setting.ranks)) is not None:
        return save | {"save_dc": dc}
    name = local(dedrel.ATTRIBUTES[attribute])
    it.leave(_("Its targets save with"), name)
    it.leave(_("DC of the save"), formula or _("set it by the description"))
    inflicts = values["conditions"] or (values.get("bonuses") and not values["effect_on_self"])
    if not (inflicts or (values.get("damage") and not values["skill"])):
        return {}
    # With no save at all it would always land, which is further from the truth.
    it.setting.report.remark("save_dc_assumed", name=it.item.name, dc=Ability().save_dc)
    return save


def _reach(it: Conversion) -> Values:
    details = it.details
    metres = re.match(r"[0-9]{1,4}", details.target_range)
    values: Values = {"range": int(metres[0]) or None} if metres else {}
    if details.template_shape and details.template_size >= 1:
        size = round(details.template_size)
        if area := _AREAS.get(details.template_shape):
            return values | {"area": area, "area_size": size}
        it.prose.append(_("a square of %s m") % size)
        return values | {"max_targets": 99}
    if details.target_value > 1:
        return values | {"max_targets": details.target_value}
    return values | ({"max_targets": 99} if details.target_type == "area" else {})
