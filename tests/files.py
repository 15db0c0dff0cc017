"""Files as people bring them. The actors are our own, in the shape that Foundry exports."""

import io
import json

import openpyxl
from django.core.files.uploadedfile import SimpleUploadedFile

from characters.exchange.reading import read_file
from characters.management.commands.inspect_file import described
from tests.pages import fields

DDR_ROWS = [
    [
        "Имя",
        "VIO",
        "AGL",
        "INT",
        "PRC",
        "MNT",
        "CHR",
        "Тяжелое оружие",
        "Хакинг",
        "Специализированные",
        "Аспекты",
    ],
    [
        "Жёлудь",
        "40",
        "50",
        "70",
        "45",
        "55",
        "40",
        "40",
        "30",
        "Хакинг",
        "Хакинг: замки, двери (2)",
    ],
    ["Ёрш", "60", "50", "30", "45", "55", "40", "", "5", "", ""],
]
DEDREL_CSV = "Name,Dexterity,Luck,Stealth,Specializations\nMagpie,4,2,3,Stealth: roofs\n"


def csv_text(rows, delimiter=",", ending="\n"):
    quoted = [[f'"{cell}"' if "," in cell else cell for cell in row] for row in rows]
    return "".join(delimiter.join(row) + ending for row in quoted)


def workbook(rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append([int(cell) if cell.isdigit() else cell or None for cell in row])
    book.save(file)
    return file.getvalue()


def effect(*changes, **options):
    listed = [{"key": key, "type": kind, "value": value} for key, kind, value in changes]
    return {"name": "Charm", "transfer": True, "system": {"changes": listed}, **options}


def item(kind, name, *effects, **system):
    return {"_id": name, "name": name, "type": kind, "system": system, "effects": [*effects]}


def actor():
    return {
        "name": "Lantern Knight",
        "type": "character",
        "_stats": {"systemId": "dedrel"},
        "system": {
            "attributes": {"str": {"rank": 3}, "con": {"rank": 2, "save_bonus": 1}},
            "skills": {
                "atletism": {"rank": 2, "bonus": 1},
                "armor_use": {"rank": 2},
                "bladed_weapons": {"rank": 3, "specialization": "sabres"},
            },
            "defenses": {"block": 1},
            "resources": {"hp": {"value": 12.4, "max": 15}, "ap_universal": {"value": 0}},
            "equipment_slots": {
                "armor_middle": {"item_id": "Mail", "type": "weapon"},
                "off_hand": {"item_id": "Buckler"},
            },
            "currency": {"gold": 7},
            "bloodlines": {"moth": {"rank": 2}},
            "details": {"biography": "<p>Sworn to @UUID[Actor.x]{the Lamp} &amp; tired.</p>"},
        },
        "items": [
            item(
                "mutation",
                "Long legs",
                effect(
                    ("system.attributes.dex.rank", "override", "3"),
                    ("system.skills.atletism.rank", "add", 1),
                    ("flags.dedrel.mod", "add", "leap:2"),
                ),
                effect(("system.defenses.dodge", "add", 5), disabled=True),
            ),
            item(
                "armor",
                "Mail",
                weight_class="medium",
                dr={"slashing": 3},
                properties={"rigid": True},
            ),
            item("armor", "Spare coat", effect(("system.dr.cold", "add", 4)), dr={"cold": 2}),
            item(
                "weapon", "Buckler", deflecting=1, is_auxiliary=True, weapon_type={"shield": True}
            ),
            item(
                "weapon",
                "Sling bow",
                effect(("system.initiative", "add", 9)),
                skill="bows",
                damage_formulas={"piercing": "1d6", "slashing": ""},
                armor_piercing=1,
                consume_target="Darts",
            ),
            item("ammunition", "Darts", quantity=12, armor_piercing=2),
            item("maneuver", "Swing", key="maneuver_swing", ap_cost=2),
            item(
                "spell",
                "Flare",
                action_type={"action": True, "chain": True},
                ap_cost=3,
                chain_trigger_maneuvers=["maneuver_swing", "maneuver_unheard_of"],
                skill="magical_attacks",
                formula_damage="2d4[radiant]",
                uses_value=1,
                uses_max="3",
                uses_per="day",
            ),
        ],
    }


def as_bytes(content):
    text = content if isinstance(content, str | bytes) else json.dumps(content)
    return text if isinstance(text, bytes) else text.encode()


def inspected(content):
    return described(read_file(as_bytes(content)))


def upload(table, content, name="file", **options):
    """Send a file, and then confirm its preview if there is one. Returns the last response."""
    file = SimpleUploadedFile(name, as_bytes(content))
    preview = table.post(table.gm, "import_characters", uploads=file, **{"role": "as_is"} | options)
    form = fields(preview)
    return table.post(table.gm, "import_characters", **form) if "carried" in form else preview


def saved(response):
    return b"".join(response.streaming_content)
