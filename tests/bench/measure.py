"""What one command costs, its child processes included."""

import hashlib
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Cost:
    cpu: float  # seconds, user and system
    wall: float  # seconds
    memory: float  # MB, the peak of the largest process
    status: int
    output: str  # a digest of standard output


def measure(command: Command, folder: Path) -> Cost:
    """Run a checker, which may exit with 0, 1 (findings) or 2 (some file was refused)."""
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        process = subprocess.Popen(
            command, cwd=folder, stdin=subprocess.DEVNULL, stdout=output, stderr=errors
        )
        _, ending, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        process.returncode = status = os.waitstatus_to_exitcode(ending)
        if status not in (0, 1) and (status != 2 or output.tell() == 0):
            errors.seek(0)
            sys.exit(f"{command} ended with {status}:\n{os.fsdecode(errors.read()[-2000:])}")
        output.seek(0)
        digest = hashlib.sha256()
        for line in output:  # not at once: a child's peak memory starts from this process's
            digest.update(line)
    cpu = usage.ru_utime + usage.ru_stime
    return Cost(cpu, wall, usage.ru_maxrss / 1024, status, digest.hexdigest())


def typical(costs: Sequence[Cost]) -> Cost:
    """The run with the median CPU time."""
    return sorted(costs, key=lambda cost: cost.cpu)[len(costs) // 2]


def compare(runs: Sequence[tuple[Command, Path]], rounds: int) -> list[Cost]:
    """The typical cost of each run. They take turns, so a busy moment hits all alike."""
    table = [[measure(command, folder) for command, folder in runs] for _ in range(rounds)]
    return [typical(column) for column in zip(*table, strict=True)]
