from collections.abc import Iterator
from contextlib import contextmanager

from characters.sheets.sheet import Sheet
from dedrel_site.campaigns.writing import Change
from rules import Refusal

_FROM_EFFECTS = ("cannot_act", "stunned", "not_enough_ap")


@contextmanager
def discreetly(change: Change, sheet: Sheet) -> Iterator[None]:
    """Keep a refusal from telling a player which secret effect is upon them."""
    try:
        yield
    except Refusal as refusal:
        has_secrets = any(effect.is_secret and effect.hinders_acting for effect in sheet.effects)
        if has_secrets and refusal.code in _FROM_EFFECTS and not change.seat.is_gm:
            raise Refusal("not_possible_now") from None
        raise
