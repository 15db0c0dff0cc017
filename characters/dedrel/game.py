from django.utils.translation import gettext_lazy as _

from characters.dedrel import forms, models, part_forms, presets
from characters.dedrel.formats import DedrelFormats
from characters.dedrel.sheet import DedrelSheet
from characters.forms.parts import ITEMS
from characters.games import Game, PartType
from characters.models import Character, SheetRow
from rules import dedrel

DETAILS = "characters/dedrel/parts.html"


def first_rows(character: Character) -> list[SheetRow]:
    rank = dedrel.DEFAULT_ATTRIBUTE
    attributes = [
        models.Attribute(character=character, key=k, rank=rank) for k in dedrel.ATTRIBUTES
    ]
    return [models.Basics(character=character), *attributes]


GAME = Game(
    sheet=DedrelSheet,
    build_form=forms.DedrelBuildForm,
    npc_form=forms.DedrelNpcForm,
    formats=DedrelFormats(),
    first_rows=first_rows,
    rows=(models.Basics, models.Attribute, models.Skill, models.Override),
    parts=(
        PartType(
            "specialization",
            _("Specializations"),
            models.Specialization,
            part_forms.SpecializationForm,
            DETAILS,
            in_library=False,
        ),
        PartType(
            "effect",
            _("Effects"),
            models.Effect,
            part_forms.EffectForm,
            DETAILS,
            presets=presets.effects,
        ),
        PartType(
            "ability",
            _("Abilities"),
            models.Ability,
            part_forms.AbilityForm,
            DETAILS,
            presets=presets.abilities,
        ),
        PartType(
            "weapon",
            _("Weapons"),
            models.Weapon,
            part_forms.WeaponForm,
            DETAILS,
            extended_only=True,
        ),
        PartType(
            "armour",
            _("Armour and shields"),
            models.Armour,
            part_forms.ArmourForm,
            DETAILS,
            extended_only=True,
        ),
        ITEMS,
    ),
    skills={key: (skill.name, skill.group) for key, skill in dedrel.SKILLS.items()},
    groups=dedrel.SKILL_GROUPS,
    has_growth=lambda campaign: campaign.extended,
)
