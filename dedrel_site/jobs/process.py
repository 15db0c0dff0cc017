"""A second process for pure computation, which on a thread would slow every table."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from typing import Any, TypeVar

from dedrel_site.jobs.lane import step

T = TypeVar("T")
POLL_SECONDS = 0.05


def _settle_in() -> None:
    # Ctrl+C is the server's to answer, and a server that is killed must leave nothing running.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    if sys.platform != "win32":
        os.nice(19)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


@cache
def _pool() -> ProcessPoolExecutor:
    # Windows can only spawn, and forking a server that has threads is unsafe.
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _settle_in)


def compute(function: Callable[..., T], *args: Any) -> T:
    """Call a function that needs no Django. A job that is replaced meanwhile stops waiting."""
    try:
        future = _pool().submit(function, *args)
    except BrokenProcessPool:
        _pool.cache_clear()
        future = _pool().submit(function, *args)
    try:
        while not wait([future], POLL_SECONDS).done:
            step()
        return future.result()
    finally:
        future.cancel()
