from django.utils.translation import gettext_lazy as _

from characters.ddr import forms, models
from characters.ddr.formats import DdrFormats
from characters.ddr.sheet import DdrSheet
from characters.forms.parts import ITEMS
from characters.games import Game, PartType
from characters.models import Character, SheetRow
from rules import Name, ddr

DETAILS = "characters/ddr/parts.html"


def first_rows(character: Character) -> list[SheetRow]:
    stats = [models.Stat(character=character, key=key) for key in ddr.STATS]
    return [models.Basics(character=character), *stats]


GAME = Game(
    sheet=DdrSheet,
    build_form=forms.DdrBuildForm,
    npc_form=forms.DdrNpcForm,
    formats=DdrFormats(),
    first_rows=first_rows,
    rows=(models.Basics, models.Stat, models.Skill),
    parts=(
        PartType(
            "aspect", _("Aspects"), models.Aspect, forms.AspectForm, DETAILS, in_library=False
        ),
        PartType("effect", _("Effects"), models.Effect, forms.EffectForm, DETAILS),
        ITEMS,
    ),
    skills={key: (skill.name, skill.stat) for key, skill in ddr.SKILLS.items()},
    groups={
        key: Name(f"{key} · {stat.name.en}", f"{key} · {stat.name.ru}")
        for key, stat in ddr.STATS.items()
    },
)
