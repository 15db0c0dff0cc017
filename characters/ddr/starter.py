"""Weapons, NPCs and heroes to start from. They are Shirma's own, and not the rulebook's."""

from django.utils.translation import gettext as _

from characters.ddr.edits import Edits
from characters.ddr.models import Aspect, Weapon
from characters.sheets.games import ReadyMade
from dedrel_site.campaigns.models import Campaign
from dedrel_site.web.text import local
from rules import Name, ddr

# The skill, then the damage of a partial, a full and a crushing success.
WEAPONS = {
    "fists": (Name("Fists", "Кулаки"), "brawling", "1d4", "1d8", "2d8"),
    "knife": (Name("Knife", "Нож"), "blades", "1d6", "2d6", "4d6"),
    "crowbar": (Name("Crowbar", "Монтировка"), "blunt_weapons", "1d8", "2d8", "3d10"),
    "pistol": (Name("Pistol", "Пистолет"), "pistols", "2d6", "3d8", "5d8"),
    "shotgun": (Name("Shotgun", "Дробовик"), "shotguns", "2d8", "4d8", "6d10"),
    "rifle": (Name("Rifle", "Винтовка"), "rifles", "2d8", "4d8", "7d8"),
}
OURS = Name(
    "Shirma’s own, not from the rulebook.", "Придумано для «Ширмы», в книге правил этого нет."
)
# Health, sanity and initiative, a weapon with its threshold, and other thresholds.
FOES = {
    "bystander": (
        Name("Bystander", "Прохожий"),
        Name("Saw nothing", "Ничего не видел"),
        (25, 35, 35),
        "fists",
        20,
        {},
    ),
    "thug": (
        Name("Thug", "Громила"),
        Name("Paid to stand close", "Ему платят, чтобы стоял рядом"),
        (45, 30, 35),
        "crowbar",
        50,
        {"intimidation": 55},
    ),
    "pickpocket": (
        Name("Pickpocket", "Карманник"),
        Name("Runs before he fights", "Скорее убежит, чем ударит"),
        (25, 40, 60),
        "knife",
        40,
        {"stealth": 65, "sprint": 60},
    ),
    "watchman": (
        Name("Night watchman", "Ночной сторож"),
        Name("Shoots at noises", "Стреляет на шорох"),
        (35, 35, 45),
        "shotgun",
        40,
        {"hearing": 55},
    ),
    "officer": (
        Name("Patrol officer", "Патрульный"),
        Name("Never alone for long", "Подмога всегда рядом"),
        (45, 45, 50),
        "pistol",
        55,
        {"observation": 55},
    ),
    "zealot": (
        Name("Zealot", "Фанатик"),
        Name("Cannot be frightened", "Его не запугать"),
        (35, 80, 40),
        "knife",
        55,
        {"deception": 50},
    ),
    "marksman": (
        Name("Marksman", "Стрелок"),
        Name("Has been waiting since dawn", "Ждёт с рассвета"),
        (35, 60, 75),
        "rifle",
        70,
        {"stealth": 65},
    ),
    "fixer": (
        Name("The Cleaner", "Чистильщик"),
        Name("Sent when the others have failed", "Приходит, когда другие не справились"),
        (75, 75, 70),
        "pistol",
        80,
        {"tactics": 70, "brawling": 70},
    ),
}


def weapons() -> dict[str, Weapon]:
    fields = ("skill", "partial_damage", "damage", "crushing_damage")
    return {
        key: Weapon(
            name=local(name), description=local(OURS), **dict(zip(fields, rest, strict=True))
        )
        for key, (name, *rest) in WEAPONS.items()
    }


def npcs(campaign: Campaign) -> dict[str, ReadyMade]:
    made, armoury = {}, weapons()
    for key, (name, concept, stats, weapon, threshold, others) in FOES.items():
        typed = {armoury[weapon].skill: threshold, **others}
        edits = Edits(dict(zip(("VIO", "MNT", "PRC"), stats, strict=True)), typed=typed)
        made[key] = ReadyMade(local(name), local(concept), edits, [armoury[weapon]])
    return made


def built(points: dict[str, int], specialized: list[str]) -> Edits:
    """A sheet whose stats are the sums of their skills. The primary's skills are listed first."""
    stats = dict.fromkeys(ddr.STATS, 0)
    for skill, spent in points.items():
        stats[ddr.SKILLS[skill].stat] += spent
    focus = {
        "primary": ddr.SKILLS[specialized[0]].stat,
        "secondary": ddr.SKILLS[specialized[-1]].stat,
    }
    return Edits(stats, focus, points, dict.fromkeys(specialized, True))


def heroes(campaign: Campaign) -> dict[str, ReadyMade]:
    """Each has 300 points in its stats."""
    armoury = weapons()
    return {
        "detective": ReadyMade(
            _("Inspector Rook"),
            _("Retired, and has not noticed"),
            built(
                {"observation": 40, "hearing": 30, "analysis": 35, "education": 25, "pistols": 45}
                | {"empathy": 25, "deception": 20, "negotiation": 40, "brawling": 40},
                ["observation", "hearing", "analysis"],
            ),
            [armoury["pistol"], Aspect(name=_("crime scenes"), skill="observation", level=2)],
        ),
        "bruiser": ReadyMade(
            _("Granite"),
            _("Carries what others drop"),
            built(
                {"shotguns": 40, "brawling": 35, "climbing": 35, "sprint": 25, "repair": 35}
                | {"driving": 45, "explosives": 45, "cooking": 40},
                ["shotguns", "brawling", "climbing"],
            ),
            [
                armoury["shotgun"],
                armoury["fists"],
                Aspect(name=_("boxing"), skill="brawling", level=1),
            ],
        ),
        "medic": ReadyMade(
            _("Iodine"),
            _("A paramedic who has seen worse"),
            built(
                {"medicine": 40, "tech": 30, "empathy": 35, "psychoanalysis": 25, "blades": 40}
                | {"driving": 45, "marathon": 40, "leadership": 45},
                ["medicine", "tech", "empathy"],
            ),
            [armoury["knife"], Aspect(name=_("first aid"), skill="medicine", level=2)],
        ),
        "grifter": ReadyMade(
            _("Velvet"),
            _("Has a key or a story for every door"),
            built(
                {"charm": 40, "barter": 30, "stealth": 35, "deception": 25, "pistols": 45}
                | {"lockpicking": 50, "hacking": 40, "throwing": 35},
                ["charm", "barter", "stealth"],
            ),
            [armoury["pistol"], Aspect(name=_("officials"), skill="charm", level=2)],
        ),
    }
