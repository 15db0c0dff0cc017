from django.utils.translation import gettext as _

from characters.belongings import services as belongings
from characters.building import services as building
from characters.ddr.edits import Edits
from characters.ddr.models import Aspect, Effect, Weapon
from characters.ddr.starter import built, weapons
from characters.models import Item
from characters.sheets.services.base import values_of
from dedrel_site.campaigns.models import Seat
from encounters.demo.landscapes import Landscape
from encounters.demo.table import DemoTable

GAME = "DDR"


def _train() -> Landscape:
    view = Landscape("#04101c", "#1d6a66", moon=(1290, 190))
    view.ridge(400, 44, "#274a5c")
    view.ridge(480, 8, "#7f9fb3")
    view.ridge(720, 22, "#a9c3d2")
    view.box(0, 524, 1600, 5, "#15222c")
    for left in range(-60, 900, 230):
        view.box(left, 430, 216, 94, "#0a131b")
        for window in range(6):
            view.box(left + 14 + window * 33, 450, 20, 26, "#ffd98a" if left != 400 else "#1b2b36")
    view.shape([(1090, 524), (1090, 418), (1250, 418), (1300, 524)], "#0a131b")
    view.shape([(1280, 470), (1600, 410), (1600, 560)], "#fff3c430")
    view.light((1280, 470), 8, "#fff3c4")
    return view


def build() -> Seat:
    table = DemoTable(name=_("Last Train to Polar-9"), system="ddr", seed=5)
    socket = table.add(
        _("Socket"),
        _("Talks to machines more than to people"),
        built(
            {"hacking": 30, "tech": 20, "repair": 20, "observation": 25, "operator": 35}
            | {"pistols": 25, "sprint": 25, "stealth": 30, "deception": 15}
            | {"toughness": 30, "barter": 25, "gambling": 20},
            ["hacking", "tech", "operator"],
        ),
        seat=table.player,
    )
    bulkhead = table.add(
        _("Bulkhead"),
        _("Was a stoker, then a bouncer"),
        built(
            {"brawling": 40, "toughness": 20, "weightlifting": 20, "explosives": 35, "empathy": 25}
            | {"climbing": 45, "repair": 30, "driving": 40, "cooking": 45},
            ["brawling", "toughness", "explosives"],
        ),
    )
    doctor = table.add(
        _("Doctor Frost"),
        _("A field surgeon with no licence"),
        built(
            {"medicine": 35, "surgery": 25, "analysis": 15, "psychoanalysis": 35, "empathy": 30}
            | {"blades": 40, "observation": 45, "marathon": 30, "negotiation": 45},
            ["medicine", "surgery", "psychoanalysis"],
        ),
    )
    whistle = table.add(
        _("Whistle"),
        _("Has a ticket for every train"),
        built(
            {"charm": 40, "barter": 35, "acrobatics": 35, "pistols": 25, "deception": 50}
            | {"lockpicking": 45, "throwing": 30, "education": 40},
            ["charm", "barter", "acrobatics"],
        ),
    )
    table.add(
        _("The Conductor"),
        _("Has not left the train in years"),
        Edits({"PRC": 65, "CHR": 60}, typed={"observation": 65, "negotiation": 55}),
        is_npc=True,
    )
    guard = table.add(
        _("Carriage Guard"),
        _("Paid by the hour"),
        Edits({"VIO": 60, "INT": 35}, typed={"shotguns": 60, "intimidation": 50}),
        is_npc=True,
    )
    passenger = table.add(
        _("Passenger Thirteen"),
        _("Boarded between stations"),
        Edits({"AGL": 80, "MNT": 85}, typed={"stealth": 88, "blades": 80}),
        is_npc=True,
        is_hidden=True,
    )
    armed = {
        socket: "pistol",
        bulkhead: "fists",
        doctor: "knife",
        whistle: "pistol",
        guard: "shotgun",
        passenger: "knife",
    }
    for character, key in armed.items():
        table.give(character, Weapon, **values_of(weapons()[key]))
    table.give(socket, Aspect, _("old terminals"), skill="hacking", level=2)
    table.give(bulkhead, Aspect, _("boxing"), skill="brawling", level=2)
    table.give(doctor, Aspect, _("frostbite"), skill="medicine", level=1)
    table.give(whistle, Aspect, _("forged papers"), skill="deception", level=2)
    proposal = {"name": _("drones"), "skill": "operator", "proposed": 1}
    belongings.add_part(table.player, "", character=socket, model=Aspect, values=proposal)
    table.give(socket, Effect, _("Numb fingers"), value=-10, target="stat:AGL", duration="rest")
    table.give(socket, Item, _("Spare batteries"), quantity=3, is_consumable=True)
    party = [socket, bulkhead, doctor, whistle]
    building.award(table.gm, "", characters=party, amount=5, reason=_("for catching the train"))

    table.pay(party, 200)
    loot = _("A steel case, cold to the touch"), 600
    table.prepare(_("The dining car"), party, copies=(guard, 2), lurker=passenger, loot=loot)

    opening = _("The train stops in the open tundra. The doors lock from the outside.")
    table.open_with(_("An unscheduled stop"), _("Kilometre 412"), _train(), opening)
    table.clock(_("The carriage freezes"), 6, 1)
    table.clock(_("Thirteen finds the case"), 4, 1, is_secret=True)
    terminals = Aspect.objects.get(character=socket, skill="hacking").key
    table.roll(
        socket,
        "skill-hacking",
        difficulty=-20,
        choices={"aspect": terminals},
        comment=_("the door panel"),
    )
    table.roll(passenger, "skill-stealth", visibility="secret")
    table.roll(bulkhead, "skill-weightlifting", choices={"risk": True})
    table.roll(socket, "composure-MNT")
    return table.gm
