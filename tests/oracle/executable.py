"""Builds programs against the stand-in runtime, and runs them.

Many programs go into one executable, each in a namespace, which spares most of the compile time.
"""

import os
import re
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from generator import Position
from migration import PATIENCE

STAND_IN = Path(__file__).resolve().parent / "stand_in"

INCLUDE = re.compile(r"^ *# *(include|pragma once).*", re.MULTILINE)
DEFINE = re.compile(r"^ *#define (\w+)", re.MULTILINE)
LAUNCH = re.compile(r"(\w+)<<<(.*?)>>>\(")
# The first line of what cufix.h prints.
REPORT = re.compile(r"\S+:\d+: (error|warning): ")


class Scenario(NamedTuple):
    """One run of a program. With the site 0, nothing fails."""

    seed: int
    # The values of option[], one digit each.
    options: str
    site: int = 0
    visit: int = 0

    def __str__(self) -> str:
        return f"{self.seed} {self.options} {self.site} {self.visit}"


@dataclass
class Trace:
    """What a run did.

    An event is "pass N" or "fail N" for a site, "handler N", or "error" or "warning" for a report
    of cufix.h.
    """

    events: list[str] = field(default_factory=list)
    status: int = 0
    # Where a pending error was read, or would have been by an assertion.
    reads: set[Position] = field(default_factory=set, compare=False)

    @property
    def handlers(self) -> list[str]:
        return [event for event in self.events if event.startswith("handler")]

    @property
    def from_failure(self) -> list[str]:
        """The failure and all that followed it. Empty if nothing failed."""
        for index, event in enumerate(self.events):
            if event.startswith("fail"):
                return self.events[index:]
        return []


def compile_cpp(*arguments: str | Path) -> None:
    compiler = os.environ.get("CXX", "g++")
    command = [compiler, "-std=c++17", "-w", f"-I{STAND_IN}", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, check=False)
    assert done.returncode == 0, f"{' '.join(command)}\n{done.stderr[:4000]}"


def compile_stand_in(folder: Path) -> list[Path]:
    objects = []
    for source in sorted(STAND_IN.glob("*.cpp")):
        objects.append(folder / f"{source.stem}.o")
        compile_cpp("-c", source, "-o", objects[-1])
    return objects


def as_namespace(seed: int, files: dict[str, str]) -> str:
    """The program as plain C++, which leaves no macro behind."""
    text = "".join(f'#line 1 "seed-{seed}/{name}"\n{text}' for name, text in files.items())
    text = LAUNCH.sub(r"stand_in::launch(\1, \2, ", INCLUDE.sub("", text))
    undefines = "".join(f"#undef {name}\n" for name in DEFINE.findall(text))
    return f"namespace seed_{seed} {{\n{text}}}\n{undefines}"


def as_one_source(programs: dict[int, dict[str, str]], header: str = "") -> str:
    """The programs, which come by seed, after the text of cufix.h if they need it."""
    namespaces = "".join(as_namespace(seed, files) for seed, files in programs.items())
    rows = "".join(f"{{{seed}, seed_{seed}::main}}, " for seed in programs)
    table = f"const stand_in::Program stand_in::programs[] = {{{rows}{{}}}};\n"
    return f'#include "stand_in.hpp"\n{header}{namespaces}{table}'


def parse_traces(output: str) -> list[Trace]:
    traces = [Trace()]
    for line in output.splitlines():
        if line.startswith("end "):
            traces[-1].status = int(line.removeprefix("end "))
            traces.append(Trace())
        elif line.startswith("read "):
            _, path, number = line.rsplit(maxsplit=2)
            traces[-1].reads.add((Path(path).name, int(number)))
        elif line.startswith(("pass ", "fail ", "handler ")):
            traces[-1].events.append(line)
        elif report := REPORT.match(line):
            traces[-1].events.append(report[1])
    return traces[:-1]


def run(executable: Path, scenarios: list[Scenario]) -> dict[Scenario, Trace]:
    done = subprocess.run(
        [executable],
        input="".join(f"{scenario}\n" for scenario in scenarios),
        # Without CUFIX_ON_ERROR, and with no symbol left for each child to bind again.
        env={"LD_BIND_NOW": "1"},
        capture_output=True,
        text=True,
        timeout=PATIENCE,
        check=True,
    )
    traces = dict(zip(scenarios, parse_traces(done.stdout), strict=True))
    crashed = [str(scenario) for scenario, trace in traces.items() if trace.status < 0]
    assert not crashed, f"{executable} crashed on {crashed[:5]}"
    return traces
