"""Sharing a large batch of problems among the machine's cores."""

import gc
import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from threading import Thread
from typing import Any, TypeAlias

Map: TypeAlias = Callable[..., Iterator[Any]]

# Starting a process takes as long as making about a hundred problems.
PROBLEMS_A_WORKER = 150
MAX_WORKERS = 8


@contextmanager
def shared_map(problems: int, chunk: int = 1) -> Iterator[Map]:
    """A `map` that runs in other processes if there are enough problems to pay for them."""
    workers = min(problems // PROBLEMS_A_WORKER, os.cpu_count() or 1, MAX_WORKERS)
    if workers < 2:
        yield map
        return
    executor = ProcessPoolExecutor(workers, multiprocessing.get_context(_start()), _prepare)
    try:
        executor.submit(int)  # which starts them, before the caller can start a thread
        yield partial(executor.map, chunksize=chunk)
    finally:
        executor.shutdown(cancel_futures=True)


def _start() -> str:
    """A fork need not import drill again, but is safe only on Linux and with no other thread."""
    return "fork" if len([*Path("/proc/self/task").glob("*")]) == 1 else "spawn"


def _prepare() -> None:
    # Ctrl-C reaches every process, and only the parent should answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()
    # At the usual threshold the collector keeps rescanning sympy's caches.
    gc.set_threshold(50_000)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
