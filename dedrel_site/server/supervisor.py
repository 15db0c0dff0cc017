"""Keeps several serving processes running.

uvicorn's own workers outlive a killed parent, and tell nobody when they are ready or stopping.
"""

import multiprocessing
import multiprocessing.connection
import multiprocessing.synchronize
import signal
import socket
import sys
import time
from collections.abc import Callable

import django


def _worker(listener: socket.socket, ready: multiprocessing.synchronize.Semaphore) -> None:
    django.setup()
    from dedrel_site.server.workers import work

    work(listener, ready.release)


def supervise(listener: socket.socket, count: int, on_listening: Callable[[], None]) -> None:
    context = multiprocessing.get_context("spawn")
    ready = context.Semaphore(0)

    def started() -> multiprocessing.process.BaseProcess:
        process = context.Process(target=_worker, args=[listener, ready])
        process.start()
        return process

    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    processes = [started() for _ in range(count)]
    try:
        for _ in processes:
            while not ready.acquire(timeout=0.2):
                if not all(process.is_alive() for process in processes):
                    sys.exit(1)
        on_listening()
        while True:
            multiprocessing.connection.wait([process.sentinel for process in processes])
            # One that cannot start, as while the database is down, must not spin.
            time.sleep(1)
            processes = [process if process.is_alive() else started() for process in processes]
    except KeyboardInterrupt:
        pass
    finally:
        for process in processes:
            process.terminate()
        for process in processes:
            process.join()
