"""Effects and abilities that are ready to pick. Once picked they are the sheet's own to edit."""

from typing import Any

from django.utils.translation import gettext as _

from characters.dedrel.models import Ability, Effect, Trait
from characters.dedrel.models.abilities import Pool, Recharge
from characters.dedrel.models.effects import Source
from dedrel_site.web.text import local
from rules import Duration, dedrel
from rules.dedrel.attacks import CREATURE_TYPES
from rules.dedrel.doctrines import PATH_PRICE, TECHNIQUE_PRICE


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


def traits() -> dict[str, Trait]:
    """The talents that the spell builder needs, and the bare types of creature."""

    def teaching(key: str, name: str, **values: Any) -> Trait:
        return Trait(name=name, bonuses=[{"target": f"knows:{key}", "value": 1}], **values)

    found = {
        f"technique_{key}": teaching(key, _("Technique: %s") % local(name), price=TECHNIQUE_PRICE)
        for key, name in dedrel.TECHNIQUES.items()
    }
    for doctrine, school in dedrel.SCHOOLS.items():
        for key, path in school.paths.items():
            needs = [f"doctrine:{doctrine}:1"]
            found[f"path_{key}"] = teaching(
                key, local(path.name), price=PATH_PRICE, prerequisites=needs
            )
    for key, name in CREATURE_TYPES.items():
        found[key] = Trait(name=local(name), kind=Trait.Kind.CREATURE_TYPE)
    for key, trait in found.items():
        trait.origin = f"{trait.kind}:{key}"
    return found
