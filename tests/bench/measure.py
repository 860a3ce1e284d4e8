"""Times contenders side by side, and judges the ratios against their targets."""

import json
import os
import statistics
import sys
import time
from pathlib import Path

from chart import chart, duration

CORES = len(os.sched_getaffinity(0))


def side_by_side(contenders, rounds, prepare=lambda name: None):
    """Gives each contender's times. They take turns, in an order that rotates."""
    names = list(contenders)
    times = {name: [] for name in names}
    for turn in range(rounds):
        first = turn % len(names)
        for name in names[first:] + names[:first]:
            prepare(name)
            start = time.perf_counter()
            contenders[name]()
            times[name].append(time.perf_counter() - start)
    return times


def spread(times):
    """Half the range of the middle half, as a part of the median."""
    if len(times) < 2:
        return 0
    low, middle, high = statistics.quantiles(times, n=4, method="inclusive")
    return (high - low) / 2 / middle


class Report:
    """Prints figures as they come, and keeps them for the table and the chart."""

    def __init__(self, machine):
        self.machine, self.medians, self.verdicts = machine, {}, []
        print(machine, file=sys.stderr)

    def add(self, work, times):
        self.medians[work] = {name: statistics.median(each) for name, each in times.items()}
        figures = [f"{name} {duration(self.medians[work][name], 4)} ±{spread(each):.1%}"
                   for name, each in times.items()]
        print(f"{work}: {', '.join(figures)}", file=sys.stderr, flush=True)
        return self.medians[work]

    def judge(self, work, measure, value, least=0, most=float("inf")):
        target = f"≥ {least:g}" if least else f"≤ {most:g}"
        self.verdicts.append([work, measure, f"{value:.3g}", target, "met" if least <= value <= most else "MISSED"])

    def compare(self, work, ours, peers, least):
        """Judges how many times faster we are than the fastest of the peers that ran."""
        medians = self.medians[work]
        present = [peer for peer in peers if peer in medians]
        if present:
            fastest = min(present, key=medians.get)
            self.judge(work, f"times as fast as {fastest}", medians[fastest] / medians[ours], least)
        else:
            self.verdicts.append([work, f"against {' or '.join(peers)}", "", f"≥ {least:g}", "skipped"])

    def finish(self, name):
        for row in [["Work", "Measure", "Result", "Target", ""], ["---"] * 5, *self.verdicts]:
            print("| " + " | ".join(row) + " |")
        Path(f"{name}.json").write_text(json.dumps({"machine": self.machine, "seconds": self.medians}, indent=1))
        Path(f"{name}.svg").write_text(chart(self.machine, self.medians), encoding="utf-8")
