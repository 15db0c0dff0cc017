from django.utils.translation import gettext as _

from characters.building import services as building
from characters.dedrel import learning, presets
from characters.dedrel.edits import Edits
from characters.dedrel.models import Ability, Armour, Effect, Specialization, Trait, Weapon
from characters.models import Character, Item
from characters.sheets.services import characters, health
from characters.sheets.services.base import values_of
from dedrel_site.campaigns.models import Seat
from encounters.demo.landscapes import Landscape
from encounters.demo.table import DemoTable
from rules import dedrel
from rules.dice import ScriptedDice

GAME = "Dedrel"


def build() -> Seat:
    name = _("The Drowned Bell")
    table = DemoTable(name=name, system="dedrel", extended=True, mood="gothic", seed=73)
    party = magpie, anvil, wick, _sedge = [make(table) for make in (_magpie, _anvil, _mage, _scout)]
    watchman, thing = _npcs(table)
    lasting = {"duration": "permanent", "target": "skill:perception", "value": 1}
    table.give(None, Effect, _("Light Sleeper"), price=6, **lasting)
    table.give(None, Item, _("Healing potion"), is_consumable=True, healing="2d4+2")
    building.award(table.gm, "", characters=party, amount=8, reason=_("for crossing the marsh"))
    _teach_fire(table, wick)
    table.pay(party, 40)
    table.prepare(
        _("At the top of the tower"),
        party,
        copies=(watchman, 3),
        lurker=thing,
        loot=(_("The bell’s tongue"), 120),
    )
    table.after(
        _("Across the marsh"),
        _(
            "Sedge led us through the marsh in two nights. On the third we heard the bell, "
            "and found a fisherman knee-deep in the lake, fast asleep."
        ),
    )

    opening = _("The bell tower stands waist-deep in the lake. A light moves at the top.")
    table.open_with(_("A light on the lake"), _("The sunken tower"), _tower(), opening)
    table.clock(_("The watch wakes"), 4, 1)
    table.clock(_("Midnight"), 6, 2, is_secret=True)
    both = [each.key for each in Specialization.objects.filter(character=magpie, skill="stealth")]
    table.roll(
        magpie,
        "skill-stealth",
        difficulty=12,
        choices={"specializations": both, "situational": [-2]},
        comment=_("over the wet tiles"),
    )
    table.roll(thing, "skill-perception", visibility="secret")
    table.roll(anvil, "save-will", difficulty=10)
    health.adjust_gauge(table.gm, "", character=anvil, gauge="hp", typed="-3d6+9", dice=table.dice)
    table.throw("2d6+3 " + _("a falling tile"))
    table.dice = ScriptedDice([10, 6])
    table.roll(magpie, "skill-thievery", difficulty=15, comment=_("the belfry’s lock"))
    return table.gm


def _tower() -> Landscape:
    view = Landscape("#0b1026", "#3d5470", moon=(520, 300))
    view.ridge(500, 34, "#25374d")
    view.ridge(550, 16, "#172536")
    view.box(0, 590, 1600, 310, "#14263a")
    view.box(905, 300, 150, 320, "#080d16")
    view.shape([(885, 302), (980, 110), (1075, 302)], "#080d16")
    view.shape([(1055, 620), (1055, 520), (1190, 560), (1230, 620)], "#080d16")
    view.light((980, 400), 12, "#ffc35e")
    view.box(962, 380, 36, 70, "#ffc35e")
    for row in range(18):
        for x, width, colour in ((520, 110, "#f4f1dc30"), (980, 40, "#ffc35e40")):
            view.box(x - width / 2 + row * 37 % 31 - 15, 630 + row * 15, width, 3, colour)
    return view


def _arm(table: DemoTable, who: Character, name: str, *attack: str, piercing: int = 0) -> None:
    values = dict(zip(("skill", "damage", "damage_type"), attack, strict=True))
    table.give(who, Weapon, name, piercing=piercing, **values)


def _specialize(table: DemoTable, character: Character, **names: str) -> Character:
    for skill, name in names.items():
        table.give(character, Specialization, name, skill=skill)
    return character


def _magpie(table: DemoTable) -> Character:
    sheet = Edits(
        attributes={"dex": 4, "rea": 3, "int": 2, "luck": 3, "con": 2, "cha": 2},
        skills={"stealth": 3, "thievery": 3, "athletics": 2, "perception": 2}
        | {"bladed_weapons": 2, "deception": 2, "throwing": 1},
    )
    magpie = table.add(
        _("Magpie"), _("Steals only what is badly guarded"), sheet, seat=table.player
    )
    _specialize(table, magpie, stealth=_("rooftops"), thievery=_("locks"))
    _specialize(table, magpie, stealth=_("in the dark"))
    cloak = {"source": "item", "target": "skill:stealth", "value": 1, "is_optional": True}
    table.give(magpie, Effect, _("Grey cloak"), duration="permanent", **cloak)
    sand = {"trigger": _("an enemy comes close"), "skill": "throwing", "max_charges": 2}
    table.give(magpie, Ability, _("Sand in the eyes"), is_reaction=True, **sand)
    _arm(table, magpie, _("Long knife"), "bladed_weapons", "1d6+1", "piercing")
    table.give(magpie, Armour, _("Leather jerkin"), dr_slashing=2, dr_piercing=1)
    table.give(magpie, Item, _("Lockpicks"))
    table.give(magpie, Item, _("Healing potion"), quantity=2, is_consumable=True, healing="2d4+2")
    note = _("Owes the Ferryman **one true story**.")
    characters.write_note(table.player, "", character=magpie, text=note, secret=False)
    return magpie


def _anvil(table: DemoTable) -> Character:
    sheet = Edits(
        attributes={"str": 4, "con": 4, "will": 3, "rea": 2, "luck": 2},
        skills={"blunt_weapons": 3, "craftsmanship": 3, "athletics": 2, "armor_use": 2}
        | {"intimidation": 2, "healing": 2, "knowledge": 1},
    )
    anvil = table.add(_("Brother Anvil"), _("A bell-founder monk with a heavy hand"), sheet)
    _arm(table, anvil, _("Sledgehammer"), "blunt_weapons", "2d6", "bludgeoning")
    table.give(
        anvil, Armour, _("Chain shirt"), kind="medium", is_loud=True, dr_slashing=4, dr_piercing=2
    )
    table.give(anvil, Ability, **values_of(presets.abilities()["regeneration"]))
    return _specialize(table, anvil, blunt_weapons=_("hammers"), craftsmanship=_("bronze"))


def _mage(table: DemoTable) -> Character:
    sheet = Edits(
        attributes={"log": 4, "int": 3, "will": 3, "cha": 2, "luck": 2, "dex": 2},
        skills={"magical_attacks": 3, "knowledge": 3, "research": 2, "interpretation": 2}
        | {"logic_and_reasoning": 2, "persuasion": 2, "insight": 1},
    )
    wick = table.add(_("Wick the Younger"), _("Expelled from two academies of magic"), sheet)
    spell = {"pool": "magic", "skill": "magical_attacks", "damage": "2d4", "damage_type": "heat"}
    table.give(wick, Ability, _("Shower of sparks"), ap=2, **spell)
    table.give(wick, Effect, **values_of(presets.effects()["explosive_personality"]))
    return _specialize(table, wick, magical_attacks=_("fire"), knowledge=_("old curses"))


def _teach_fire(table: DemoTable, mage: Character) -> None:
    learning.move_doctrine(table.gm, "", character=mage, key="pyromancy", to=1)
    table.give(mage, Trait, **values_of(presets.traits()["technique_create"]))
    parts = (dedrel.SpellPart("damage", 1), dedrel.SpellPart("range", 1))
    spell = dedrel.Spell(doctrine="pyromancy", techniques=("create",), modifiers=parts)
    learning.keep_spell(table.gm, "", character=mage, spell=spell, name=_("Marsh light"))


def _scout(table: DemoTable) -> Character:
    sheet = Edits(
        attributes={"dex": 3, "int": 4, "rea": 3, "con": 3, "str": 2},
        skills={"bows": 3, "survival": 3, "perception": 2, "stealth": 2}
        | {"healing": 2, "athletics": 2, "insight": 1},
    )
    sedge = table.add(_("Sedge"), _("Knows every path through the marsh"), sheet)
    _arm(table, sedge, _("Yew bow"), "bows", "2d4", "piercing", piercing=1)
    table.give(sedge, Effect, **values_of(presets.effects()["fear"]))
    return _specialize(table, sedge, bows=_("longbow"), survival=_("marshes"))


def _npcs(table: DemoTable) -> tuple[Character, Character]:
    ferryman = Edits(attributes={"cha": 3, "will": 3}, skills={"insight": 4, "persuasion": 2})
    table.add(_("The Ferryman"), _("Takes his fare in stories"), ferryman, is_npc=True)
    slow, skills = {"block": 7, "dodge": 7}, {"perception": 2, "pole_weapons": 6}
    watchman = Edits({"is_peon": True}, {"str": 2}, skills, slow | {"ap_universal": 3})
    guard = table.add(_("Tower Watchman"), _("Sleepy, but not deaf"), watchman, is_npc=True)
    _arm(table, guard, _("Boathook"), "pole_weapons", "1d6", "piercing")
    thing = table.add(
        _("The Thing in the Belfry"),
        _("Rings the bell from under the water"),
        Edits({}, {"str": 5, "con": 3}, {"unarmed_combat": 8, "perception": 4}, slow),
        is_npc=True,
        is_hidden=True,
    )
    _arm(table, thing, _("Claws"), "unarmed_combat", "2d6+2", "slashing")
    return guard, thing
