from rules.ddr.sheet import Sheet, specialized_wrongly
from rules.refusal import Refusal


def growth_cost(before: Sheet, after: Sheet, *, points: int) -> int:
    """The stat points that it takes to grow `before` into `after`. Skills are matched by key.

    Skill points may be left to spend later, but not borrowed.
    """
    old = {skill.key: skill.points for skill in before.skills}
    new = {skill.key: skill.points for skill in after.skills}
    gains = [after.stats[key] - before.stats[key] for key in after.stats]
    if min(gains) < 0 or any(new.get(key, 0) < had for key, had in old.items()):
        raise Refusal("growth_only_adds", "Growth cannot lower anything.")
    if (cost := sum(gains)) > points:
        message = f"That costs {cost}, and there are {points}."
        raise Refusal("cannot_afford", message, cost=cost, balance=points)
    for stat in after.stats:
        if (left := after.points_left(stat)) < min(0, before.points_left(stat)):
            message = f"The skills of {stat} have {-left} points too many."
            raise Refusal("skill_points_overspent", message, stat=stat, amount=-left)
    _require_specialized_kept(before, after, grew=cost > 0)
    return cost


def _require_specialized_kept(before: Sheet, after: Sheet, *, grew: bool) -> None:
    was, now = ({s.key for s in sheet.skills if s.specialized} for sheet in (before, after))
    refocused = (before.primary, before.secondary) != (after.primary, after.secondary)
    may_choose = specialized_wrongly(before) or (refocused and grew)
    if not may_choose and (was != now or refocused):
        message = "Specialized skills change only with the primary or secondary stat."
        raise Refusal("specialized_skills_are_set", message)
    if was != now and specialized_wrongly(after):
        raise Refusal("wrong_specialized_skills", "Specialize in two skills and in one.")
