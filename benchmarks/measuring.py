"""Timing, and showing medians with their spread."""

import time
from statistics import median, quantiles


def seconds(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def in_turns(rounds, *measures):
    """Each measure's results, taken alternately so that a busy moment on the machine falls on all of them."""
    results = [[] for _ in measures]
    for _ in range(rounds):
        for found, measure in zip(results, measures, strict=True):
            found.append(measure())
    return results


def spread(values, scale=1):
    """The median, and the quartiles."""
    low, middle, high = (value * scale for value in quantiles(values, n=4, method="inclusive"))
    digits = 0 if middle >= 100 else 1 if middle >= 10 else 2
    return f"{middle:,.{digits}f} ({low:,.{digits}f}-{high:,.{digits}f})"


def ratio(values, others):
    return f"{median(values) / median(others):.2f}x"


def heading(title, *columns):
    print(f"\n## {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)
