"""Counts the sites at which each promise was tried and broken, and shrinks a broken one."""

from collections import defaultdict

from executable import Trace
from experiment import Experiment, Trial
from generator import generate
from idioms import PRELUDE
from promises import KINDS, Promise

# A seed and the number of a site.
Site = tuple[int, int]

SITES_LISTED = 12


def headline(trial: Trial) -> str:
    seed, _, site, _ = trial.scenario
    if site == 0:
        return f"seed {seed}, no failure, {trial.build} build"

    file, line = trial.migration.program.sites[site][0]
    statement = trial.migration.program.files[file].splitlines()[line - 1].strip()
    return f"seed {seed}, {trial.build} build, {file}:{line}: {statement}"


def describe_trace(trace: Trace) -> str:
    return f"{', '.join(trace.from_failure or trace.events)}; exit status {trace.status}"


def describe(trial: Trial) -> str:
    """The runs, and the fixed program less the lines that all programs share."""
    files = {name: text for name, text in trial.migration.fixed_files.items() if name != "main.cpp"}
    options = [
        f"option[{index}]={value}"
        for index, value in enumerate(trial.scenario.options)
        if any(f"option[{index}]" in text for text in files.values())
    ]
    lines = [
        headline(trial),
        f"  main:    {' '.join([*options, 'step_0()'])}",
        f"  before:  {describe_trace(trial.before)}",
        f"  after:   {describe_trace(trial.after)}",
        f"  sources: {trial.migration.folder}",
        *(f"  replay:  echo {trial.scenario} | {path}" for path in trial.executables),
    ]
    for name, text in files.items():
        own = [line for line in text.splitlines() if line and line not in PRELUDE.splitlines()]
        lines += [f"---- {name}", *(line for line in own if not line.startswith("#include"))]
    return "\n".join(lines)


def shrink(experiment: Experiment, promise: Promise, trial: Trial) -> Trial:
    """Omit each statement without which the same site still breaks the promise."""
    seed, _, site, _ = trial.scenario
    omitted: set[int] = set()
    for statement in trial.migration.program.statements:
        if statement not in trial.migration.program.statements:
            continue

        smaller = generate(seed, omitted | {statement})
        if site and not any(f"// site {site}\n" in text for text in smaller.files.values()):
            continue

        for other in experiment.trials([smaller], [trial.build]):
            if other.scenario.site == site and promise.applies(other) and not promise.holds(other):
                omitted.add(statement)
                trial = other
                break
    return trial


class Score:
    def __init__(self, experiment: Experiment, promises: dict[str, Promise], seeds: range) -> None:
        self.experiment = experiment
        self.promises = promises
        # By the name of a promise or a kind.
        self.sites: dict[str, set[Site]] = defaultdict(set)
        # By the name of a promise: the first trial that broke it at each site.
        self.broken: dict[str, dict[Site, Trial]] = {name: {} for name in promises}

        for trial in experiment.trials([generate(seed) for seed in seeds]):
            self.count(trial)

    def count(self, trial: Trial) -> None:
        site = (trial.scenario.seed, trial.scenario.site)
        for name, is_of_kind in KINDS.items():
            if is_of_kind(trial):
                self.sites[name].add(site)

        for name, promise in self.promises.items():
            if promise.applies(trial):
                self.sites[name].add(site)
                if not promise.holds(trial):
                    self.broken[name].setdefault(site, trial)

    def summary(self) -> str:
        lines = [f"{len(self.sites[name])} sites {name}" for name in KINDS]
        lines += [
            f"{len(broken)} of {len(self.sites[name])} break {name}"
            for name, broken in self.broken.items()
        ]
        return "\n".join(lines)

    def complaint(self, name: str) -> str:
        """Where the promise is broken, with the smallest programs first, and the first shrunk."""
        trials = sorted(
            self.broken[name].values(), key=lambda trial: len(trial.migration.program.statements)
        )
        return "\n".join(
            [
                f"Broken at {len(trials)} of {len(self.sites[name])} sites. "
                "To try seed N alone, set CUFIX_ORACLE_SEEDS=N-N.",
                *map(headline, trials[:SITES_LISTED]),
                "\nThe first of them, shrunk, and as it stands after the fix:",
                describe(shrink(self.experiment, self.promises[name], trials[0])),
            ]
        )
