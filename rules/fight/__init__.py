"""What both games' fights share: combatants, the queue, and `apply`, which plays a command.

>>> from rules.fight import Place, Queue
>>> queue = Queue([Place(key="guard"), Place(key="thief")]).settled()
>>> queue = queue.end_turn().settled()
>>> queue.round, queue.active.key
(1, 'thief')
"""

from rules.fight import events
from rules.fight.acting import *
from rules.fight.actions import *
from rules.fight.combatants import *
from rules.fight.queue import *
from rules.fight.state import *
from rules.fight.timers import *
from rules.fight.turns import *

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
    "SetInitiative",
    "Skip",
    "Split",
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
