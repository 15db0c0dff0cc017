"""What both games' fights share: the queue, its rounds, and effects that run out in them.

>>> from rules.fight import Place, Queue
>>> queue = Queue([Place(key="guard"), Place(key="thief")]).settled()
>>> queue = queue.end_turn().settled()
>>> queue.round, queue.active.key
(1, 'thief')
"""

from rules.fight.queue import Beat, Moment, Phase, Place, Queue, RoundStyle
from rules.fight.timers import Timer, ends_at_rest, is_timed, outlasts_fight
from rules.fight.vigour import Vigour, vigour

__all__ = [
    "Beat",
    "Moment",
    "Phase",
    "Place",
    "Queue",
    "RoundStyle",
    "Timer",
    "Vigour",
    "ends_at_rest",
    "is_timed",
    "outlasts_fight",
    "vigour",
]
