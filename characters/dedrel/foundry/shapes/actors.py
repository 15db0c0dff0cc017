"""A character or an NPC."""

from typing import Any

from pydantic import (
    AliasChoices,
    Field,
)

from characters.dedrel.foundry.shapes.fields import (
    Amount,
    Line,
    Number,
    Prose,
    Shape,
    SkillKey,
    Word,
)
from characters.dedrel.foundry.shapes.items import ActiveEffect, Flags, Item

METALS = {"copper": 1, "silver": 10, "gold": 100, "platinum": 1000}


class Attribute(Shape):
    rank: Number = 1
    save_bonus: Number = 0


class Skill(Shape):
    rank: Number = 0
    specialization: Line = ""
    bonus: Number = 0


class Resource(Shape):
    value: Amount | None = None
    max: Number | None = None
    temp: Amount = 0


class Slot(Shape):
    item_id: str = ""


class Rank(Shape):
    rank: Number = 0


class Biography(Shape):
    biography: Prose = ""
    xp: Number = 0


class Stats(Shape):
    """The `system` of an actor."""

    tier: str = "boss"
    toughness: Number | None = None
    attributes: dict[str, Attribute] = {}
    skills: dict[SkillKey, Skill] = {}
    bloodlines: dict[str, Rank] = {}
    doctrines: dict[str, Rank] = {}
    defenses: dict[str, Number] = {}
    initiative: Number = 0
    dr: dict[str, Number] = {}
    bonuses: dict[str, Any] = {}
    resources: dict[str, Resource] = {}
    overrides: dict[str, Number] = {}
    equipment_slots: dict[str, Slot] = {}
    currency: dict[str, Number] = {}
    details: Biography = Biography()

    def resource(self, key: str) -> Resource:
        return self.resources.get(key, Resource())

    def is_in_slot(self, item: Item, slot: str = "") -> bool:
        held = [each.item_id for name, each in self.equipment_slots.items() if slot in ("", name)]
        return bool(item.id) and item.id in held

    def has_in_use(self, item: Item) -> bool:
        """Whether its passive effects hold. What needs no slot or hand works while carried."""
        if item.system.equip_slot or item.type == "armor":
            return self.is_in_slot(item)
        return item.system.equipped or item.type != "weapon"


class Light(Shape):
    dim: Amount = 0
    bright: Amount = 0


class Token(Shape):
    light: Light = Light()


class Actor(Shape):
    id: str = Field(default="", alias="_id")
    name: Line = ""
    type: Word = "character"
    system: Stats = Field(default=Stats(), validation_alias=AliasChoices("system", "data"))
    items: list[Item] = []
    effects: list[ActiveEffect] = []
    flags: Flags = Flags()
    token: Token = Field(default=Token(), alias="prototypeToken")
