from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext_lazy as _

from characters import archive
from characters.building.forms import BUILD_FORMS, NPC_FORMS
from characters.ddr import forms, models, settings, starter
from characters.ddr.formats import DdrFormats
from characters.ddr.keywords import SKILL_KEYWORDS
from characters.ddr.sheet import DdrSheet
from characters.exchange.formats import FORMATS
from characters.models import Character, SheetRow
from characters.models.skills import GAME_SKILLS, SKILL_GROUPS, SkillInfo
from characters.sheets import games
from characters.sheets.games import Game
from characters.sheets.part_forms import ITEMS, PartType
from rules import Name, ddr

DETAILS = "characters/ddr/parts.html"


def first_rows(character: Character) -> list[SheetRow]:
    stats = [models.Stat(character=character, key=key) for key in ddr.STATS]
    return [models.Basics(character=character), *stats]


PARTS = (
    PartType(_("Aspects"), models.Aspect, forms.AspectForm, DETAILS, in_library=False),
    PartType(_("Effects"), models.Effect, forms.EffectForm, DETAILS),
    PartType(_("Weapons"), models.Weapon, forms.WeaponForm, DETAILS, presets=starter.weapons),
    ITEMS,
)
ROWS = (models.Basics, models.Stat, models.Skill)
PROPOSING = Q(Exists(models.Aspect.objects.filter(character=OuterRef("pk"), proposed__gt=0)))
GAME = Game(
    sheet=DdrSheet,
    first_rows=first_rows,
    rows=ROWS,
    parts=PARTS,
    heroes=starter.heroes,
    npcs=starter.npcs,
    proposing=PROPOSING,
)


def register() -> None:
    settings.register()
    games.register("ddr", GAME)
    archive.register_game("ddr", GAME)
    BUILD_FORMS["ddr"], NPC_FORMS["ddr"] = forms.DdrBuildForm, forms.DdrNpcForm
    FORMATS["ddr"] = DdrFormats()
    GAME_SKILLS["ddr"] = {
        k: SkillInfo(k, s.name, s.stat, keywords=SKILL_KEYWORDS[k]) for k, s in ddr.SKILLS.items()
    }
    SKILL_GROUPS["ddr"] = {
        k: Name(f"{k} · {stat.name.en}", f"{k} · {stat.name.ru}") for k, stat in ddr.STATS.items()
    }
