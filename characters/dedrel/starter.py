"""Gear, NPCs and heroes to start from. They are Shirma's own, and not the rulebook's."""

from decimal import Decimal
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from characters.dedrel.edits import Edits
from characters.dedrel.models import Ability, Ammunition, Armour, Specialization, Weapon
from characters.models import Item, Part
from characters.sheets.games import ReadyMade
from dedrel_site.campaigns.models import Campaign
from dedrel_site.web.text import local
from rules import Name, dedrel

WEAPONS = {
    "dagger": (Name("Dagger", "Кинжал"), "bladed_weapons", "1d6+2", "piercing", 1),
    "sword": (Name("Sword", "Меч"), "bladed_weapons", "2d6+2", "slashing", 0),
    "greatsword": (Name("Greatsword", "Двуручный меч"), "bladed_weapons", "2d8+3", "slashing", 0),
    "axe": (Name("Axe", "Топор"), "bladed_weapons", "2d6+1", "slashing", 1),
    "club": (Name("Club", "Дубинка"), "blunt_weapons", "2d4", "bludgeoning", 0),
    "mace": (Name("Mace", "Булава"), "blunt_weapons", "2d6+1", "bludgeoning", 2),
    "spear": (Name("Spear", "Копьё"), "pole_weapons", "2d6+1", "piercing", 1),
    "halberd": (Name("Halberd", "Алебарда"), "pole_weapons", "2d8+2", "slashing", 2),
    "bow": (Name("Hunting bow", "Охотничий лук"), "bows", "2d6+1", "piercing", 0),
    "crossbow": (Name("Crossbow", "Арбалет"), "crossbows", "2d6+2", "piercing", 3),
    "knives": (Name("Throwing knives", "Метательные ножи"), "throwing", "2d4", "piercing", 0),
    "pistol": (Name("Flintlock", "Кремнёвый пистолет"), "firearms", "3d6", "piercing", 4),
}
# A price in copper, a weight in kilograms, and whatever else is special.
HANDLING: dict[str, tuple[int, str, dict[str, Any]]] = {
    "dagger": (20, "0.4", {"tempo": -1, "is_auxiliary": True, "is_thrown": True}),
    "sword": (150, "1.4", {"reach": 1}),
    "greatsword": (400, "2.8", {"grip": "two", "tempo": 1, "reach": 1}),
    "axe": (60, "1.5", {"reach": 1}),
    "club": (2, "1", {}),
    "mace": (80, "1.8", {"reach": 1}),
    "spear": (40, "2", {"is_thrown": True, "reach": 2}),
    "halberd": (200, "3", {"grip": "two", "tempo": 1, "reach": 2}),
    "bow": (100, "0.8", {"grip": "two"}),
    "crossbow": (250, "3", {"grip": "two", "reload_ap": 1}),
    "knives": (30, "0.6", {}),
    "pistol": (600, "1.2", {"reload_ap": 2, "rarity": "uncommon"}),
    "quilt": (30, "2", {}),
    "leather": (100, "4", {}),
    "mail": (500, "10", {}),
    "brigandine": (450, "8", {}),
    "plate": (3000, "22", {}),
    "shield": (50, "3", {}),
}
# The kind, then DR against slashing, piercing and bludgeoning.
ARMOURS = {
    "quilt": (Name("Quilted coat", "Стёганка"), "light", (1, 1, 2)),
    "leather": (Name("Boiled leather", "Варёная кожа"), "light", (2, 2, 1)),
    "mail": (Name("Mail hauberk", "Кольчуга"), "medium", (4, 2, 1)),
    "brigandine": (Name("Brigandine", "Бригантина"), "medium", (3, 3, 2)),
    "plate": (Name("Plate", "Латы"), "heavy", (6, 5, 3)),
    "shield": (Name("Round shield", "Круглый щит"), "shield", (0, 0, 0)),
}
OURS = Name(
    "Shirma’s own, not from the rulebook.", "Придумано для «Ширмы», в книге правил этого нет."
)


def _handled(key: str, name: Name) -> dict[str, Any]:
    cost, weight, more = HANDLING[key]
    return {
        "name": local(name),
        "description": local(OURS),
        "cost": cost,
        "weight": Decimal(weight),
        **more,
    }


def weapons() -> dict[str, Weapon]:
    fields = ("skill", "damage", "damage_type", "piercing")
    made = {
        key: Weapon(**_handled(key, name), **dict(zip(fields, rest, strict=True)))
        for key, (name, *rest) in WEAPONS.items()
    }
    return made | {"wand": Weapon(name=_("Wand"), is_focus=True, cost=120, weight=Decimal("0.2"))}


def ammunition() -> dict[str, Ammunition]:
    names = {"arrows": _("Arrows"), "bolts": _("Bolts"), "shot": _("Powder and shot")}
    skills = {"arrows": "bows", "bolts": "crossbows", "shot": "firearms"}
    each = {"quantity": 20, "cost": 1, "weight": Decimal("0.05")}
    return {
        key: Ammunition(
            name=name,
            origin=f"for:{skills[key]}",
            recovery_chance=0 if key == "shot" else 50,
            **each,
        )
        for key, name in names.items()
    }


def armours() -> dict[str, Armour]:
    return {
        key: Armour(
            **_handled(key, name),
            kind=kind,
            is_loud=key in ("mail", "plate"),
            is_rigid=key in ("brigandine", "plate"),
            deflection=int(kind == "shield"),
            dr_slashing=dr[0],
            dr_piercing=dr[1],
            dr_bludgeoning=dr[2],
        )
        for key, (name, kind, dr) in ARMOURS.items()
    }


def _gear(campaign: Campaign, keys: str) -> list[Part]:
    found: list[Part] = [w.suited_to(campaign) for k, w in weapons().items() if k in keys.split()]
    return found + [a for k, a in armours().items() if k in keys.split() and campaign.extended]


def _blast(campaign: Campaign, name: str, dc: int, **values: object) -> Ability:
    """The core rules have no saves, so there it is an attack."""
    decides = (
        {"save_with": "rea", "save_dc": dc} if campaign.extended else {"skill": "magical_attacks"}
    )
    return Ability(name=name, ap=3, pool="magic", **decides, **values)


class _Foe(NamedTuple):
    """A peon has `hits`, and its `hp` are for the core rules. `rank` is in each of its attacks."""

    name: Name
    concept: Name
    hp: int
    hits: int
    defence: int
    rank: int
    gear: str


FOES = {
    "rabble": _Foe(
        Name("Rabble", "Оборванец"),
        Name("Rabble: brave in a crowd", "Сброд: храбр только в толпе"),
        6,
        1,
        8,
        4,
        "club",
    ),
    "wolf": _Foe(
        Name("Wolf", "Волк"),
        Name("Rabble: hunts in a pack", "Сброд: охотится стаей"),
        8,
        1,
        10,
        6,
        "",
    ),
    "bandit": _Foe(
        Name("Bandit", "Разбойник"),
        Name("Mook: wants your purse", "Рядовой: ему нужен ваш кошелёк"),
        14,
        2,
        9,
        6,
        "axe quilt",
    ),
    "poacher": _Foe(
        Name("Poacher", "Браконьер"),
        Name("Mook: shoots first", "Рядовой: стреляет первым"),
        12,
        2,
        9,
        6,
        "bow dagger",
    ),
    "skeleton": _Foe(
        Name("Skeleton", "Скелет"),
        Name("Mook: still on duty", "Рядовой: всё ещё на посту"),
        14,
        2,
        8,
        6,
        "spear",
    ),
    "guard": _Foe(
        Name("Town guard", "Стражник"),
        Name("Soldier: drilled and bored", "Солдат: вымуштрован и скучает"),
        20,
        3,
        10,
        7,
        "halberd leather",
    ),
    "veteran": _Foe(
        Name("Sellsword", "Наёмник"),
        Name("Elite: worth his pay", "Элита: отрабатывает плату"),
        35,
        0,
        10,
        8,
        "sword crossbow brigandine",
    ),
    "warlock": _Foe(
        Name("Hedge warlock", "Колдун"),
        Name("Elite: keep apart", "Элита: не стойте кучей"),
        25,
        0,
        9,
        7,
        "dagger",
    ),
    "bear": _Foe(
        Name("Cave bear", "Пещерный медведь"),
        Name("Elite: woken too early", "Элита: разбужен не вовремя"),
        60,
        0,
        8,
        7,
        "",
    ),
    "chief": _Foe(
        Name("Bandit chief", "Атаман"),
        Name("Boss: leads from the front", "Босс: всегда впереди"),
        60,
        0,
        10,
        9,
        "sword pistol leather",
    ),
    "knight": _Foe(
        Name("Oathless knight", "Рыцарь-отступник"),
        Name("Boss: bring a mace", "Босс: захватите булаву"),
        80,
        0,
        10,
        11,
        "greatsword plate",
    ),
    "wyrm": _Foe(
        Name("Marsh wyrm", "Болотный змей"),
        Name("Boss: a whole evening’s fight", "Босс: бой на целый вечер"),
        150,
        0,
        9,
        11,
        "",
    ),
}


def _natural(campaign: Campaign, key: str) -> list[Part]:
    bites = {"wolf": "2d4+1", "bear": "3d6+3", "wyrm": "4d6+4"}
    parts: list[Part] = []
    if key in bites:
        bite = Weapon(
            name=_("Teeth"),
            grip="natural",
            skill="unarmed_combat",
            damage=bites[key],
            damage_type="piercing",
        )
        parts.append(bite.suited_to(campaign))
    if key == "warlock":
        fire = {"damage": "2d6", "damage_type": "heat", "max_targets": 3, "max_charges": 3}
        parts.append(_blast(campaign, _("Witchfire"), 9, **fire))
    if key == "wyrm":
        acid = {"damage": "4d6", "damage_type": "acid", "max_targets": 4, "max_charges": 2}
        parts.append(_blast(campaign, _("Acid breath"), 10, **acid))
    return parts


def npcs(campaign: Campaign) -> dict[str, ReadyMade]:
    return {key: _npc(campaign, key, foe) for key, foe in FOES.items()}


def _npc(campaign: Campaign, key: str, foe: _Foe) -> ReadyMade:
    parts = _gear(campaign, foe.gear) + _natural(campaign, key)
    skills = {getattr(each, "skill", ""): foe.rank for each in parts}
    skills = {k: rank for k, rank in skills.items() if k} | {"perception": 2, "armor_use": 4}
    ap = 3 if foe.hits else 4
    basics = {"max_hp": foe.hp, "defence": foe.defence, "ap": ap}
    basics |= {"is_peon": True, "max_hits": foe.hits} if foe.hits else {}
    overrides = {"max_hp": foe.hp, "block": foe.defence, "dodge": foe.defence, "ap_universal": ap}
    edits = Edits(basics, skills=skills, overrides=overrides)
    return ReadyMade(local(foe.name), local(foe.concept), edits, parts)


def heroes(campaign: Campaign) -> dict[str, ReadyMade]:
    potion = Item(name=_("Healing potion"), is_consumable=True, healing="2d4+2")
    bolt = {"skill": "magical_attacks", "damage": "2d6", "damage_type": "heat", "pool": "magic"}
    fire = {"damage": "3d6", "damage_type": "heat", "max_targets": 3, "max_charges": 2}
    mend = Ability(name=_("Field dressing"), ap=2, healing="2d6+2", max_charges=3, max_targets=1)
    return {
        "warden": _hero(
            campaign,
            _("Brana Oakhand"),
            _("A gate warden who outlived her gate"),
            {"str": 4, "con": 4, "will": 3, "rea": 2, "luck": 2},
            {"bladed_weapons": _("swords"), "athletics": _("shoving")},
            {"armor_use": 2, "intimidation": 2, "perception": 2, "healing": 2, "survival": 1},
            [*_gear(campaign, "sword mail shield"), potion],
        ),
        "scout": _hero(
            campaign,
            _("Teal"),
            _("A guide who is never quite lost"),
            {"dex": 4, "rea": 3, "con": 3, "int": 3, "luck": 2},
            {"bows": _("hunting bows"), "survival": _("tracking")},
            {"stealth": 2, "perception": 2, "bladed_weapons": 2, "athletics": 2, "thievery": 1},
            [*_gear(campaign, "bow dagger leather"), potion],
        ),
        "mage": _hero(
            campaign,
            _("Master Cinder"),
            _("A scholar with no eyebrows"),
            {"log": 4, "will": 3, "con": 3, "dex": 2, "int": 2, "luck": 2},
            {"magical_attacks": _("fire"), "knowledge": _("old curses")},
            {
                "research": 2,
                "interpretation": 2,
                "logic_and_reasoning": 2,
                "persuasion": 2,
                "insight": 1,
            },
            [
                Ability(name=_("Ember"), ap=2, **bolt),
                _blast(campaign, _("Ring of fire"), 9, **fire),
            ],
        ),
        "surgeon": _hero(
            campaign,
            _("Sister Plantain"),
            _("Breaks bones, and sets them"),
            {"con": 3, "will": 3, "str": 3, "cha": 3, "rea": 2, "luck": 2},
            {"blunt_weapons": _("maces"), "healing": _("wounds of war")},
            {"persuasion": 2, "insight": 2, "armor_use": 2, "knowledge": 2, "perception": 1},
            [*_gear(campaign, "mace brigandine"), mend],
        ),
    }


def _hero(
    campaign: Campaign,
    name: str,
    concept: str,
    attributes: dict[str, int],
    specialized: dict[str, str],
    skills: dict[str, int],
    parts: list[Part],
) -> ReadyMade:
    """The `specialized` skills have rank 3. A core sheet has the same numbers, typed in."""
    derived = dedrel.derive(attributes)
    basics = {"max_hp": derived.max_hp, "defence": max(derived.block, derived.dodge)}
    edits = Edits(
        basics | {"initiative": derived.initiative},
        attributes,
        dict.fromkeys(specialized, 3) | skills,
    )
    perks = [Specialization(skill=skill, name=perk) for skill, perk in specialized.items()]
    return ReadyMade(name, concept, edits, [*perks, *parts])
