from django.utils.translation import gettext as _

from characters.ddr.edits import Edits
from characters.edits import PerkEdit
from dedrel_site.campaigns.models import Seat
from encounters.ddr.plans import Check
from encounters.demo.table import DemoTable
from rules import ddr


def _built(points: dict[str, int], specialized: list[str], *aspects: tuple[str, str, int]) -> Edits:
    """A sheet whose stats are the sums of their skills. The primary's skills are listed first."""
    stats = dict.fromkeys(ddr.STATS, 0)
    for skill, spent in points.items():
        stats[ddr.SKILLS[skill].stat] += spent
    primary, secondary = ddr.SKILLS[specialized[0]].stat, ddr.SKILLS[specialized[-1]].stat
    return Edits(
        stats,
        {"primary": primary, "secondary": secondary},
        points,
        dict.fromkeys(specialized, True),
        [PerkEdit(skill, name, {"level": level}) for skill, name, level in aspects],
    )


def build() -> Seat:
    table = DemoTable(name=_("Last Train to Polar-9"), system="ddr", seed=5)
    socket = table.add(
        _("Socket"),
        _("Talks to machines more than to people"),
        _built(
            {"hacking": 30, "tech": 20, "repair": 20, "observation": 25, "operator": 35}
            | {"pistols": 25, "sprint": 25, "stealth": 30, "deception": 15}
            | {"toughness": 30, "barter": 25, "gambling": 20},
            ["hacking", "tech", "operator"],
            ("hacking", _("old terminals"), 2),
            ("operator", _("drones"), 1),
        ),
        seat=table.player,
    )
    bulkhead = table.add(
        _("Bulkhead"),
        _("Was a stoker, then a bouncer"),
        _built(
            {"brawling": 40, "toughness": 20, "weightlifting": 20, "explosives": 35, "empathy": 25}
            | {"climbing": 45, "repair": 30, "driving": 40, "cooking": 45},
            ["brawling", "toughness", "explosives"],
            ("brawling", _("boxing"), 2),
        ),
    )
    table.add(
        _("Doctor Frost"),
        _("A field surgeon with no licence"),
        _built(
            {"medicine": 35, "surgery": 25, "analysis": 15, "psychoanalysis": 35, "empathy": 30}
            | {"blades": 40, "observation": 45, "marathon": 30, "negotiation": 45},
            ["medicine", "surgery", "psychoanalysis"],
            ("medicine", _("frostbite"), 1),
        ),
    )
    table.add(
        _("Whistle"),
        _("Has a ticket for every train"),
        _built(
            {"charm": 40, "barter": 35, "acrobatics": 35, "pistols": 25, "deception": 50}
            | {"lockpicking": 45, "throwing": 30, "education": 40},
            ["charm", "barter", "acrobatics"],
            ("deception", _("forged papers"), 2),
        ),
    )
    table.add(
        _("The Conductor"),
        _("Has not left the train in years"),
        Edits({"PRC": 65, "CHR": 60}, points={"observation": 30, "negotiation": 25}),
        is_npc=True,
    )
    table.add(
        _("Carriage Guard"),
        _("Paid by the hour"),
        Edits({"VIO": 60, "INT": 35}, points={"shotguns": 30, "intimidation": 20}),
        is_npc=True,
    )
    passenger = table.add(
        _("Passenger Thirteen"),
        _("Boarded between stations"),
        Edits({"AGL": 80, "MNT": 85}, points={"stealth": 45, "blades": 40}),
        is_npc=True,
        is_hidden=True,
    )
    table.narrate(_("The train stops in the open tundra. The doors lock from the outside."))
    terminals = socket.aspects.get(skill="hacking").key
    table.roll(socket, Check("skill", "hacking", terminals, -20), comment=_("the door panel"))
    table.roll(passenger, Check("skill", "stealth"), visibility="secret")
    table.roll(bulkhead, Check("skill", "weightlifting", risk=True))
    table.roll(socket, Check("composure", "MNT"))
    return table.gm
