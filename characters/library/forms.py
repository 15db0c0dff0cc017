from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from characters.models.limits import NAME_LENGTH
from characters.models.skills import SKILL_GROUPS
from dedrel_site.campaigns.models import Campaign
from dedrel_site.web.forms import LineField
from dedrel_site.web.text import local


class SkillForm(forms.Form):
    name = LineField(label=pgettext_lazy("of a thing", "Name"), max_length=NAME_LENGTH)

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        choices = [(key, local(name)) for key, name in SKILL_GROUPS[campaign.system].items()]
        self.fields["group"] = forms.ChoiceField(label=_("Belongs under"), choices=choices)
