"""An actor's items as weapons, armour, abilities, effects and inventory."""

import re
from typing import Any

from django.utils.translation import gettext as _

from characters.dedrel.foundry.bonuses import Bonuses, leaves
from characters.dedrel.foundry.shapes import Actor, Item
from characters.dedrel.foundry.wording import UNSET, by_hand, in_words
from characters.dedrel.models import Ability, Armour, Weapon
from characters.dedrel.models.effects import Source
from characters.dedrel.models.parts import Pool, Recharge
from characters.exchange.imported import ImportedCharacter
from characters.models import Item as Possession
from characters.models.limits import FORMULA_LENGTH, NAME_LENGTH
from characters.models.parts import is_formula
from dedrel_site.web.text import local
from rules import dedrel

BASIC = {
    **{f"maneuver_{key}": key for key in dedrel.MANOEUVRES},
    **{f"maneuver_{kind}_shot": "shot" for kind in ("bow", "crossbow", "firearm")},
    "maneuver_take_ranged_aim": "take_aim",
}
ARMOUR_MODIFIERS = {
    "dodge": "defenses.dodge",
    "block": "defenses.block",
    "movement": "resources.movement.max",
    "stealth": "skills.stealth.bonus",
}
POSSESSIONS = ("loot", "ammunition", "consumable", "potion", "scroll")
_OF_WEAPON = re.compile(r"@weapon[\w.]*")
TRAITS = ("talent", "mutation", "injury", "mutilation", "creature_type")


class Items:
    def __init__(self, imported: ImportedCharacter, actor: Actor, bonuses: Bonuses) -> None:
        self.imported, self.actor, self.bonuses = imported, actor, bonuses
        self.basic: list[str] = []
        self.by_hand: list[str] = []

    def read(self) -> None:
        for item in self.actor.items:
            item.name = item.name or _("Unnamed")
        for item in self.actor.items:
            if self._is_basic(item):
                self.basic.append(item.name)
            elif item.type != "creature_type" or item.effects or item.system.description:
                self._read(item)
        if self.basic:
            self.imported.remark("basic_manoeuvres", names=self.basic)
        if self.by_hand:
            self.imported.remark("rules_kept_as_text", names=list(dict.fromkeys(self.by_hand)))

    def _is_basic(self, item: Item) -> bool:
        rule = dedrel.MANOEUVRES.get(BASIC.get(item.system.key, ""))
        details, extra = item.system, item.system.model_extra or {}
        is_changed = (
            not _OF_WEAPON.fullmatch(details.formula_damage or "@weapon")
            or bool(details.formula_heal or details.uses_max.strip("0"))
            or any(extra.get(name) not in UNSET for name in ("attack_bonus", "weapon_dice_step"))
        )
        return bool(rule and not is_changed and (rule.max_ap or rule.ap == details.ap_cost))

    def _is_in_use(self, item: Item) -> bool:
        if item.type == "armor":
            return self.actor.system.is_in_slot(item)
        return item.system.equipped or item.type != "weapon"

    def _read(self, item: Item) -> None:
        lasting = [
            e for e in item.effects if e.transfer and not e.disabled and self._is_in_use(item)
        ]
        added, unknown = self.bonuses.resolve(c for e in lasting for c in e.all_changes)
        unknown += [c for e in item.effects if e not in lasting for c in e.all_changes]
        rules = by_hand(item.system.model_extra or {})
        rules += [*in_words(unknown), *(e.name for e in item.effects if not e.all_changes)]
        rules += self._odd_values(item)
        if rules:
            self.by_hand.append(item.name)
        text = "\n".join(filter(None, [item.system.description, "; ".join(rules)]))

        is_trait = item.type in TRAITS
        usual = Source.TALENT if is_trait else Source.ITEM
        source = item.type if item.type in Source.values else usual
        is_shown = self.bonuses.add(item.name, source, added, text if is_trait else "")
        if item.type in ("maneuver", "spell") or (is_trait and self._charges(item)):
            self._ability(item, text)
        elif item.type == "weapon":
            self._weapon(item, text)
        elif item.type == "armor":
            self._armour(item, text)
        elif not is_trait:
            self._possession(item, text)
        elif not is_shown:
            self.bonuses.effect(item.name, source, text)

    def _odd_values(self, item: Item) -> list[str]:
        """Formulas, skills, charges, modifiers and flags that have no place on a sheet."""
        details, is_ability = item.system, item.type in ("maneuver", "spell")
        formulas = [details.formula_damage, details.formula_heal, *details.damage_formulas.values()]
        odd = [f for f in formulas if f and not (_formula(f)[0] or _OF_WEAPON.fullmatch(f))]
        odd += [details.skill] if details.skill not in ("", *dedrel.SKILLS) else []
        others: dict[str, Any] = {"flags": item.flags.get("dedrel")}
        others["dr"] = {key: n for key, n in details.dr.items() if key not in dedrel.DAMAGE_TYPES}
        if not is_ability:
            others["formula_damage"] = details.formula_damage
        if not (is_ability or item.type in TRAITS) and details.uses_max.strip("0"):
            others["uses"] = f"{details.uses_value}/{details.uses_max} {details.uses_per}".strip()
        if item.type == "armor":
            others |= {k: n for k, n in details.modifiers.items() if k not in ARMOUR_MODIFIERS}
            others |= details.properties.model_extra or {}
        return odd + [f"{path}: {value}" for path, value in leaves(others)]

    def _possession(self, item: Item, text: str) -> None:
        healing = _formula(item.system.formula_heal)[0]
        self.imported.add(
            Possession,
            name=item.name,
            quantity=item.system.quantity,
            is_consumable=item.type in POSSESSIONS[1:] or bool(healing),
            healing=healing,
            description=text,
        )
        if item.type not in (*POSSESSIONS, "weapon"):
            self.imported.remark("item_type_unknown", name=item.name, type=item.type[:40])

    def _weapon(self, item: Item, text: str) -> None:
        details = item.system
        ammunition = [i for i in self.actor.items if i.id and i.id == details.consume_target]
        piercing = details.armor_piercing + sum(i.system.armor_piercing for i in ammunition[:1])
        # Swing, Thrust and Bash set the type, so a formula that two types share is one weapon.
        kinds: dict[str, str] = {}
        for kind, formula in [*details.damage_formulas.items(), ("", details.damage_formula)]:
            damage, named = _formula(formula)
            if damage and (kind or not kinds):
                kinds.setdefault(damage, kind if kind in dedrel.DAMAGE_TYPES else named)
        for damage, kind in kinds.items():
            name = item.name
            if kind and len(kinds) > 1:
                name += f" ({local(dedrel.DAMAGE_TYPES[kind]).lower()})"
            values = {"damage": damage, "damage_type": kind, "piercing": piercing}
            skill = details.skill if details.skill in dedrel.SKILLS else ""
            self.imported.add(Weapon, name=name, skill=skill, description=text, **values)

        in_off_hand = self.actor.system.is_in_slot(item, "off_hand")
        deflection = details.deflecting + (1 if details.is_auxiliary and in_off_hand else 0)
        if deflection or details.weapon_type.get("shield"):
            shield = {"kind": dedrel.ArmourKind.SHIELD.value, "deflection": deflection}
            self.imported.add(
                Armour, name=item.name, is_worn=in_off_hand, description=text, **shield
            )
        elif not kinds or details.quantity > 1:
            self._possession(item, text)

    def _armour(self, item: Item, text: str) -> None:
        details, is_worn = item.system, self._is_in_use(item)
        is_classed = details.weight_class in ("light", "medium", "heavy")
        self.imported.add(
            Armour,
            name=item.name,
            kind=details.weight_class if is_classed else dedrel.ArmourKind.NATURAL.value,
            is_worn=is_worn,
            is_rigid=details.properties.rigid,
            is_loud=details.properties.loud,
            deflection=details.properties.deflecting,
            description=text,
            **{f"dr_{key}": n for key, n in details.dr.items() if key in dedrel.DAMAGE_TYPES},
        )
        modifiers = {path: details.modifiers.get(key, 0) for key, path in ARMOUR_MODIFIERS.items()}
        if any(modifiers.values()):
            self.bonuses.add(item.name, Source.ITEM, modifiers if is_worn else {})
            self.imported.remark("armour_modifiers", name=item.name, is_worn=is_worn)

    def _charges(self, item: Item) -> dict[str, Any]:
        most, per = item.system.uses_max.strip(), item.system.uses_per
        if not re.fullmatch(r"0*[1-9][0-9]{0,5}", most):
            if most.strip("0"):
                self.imported.remark("charges_unknown", name=item.name, value=most[:40])
            return {}
        recharge = per if per in Recharge.values else Recharge.NONE.value
        left = min(item.system.uses_value, int(most))
        return {"max_charges": int(most), "charges": left, "recharge": recharge}

    def _ability(self, item: Item, text: str) -> None:
        details = item.system
        damage, kind = _formula(details.formula_damage)
        skills = [details.skill]
        if "@weapon" in details.formula_damage:
            wielded = [i.system.skill for i in self.actor.items if i.system.equipped]
            skills += [details.req_weapon_skill_group, *wielded]
        is_passive = item.type not in ("maneuver", "spell")
        types = details.action_type or {"action": not is_passive}
        most = details.variable_cost_max if details.is_variable_cost else 0
        self.imported.add(
            Ability,
            name=item.name,
            **{f"is_{each}": types.get(each, False) for each in dedrel.ManoeuvreType},
            ap=details.ap_cost,
            max_ap=most if most > details.ap_cost else None,
            pool=Pool.MAGIC.value if item.type == "spell" else Pool.MANOEUVRE.value,
            follows=self._follows(details.chain_trigger_maneuvers),
            skill=next((skill for skill in skills if skill in dedrel.SKILLS), ""),
            damage=damage,
            damage_type=kind,
            healing=_formula(details.formula_heal)[0],
            description=text,
            **self._charges(item),
        )

    def _follows(self, keys: list[str]) -> list[str]:
        """One that the actor lacks keeps its key: with an empty list, a chain follows anything."""
        own = {i.system.key: i.name for i in self.actor.items if not self._is_basic(i)}
        names = [(own.get(key) or BASIC.get(key, key))[:NAME_LENGTH] for key in keys if key]
        return [] if "any" in keys else list(dict.fromkeys(names))


def _formula(text: str) -> tuple[str, str]:
    """The dice and the damage type of "2d4[sonic]", or nothing if we cannot roll it."""
    kinds = set(re.findall(r"\[(\w*)\]", text))
    dice = re.sub(r"\[\w*\]", "", text).strip()
    if (
        len(dice) > FORMULA_LENGTH
        or not re.fullmatch(r"[0-9dDкКдД+\-*/() khl!]+", dice)
        or re.search(r"[\w)!] +[\w(]", dice)
        or not is_formula(dice)
    ):
        return "", ""
    return dice, min(kinds & dedrel.DAMAGE_TYPES.keys(), default="")
