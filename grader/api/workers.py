"""Sharing a class's work between processes, where there is enough of it to pay for starting them."""

import gc
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from itertools import chain, islice, pairwise
from math import ceil
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from grader.api.specs import Progress

Item = TypeVar("Item")
Result = TypeVar("Result")
# It must be picklable, and gives one result for each item of its batch.
Job = Callable[[], list[Result]]

# It takes this many students to repay a process of their own.
_WORTH_A_PROCESS = 200
# Each takes up to 200 MB, and a very large class needs most of a gigabyte for itself.
_MOST_PROCESSES, _MOST_IF_VERY_LARGE, _VERY_LARGE = 4, 2, 20_000


def in_batches(
    items: Sequence[Item],
    job_for: Callable[[Sequence[Item]], Job[Result]],
    largest: int,
    progress: "Progress",
    step: str,
) -> Iterator[Result]:
    """Does all the work, and gives one result for each item, in order. The first failure stops the rest."""
    processes = _processes_for(len(items))
    count = processes * ceil(len(items) / processes / largest)
    batches = list(pairwise(len(items) * batch // max(1, count) for batch in range(count + 1)))
    jobs = [job_for(items[start:stop]) for start, stop in batches]
    ticks, packed = iter(progress(items, step)), []
    with _pool(processes, len(items)) if processes > 1 else nullcontext(map) as run:
        for (start, stop), results in zip(batches, run(_packed, jobs), strict=True):
            packed.append(results)
            list(islice(ticks, stop - start))
    list(ticks)
    return chain.from_iterable(map(_unpacked, packed))


def _processes_for(items: int) -> int:
    if items < 2 * _WORTH_A_PROCESS or multiprocessing.current_process().daemon:  # a daemon may start none
        return 1
    from loky import cpu_count  # type: ignore[import-untyped]

    most = _MOST_IF_VERY_LARGE if items > _VERY_LARGE else _MOST_PROCESSES
    return int(min(cpu_count(), items // _WORTH_A_PROCESS, most))


@contextmanager
def _pool(processes: int, items: int) -> Iterator[Callable[..., Iterator[bytes]]]:
    """A fork saves each process its imports, but comes to hold a second copy of a very large class.

    Otherwise loky starts them afresh, and unlike the standard library does not run the user's script again.
    """
    from loky import ProcessPoolExecutor

    forks = sys.platform == "linux" and threading.active_count() == 1 and items <= _VERY_LARGE
    pool = ProcessPoolExecutor(
        processes,
        context=multiprocessing.get_context("fork") if forks else None,
        initializer=_start_worker,
        initargs=(os.getpid(),),
        env={"OPENBLAS_NUM_THREADS": "1"},
    )
    try:
        yield lambda work, jobs: (each.result() for each in [pool.submit(work, job) for job in jobs])
    except BaseException:
        pool.shutdown(kill_workers=True)
        raise
    pool.shutdown()


def _start_worker(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to answer
    os.environ.setdefault("PYTHONFAULTHANDLER", "")  # loky's own would fail on a redirected sys.stderr
    gc.freeze()  # looking through a fork's inherited objects would make copies of them
    threading.Thread(target=_end_with, args=[parent], daemon=True).start()


def _end_with(parent: int) -> None:
    """A parent that is killed cannot stop its workers."""
    if sys.platform == "win32":  # where an orphan keeps its parent's id
        import psutil

        with suppress(psutil.NoSuchProcess):
            psutil.Process(parent).wait()
    else:
        while os.getppid() == parent:
            time.sleep(1)
    os._exit(1)


def _packed(job: Job[Result]) -> bytes:
    """Results wait in this form, in a tenth of the room, until the workers have given their memory back."""
    return zlib.compress(pickle.dumps(job()), level=1)


def _unpacked(packed: bytes) -> Any:
    return pickle.loads(zlib.decompress(packed))


@contextmanager
def collector_paused() -> Iterator[None]:
    """Where work makes many objects and little garbage, looking for it would take a fifth of the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
