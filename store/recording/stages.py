"""Takes several jobs through their stages side by side.

Running one short stretch of code for every job in turn keeps it in the processor's caches, and so is quicker than
running each job from end to end.
"""

from collections.abc import Generator, Sequence

type Stages[T] = Generator[None, None, T]
"""A job that yields between its stages, and returns its result."""


def side_by_side[T](jobs: Sequence[Stages[T]]) -> list[T]:
    results: dict[Stages[T], T] = {}
    while len(results) < len(jobs):
        for job in jobs:
            if job not in results:
                try:
                    next(job)
                except StopIteration as end:
                    results[job] = end.value
    return [results[job] for job in jobs]
