from django.db import models
from django.utils.translation import gettext_lazy as _

from characters.dedrel.bonuses import (
    FLAGS,
    OF_WEAPONS,
    Stored,
    is_target,
    rule_of,
    rules_of,
    stored_as,
    target_name,
)
from characters.dedrel.labels import CORE_VALUES
from characters.dedrel.models.bonused import WithBonuses
from characters.models import EffectBase
from characters.models.limits import Rights, range_checks
from characters.models.parts import HasRows, Values
from characters.sheets.history import in_both_languages
from dedrel_site.campaigns.models import Campaign
from dedrel_site.files.records import require_valid
from dedrel_site.web.text import local
from rules import Name, Refusal, dedrel
from rules.names import Label

# A player sees their HP and luck, so nothing that moves the maximum of either can be secret.
MAXIMA = {
    target
    for value in ("max_hp", "luck_points")
    for target in (f"value:{value}", *(f"attribute:{a}" for a in dedrel.attributes_behind(value)))
} | {"special:hp_percent"}
NO_BONUS = dedrel.Bonus(dedrel.Target.ALL_ROLLS, 0)
RANGES = {
    "value": (-99, 99),
    "rounds": (1, 99),
    "stacks": (1, 10),
    "explosions": (1, dedrel.MAX_EXPLOSIONS),
    "help_bonus": (2, 20),
    "price": (1, 999),
}


def is_known_target(target: str) -> bool:
    return is_target(target) and not target.startswith(OF_WEAPONS)


def is_plain(bonus: Stored) -> bool:
    """Whether an effect's own `target` and `value` can hold it."""
    has_number = not bonus["target"].startswith(FLAGS)
    return bonus.keys() == {"target", "value"} and has_number and abs(bonus["value"]) < 100


class Source(models.TextChoices):
    TALENT = "talent", _("Talent")
    MUTATION = "mutation", _("Mutation")
    CONDITION = "condition", _("Condition")
    SPELL = "spell", _("Spell")
    ITEM = "item", _("Item")
    INJURY = "injury", _("Injury")
    MUTILATION = "mutilation", _("Mutilation")


class Effect(WithBonuses, EffectBase):
    """With a `condition`, one of the game's own: the rules then say what it does."""

    source = models.CharField(_("Source"), max_length=16, choices=Source, default=Source.TALENT)
    condition = models.CharField(_("Condition"), max_length=20, blank=True)
    stacks = models.PositiveSmallIntegerField(_("Stacks"), default=1)
    explosions = models.PositiveSmallIntegerField(
        _("Explosions allowed (100 is no limit)"), null=True
    )
    help_bonus = models.PositiveSmallIntegerField(_("Help to allies is worth"), null=True)
    unmodifiable = models.BooleanField(_("Luck cannot touch these rolls"), default=False)
    price = models.PositiveSmallIntegerField(
        _("Price in experience, if players may buy it"), null=True
    )
    is_imbuement = models.BooleanField(default=False)
    # The key of the caster who is concentrating on it.
    sustained_by = models.CharField(max_length=16, blank=True)

    later_fields = ("bonuses", "is_imbuement", "sustained_by")
    ranges = RANGES
    steps = {"toggle": "keep", "more": "build", "less": "build"}

    class Meta(EffectBase.Meta):
        verbose_name = _("Effect")
        constraints = [*EffectBase.Meta.constraints, *range_checks(RANGES)]

    def clean(self) -> None:
        super().clean()
        is_known = is_known_target(self.target)
        require_valid({"target": is_known, "condition": self.condition in ("", *dedrel.CONDITIONS)})

    @staticmethod
    def of_condition(key: str) -> Values:
        rule = dedrel.CONDITIONS[key]
        lasts = {"duration": rule.duration.value, "rounds": rule.rounds or 1}
        return {"condition": key, "name": local(rule.name), "source": Source.CONDITION, **lasts}

    def suits(self, campaign: Campaign) -> bool:
        return campaign.extended or not (
            self.condition and dedrel.CONDITIONS[self.condition].is_extended
        )

    @property
    def label(self) -> Label:
        return dedrel.CONDITIONS[self.condition].name if self.condition else self.name

    @property
    def can_stack(self) -> bool:
        return bool(self.condition) and dedrel.CONDITIONS[self.condition].max_stacks > 1

    @property
    def can_help(self) -> bool:
        return not self.condition or dedrel.CONDITIONS[self.condition].can_help

    @property
    def explodes_freely(self) -> bool:
        return self.explosions == dedrel.MAX_EXPLOSIONS

    def rule(self) -> dedrel.ActiveEffect:
        first = rule_of({"target": self.target, "value": self.value})
        return dedrel.ActiveEffect(
            **self._common(),
            is_lasting=self.source in (Source.INJURY, Source.MUTILATION),
            condition=self.condition,
            stacks=self.stacks,
            bonuses=(first, *rules_of(self.bonuses)),
            is_imbuement=self.is_imbuement,
            sustained_by=self.sustained_by,
            explosions=self.explosions or 0,
            help_bonus=self.help_bonus or 0,
            unmodifiable=self.unmodifiable,
        )

    @classmethod
    def values_for(cls, rule: dedrel.ActiveEffect) -> Values:
        values = super().values_for(rule) | {
            "source": Source.CONDITION if rule.condition else Source.SPELL
        }
        stored = [stored_as(each) for each in rule.bonuses if each != NO_BONUS]
        if stored and is_plain(stored[0]):
            values |= stored.pop(0)
        more = {
            "bonuses": stored,
            "is_imbuement": rule.is_imbuement,
            "sustained_by": rule.sustained_by,
        }
        return values | {name: value for name, value in more.items() if value}

    def values_from(self, rule: dedrel.ActiveEffect) -> Values:
        return {"condition": rule.condition, **super().values_from(rule), "stacks": rule.stacks}

    def show_condition(self) -> Label:
        return self.label

    def show_target(self) -> Name | None:
        kind, key = self.target_parts
        if kind == dedrel.Target.SKILL:
            return self._skill_name(key)
        if kind == dedrel.Target.VALUE and key in CORE_VALUES and not self.campaign.extended:
            return in_both_languages(CORE_VALUES[key])
        return target_name(self.target, self.campaign)

    def vet(self, sheet: HasRows, rights: Rights) -> None:
        targets = {each["target"] for each in self.bonuses} | {self.target if self.value else ""}
        if self.is_secret and targets & MAXIMA and not sheet.character.is_npc:
            raise Refusal("secret_would_show")

    def step_more(self) -> Values:
        again = self.condition and dedrel.ActiveEffect.of(self.condition, is_secret=self.is_secret)
        return self.values_from(again.stacked_on([self.rule()]) or again) if again else {}

    def step_less(self) -> Values | None:
        return {"stacks": self.stacks - 1} if self.stacks > 1 else None
