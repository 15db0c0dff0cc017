from collections.abc import Iterable

from rules.dedrel.checks import Check
from rules.dedrel.effects import Effect, Target
from rules.dedrel.modifiers import Roller, effect


def initiative_roller(effects: Iterable[Effect], *, bonus: int, wound_penalty: int = 0) -> Roller:
    """Initiative is a check of no skill, so only wounds and effects on all rolls bear on it."""
    bearing = [e for e in effects if any(b.target is Target.ALL_ROLLS for b in e.bonuses)]
    modifiers = [effect(each.value_for(None), each.name) for each in bearing]
    modifiers.append(effect(wound_penalty, "wounds"))
    explosions = max([1, *(each.explosions for each in bearing)])
    return Roller(bonus, [each for each in modifiers if each.value], explosions)


def initiative_rank(check: Check) -> tuple[int, ...]:
    """A place's `rank`: a fumble goes last, and a tie to the higher bonus."""
    return (0, 0, check.roller.rank) if check.fumbled else (1, check.total, check.roller.rank)
