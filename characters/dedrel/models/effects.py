from django.db import models
from django.utils.translation import gettext_lazy as _

from characters.dedrel.labels import CORE_VALUES, DERIVED, ROLLS
from characters.models import EffectBase
from characters.models.limits import Rights, range_checks
from characters.models.parts import HasRows, Values
from characters.sheets.history import in_both_languages
from dedrel_site.files.records import require_valid
from dedrel_site.web.text import local
from rules import Duration, Name, Refusal, dedrel
from rules.names import Label

# A player sees their HP and luck, so nothing that moves the maximum of either can be secret.
MAXIMA = {
    target
    for value in ("max_hp", "luck_points")
    for target in (f"value:{value}", *(f"attribute:{a}" for a in dedrel.attributes_behind(value)))
}
TARGETS = {
    *ROLLS,
    *(f"value:{key}" for key in (*CORE_VALUES, *DERIVED)),
    *(f"attribute:{key}" for key in dedrel.ATTRIBUTES),
}
RANGES = {
    "value": (-99, 99),
    "rounds": (1, 99),
    "stacks": (1, 5),
    "explosions": (1, dedrel.MAX_EXPLOSIONS),
    "help_bonus": (2, 20),
    "price": (1, 999),
}


class Source(models.TextChoices):
    TALENT = "talent", _("Talent")
    MUTATION = "mutation", _("Mutation")
    CONDITION = "condition", _("Condition")
    SPELL = "spell", _("Spell")
    ITEM = "item", _("Item")
    INJURY = "injury", _("Injury")
    MUTILATION = "mutilation", _("Mutilation")


class Effect(EffectBase):
    """With a `condition`, one of the game's own: the rules then say what it does."""

    source = models.CharField(_("Source"), max_length=16, choices=Source, default=Source.TALENT)
    condition = models.CharField(_("Condition"), max_length=16, blank=True)
    stacks = models.PositiveSmallIntegerField(_("Stacks"), default=1)
    explosions = models.PositiveSmallIntegerField(
        _("Explosions allowed (100 is no limit)"), null=True
    )
    help_bonus = models.PositiveSmallIntegerField(_("Help to allies is worth"), null=True)
    unmodifiable = models.BooleanField(_("Luck cannot touch these rolls"), default=False)
    price = models.PositiveSmallIntegerField(
        _("Price in experience, if players may buy it"), null=True
    )

    ranges = RANGES
    steps = {"toggle": "keep", "more": "build", "less": "build"}

    class Meta(EffectBase.Meta):
        verbose_name = _("Effect")
        constraints = [*EffectBase.Meta.constraints, *range_checks(RANGES)]

    def clean(self) -> None:
        super().clean()
        is_known = self.target in TARGETS or self.target.startswith("skill:")
        require_valid({"target": is_known, "condition": self.condition in ("", *dedrel.CONDITIONS)})

    @staticmethod
    def of_condition(key: str) -> Values:
        rule = dedrel.CONDITIONS[key]
        lasts = {"duration": rule.duration.value, "rounds": rule.rounds or 1}
        return {"condition": key, "name": local(rule.name), "source": Source.CONDITION, **lasts}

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
        kind, key = self.target_parts
        return dedrel.ActiveEffect(
            **self._common(),
            is_lasting=self.source in (Source.INJURY, Source.MUTILATION),
            condition=self.condition,
            stacks=self.stacks,
            bonuses=(dedrel.Bonus(dedrel.Target(kind), self.value, key),),
            explosions=self.explosions or 0,
            help_bonus=self.help_bonus or 0,
            unmodifiable=self.unmodifiable,
        )

    def values_from(self, rule: dedrel.ActiveEffect) -> Values:
        return {"condition": rule.condition, **super().values_from(rule), "stacks": rule.stacks}

    def show_condition(self) -> Label:
        return self.label

    def show_target(self) -> Name | None:
        kind, key = self.target_parts
        if kind == dedrel.Target.SKILL:
            return self._skill_name(key)
        if kind == dedrel.Target.ATTRIBUTE:
            return dedrel.ATTRIBUTES[key]
        values = CORE_VALUES | DERIVED if self.campaign.extended else DERIVED | CORE_VALUES
        return in_both_languages(values[key] if key else ROLLS[kind])

    def vet(self, sheet: HasRows, rights: Rights) -> None:
        if self.is_secret and self.value and self.target in MAXIMA and not sheet.character.is_npc:
            raise Refusal("secret_would_show")

    def when_rested(self) -> Values | None:
        is_passing = self.condition and self.duration != Duration.PERMANENT
        return None if is_passing else super().when_rested()

    def step_more(self) -> Values:
        again = self.condition and dedrel.ActiveEffect.of(self.condition, is_secret=self.is_secret)
        return self.values_from(again.stacked_on([self.rule()]) or again) if again else {}

    def step_less(self) -> Values | None:
        return {"stacks": self.stacks - 1} if self.stacks > 1 else None
