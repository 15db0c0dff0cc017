"""Abilities: a character's own manoeuvres, spells and rituals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from django.db import models
from django.utils.translation import gettext_lazy as _

from characters.dedrel import builds
from characters.dedrel.bonuses import need_name, rules_of
from characters.dedrel.labels import DERIVED
from characters.dedrel.models.bonused import WithBonuses
from characters.dedrel.models.effects import Effect, is_known_target
from characters.models import Part
from characters.models.limits import FORMULA_LENGTH, SKILL_KEY_LENGTH, range_checks
from characters.models.parts import DURATIONS, Values
from dedrel_site.files.records import require_valid
from dedrel_site.web.text import local
from rules import Duration, Name, Refusal, dedrel
from rules.dedrel.arming import joined
from rules.dedrel.casting import distances
from rules.dedrel.doctrines import MAX_DOCTRINE
from rules.dedrel.manoeuvres import MELEE_ATTACKS
from rules.dedrel.skills import MELEE_SKILLS, RANGED_SKILLS
from rules.fight import Damage, Healing, Save
from rules.names import Label

ABILITY_RANGES = {
    "ap": (0, 30),
    "max_ap": (0, 30),
    "max_charges": (1, 99),
    "charges": (0, 99),
    "heals_percent": (1, 100),
    "temp_hp_percent": (1, 100),
    "price": (1, 999),
    "max_targets": (1, 99),
    "save_dc": (0, 99),
    "effect_value": (-99, 99),
    "effect_rounds": (1, 99),
    "attack_bonus": (-20, 20),
    "dice_step": (-5, 1),
    "range": (1, 9999),
    "area_size": (1, 999),
    "doctrine_rank": (1, MAX_DOCTRINE),
}
# What an ability does to its targets, besides damage and healing.
ON_TARGETS = (
    *("max_targets", "save_with", "save_dc", "save_avoids_damage", "conditions"),
    *("effect_value", "effect_target", "effect_duration", "effect_rounds"),
)
EXTENDED_FIELDS = (
    *("bonuses", "effect_on_self", "temp_hp", "temp_hp_percent", "adds_attribute"),
    *("is_weapon_attack", "weapon_needs", "extra_damage", "attack_bonus", "dice_step", "forbids"),
    *("opens", "opens_melee", "has_tempo", "range", "area", "area_size"),
    *("doctrine", "doctrine_rank"),
)
# The basic manoeuvres that are a chain only after certain others.
OPENABLE = tuple(key for key, each in dedrel.MANOEUVRES.items() if each.follows)
AREAS = {"cone": _("Cone"), "circle": _("Circle"), "line": _("Line")}


@dataclass(frozen=True)
class Maker:
    """What an ability needs to know of whoever makes it, and of where."""

    key: str = ""
    is_extended: bool = True
    ranks: Mapping[str, int] = field(default_factory=dict)
    caster: dedrel.Caster = field(default_factory=dedrel.Caster)
    sources: Mapping[str, str] = field(default_factory=dict)


class Pool(models.TextChoices):
    MANOEUVRE = "manoeuvre", _("Manoeuvre AP")
    MAGIC = "magic", _("Magic AP")
    UNIVERSAL = "universal", _("Universal AP")


class Recharge(models.TextChoices):
    SHORT_REST = "short_rest", _("At a short rest")
    LONG_REST = "long_rest", _("At a long rest")
    DAY = "day", _("Each day")
    NONE = "none", _("No recharge")


class Striking(WithBonuses):
    """Something that may make a check and deal damage."""

    skill = models.CharField(_("Check with"), max_length=SKILL_KEY_LENGTH, blank=True)
    damage = models.CharField(_("Damage"), max_length=FORMULA_LENGTH, blank=True)
    damage_type = models.CharField(_("Damage type"), max_length=16, blank=True)
    description = models.TextField(_("Description"), blank=True)

    class Meta(Part.Meta):
        abstract = True

    def clean(self) -> None:
        super().clean()
        follows = all(isinstance(each, str) for each in getattr(self, "follows", ()))
        is_typed = self.damage_type in ("", *dedrel.DAMAGE_TYPES)
        require_valid({"damage_type": is_typed, "follows": follows})

    def show_skill(self) -> Name | None:
        return self._skill_name(self.skill)

    def show_damage_type(self) -> Name | None:
        return dedrel.DAMAGE_TYPES.get(self.damage_type)


class Ability(Striking):
    """With none of the four types it is passive. With no `max_charges` it has no limit.

    One with a `build` is a spell, and that decides all but its cost, its charges and its save.
    """

    is_action = models.BooleanField(_("Action"), default=True)
    is_chain = models.BooleanField(_("Chain"), default=False)
    is_reaction = models.BooleanField(_("Reaction"), default=False)
    is_free = models.BooleanField(_("Free"), default=False)
    ap = models.PositiveSmallIntegerField(_("AP cost"), default=1)
    max_ap = models.PositiveSmallIntegerField(_("Up to, if it varies"), null=True)
    pool = models.CharField(_("Paid from"), max_length=16, choices=Pool, default=Pool.MANOEUVRE)
    # Keys of basic manoeuvres and names of other abilities, which survive being copied.
    follows = models.JSONField(_("As a chain, it follows"), default=list, blank=True)
    trigger = models.CharField(_("Trigger"), max_length=200, blank=True)
    max_charges = models.PositiveSmallIntegerField(_("Charges, if limited"), null=True)
    charges = models.PositiveSmallIntegerField(_("Charges left"), default=0)
    recharge = models.CharField(
        _("Recharge"), max_length=16, choices=Recharge, default=Recharge.SHORT_REST
    )
    healing = models.CharField(_("Healing"), max_length=FORMULA_LENGTH, blank=True)
    heals_percent = models.PositiveSmallIntegerField(
        _("Or heals, in hundredths of max HP"), null=True
    )
    max_targets = models.PositiveSmallIntegerField(_("Targets, at most"), null=True)
    save_with = models.CharField(_("Its targets save with"), max_length=8, blank=True)
    save_dc = models.PositiveSmallIntegerField(_("DC of the save"), default=9)
    save_avoids_damage = models.BooleanField(_("A save avoids the damage too"), default=True)
    conditions = models.JSONField(_("Conditions that it inflicts"), default=list, blank=True)
    effect_value = models.SmallIntegerField(_("A bonus or penalty that it gives"), default=0)
    effect_target = models.CharField(
        _("Applies to"), max_length=SKILL_KEY_LENGTH + 16, default="all_rolls"
    )
    effect_duration = models.CharField(
        _("Lasts"), max_length=16, choices=DURATIONS, default=Duration.TURN_END.value
    )
    effect_rounds = models.PositiveSmallIntegerField(_("Rounds"), default=1)
    price = models.PositiveSmallIntegerField(
        _("Price in experience, if players may buy it"), null=True
    )
    effect_on_self = models.BooleanField(_("Its bonuses go on its maker"), default=False)
    temp_hp = models.CharField(_("Temporary HP"), max_length=FORMULA_LENGTH, blank=True)
    temp_hp_percent = models.PositiveSmallIntegerField(
        _("Or temporary HP, in hundredths of max HP"), null=True
    )
    adds_attribute = models.CharField(_("It adds the rank of"), max_length=8, blank=True)
    is_weapon_attack = models.BooleanField(_("It is an attack with a weapon"), default=False)
    # As `dedrel.Weapon.meets` takes them.
    weapon_needs = models.JSONField(_("It needs a weapon that is"), default=list, blank=True)
    extra_damage = models.CharField(
        _("Damage that it adds to the weapon’s"), max_length=FORMULA_LENGTH, blank=True
    )
    attack_bonus = models.SmallIntegerField(_("Bonus to hit"), default=0)
    dice_step = models.SmallIntegerField(_("Steps along the ladder of damage dice"), default=0)
    forbids = models.CharField(
        _("It cannot be met with"),
        max_length=8,
        blank=True,
        choices={k: DERIVED[k] for k in ("block", "dodge")},
    )
    opens = models.JSONField(_("Can be followed by"), default=list, blank=True)
    # Released files and stored copies have it. `opens` can say the same.
    opens_melee = models.BooleanField(_("Swing, Thrust and Bash can follow it"), default=False)
    has_tempo = models.BooleanField(_("A fast or slow weapon changes its cost"), default=False)
    range = models.PositiveSmallIntegerField(_("Range, m"), null=True)
    area = models.CharField(_("Area"), max_length=8, blank=True, choices=AREAS)
    area_size = models.PositiveSmallIntegerField(_("Its size, m"), null=True)
    doctrine = models.CharField(_("Doctrine, for a ritual"), max_length=20, blank=True)
    doctrine_rank = models.PositiveSmallIntegerField(_("The rank that it needs"), null=True)
    build = models.JSONField(_("Spell"), default=dict, blank=True)
    # It was built to be cast at once. The next such spell takes its place.
    is_improvised = models.BooleanField(default=False)

    later_fields = (*ON_TARGETS, *EXTENDED_FIELDS, "build", "is_improvised")
    ranges = ABILITY_RANGES
    steps = {"less": "keep", "more": "gm"}

    class Meta(Striking.Meta):
        verbose_name = _("Ability")
        verbose_name_plural = "abilities"
        constraints = [*Part.Meta.constraints, *range_checks(ABILITY_RANGES)]

    @property
    def types(self) -> list[dedrel.ManoeuvreType]:
        return [each for each in dedrel.ManoeuvreType if getattr(self, f"is_{each}")]

    def clean(self) -> None:
        super().clean()
        are_known = all(isinstance(e, str) and e in dedrel.CONDITIONS for e in self.conditions)
        is_save = self.save_with in ("", *dedrel.ATTRIBUTES)
        is_target = is_known_target(self.effect_target)
        require_valid({"conditions": are_known, "save_with": is_save, "effect_target": is_target})
        require_valid(
            {
                "adds_attribute": self.adds_attribute in ("", *dedrel.ATTRIBUTES),
                "doctrine": self.doctrine in ("", *dedrel.DOCTRINES),
                "weapon_needs": all(isinstance(each, str) for each in self.weapon_needs),
                "opens": all(each in OPENABLE for each in self.opens),
                "build": not self.build or builds.is_valid(self.build),
            }
        )

    @property
    def spell(self) -> dedrel.Spell | None:
        return builds.spell_of(self.build) if self.build else None

    @property
    def is_magic(self) -> bool:
        return bool(self.build or self.doctrine)

    def _timed_effects(self) -> tuple[dedrel.ActiveEffect, ...]:
        """With no bonuses, its maker's only marks a stance."""
        if not (self.effect_value or self.bonuses or self.effect_on_self):
            return ()
        terms = {n: getattr(self, f"effect_{n}") for n in ("value", "target", "duration", "rounds")}
        return (Effect(key=f"{self.key}e", name=self.name, bonuses=self.bonuses, **terms).rule(),)

    def _manoeuvre(self) -> dedrel.Manoeuvre:
        # The prefix keeps an ability that is named "block" from acting as that manoeuvre.
        follows = [key if key in dedrel.MANOEUVRES else f"own:{key}" for key in self.follows]
        tags = {way for need in self.weapon_needs for way in need.split("|") if way[:4] != "key:"}
        tags |= {f"key:{self.origin.partition(':')[2]}", f"doctrine:{self.doctrine}"}
        tags |= {"area"} if self.area else set()
        tags |= {"melee"} if self.skill in MELEE_SKILLS else set()
        tags |= {"ranged"} if self.skill in RANGED_SKILLS - {"magical_attacks"} else set()
        return dedrel.Manoeuvre(
            Name(self.name, self.name),
            tuple(self.types),
            self.ap,
            self.max_ap if (self.max_ap or 0) > self.ap else None,
            tuple(follows),
            dedrel.Pool(self.pool),
            alias=f"own:{self.name}",
            tags=frozenset(tags),
            has_tempo=self.has_tempo,
        )

    def _amount(self, formula: str, maker: Maker) -> str:
        rank = maker.ranks.get(self.adds_attribute)
        return formula if rank is None else joined(formula, str(rank))

    def _healing(self, maker: Maker) -> Healing | None:
        if self.temp_hp or self.temp_hp_percent:
            formula = self.temp_hp and self._amount(self.temp_hp, maker)
            return Healing(formula, self.temp_hp_percent or 0, kind="temp_hp")
        heals = self.healing or self.heals_percent
        return (
            Healing(self._amount(self.healing, maker), self.heals_percent or 0) if heals else None
        )

    def rule(self, maker: Maker) -> dedrel.Action:
        """The core rules have no saves, weapons or spells."""
        if maker.is_extended and (spell := self.spell):
            return self._spell_rule(spell, maker)
        save = Save(self.save_with, self.save_dc, self.save_avoids_damage and not self.skill)
        timed, conditions = self._timed_effects(), map(dedrel.ActiveEffect.of, self.conditions)
        action = dedrel.Action.ability(
            self.action_key,
            self._manoeuvre(),
            skill=self.skill,
            damage=Damage(self._amount(self.damage, maker), self.damage_type)
            if self.damage
            else None,
            healing=self._healing(maker),
            save=save if self.save_with and maker.is_extended else None,
            effects=[*conditions, *(() if self.effect_on_self else timed)],
            max_targets=self.max_targets,
        )
        action = replace(
            action, description=self.description, own_effects=timed * self.effect_on_self
        )
        return self._in_full(action, maker) if maker.is_extended else action

    def _in_full(self, action: dedrel.Action, maker: Maker) -> dedrel.Action:
        needs = tuple(self.weapon_needs)
        if self.is_weapon_attack and not action.healing:
            roll = dedrel.ActionRoll(skill=self.skill, is_attack=True)
            needs = needs or (() if self.skill else ("melee|ranged",))
            action = replace(action, roll=roll, max_targets=self.max_targets or 1)
        area = (self.area, self.area_size or 0) if self.area else None
        is_weapons = action.is_attack and not self.damage
        extra = self._amount(self.extra_damage, maker) if is_weapons else ""
        has_rank = maker.caster.doctrines.get(self.doctrine, 0) >= (self.doctrine_rank or 0)
        return replace(
            action.rolled_with(bonus=self.attack_bonus, forbids=self.forbids),
            max_targets=self.max_targets if area else action.max_targets,
            needs=needs,
            steps=self.dice_step,
            extra_damage=extra if extra.strip("0") else "",
            opens=tuple(self.opens),
            opens_melee=self.opens_melee,
            notes=tuple(distances(self.range or 0, area)),
            obstacle="" if has_rank or not self.doctrine else "doctrine_rank_too_low",
        )

    def _spell_rule(self, spell: dedrel.Spell, maker: Maker) -> dedrel.Action:
        how = {"key": self.action_key, "name": self.name, "who": maker.key}
        source = maker.sources.get(spell.doctrine, "")
        action = dedrel.spell_action(
            spell, maker.caster, save_with=self.save_with or "will", source=source, **how
        )
        # A build names an adaptation, but does not know its numbers.
        given = rules_of(self.bonuses)
        for name in ("effects", "own_effects") if given else ():
            effects = [
                each if each.condition or each.bonuses else replace(each, bonuses=given)
                for each in getattr(action, name)
            ]
            action = replace(action, **{name: tuple(effects)})  # type: ignore[arg-type]
        return replace(
            action, manoeuvre=replace(action.manoeuvre, ap=self.ap), description=self.description
        )

    def show_build(self) -> Name | None:
        return listed(builds.names_in(spell)) if (spell := self.spell) else None

    def show_weapon_needs(self) -> Name | None:
        return listed([*map(need_name, self.weapon_needs)])

    def show_opens(self) -> Name | None:
        keys = {*self.opens, *MELEE_ATTACKS * self.opens_melee}
        return listed([dedrel.MANOEUVRES[key].name for key in OPENABLE if key in keys])

    def show_doctrine(self) -> Name | None:
        return dedrel.DOCTRINES.get(self.doctrine)

    def show_adds_attribute(self) -> Name | None:
        return dedrel.ATTRIBUTES.get(self.adds_attribute)

    @property
    def notes(self) -> tuple[Label, ...]:
        """Its distances and the like. The scene's source is for its card to speak of."""
        sources = {spell.doctrine: spell.source} if (spell := self.spell) else {}
        return self.rule(Maker(sources=sources)).notes

    def show_save_with(self) -> Name | None:
        return dedrel.ATTRIBUTES.get(self.save_with)

    def show_conditions(self) -> Name | None:
        return listed([dedrel.CONDITIONS[key].name for key in self.conditions])

    def show_effect_target(self) -> Name | None:
        return Effect(target=self.effect_target, **self.home).show_target()

    def with_left(self, left: int) -> Values:
        return {"charges": left}

    def show_follows(self) -> Name | None:
        basic = dedrel.MANOEUVRES
        names = [basic[key].name if key in basic else Name(key, key) for key in self.follows]
        return listed(names)

    def completed(self, values: Values) -> Values:
        if "max_charges" not in values:
            return values
        most = values["max_charges"] or 0
        return {**values, "charges": most if self.max_charges is None else min(self.charges, most)}

    def after_rename(self, old: str, new: str) -> Values:
        return {"follows": [new if each == old else each for each in self.follows]}

    def when_rested(self) -> Values:
        return {"charges": self.max_charges or 0}

    def step_less(self) -> Values:
        if not self.charges:
            raise Refusal("none_left", name=local(self.label))
        return {"charges": self.charges - 1}

    def step_more(self) -> Values:
        return {"charges": min(self.charges + 1, self.max_charges or 0)}


def listed(names: Sequence[Name], between: str = ", ") -> Name | None:
    english, russian = between.join(n.en for n in names), between.join(n.ru for n in names)
    return Name(english, russian) if names else None
