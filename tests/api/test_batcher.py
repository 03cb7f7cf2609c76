import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from scarbook.api.batcher import Batcher


def submitted(*waves, local):
    """Each wave's jobs arrive at once. Gives their results, and the groups that they were run in."""
    groups = []

    def work(jobs):
        groups.append(sorted(jobs))
        return [10 // job if job else ZeroDivisionError() for job in jobs]

    async def submit():
        batcher, results = Batcher(work, local=local), []
        for wave in waves:
            results += await asyncio.gather(*(batcher.submit(job, 0) for job in wave), return_exceptions=True)
        return [result if isinstance(result, int) else type(result) for result in results]

    with ThreadPoolExecutor(1) as thread:  # a browser test may have left a loop running in this one
        return thread.submit(asyncio.run, submit()).result(), groups


@pytest.mark.parametrize("local", [True, False])
def test_jobs_that_arrive_together_share_a_group_and_each_gets_its_own_result(local):
    results, groups = submitted([1], [2, 0, 5], [0], [10], local=local)
    assert results == [10, 5, ZeroDivisionError, 2, ZeroDivisionError, 1]
    assert groups == [[1], [0, 2, 5], [0], [10]]
