"""Manoeuvres, spells and whatever else can be used, as abilities."""

import re

from django.utils.translation import gettext as _

from characters.dedrel.bonuses import MOST_BONUSES, Stored
from characters.dedrel.foundry import effects, keys, spells
from characters.dedrel.foundry.conversion import Conversion
from characters.dedrel.foundry.formulas import OF_WEAPON, number_of, percent_of
from characters.dedrel.foundry.shapes.fields import ticked
from characters.dedrel.foundry.shapes.items import ActiveEffect, Details
from characters.dedrel.foundry.wording import plainly
from characters.dedrel.models import Ability
from characters.dedrel.models.abilities import Pool
from characters.models.limits import NAME_LENGTH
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
_WITH_TEMPO = re.compile("riposte|attack_of_opportunity|punishing_miss|preemptive_thrust")
_MELEE = {"melee", "key:swing", "key:thrust", "key:bash"}
# Without any of these, an ability only costs AP.
DEEDS = (
    *("skill", "is_weapon_attack", "damage", "healing", "heals_percent", "temp_hp", "bonuses"),
    *("conditions", "save_with", "build"),
)


def read_ability(it: Conversion) -> Ability:
    details, is_spell = it.details, it.item.type == "spell"
    types = details.action_type or {"action": True}
    most = details.variable_cost_max if details.is_variable_cost else 0
    values: Values = it.charges() | {
        **{f"is_{each}": types.get(each, False) for each in dedrel.ManoeuvreType},
        "ap": details.ap_cost,
        "pool": (Pool.MAGIC if is_spell else Pool.MANOEUVRE).value,
    }
    spell = spells.spell_in(details) if is_spell else None
    if spell and spells.is_as_built(spell, details):
        return it.make(Ability, **values | spells.built_values(it, spell))
    values |= {
        "max_ap": most if most > details.ap_cost else None,
        "follows": _follows(it),
        "trigger": details.chain_trigger_text,
        "weapon_needs": _needs(details),
        "has_tempo": bool(_WITH_TEMPO.search(details.key)),
        **on_use(it),
        **_reach(it),
    }
    if spell:
        values["conditions"] = sorted({*values["conditions"], *spell.conditions(1)})
    if details.doctrine in dedrel.DOCTRINES:
        values |= {"doctrine": details.doctrine, "doctrine_rank": details.doctrine_rank_req or None}
    cheapened = [b for b in values.get("bonuses", ()) if b["target"].startswith("next:ap_")]
    is_opener = bool(cheapened and values.get("effect_on_self"))
    values["opens_melee"] = _opens_melee(it, cheapened if is_opener else [])
    if not details.hide_combat_buttons:
        values |= _save(it)
        values |= _attack(it, values, is_opener=is_opener)
    if keys.EARNED.get(details.key) == "hide_behind_shield" and not values.get("bonuses"):
        block = {"target": "value:block", "value": 1, "per_ap": "spent"}
        values |= {"bonuses": [block], "effect_on_self": True, "effect_duration": "turn_start"}
    if details.formula_custom:
        it.leave(_("It also rolls"), details.formula_custom)
    return it.make(Ability, **values)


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
    if percent := percent_of(details.formula_heal):
        return {"heals_percent": percent}
    name, label, formula = "healing", _("Healing"), details.formula_heal
    if not formula:
        name, label, formula = "temp_hp", _("Temporary HP"), details.formula_temp_hp
    dice = it.dice(label, formula, may_add=True)
    return {name: dice.formula, "adds_attribute": dice.adds} if dice.formula else {}


def _effects(it: Conversion) -> Values:
    """An ability has one list of bonuses. Its maker's come first, and any others stay text."""
    conditions: list[str] = []
    changing: list[ActiveEffect] = []
    for effect in it.item.used_effects:
        named = effects.conditions_in(effect) or [*filter(None, [keys.condition_of(effect.name)])]
        if named and not _is_for_self(it, effect):
            conditions += named
        elif effect.all_changes:
            changing.append(effect)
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
    if bonuses:
        lasts = effects.lasting(kept[0].duration) or {"duration": Duration.UNTIL_REMOVED.value}
        values |= {"bonuses": bonuses[:MOST_BONUSES], "effect_on_self": bool(own)}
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


def _attack(it: Conversion, values: Values, *, is_opener: bool) -> Values:
    details = it.details
    skill = details.skill if details.skill in dedrel.SKILLS else ""
    if details.skill and not skill:
        it.leave(_("Check with"), plainly(details.skill))
    formula, heals = details.formula_damage, values.keys() & {"healing", "heals_percent", "temp_hp"}
    of_weapon = "@weapon" in formula
    if formula and (heals or (of_weapon and not OF_WEAPON.fullmatch(formula))):
        it.leave(_("Damage"), formula)
    dice = it.dice(_("Damage"), "" if heals or of_weapon else formula, may_add=True)
    if it.item.type == "spell":
        # Every spell names the skill, but only one that harms is rolled.
        rolls = bool(formula or details.formula_attack) and not heals
        skill, with_weapon = (skill or "magical_attacks") if rolls else "", False
    else:
        # One that makes the next attack cheaper is not that attack.
        needs_weapon = values["weapon_needs"] and not (is_opener and not (skill or formula))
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
    return found


def _usual_skill(it: Conversion) -> str:
    """For a manoeuvre that takes no weapon's damage, and so is not given its skill either."""
    if keys.BASIC.get(it.details.key) == "throw":
        return "throwing"
    held = [i.system for i in it.setting.catalogue.items if it.setting.stats and i.system.equipped]
    types = ticked(it.details.req_weapon_type)
    fitting = [each.skill for each in held if not types or {*types} & {*ticked(each.weapon_type)}]
    skills = [it.details.req_weapon_skill_group, *fitting]
    return next((each for each in skills if each in dedrel.SKILLS), "")


def _save(it: Conversion) -> Values:
    attribute, formula = it.details.save_attribute, it.details.save_dc_formula
    if attribute not in dedrel.ATTRIBUTES:
        if attribute:
            it.leave(_("Its targets save with"), plainly(attribute))
        return {}
    if (dc := number_of(formula, it.setting.ranks)) is None:
        it.leave(_("DC of the save"), formula or _("set it by the description"))
        return {"save_with": attribute}
    return {"save_with": attribute, "save_dc": dc}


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


def _follows(it: Conversion) -> list[str]:
    """With an empty list a chain follows anything, so one that follows only unknowns keeps them."""
    given, found = it.details.chain_trigger_maneuvers, []
    for key in [] if "any" in given else given:
        item = it.setting.catalogue.find(key, *keys.ACTIONS)
        found += [item.name] if item and not keys.is_basic(item) else []
        found += [keys.BASIC[key]] if key in keys.BASIC else []
    names = found or ([] if "any" in given else map(plainly, given))
    return [*dict.fromkeys(name[:NAME_LENGTH].strip() for name in names)]


def _opens_melee(it: Conversion, cheapened: list[Stored]) -> bool:
    """Foundry keeps what a basic manoeuvre follows on that manoeuvre, which is not copied."""
    opened = set()
    for key, ours in keys.BASIC.items() if it.details.key else ():
        basic = it.setting.catalogue.find(key, "maneuver")
        if basic and it.details.key in basic.system.chain_trigger_maneuvers:
            opened.add(ours)
    if others := sorted(opened & {"shot", "throw", "reload"}):
        names = ", ".join(local(dedrel.MANOEUVRES[key].name) for key in others)
        it.leave(_("Can be followed by"), names)
    awaited = {tag for each in cheapened for tag in each.get("only", ["melee"])}
    return bool(_MELEE & {*awaited, *(f"key:{key}" for key in opened)})
