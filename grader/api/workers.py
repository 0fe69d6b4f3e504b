"""Sharing a class's work between processes, where there is enough of it to pay for starting them."""

import gc
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import pairwise
from math import ceil
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from grader.api.specs import Progress

Item = TypeVar("Item")
Result = TypeVar("Result")
# It must be picklable, and gives one result for each item of its batch.
Job = Callable[[], list[Result]]

# It takes this many students to repay a process of their own.
_WORTH_A_PROCESS = 200
_MOST_PROCESSES = 8
_LARGEST_FORKED = 10_000


@contextmanager
def in_batches(
    items: Sequence[Item],
    job_for: Callable[[Sequence[Item]], Job[Result]],
    largest: int,
    progress: "Progress",
    step: str,
) -> Iterator[Iterator[Result]]:
    """One result for each item, in order. A failure is raised in its turn, and stops the rest."""
    processes = _processes_for(len(items))
    count = processes * ceil(len(items) / processes / largest)
    edges = [len(items) * batch // max(1, count) for batch in range(count + 1)]
    jobs = [job_for(items[start:stop]) for start, stop in pairwise(edges)]
    with closing(
        _in_pool(jobs, processes, _should_fork(len(items))) if processes > 1 else _here(jobs)
    ) as results:
        yield (result for _, result in zip(progress(items, step), results, strict=True))


def _processes_for(items: int) -> int:
    if items < 2 * _WORTH_A_PROCESS or multiprocessing.current_process().daemon:  # a daemon may start none
        return 1
    from loky import cpu_count  # type: ignore[import-untyped]

    return int(min(cpu_count(), items // _WORTH_A_PROCESS, _MOST_PROCESSES))


def _should_fork(items: int) -> bool:
    """A fork saves each process its imports, but comes to hold a second copy of a very large class.

    Otherwise loky starts them afresh, and unlike the standard library does not run the user's script again.
    """
    return sys.platform == "linux" and threading.active_count() == 1 and items <= _LARGEST_FORKED


def _here(jobs: list[Job[Result]]) -> Generator[Result, None, None]:
    for job in jobs:
        with _collector_paused():
            results = job()
        yield from results


def _in_pool(jobs: list[Job[Result]], processes: int, forks: bool) -> Generator[Result, None, None]:
    from loky import ProcessPoolExecutor

    pool = ProcessPoolExecutor(
        processes,
        context=multiprocessing.get_context("fork") if forks else None,
        initializer=_start_worker,
        env={"OPENBLAS_NUM_THREADS": "1"},
    )
    try:
        waiting = deque(pool.submit(_run, job) for job in jobs)
        while waiting:
            with _collector_paused():
                results = pickle.loads(waiting.popleft().result())
            yield from results
    except BaseException:
        pool.shutdown(kill_workers=True)
        raise
    pool.shutdown()


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to answer
    os.environ.setdefault("PYTHONFAULTHANDLER", "")  # loky's own would fail on a redirected sys.stderr
    gc.freeze()  # looking through a fork's inherited objects would make copies of them
    threading.Thread(target=_end_with, args=[os.getppid()], daemon=True).start()


def _end_with(parent: int) -> None:
    """A parent that is killed cannot stop its workers."""
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)


def _run(job: Job[Result]) -> bytes:
    with _collector_paused():
        return pickle.dumps(job())  # several times as fast as loky's own pickler


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A batch makes many objects and little garbage, and looking for it would take a fifth of the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
