"""The parts of an actor that we read. Any key may be missing, null or empty."""

import re
from html import unescape
from typing import Annotated, Any

from pydantic import AfterValidator, AliasChoices, BaseModel, Field, model_validator

from dedrel_site.web.text import fold, tidy

SKILL_KEYS = {"atletism": "athletics", "logic_reasoning": "logic_and_reasoning"}


def _as_text(html: str) -> str:
    html = re.sub(r"@\w+\[[^\]]{0,200}\]\{([^}]{0,200})\}", r"\1", html)
    html = re.sub(r"<(?:br|/p|/li|/div|/tr|/h[1-6])\b[^<>]*>", "\n", html)
    lines = unescape(re.sub(r"</?[A-Za-z][^<>]*>", "", html.replace("</td>", " "))).splitlines()
    return "\n".join(filter(None, map(tidy, lines)))


Number = Annotated[int, Field(ge=-(10**6), le=10**6)]
Amount = Annotated[float, Field(ge=-(10**6), le=10**6)]
Line = Annotated[str, AfterValidator(tidy)]
Prose = Annotated[str, AfterValidator(_as_text)]
SkillKey = Annotated[str, AfterValidator(lambda key: SKILL_KEYS.get(key, key))]


def _present(data: Any) -> Any:
    if not isinstance(data, dict):
        return data
    return {key: _present(value) for key, value in data.items() if value not in (None, "")}


class Shape(BaseModel, extra="allow", coerce_numbers_to_str=True):
    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, data: Any) -> Any:
        return _present(data)


class Change(Shape):
    key: str = ""
    # Before version 14, Foundry had a numeric `mode` in place of `type`.
    type: str = Field("add", validation_alias=AliasChoices("type", "mode"))
    value: Any = ""

    @property
    def operation(self) -> str:
        return {"2": "add", "5": "override"}.get(self.type, self.type)

    @property
    def amount(self) -> int | None:
        match = re.fullmatch(r"\s*([-+]?[0-9]{1,6})(?:\.0+)?\s*", str(self.value))
        return int(match[1]) if match else None

    def __str__(self) -> str:
        return f"{self.key.removeprefix('system.')}: {self.value}"


class Changes(Shape):
    changes: list[Change] = []


class ActiveEffect(Changes):
    name: Line = ""
    transfer: bool = True
    disabled: bool = False
    statuses: list[str] = []
    system: Changes = Changes()

    @property
    def all_changes(self) -> list[Change]:
        return self.system.changes or self.changes


class Properties(Shape):
    rigid: bool = False
    loud: bool = False
    deflecting: Number = 0


class Details(Shape):
    """The `system` of an item of any type."""

    key: str = ""
    description: Prose = ""
    quantity: Number = 1
    equipped: bool = False
    skill: SkillKey = ""
    uses_value: Number = 0
    uses_max: str = ""
    uses_per: str = ""

    weapon_type: dict[str, bool] = {}
    damage_formula: Line = ""
    damage_formulas: dict[str, Line] = {}
    armor_piercing: Number = 0
    consume_target: str = ""
    deflecting: Number = 0
    is_auxiliary: bool = False

    weight_class: str = "light"
    dr: dict[str, Number] = {}
    modifiers: dict[str, Number] = {}
    properties: Properties = Properties()

    action_type: dict[str, bool] = {}
    ap_cost: Number = 0
    is_variable_cost: bool = False
    variable_cost_max: Number = 0
    chain_trigger_maneuvers: list[str] = []
    req_weapon_skill_group: SkillKey = ""
    formula_damage: Line = ""
    formula_heal: Line = ""

    @model_validator(mode="before")
    @classmethod
    def _plain_description(cls, data: Any) -> Any:
        if isinstance(data, dict) and isinstance(data.get("description"), dict):
            return data | {"description": data["description"].get("value") or ""}
        return data


class Item(Shape):
    id: str = Field("", alias="_id")
    name: Line = ""
    type: Annotated[str, AfterValidator(fold)] = "loot"
    system: Details = Field(Details(), validation_alias=AliasChoices("system", "data"))
    effects: list[ActiveEffect] = []
    flags: dict[str, Any] = {}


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


class Biography(Shape):
    biography: Prose = ""


class Stats(Shape):
    """The `system` of an actor."""

    tier: str = "boss"
    toughness: Number | None = None
    attributes: dict[str, Attribute] = {}
    skills: dict[SkillKey, Skill] = {}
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


class Light(Shape):
    dim: Amount = 0
    bright: Amount = 0


class Token(Shape):
    light: Light = Light()


class Actor(Shape):
    name: Line = ""
    type: str = "character"
    system: Stats = Field(Stats(), validation_alias=AliasChoices("system", "data"))
    items: list[Item] = []
    effects: list[ActiveEffect] = []
    flags: dict[str, Any] = {}
    token: Token = Field(Token(), alias="prototypeToken")
