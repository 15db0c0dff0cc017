from django.db import models
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from characters.dedrel.bonuses import are_valid, worded
from characters.models import Part
from dedrel_site.files.records import require_valid
from rules import Name


class WithBonuses(Part):
    bonuses = models.JSONField(_("Bonuses and penalties"), default=list, blank=True)

    class Meta(Part.Meta):
        abstract = True

    def clean(self) -> None:
        super().clean()
        require_valid({"bonuses": are_valid(self.bonuses)})

    @property
    def bonus_lines(self) -> list[str]:
        campaign = self.campaign if self.character or self.library else None
        return [worded(each, campaign) for each in self.bonuses]

    def show_bonuses(self) -> Name | None:
        with translation.override("en"):
            english = ", ".join(self.bonus_lines)
        with translation.override("ru"):
            return Name(english, ", ".join(self.bonus_lines)) if english else None
