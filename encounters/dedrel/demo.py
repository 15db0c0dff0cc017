from django.utils.translation import gettext as _

from characters.dedrel.edits import Edits
from characters.edits import PerkEdit
from dedrel_site.campaigns.models import Seat
from encounters.dedrel.plans import Save, SkillCheck
from encounters.demo.table import DemoTable


def build() -> Seat:
    table = DemoTable(name=_("The Drowned Bell"), system="dedrel", extended=True, seed=73)
    magpie = table.add(
        _("Magpie"),
        _("Steals only what is badly guarded"),
        Edits(
            attributes={"dex": 4, "rea": 3, "int": 2, "luck": 3, "con": 2, "cha": 2},
            skills={"stealth": 3, "thievery": 3, "athletics": 2, "perception": 2}
            | {"bladed_weapons": 2, "deception": 2, "throwing": 1},
            specializations=[
                PerkEdit("stealth", _("rooftops")),
                PerkEdit("stealth", _("in the dark")),
                PerkEdit("thievery", _("locks")),
            ],
        ),
        seat=table.player,
    )
    anvil = table.add(
        _("Brother Anvil"),
        _("A bell-founder monk with a heavy hand"),
        Edits(
            attributes={"str": 4, "con": 4, "will": 3, "rea": 2, "luck": 2},
            skills={"blunt_weapons": 3, "craftsmanship": 3, "athletics": 2, "armor_use": 2}
            | {"intimidation": 2, "healing": 2, "knowledge": 1},
            specializations=[
                PerkEdit("blunt_weapons", _("hammers")),
                PerkEdit("craftsmanship", _("bronze")),
            ],
        ),
    )
    table.add(
        _("Wick the Younger"),
        _("Expelled from two academies of magic"),
        Edits(
            attributes={"log": 4, "int": 3, "will": 3, "cha": 2, "luck": 2, "dex": 2},
            skills={"magical_attacks": 3, "knowledge": 3, "research": 2, "interpretation": 2}
            | {"logic_and_reasoning": 2, "persuasion": 2, "insight": 1},
            specializations=[
                PerkEdit("magical_attacks", _("fire")),
                PerkEdit("knowledge", _("old curses")),
            ],
        ),
    )
    table.add(
        _("Sedge"),
        _("Knows every path through the marsh"),
        Edits(
            attributes={"dex": 3, "int": 4, "rea": 3, "con": 3, "str": 2},
            skills={"bows": 3, "survival": 3, "perception": 2, "stealth": 2}
            | {"healing": 2, "athletics": 2, "insight": 1},
            specializations=[PerkEdit("bows", _("longbow")), PerkEdit("survival", _("marshes"))],
        ),
    )
    table.add(
        _("The Ferryman"),
        _("Takes his fare in stories"),
        Edits(attributes={"cha": 3, "will": 3}, skills={"insight": 4, "persuasion": 2}),
        is_npc=True,
    )
    table.add(
        _("Tower Watchman"),
        _("Sleepy, but not deaf"),
        Edits(attributes={"str": 2, "con": 2}, skills={"perception": 2, "pole_weapons": 2}),
        is_npc=True,
    )
    thing = table.add(
        _("The Thing in the Belfry"),
        _("Rings the bell from under the water"),
        Edits(attributes={"str": 5, "con": 5}, skills={"unarmed_combat": 5, "perception": 4}),
        is_npc=True,
        is_hidden=True,
    )
    table.narrate(_("The bell tower stands waist-deep in the lake. A light moves at the top."))
    both = [each.key for each in magpie.specializations.filter(skill="stealth")]
    table.roll(magpie, SkillCheck("stealth", 12, (0, -2), both), comment=_("over the wet tiles"))
    table.roll(thing, SkillCheck("perception"), visibility="secret")
    table.roll(anvil, Save("will", 10))
    table.throw("2d6+3 " + _("a falling tile"))
    return table.gm
