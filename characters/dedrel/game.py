from django.utils.translation import gettext_lazy as _

from characters import archive
from characters.building.forms import BUILD_FORMS, NPC_FORMS
from characters.dedrel import forms, models, part_forms, presets, settings, starter
from characters.dedrel.formats import DedrelFormats
from characters.dedrel.sheet import DedrelSheet
from characters.exchange.formats import FORMATS
from characters.models import Character, SheetRow
from characters.models.skills import GAME_SKILLS, SKILL_GROUPS, SkillInfo
from characters.sheets import games
from characters.sheets.games import Game
from characters.sheets.part_forms import ITEMS, PartType
from rules import dedrel

DETAILS = "characters/dedrel/parts.html"


def first_rows(character: Character) -> list[SheetRow]:
    rank = dedrel.DEFAULT_ATTRIBUTE
    attributes = [
        models.Attribute(character=character, key=k, rank=rank) for k in dedrel.ATTRIBUTES
    ]
    return [models.Basics(character=character), *attributes]


PARTS = (
    PartType(
        _("Specializations"),
        models.Specialization,
        part_forms.SpecializationForm,
        DETAILS,
        in_library=False,
    ),
    PartType(
        _("Talents and mutations"),
        models.Trait,
        part_forms.TraitForm,
        DETAILS,
        extended_only=True,
        is_learned=True,
        presets=presets.traits,
    ),
    PartType(_("Effects"), models.Effect, part_forms.EffectForm, DETAILS, presets=presets.effects),
    PartType(
        _("Abilities"), models.Ability, part_forms.AbilityForm, DETAILS, presets=presets.abilities
    ),
    PartType(
        _("Weapons"),
        models.Weapon,
        part_forms.WeaponForm,
        DETAILS,
        extended_only=True,
        presets=starter.weapons,
    ),
    PartType(
        _("Ammunition"),
        models.Ammunition,
        part_forms.AmmunitionForm,
        DETAILS,
        extended_only=True,
        presets=starter.ammunition,
    ),
    PartType(
        _("Armour and shields"),
        models.Armour,
        part_forms.ArmourForm,
        DETAILS,
        extended_only=True,
        presets=starter.armours,
    ),
    PartType(
        _("Magic items, potions and scrolls"),
        models.MagicItem,
        part_forms.MagicItemForm,
        DETAILS,
        extended_only=True,
    ),
    ITEMS,
)
ROWS = (
    models.Basics,
    models.Attribute,
    models.Skill,
    models.Override,
    models.Bloodline,
    models.Doctrine,
)
GAME = Game(
    sheet=DedrelSheet,
    first_rows=first_rows,
    rows=ROWS,
    parts=PARTS,
    heroes=starter.heroes,
    npcs=starter.npcs,
)


def register() -> None:
    settings.register()
    games.register("dedrel", GAME)
    archive.register_game("dedrel", GAME)
    BUILD_FORMS["dedrel"], NPC_FORMS["dedrel"] = forms.DedrelBuildForm, forms.DedrelNpcForm
    FORMATS["dedrel"] = DedrelFormats()
    GAME_SKILLS["dedrel"] = {k: SkillInfo(k, s.name, s.group) for k, s in dedrel.SKILLS.items()}
    SKILL_GROUPS["dedrel"] = dedrel.SKILL_GROUPS
