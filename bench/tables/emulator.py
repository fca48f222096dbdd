"""The emulator's targets, which are set for whole processes."""

import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from .results import Results
from .table import markdown

LARGEST = "rdn:2:hypercube:5"
STD_SORT = f"cpu/emulation/std/i32/{2**23}"
GIB = 2**30
MOST_REPETITIONS = 5


@dataclass(frozen=True)
class Process:
    seconds: float
    peak_bytes: int
    output: str


def run_process(command: list[str]) -> Process:
    print(*command, file=sys.stderr)
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        output = process.stdout.read() if process.stdout else ""
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Process(time.perf_counter() - start, usage.ru_maxrss * 1024, output)


@dataclass(frozen=True)
class Sort:
    arguments: str
    seconds: float
    slowest_seconds: float
    peak_bytes: int
    nodes: int
    hops: int

    @property
    def hop_rate(self) -> float:
        return self.hops / self.seconds

    def row(self) -> list[str]:
        # A child's peak includes this script's own memory, which would swamp a small job's.
        is_large = self.peak_bytes > GIB / 10
        return [
            f"`{self.arguments}`",
            f"{self.nodes:,}",
            f"{self.hops:,}",
            f"{self.seconds:.3g} ({self.slowest_seconds:.3g})",
            f"{self.hop_rate / 1e9:.2f}",
            f"{self.peak_bytes / self.nodes:.0f}" if is_large else "",
        ]


def run_sort(programs: Path, arguments: str, repetitions: int) -> Sort:
    command = [
        str(programs / "hopsort"),
        "sort",
        "--json",
        "--backend",
        "cpu",
        "--topology",
        *arguments.split(),
    ]
    runs = [run_process(command) for _ in range(repetitions)]
    report = json.loads(runs[0].output)
    seconds = [run.seconds for run in runs]
    peak_bytes = max(run.peak_bytes for run in runs)
    return Sort(arguments, min(seconds), max(seconds), peak_bytes, report["nodes"], report["hops"])


def at_most(work: str, measured: float, limit: float) -> list[str]:
    return [work, f"at most {limit:g}", f"{measured:.3g}", "yes" if measured <= limit else "no"]


def at_least(work: str, measured: float, limit: float) -> list[str]:
    return [work, f"at least {limit:,g}", f"{measured:,.4g}", "yes" if measured >= limit else "no"]


def render(programs: Path, results: Results, repetitions: int, slow: bool) -> str:
    """`slow` adds the jobs that take a minute each, and run once."""
    sorts: list[Sort] = []

    def sort(arguments: str, times: int = min(repetitions, MOST_REPETITIONS)) -> Sort:
        sorts.append(run_sort(programs, arguments, times))
        return sorts[-1]

    plain, dual = sort(LARGEST), sort(f"{LARGEST} --placement dual")
    rows = [["Whole process", "Target", "Measured", "Met"]]
    if std_sort_rate := results.rate(STD_SORT):
        for job, limit in (plain, 6), (dual, 25):
            rows.append(
                at_most(
                    f"`{job.arguments}`, times `std::sort`", job.seconds * std_sort_rate / job.nodes, limit
                )
            )
    for job, limit in (plain, 128), (dual, 256):
        rows.append(at_most(f"`{job.arguments}`, bytes a node", job.peak_bytes / job.nodes, limit))
    for job in sort(f"{LARGEST} --schedule migrating"), sort("psen:22"):
        rows.append(
            at_least(
                f"`{job.arguments}`, share of the first row's hops/s", job.hop_rate / plain.hop_rate, 0.5
            )
        )
    rows.append(
        at_least(
            f"`{LARGEST}`, two threads against one",
            sort(f"{LARGEST} --threads 1").seconds / sort(f"{LARGEST} --threads 2").seconds,
            1.7,
        )
    )

    cube = sort("hypercube:14")
    simgrid = programs / "simgrid-bitonic"
    if simgrid.exists():
        rows.append(
            at_least(
                "`hypercube:14`, times as fast as SimGrid",
                run_process([str(simgrid), "14"]).seconds / cube.seconds,
                1000,
            )
        )
    for arguments in "ssen:18", "mesh:256x256", "rdn:2:hypercube:4 --placement random":
        sort(arguments)
    if slow:
        for arguments, limit in ("rdn:2:hypercube:6", 18), ("rdn:2:torus:3x3x3", 8):
            rows.append(at_most(f"`{arguments}`, GiB", sort(arguments, 1).peak_bytes / GIB, limit))

    headings = [
        "`hopsort sort --topology`",
        "Nodes",
        "Hops",
        "Seconds (slowest run)",
        "G hops/s",
        "Bytes a node",
    ]
    timings = markdown("The emulator on the CPU", [headings, *(job.row() for job in sorts)])
    return markdown("Emulator targets", rows) + "\n" + timings
