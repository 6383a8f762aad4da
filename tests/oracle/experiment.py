"""Makes each site of each program fail in turn, in every build, before and after the fix."""

import random
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from tempfile import mkdtemp

from executable import Scenario, Trace, as_one_source, compile_cpp, compile_stand_in, run
from generator import Program
from migration import Migration, migrate, run_cufix

DEFAULT_BUILDS = {"default": [], "ndebug": ["-DNDEBUG"]}
BUILDS = {**DEFAULT_BUILDS, "trace": ["-DTRACE_GPU"], "trace-ndebug": ["-DTRACE_GPU", "-DNDEBUG"]}

PROGRAMS_PER_EXECUTABLE = 64
INPUTS_PER_PROGRAM = 16
FAILURES_PER_SITE = 5


@dataclass
class Trial:
    """One scenario in one build, run on both sides of the fix."""

    migration: Migration
    build: str
    scenario: Scenario
    before: Trace
    after: Trace
    # Before and after the fix.
    executables: list[Path]


def inputs_of(program: Program) -> list[Scenario]:
    choices = random.Random(program.seed).choices
    inputs = {"".join(choices("012", k=program.option_count)) for _ in range(INPUTS_PER_PROGRAM)}
    return [Scenario(program.seed, options) for options in sorted(inputs)]


def failures_along(good_runs: dict[Scenario, Trace]) -> list[Scenario]:
    """For each site that these runs reach, a few of its visits, each as the one that fails."""
    visits: dict[tuple[int, int], list[Scenario]] = defaultdict(list)
    for scenario, trace in good_runs.items():
        counts: dict[int, int] = defaultdict(int)
        for event in trace.events:
            if event.startswith("pass "):
                site = int(event.removeprefix("pass "))
                counts[site] += 1
                visits[scenario.seed, site].append(scenario._replace(site=site, visit=counts[site]))

    return [
        scenario
        for key, found in visits.items()
        for scenario in random.Random(str(key)).sample(found, min(len(found), FAILURES_PER_SITE))
    ]


@dataclass
class Experiment:
    binary: Path
    options: list[str]
    folder: Path
    # Stands between cufix and the runs, where a test can falsify the verdicts.
    tamper: Callable[[Migration], Migration] = lambda migration: migration

    @cached_property
    def stand_in(self) -> list[Path]:
        return compile_stand_in(self.folder)

    def trials(self, programs: list[Program], builds: Collection[str] = BUILDS) -> Iterator[Trial]:
        for start in range(0, len(programs), PROGRAMS_PER_EXECUTABLE):
            yield from self.batch(programs[start : start + PROGRAMS_PER_EXECUTABLE], builds)

    def batch(self, programs: list[Program], builds: Collection[str]) -> Iterator[Trial]:
        folder = Path(mkdtemp(dir=self.folder))
        migrations = {
            p.seed: self.tamper(migrate(self.binary, self.options, p, folder / f"seed-{p.seed}"))
            for p in programs
        }

        originals = {program.seed: program.files for program in programs}
        fixed = {seed: migration.fixed_files for seed, migration in migrations.items()}
        (folder / "before.cpp").write_text(as_one_source(originals))
        (folder / "after.cpp").write_text(as_one_source(fixed, run_cufix(self.binary, "header")))

        inputs = [scenario for program in programs for scenario in inputs_of(program)]
        for build in builds:
            executables = [folder / f"{side}-{build}" for side in ("before", "after")]
            for source, path in zip(("before.cpp", "after.cpp"), executables, strict=True):
                compile_cpp(*BUILDS[build], folder / source, *self.stand_in, "-o", path)

            before = run(executables[0], inputs)
            before |= run(executables[0], failures_along(before))
            for scenario, after in run(executables[1], list(before)).items():
                migration = migrations[scenario.seed]
                yield Trial(migration, build, scenario, before[scenario], after, executables)
