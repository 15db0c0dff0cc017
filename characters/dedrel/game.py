from django.utils.translation import gettext_lazy as _

from characters import archive
from characters.building.forms import BUILD_FORMS, NPC_FORMS
from characters.dedrel import forms, models, presets, settings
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
        forms.SpecializationForm,
        DETAILS,
        in_library=False,
    ),
    PartType(_("Effects"), models.Effect, forms.EffectForm, DETAILS, presets=presets.effects),
    PartType(_("Abilities"), models.Ability, forms.AbilityForm, DETAILS, presets=presets.abilities),
    PartType(_("Weapons"), models.Weapon, forms.WeaponForm, DETAILS, extended_only=True),
    PartType(_("Armour and shields"), models.Armour, forms.ArmourForm, DETAILS, extended_only=True),
    ITEMS,
)
ROWS = (models.Basics, models.Attribute, models.Skill, models.Override)
GAME = Game(sheet=DedrelSheet, first_rows=first_rows, rows=ROWS, parts=PARTS)


def register() -> None:
    settings.register()
    games.register("dedrel", GAME)
    archive.register_game("dedrel", GAME)
    BUILD_FORMS["dedrel"], NPC_FORMS["dedrel"] = forms.DedrelBuildForm, forms.DedrelNpcForm
    FORMATS["dedrel"] = DedrelFormats()
    GAME_SKILLS["dedrel"] = {k: SkillInfo(k, s.name, s.group) for k, s in dedrel.SKILLS.items()}
    SKILL_GROUPS["dedrel"] = dedrel.SKILL_GROUPS
