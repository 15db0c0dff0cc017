"""Effects and abilities that are ready to pick. Once picked they are the sheet's own to edit."""

from django.utils.translation import gettext as _

from characters.dedrel.models import Ability, Effect
from characters.dedrel.models.effects import Source
from characters.dedrel.models.parts import Pool, Recharge
from rules import Duration, dedrel


def effects() -> dict[str, Effect]:
    lasting = {"duration": Duration.PERMANENT.value}
    return {
        **{key: Effect(**Effect.of_condition(key)) for key in dedrel.CONDITIONS},
        "social_animal": Effect(
            name=_("Social Animal"),
            source=Source.MUTATION,
            help_bonus=dedrel.SOCIAL_ANIMAL_HELP,
            **lasting,
        ),
        "explosive_personality": Effect(
            name=_("Explosive Personality"), explosions=dedrel.MAX_EXPLOSIONS, **lasting
        ),
    }


def abilities() -> dict[str, Ability]:
    regeneration = Ability(
        name=_("Regeneration"),
        ap=dedrel.REGENERATION.ap,
        pool=Pool.UNIVERSAL,
        heals_percent=dedrel.REGENERATION.percent,
        max_charges=dedrel.REGENERATION.charges,
        recharge=Recharge(dedrel.REGENERATION.recharge),
    )
    return {"regeneration": regeneration}
