from collections.abc import Iterable
from typing import Self

from django.db import models
from django.utils.translation import gettext_lazy as _

from characters.dedrel.labels import CORE_VALUES, DERIVED, ROLLS
from characters.models import EffectBase
from characters.models.limits import range_checks
from characters.models.parts import HasRows, Values
from characters.models.rights import Rights
from characters.sheets.history import in_both_languages
from dedrel_site.files.records import require_valid
from dedrel_site.web.text import local
from rules import Duration, Name, Refusal, dedrel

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
    def label(self) -> Name | str:
        return dedrel.CONDITIONS[self.condition].name if self.condition else self.name

    @property
    def can_stack(self) -> bool:
        return bool(self.condition) and dedrel.CONDITIONS[self.condition].max_stacks > 1

    @property
    def condition_rule(self) -> dedrel.Condition | None:
        return dedrel.CONDITIONS.get(self.condition)

    @property
    def is_lasting(self) -> bool:
        return self.source in (Source.INJURY, Source.MUTILATION)

    @property
    def is_apparent(self) -> bool:
        return super().is_apparent or bool(self.condition and not self.is_secret)

    @property
    def is_ended_by_healing(self) -> bool:
        return bool(self.condition_rule and self.condition_rule.ended_by_healing)

    @property
    def hinders_acting(self) -> bool:
        if rule := self.condition_rule:
            return rule.hinders_acting
        return self.value < 0 and self.target.startswith(("value:ap_", "attribute:"))

    @property
    def runs_whole_rounds(self) -> bool:
        return bool(self.condition_rule and self.condition_rule.whole_rounds)

    @property
    def explodes_freely(self) -> bool:
        return self.explosions == dedrel.MAX_EXPLOSIONS

    def rule(self) -> dedrel.Effect:
        """Named by its key, so that a result can be traced back to this row."""
        permanent = self.duration == Duration.PERMANENT
        if self.condition:
            condition = dedrel.CONDITIONS[self.condition]
            return dedrel.Effect(self.key, condition.bonuses, permanent, denies=condition.denies)
        kind, key = self.target_parts
        return dedrel.Effect(
            self.key,
            [dedrel.Bonus(dedrel.Target(kind), self.value, key)],
            permanent,
            self.explosions or 0,
            self.help_bonus or 0,
            self.unmodifiable,
        )

    def show_condition(self) -> Name | str:
        return self.label

    def show_target(self) -> Name | None:
        kind, key = self.target_parts
        if kind == dedrel.Target.SKILL:
            return self._skill_name(key)
        if kind == dedrel.Target.ATTRIBUTE:
            return dedrel.ATTRIBUTES[key]
        values = (
            {**CORE_VALUES, **DERIVED} if self.campaign.extended else {**DERIVED, **CORE_VALUES}
        )
        return in_both_languages(values[key] if key else ROLLS[kind])

    def vet(self, sheet: HasRows, rights: Rights) -> None:
        if self.is_secret and self.value and self.target in MAXIMA and not sheet.character.is_npc:
            raise Refusal("secret_would_show")

    def when_rested(self) -> Values | None:
        is_passing = self.condition and self.duration != Duration.PERMANENT
        return None if is_passing else super().when_rested()

    def same_among(self, others: Iterable[Self]) -> Self | None:
        kind = self.condition, self.is_secret
        return next((e for e in others if e.condition and (e.condition, e.is_secret) == kind), None)

    def applied_again(self, new: Self, *, is_longer: bool) -> Values:
        condition, stacks = dedrel.add_stack(self.condition, self.stacks)
        if condition == self.condition:
            return super().applied_again(new, is_longer=is_longer) | {"stacks": stacks}
        # What it turns into has a length of its own, unless the GM has given another.
        becomes, usual = self.of_condition(condition), Effect(**self.of_condition(self.condition))
        del becomes["name"]
        is_given = new.timer() != usual.timer()
        return becomes | super().applied_again(new, is_longer=is_given) | {"stacks": stacks}

    def step_more(self) -> Values:
        if not self.condition:
            return {}
        usual = type(self)(**self.of_condition(self.condition))
        return self.applied_again(usual, is_longer=usual.timer().outlasts(self.timer()))

    def step_less(self) -> Values | None:
        return {"stacks": self.stacks - 1} if self.stacks > 1 else None
