"""Jobs take turns, one at a time, and stand aside while anyone is being served.

Python runs one thread at a time, so a busy one would slow every other twentyfold. A job therefore
calls `step` often, and never while it holds the write lock.
"""

import threading
import time
from collections import deque
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar
from weakref import WeakValueDictionary

from dedrel_site.web.http import TooOften

Item = TypeVar("Item")

MOST_JOBS = 12
# A job pauses for other threads after one of these, and for other jobs after the other.
STRETCH_SECONDS, TURN_SECONDS = 0.001, 0.1
# A request's reply and its news follow it closely.
LINGER_SECONDS = 0.002
# On a server that is never quiet, jobs get one turn for this much waiting.
PATIENCE_SECONDS = 0.5


class Traffic:
    """Counts the ordinary requests and deliveries in hand. Only the event loop changes it."""

    def __init__(self) -> None:
        self._count = 0
        self.quiet = threading.Event()
        self.quiet.set()

    def __enter__(self) -> None:
        self._count += 1
        self.quiet.clear()

    def __exit__(self, *error: object) -> None:
        self._count -= 1
        if not self._count:
            self.quiet.set()


@dataclass(eq=False)
class Job:
    owner: Hashable
    # Whether its owner's next job may take its place, as a reload does a page's.
    is_replaceable: bool = False
    is_replaced: bool = False
    done: int = 0
    total: int = 0


class Lane:
    def __init__(self) -> None:
        self._jobs: WeakValueDictionary[Hashable, Job] = WeakValueDictionary()
        self._turns: deque[Job] = deque()
        self._changed = threading.Condition()
        self._turn_began = self._stretch_began = self._waited = self._rush_until = 0.0

    def job_of(self, owner: Hashable) -> Job | None:
        return self._jobs.get(owner)

    def admit(self, owner: Hashable, *, is_replaceable: bool = False) -> Job:
        with self._changed:
            if earlier := self._jobs.get(owner):
                if not earlier.is_replaceable:
                    raise TooOften("job_running")
                earlier.is_replaced = True
                self._changed.notify_all()
            elif len(self._jobs) >= MOST_JOBS:
                raise TooOften("too_many_jobs")
            self._jobs[owner] = job = Job(owner, is_replaceable)
        return job

    def commit(self, job: Job) -> None:
        """Once a download has begun, nothing may take its place."""
        with self._changed:
            if job.is_replaced:
                raise TooOften("job_replaced")
            job.is_replaceable = False

    def release(self, job: Job) -> None:
        with self._changed:
            if self._jobs.get(job.owner) is job:
                del self._jobs[job.owner]

    @contextmanager
    def running(self, job: Job) -> Iterator[None]:
        token = _current.set(job)
        try:
            self._await_turn(job)
            yield
        finally:
            _current.reset(token)
            with self._changed:
                self._turns.remove(job)
                self._changed.notify_all()

    def _await_turn(self, job: Job) -> None:
        with self._changed:
            if job in self._turns:
                self._turns.remove(job)
            self._turns.append(job)
            self._changed.notify_all()
            self._changed.wait_for(lambda: self._turns[0] is job or job.is_replaced)
        if job.is_replaced:
            raise TooOften("job_replaced")
        self._turn_began = time.perf_counter()

    def give_way(self, job: Job) -> None:
        now = time.perf_counter()
        if now - self._stretch_began < STRETCH_SECONDS and traffic.quiet.is_set():
            return
        if now - self._turn_began > TURN_SECONDS:
            self._await_turn(job)
        self._stand_aside(worked=now - self._stretch_began)
        self._stretch_began = time.perf_counter()

    def _stand_aside(self, worked: float) -> None:
        time.sleep(0)
        began = time.perf_counter()
        if began < self._rush_until:
            return
        self._waited = max(0, self._waited - worked * PATIENCE_SECONDS / TURN_SECONDS)
        deadline = began + PATIENCE_SECONDS - self._waited
        while not traffic.quiet.is_set() and (left := deadline - time.perf_counter()) > 0:
            traffic.quiet.wait(left)
            time.sleep(LINGER_SECONDS)
        self._waited += time.perf_counter() - began
        if self._waited >= PATIENCE_SECONDS:
            self._waited, self._rush_until = 0, time.perf_counter() + TURN_SECONDS


traffic, lane = Traffic(), Lane()
_current: ContextVar[Job | None] = ContextVar("job", default=None)


def expect(steps: int) -> None:
    """Say how many more counted steps there will be, for the progress bar."""
    if job := _current.get():
        job.total += steps


def step(count: int = 0) -> None:
    """Let others go first, if this thread is running a job."""
    if job := _current.get():
        job.done += count
        lane.give_way(job)


def counted(items: Iterable[Item], total: int = 0) -> Iterator[Item]:
    """Each item is a step. Leave `total` out if they are expected already."""
    expect(total)
    for item in items:
        step(1)
        yield item
