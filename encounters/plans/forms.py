from django.utils.translation import gettext_lazy as _

from characters.models.limits import NAME_LENGTH
from dedrel_site.web.changes import ChangesForm, ProseField
from dedrel_site.web.forms import LineField, NumberField
from encounters.checks.forms import ChoicesForm
from encounters.fights.services.lineup import MAX_COMBATANTS

TEXT_LENGTH = 10_000


class TextsForm(ChangesForm):
    name = LineField(label=_("A name, for your eyes only"), max_length=NAME_LENGTH, required=False)
    notes = ProseField(label=_("Notes"), rows=5, max_length=TEXT_LENGTH)


class CountForm(ChoicesForm):
    copies = NumberField(1, MAX_COMBATANTS)
