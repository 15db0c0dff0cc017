"""What both games' fights share: combatants, the queue, and `apply`, which plays a command.

>>> from rules.fight import Place, Queue
>>> queue = Queue([Place(key="guard"), Place(key="thief")]).settled()
>>> queue = queue.end_turn().settled()
>>> queue.round, queue.active.key
(1, 'thief')
"""

from rules.fight import events
from rules.fight.acting import Act, Inflict, Resolve, RollAmount, RollSave, TakeRest
from rules.fight.actions import (
    Action,
    Charges,
    Damage,
    Gauge,
    Healing,
    Pending,
    Rolled,
    Save,
    Vigour,
    vigour,
)
from rules.fight.combatants import Combatant
from rules.fight.queue import Beat, Moment, Phase, Place, Queue, RoundStyle
from rules.fight.state import State, apply
from rules.fight.timers import ActiveEffect, Timer, ends_at_rest, is_timed, outlasts_fight
from rules.fight.turns import (
    End,
    EndTurn,
    Join,
    Leave,
    Proceed,
    Reorder,
    RollInitiative,
    Skip,
    Start,
)

__all__ = [
    "Act",
    "Action",
    "ActiveEffect",
    "Beat",
    "Charges",
    "Combatant",
    "Damage",
    "End",
    "EndTurn",
    "Gauge",
    "Healing",
    "Inflict",
    "Join",
    "Leave",
    "Moment",
    "Pending",
    "Phase",
    "Place",
    "Proceed",
    "Queue",
    "Reorder",
    "Resolve",
    "RollAmount",
    "RollInitiative",
    "RollSave",
    "Rolled",
    "RoundStyle",
    "Save",
    "Skip",
    "Start",
    "State",
    "TakeRest",
    "Timer",
    "Vigour",
    "apply",
    "ends_at_rest",
    "events",
    "is_timed",
    "outlasts_fight",
    "vigour",
]
