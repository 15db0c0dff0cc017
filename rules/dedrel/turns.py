"""What a character may do in a fight, and what it costs."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from rules.dedrel.conditions import CONDITIONS
from rules.dedrel.effects import Bonus, Target
from rules.dedrel.manoeuvres import (
    MANOEUVRES,
    MELEE_ATTACKS,
    OPENERS,
    ActionPoints,
    Manoeuvre,
    ManoeuvreType,
    Pool,
    ap_cost,
)
from rules.fight.queue import Beat, Moment, Place, Queue, RoundStyle
from rules.refusal import Refusal
from rules.values import changed

MAX_AP = 30
_SHOTS = frozenset({"skill:bows", "skill:crossbows", "skill:firearms"})
AIMING = (Bonus(Target.NEXT_ATTACK, 0, "ap_set"), Bonus(Target.NEXT_ATTACK, 2, "attack"))
# The action is worth keeping, and a reaction needs the table's word on its trigger.
_BEST_FIRST = (
    ManoeuvreType.FREE,
    ManoeuvreType.CHAIN,
    ManoeuvreType.ACTION,
    ManoeuvreType.REACTION,
)


@dataclass(frozen=True, kw_only=True)
class Fighter(Place):
    """`full`, `conditions` (stacks by key) and `abilities` (those usable) come from the sheet.

    So do `waiting`, the bonuses to its next attack, and the `tempo` of its weapon.

    `made`, `action_used`, `spent` and `has_opening` hold for the present turn, whoever's it is.
    """

    full: ActionPoints
    ap: ActionPoints
    conditions: Mapping[str, int] = field(default_factory=dict)
    abilities: tuple[Manoeuvre, ...] = ()
    waiting: tuple[Bonus, ...] = ()
    tempo: int = 0
    is_extended: bool = False
    # Universal AP that the GM has given above the maximum, until the next refill.
    granted: int = 0
    made: tuple[str, ...] = ()
    action_used: bool = False
    spent: int = 0
    has_opening: bool = False
    made_this_round: bool = False
    is_aiming: bool = False
    block: int = 0
    dodge: int = 0

    def __post_init__(self) -> None:
        ap, full = self.ap, self.full
        clamped = ActionPoints(
            min(ap.universal, full.universal + self.granted),
            min(ap.manoeuvre, full.manoeuvre),
            min(ap.magic, full.magic),
        )
        object.__setattr__(self, "ap", clamped)

    @property
    def surcharge(self) -> int:
        stacks = self.conditions
        return sum(CONDITIONS[key].surcharge * stacks[key] for key in stacks) if stacks else 0

    def aims(self, manoeuvre: Manoeuvre) -> bool:
        """Whether Take Aim would count for it. By the extended rules, any kind of shot will do."""
        is_shot = manoeuvre.key == "shot" or (self.is_extended and manoeuvre.tags & _SHOTS)
        return self.is_aiming and bool(is_shot)

    @property
    def is_spent_by_stun(self) -> bool:
        return self.made_this_round and "stunned" in self.conditions

    @property
    def can_go_on(self) -> bool:
        return not self.is_spent_by_stun and any(
            max(each.ap, 1) + self.surcharge <= self.ap.usable(each.pool)
            for each in (MANOEUVRES["interact"], *self.abilities)
            if each.ap or each.max_ap
        )

    def at(self, moment: Moment, style: RoundStyle, round_number: int) -> Self:
        if moment.who and moment.who != self.key and not self.made:
            return self
        fighter, beat = self, moment.beat
        if beat is Beat.TURN_START:
            if self.made:
                fighter = changed(self, made=(), action_used=False, spent=0, has_opening=False)
            if self.is_aiming and self.is_extended and moment.who == self.key:
                fighter = changed(fighter, is_aiming=False)
            refills = moment.who == self.key and style is RoundStyle.SINGLE
        elif beat is Beat.ROUND_START:
            fighter = changed(super().at(moment, style, round_number), made_this_round=False)
            refills = style is RoundStyle.LAPS or round_number == 1
        else:
            is_own = beat is Beat.PLACE_START and moment.who == self.key
            guards = self.block or self.dodge
            return changed(self, block=0, dodge=0) if is_own and guards else self
        return changed(fighter, ap=self.full, granted=0) if refills else fighter

    @property
    def has_acted(self) -> bool:
        return bool(self.made)

    @property
    def would_pass(self) -> bool:
        """Whether ending the turn now would count as a pass."""
        return not (self.spent or self.action_used)

    def ending_turn(self) -> Self:
        if not self.made:
            raise Refusal("no_manoeuvre_yet", "A turn needs a manoeuvre, or a pass.")
        return changed(self, passed=self.would_pass)

    def adjusted(self, by: int) -> Self:
        """The GM gives or takes one AP after another: the universal pool is the last to empty."""
        fighter = self
        for _ in range(abs(by)):
            fighter = fighter._given_one() if by > 0 else fighter._less_one()
        return fighter

    def _given_one(self) -> Self:
        short = [p for p in reversed(Pool) if self.ap.in_pool(p) < self.full.in_pool(p)]
        pool = short[0] if short else Pool.UNIVERSAL
        ap = self.ap.with_pool(pool, min(self.ap.in_pool(pool) + 1, MAX_AP))
        return replace(self, ap=ap, granted=max(0, ap.universal - self.full.universal))

    def _less_one(self) -> Self:
        pool = next((each for each in Pool if self.ap.in_pool(each)), Pool.UNIVERSAL)
        return replace(self, ap=self.ap.spent(1, pool))


@dataclass(frozen=True, slots=True)
class Performed:
    """`ap` is what went into the manoeuvre, and `cost` that with the surcharge of conditions."""

    queue: Queue[Fighter]
    type: ManoeuvreType
    ap: int
    cost: int
    aimed: bool = False
    overruled: bool = False


def cost_of(fighter: Fighter, manoeuvre: Manoeuvre, declared: ManoeuvreType, ap: int) -> int:
    opened = declared is ManoeuvreType.CHAIN and _uses_opening(fighter, manoeuvre)
    if opened or not ap:
        return 0
    tempo = fighter.tempo if manoeuvre.has_tempo else 0
    if not (fighter.waiting or fighter.is_aiming):
        return ap_cost(ap, surcharge=fighter.surcharge, tempo=tempo)
    waiting = fighter.waiting + AIMING * fighter.aims(manoeuvre)
    due = [bonus for bonus in waiting if bonus.waits_for(manoeuvre.all_tags)]
    discount = sum(bonus.value for bonus in due if bonus.key == "ap_discount")
    fixed = min((max(bonus.value, 0) for bonus in due if bonus.key == "ap_set"), default=None)
    return ap_cost(ap, discount=discount, surcharge=fighter.surcharge, fixed=fixed, tempo=tempo)


def open_types(
    queue: Queue[Fighter], who: str, manoeuvre: Manoeuvre, *, ap: int | None = None
) -> tuple[ManoeuvreType, ...]:
    """How a manoeuvre can be declared now, best first. Refuses as `perform` would."""
    ap = manoeuvre.ap if ap is None else ap
    found = tuple(_open_types(queue, who, manoeuvre, ap))
    if not found and (
        why := _refusal(queue, who, manoeuvre, _usual_type(queue, who, manoeuvre), ap)
    ):
        raise why
    return found


def _open_types(
    queue: Queue[Fighter], who: str, manoeuvre: Manoeuvre, ap: int
) -> Iterator[ManoeuvreType]:
    fighter = queue[who]
    for each in _BEST_FIRST:
        fits = each in manoeuvre.types and _fits_the_turn(fighter, manoeuvre, each)
        if fits and not _refusal(queue, who, manoeuvre, each, ap):
            yield each


def _fits_the_turn(fighter: Fighter, manoeuvre: Manoeuvre, declared: ManoeuvreType) -> bool:
    if declared is ManoeuvreType.ACTION:
        return not fighter.action_used
    return declared is not ManoeuvreType.CHAIN or _follows(fighter, manoeuvre)


def is_open(queue: Queue[Fighter], who: str, manoeuvre: Manoeuvre) -> bool:
    """Whether it can be made now at its least cost, other than as a reaction."""
    best = next(_open_types(queue, who, manoeuvre, manoeuvre.ap), None)
    return best not in (None, ManoeuvreType.REACTION)


def perform(
    queue: Queue[Fighter],
    who: str,
    manoeuvre: Manoeuvre,
    *,
    declared: ManoeuvreType | None = None,
    ap: int | None = None,
    overrule: bool = False,
) -> Performed:
    """Make a manoeuvre as the type `declared`, or else as the best that is open.

    With `overrule`, what the turn forbids is allowed, and takes what AP there are.
    """
    fighter, ap = queue[who], manoeuvre.ap if ap is None else ap
    if not manoeuvre.types or (declared and declared not in manoeuvre.types):
        raise Refusal("wrong_manoeuvre_type", "It cannot be declared as that.")
    if not manoeuvre.ap <= ap <= (most := manoeuvre.max_ap or manoeuvre.ap):
        message = f"It costs {manoeuvre.ap} to {most} AP."
        raise Refusal("cost_out_of_range", message, least=manoeuvre.ap, most=most)
    best = None if declared else next(_open_types(queue, who, manoeuvre, ap), None)
    declared = declared or best or _usual_type(queue, who, manoeuvre)
    refusal = None if best else _refusal(queue, who, manoeuvre, declared, ap)
    if refusal and not overrule:
        raise refusal
    cost, key = cost_of(fighter, manoeuvre, declared, ap), manoeuvre.key
    aimed = fighter.aims(manoeuvre)
    after = changed(
        fighter,
        ap=fighter.ap.spent(cost, manoeuvre.pool),
        spent=fighter.spent + cost,
        made=(*fighter.made, key),
        made_this_round=True,
        action_used=fighter.action_used or declared is ManoeuvreType.ACTION,
        has_opening=key in OPENERS,
        is_aiming=key == "take_aim" or (fighter.is_aiming and not aimed),
        block=fighter.block + (ap if key in ("block", "hide_behind_shield") else 0),
        dodge=fighter.dodge + (ap if key == "dodge" else 0),
    )
    return Performed(queue.with_place(after), declared, ap, cost, aimed, bool(refusal))


def _uses_opening(fighter: Fighter, manoeuvre: Manoeuvre) -> bool:
    if not fighter.has_opening:
        return False
    is_melee = fighter.is_extended and "melee" in manoeuvre.tags
    return manoeuvre.key in MELEE_ATTACKS or (is_melee and _is_led_into(fighter, manoeuvre))


def _usual_type(queue: Queue[Fighter], who: str, manoeuvre: Manoeuvre) -> ManoeuvreType:
    """The type whose refusal says most, when every type is refused."""
    if not manoeuvre.types:
        raise Refusal("wrong_manoeuvre_type", "It is passive.")
    fighter = queue[who]
    if ManoeuvreType.REACTION in manoeuvre.types and (
        fighter.action_used or not queue.has_turn(who)
    ):
        return ManoeuvreType.REACTION
    chains = ManoeuvreType.CHAIN in manoeuvre.types and _follows(fighter, manoeuvre)
    return ManoeuvreType.CHAIN if chains else manoeuvre.types[0]


def _follows(fighter: Fighter, manoeuvre: Manoeuvre) -> bool:
    return bool(fighter.made) and (not manoeuvre.follows or _is_led_into(fighter, manoeuvre))


def _is_led_into(fighter: Fighter, manoeuvre: Manoeuvre) -> bool:
    """Whether it names the manoeuvre just made, or a bonus waits to fix its cost this once."""
    if not fighter.made:
        return False
    return fighter.made[-1] in manoeuvre.follows or any(
        bonus.key == "ap_set" and not bonus.is_kept and bonus.waits_for(manoeuvre.all_tags)
        for bonus in fighter.waiting
        if fighter.is_extended
    )


def _refusal(
    queue: Queue[Fighter], who: str, manoeuvre: Manoeuvre, declared: ManoeuvreType, ap: int
) -> Refusal | None:
    fighter, is_chain = queue[who], declared is ManoeuvreType.CHAIN
    if not fighter.can_act:
        return Refusal("cannot_act", "This character cannot act.")
    for key in fighter.conditions:
        if (allowed := CONDITIONS[key].allows) and manoeuvre.key not in allowed:
            return Refusal(
                "condition_forbids", "A condition forbids it.", name=CONDITIONS[key].name
            )
    may_be_opened = fighter.is_extended or manoeuvre.key in MELEE_ATTACKS
    is_opened = is_chain and may_be_opened and _is_led_into(fighter, manoeuvre)
    if not (is_opened or declared is ManoeuvreType.REACTION or queue.has_turn(who)):
        return Refusal("not_your_turn", "Only reactions come off turn.")
    if fighter.is_spent_by_stun:
        return Refusal("stunned", "Whoever is stunned makes one manoeuvre a round.")
    if not _fits_the_turn(fighter, manoeuvre, declared):
        if is_chain:
            return Refusal("nothing_to_chain", "Nothing in this turn leads to that chain.")
        return Refusal("action_used", "A turn has one action.")
    cost, usable = cost_of(fighter, manoeuvre, declared, ap), fighter.ap.usable(manoeuvre.pool)
    if cost > usable:
        message = f"That costs {cost} AP, and there are {usable}."
        return Refusal("not_enough_ap", message, cost=cost, left=usable)
    return None
