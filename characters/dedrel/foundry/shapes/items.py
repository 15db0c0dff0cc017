"""An item of any type, and the effects on it."""

from typing import Any, Self

from django.utils.translation import gettext as _
from pydantic import (
    AliasChoices,
    Field,
    model_validator,
)

from characters.dedrel.foundry.shapes.fields import (
    SKILL_KEYS,
    Amount,
    Line,
    Lines,
    Money,
    Number,
    Prose,
    Shape,
    SkillKey,
    Ticks,
    Word,
)
from characters.models.limits import ORIGIN_LENGTH


class Change(Shape):
    key: Line = ""
    # Before version 14, Foundry had a numeric `mode` in place of `type`.
    type: str = Field(default="add", validation_alias=AliasChoices("type", "mode"))
    value: Any = ""

    @property
    def operation(self) -> str:
        modes = {"1": "multiply", "2": "add", "3": "downgrade", "4": "upgrade", "5": "override"}
        return modes.get(self.type, self.type)

    @property
    def path(self) -> str:
        steps = self.key.removeprefix("system.").split(".")
        return ".".join(SKILL_KEYS.get(step, step) for step in steps)


class Changes(Shape):
    changes: list[Change] = []


class Length(Shape):
    value: Amount | None = None
    units: str = "rounds"
    expiry: str = ""
    expired: bool = False
    # Before version 14, each unit had a field.
    rounds: Amount = 0
    turns: Amount = 0
    seconds: Amount = 0


class Tick(Shape):
    formula: Line = ""
    is_heal: bool = False
    trigger: str = "turnStart"


class Marks(Shape):
    """The flags that are rules. The others are bookkeeping."""

    apply_to: str = Field(default="", alias="applyTo")
    aura: Any = None
    tick: Tick = Tick()
    stacks: Number = 1
    innate: bool = False
    starting: bool = False
    ephemeral: bool = False
    is_favourite: bool = Field(default=False, alias="isFavorite")
    parent: str = Field(default="", alias="parentItemId")
    paid: Number | None = Field(default=None, alias="xpPaid")
    total_xp: Number = 0


class Flags(Shape):
    dedrel: Marks = Marks()


class ActiveEffect(Changes):
    name: Line = Field(default="", validation_alias=AliasChoices("name", "label"))
    description: Prose = ""
    transfer: bool = True
    disabled: bool = False
    statuses: Lines = []
    duration: Length = Length()
    flags: Flags = Flags()
    system: Changes = Changes()

    @property
    def all_changes(self) -> list[Change]:
        return self.system.changes or self.changes

    @property
    def is_aura(self) -> bool:
        return bool(self.flags.dedrel.aura) or self.flags.dedrel.apply_to == "aura"

    @property
    def is_passive(self) -> bool:
        return self.transfer and not (self.flags.dedrel.apply_to or self.is_aura)


class Properties(Shape):
    rigid: bool = False
    loud: bool = False
    deflecting: Number = 0
    exclusive_slot: bool = False
    light_layers_only: bool = False
    natural: bool = False
    armor_piercing: Number = 0
    consumed_on_use: bool = False


class Modifier(Shape):
    key: Line = ""
    rank: Number = 1
    option: Line = ""


class Ingredient(Shape):
    name: Line = ""
    amount: Amount = 1


class Recipe(Shape):
    ingredients: list[Ingredient] = []
    output_quantity: Amount = 1


class Details(Shape):
    """The `system` of an item of any type."""

    key: Line = ""
    description: Prose = ""
    effect_description: Prose = ""
    feature_description: Prose = ""
    quantity: Number = 1
    weight: Amount = 0
    base_price: Money = 0
    rarity: Word = "common"
    skill: SkillKey = ""
    uses_value: Number = 0
    uses_max: Line = ""
    uses_per: str = ""
    on_use_macro: str = ""
    on_add_macro: str = ""
    crafting: Recipe = Recipe()

    equipped: bool = False
    weapon_type: Ticks = {}
    damage_type: Ticks = {}
    damage_formula: Line = ""
    damage_formulas: dict[str, Line] = {}
    armor_piercing: Number = 0
    deflecting: Number = 0
    control_zone: Number | None = None
    is_auxiliary: bool = False
    is_fast: bool = False
    is_slow: bool = False
    is_twohanded: bool = False
    is_paired: bool = False
    is_variable_grip: bool = False
    is_thrown: bool = False
    is_scatter: bool = False
    is_point_blank: bool = False
    is_reloading: bool = False
    loaded: bool = True
    reload_cost: Number = 1
    consume_target: str = ""
    consume_amount: Number = 1
    vs_creature: dict[Word, Number] = {}
    bypass_creature: dict[Word, bool] = {}

    ammo_type: str = "arrow"
    damage_bonus: Line = ""
    damage_bonus_type: Word = ""
    recovery_chance: Number = 50

    weight_class: str = "light"
    slot: str = ""
    dr: dict[str, Number] = {}
    modifiers: dict[str, Number] = {}
    properties: Properties = Properties()

    consumable: bool | None = None
    equip_slot: str = ""
    spell_id: str = ""
    spell_key: Line = ""
    denomination: str = "copper"
    value: Number = 0

    action_type: Ticks = {}
    ap_cost: Number = 0
    is_variable_cost: bool = False
    variable_cost_max: Number = 0
    chain_trigger_maneuvers: Lines = []
    chain_trigger_text: Prose = ""
    req_weapon_type: Ticks = {}
    req_weapon_damage_type: Ticks = {}
    req_weapon_property: Ticks = {}
    req_weapon_skill_group: SkillKey = ""
    req_weapon_keys: Lines = []
    hide_combat_buttons: bool = False
    attack_bonus: Number = 0
    weapon_dice_step: Number = 0
    forbidden_defense: Word = ""
    formula_attack: Line = ""
    formula_damage: Line = ""
    formula_heal: Line = ""
    formula_temp_hp: Line = ""
    formula_custom: Line = ""
    save_attribute: Word = ""
    save_dc_formula: Line = ""
    target_type: str = "creature"
    target_range: Line = ""
    target_value: Number = 1
    template_shape: str = ""
    template_size: Amount = 0

    doctrine: Word = ""
    doctrine_path: Word = ""
    doctrine_rank_req: Number = 0
    source_scale: str = "none"
    is_fixed: bool = False
    chosen_techniques: Lines = []
    chosen_modifiers: list[Modifier] = []
    total_cost_breakdown: Prose = ""

    xp_cost: Number = 0
    starting: bool = False
    adds_items: Lines = []
    prerequisites_text: Prose = ""
    prerequisites_attributes: Lines = []
    prerequisites_skills: Lines = []
    prerequisites_talents: Lines = []
    prerequisites_mutations: Lines = []
    prerequisites_bloodlines: Lines = []

    duration: Length = Length()
    expiry_events: Lines = []
    tick: Tick = Tick()

    @model_validator(mode="before")
    @classmethod
    def _plain_description(cls, data: Any) -> Any:
        if isinstance(data, dict) and isinstance(data.get("description"), dict):
            return data | {"description": data["description"].get("value") or ""}
        return data


class Item(Shape):
    id: str = Field(default="", alias="_id")
    name: Line = ""
    type: Word = "loot"
    system: Details = Field(default=Details(), validation_alias=AliasChoices("system", "data"))
    effects: list[ActiveEffect] = []
    flags: Flags = Flags()

    @model_validator(mode="after")
    def _named(self) -> Self:
        self.name = self.name or _("Unnamed")
        return self

    @property
    def origin(self) -> str:
        return f"{self.type}:{self.system.key or self.name}"[:ORIGIN_LENGTH].strip()

    @property
    def is_flaw(self) -> bool:
        """In a pack it is only `starting`. It becomes `innate` when an actor takes it."""
        marks = self.flags.dedrel
        return self.type == "condition" and (marks.innate or marks.starting)

    @property
    def is_template(self) -> bool:
        """Foundry's packs cannot hold a bare effect, so each is wrapped in a magic item."""
        return self.system.key.startswith("effectlib_")

    @property
    def passive_changes(self) -> list[Change]:
        lasting = [each for each in self.effects if each.is_passive and not each.disabled]
        return [change for each in lasting for change in each.all_changes]

    @property
    def used_effects(self) -> list[ActiveEffect]:
        """Those that using it puts on someone."""
        return [each for each in self.effects if not (each.is_passive or each.is_aura)]
