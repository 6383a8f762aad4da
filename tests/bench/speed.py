#!/usr/bin/env python3
"""Time cufix beside other tools and an older release, and print each speed goal with its ratio.

All of them read the same copy of each tree's sources. Use a quiet machine with two cores or more.
"""

import argparse
import random
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from statistics import geometric_mean, mean

import peers
from inputs import copy_sources, generate, sources_in
from measure import Command, Cost, compare, measure, typical

LARGE_TREE = 3000


def row(what: str, result: str, goal: str, holds: bool | None, basis: str) -> None:
    verdict = {None: "", True: "yes", False: "NO"}[holds]
    print(f"| {what} | {result} | {goal} | {verdict} | {basis} |", flush=True)


def heading(title: str) -> None:
    print(f"\n{title}\n\n| What | Result | Goal | Holds | From |\n|---|---|---|---|---|")


def seconds(ours: float, theirs: float) -> str:
    return f"{ours:.3f} s, {theirs:.3f} s"


def share_row(what: str, ours: float, theirs: float, goal: int) -> None:
    times = theirs / ours
    row(what, f"1/{times:.1f}", f"under 1/{goal}", times > goal, seconds(ours, theirs))


def memory_row(what: str, cost: Cost) -> None:
    row(f"Memory, {what}", f"{cost.memory:.0f} MB", "under 200 MB", cost.memory < 200, "peak")


@dataclass
class Bench:
    cufix: Path
    scratch: Path
    ast_grep: Command
    rounds: int
    released: Path | None
    is_brief: bool
    ast_grep_ratios: list[float] = field(default_factory=list)

    def check(self, *arguments: str | Path) -> Command:
        return [self.cufix, "check", *arguments]

    def real_tree(self, tree: Path, sample_size: int, seed: int) -> None:
        sources = sources_in(tree)
        units = [name for name in sources if name.suffix == ".cu"]
        if not units:
            raise SystemExit(f"{tree} holds no .cu file")
        sample = random.Random(seed).sample(units, min(sample_size, len(units)))
        heading(
            f"{tree.name}: {len(sources)} sources, {len(units)} of them .cu."
            f" The sample is {len(sample)} of those, drawn with seed {seed}."
        )
        copy = copy_sources(tree, self.scratch / "tree")
        self.whole_tree(copy)
        if self.released:
            large = copy_sources(tree, self.scratch / "large", LARGE_TREE)
            self.named_files(self.released, large, sample)
        if not self.is_brief:
            self.against_tidy(copy, sample)
            self.workers(copy)
            self.fix(tree)

    def all_trees(self) -> None:
        heading(f"All {len(self.ast_grep_ratios)} trees.")
        ratio = geometric_mean(self.ast_grep_ratios)
        what = "CPU time of `check` over ast-grep's, geometric mean"
        row(what, f"{ratio:.2f}", "0.5 at most", ratio <= 0.5, "")

    def whole_tree(self, copy: Path) -> None:
        commands = [self.check(), peers.ripgrep(), self.ast_grep]
        ours, rg, ast_grep = compare([(command, copy) for command in commands], self.rounds)
        what = "CPU time of `check` over"
        row(f"{what} ripgrep's", f"{ours.cpu / rg.cpu:.1f}", "", None, seconds(ours.cpu, rg.cpu))
        ratio, basis = ours.cpu / ast_grep.cpu, seconds(ours.cpu, ast_grep.cpu)
        row(f"{what} ast-grep's", f"{ratio:.2f}", "below 1", ratio < 1, basis)
        self.ast_grep_ratios.append(ratio)
        memory_row("largest process", ours)
        if ours.status == 2:
            row("`check` refused some files; run it to see which", "exit 2", "", None, "")

    def workers(self, copy: Path) -> None:
        twice: Command = ["sh", "-c", '"$@" & "$@"; wait', "sh", *self.check("-j1")]
        commands = [self.check("-j1"), self.check("-j2"), twice]
        one, two, both = compare([(command, copy) for command in commands], self.rounds * 3)
        ratio, basis = one.wall / two.wall, seconds(one.wall, two.wall)
        row("Wall time of one worker over two", f"{ratio:.2f}", "1.7 or more", ratio >= 1.7, basis)
        what = "The most that these cores give: two separate runs at once, against in turn"
        row(what, f"{2 * one.wall / both.wall:.2f}", "", None, seconds(2 * one.wall, both.wall))
        same = one.output == two.output
        row("Their output", "the same" if same else "differs", "the same", same, "")

    def fix(self, tree: Path) -> None:
        checks, fixes = [], []
        for _ in range(self.rounds):
            copy = copy_sources(tree, self.scratch / "tree")
            checks.append(measure(self.check(), copy))
            fixes.append(measure([self.cufix, "fix"], copy))
        check, fix = typical(checks), typical(fixes)
        for clock, ours, base in ("CPU", fix.cpu, check.cpu), ("Wall", fix.wall, check.wall):
            what, ratio = f"{clock} time of `fix` over `check`", ours / base
            row(what, f"{ratio:.2f}", "2 at most", ratio <= 2, seconds(ours, base))

    def against_tidy(self, copy: Path, sample: list[Path]) -> None:
        """cufix runs between clang-tidy's files, so that a busy moment hits both alike."""
        tidies, wholes = [], []
        for name in sample:
            tidies.append(measure(peers.clang_tidy(name), copy).cpu)
            wholes.append(measure(self.check(), copy).cpu)
        units = sum(name.suffix == ".cu" for name in sources_in(copy))
        what = "CPU time of `check` over clang-tidy's, scaled to all .cu files"
        share_row(what, mean(wholes), mean(tidies) * units, 200)

    def named_files(self, released: Path, large: Path, sample: list[Path]) -> None:
        pairs = []
        for name in sample:
            older: Command = [released, "check", name]
            ours, theirs = compare([(self.check(name), large), (older, large)], self.rounds)
            pairs.append((ours.cpu, theirs.cpu))
        pairs.sort(key=lambda pair: pair[0] / pair[1])

        what = f"CPU time for one file named among {len(sources_in(large))} over the release's"
        for which, index, goal in ("median", len(pairs) // 2, 1.5), ("worst", -1, 3):
            ratio, basis = pairs[index][0] / pairs[index][1], seconds(*pairs[index])
            row(f"{what}, {which}", f"{ratio:.2f}", f"{goal} at most", ratio <= goal, basis)

    def growth(self, what: str, dimension: str, size: int, **others: int) -> list[Cost]:
        """Start-up would hide growth, so the time for an input of size 1 is taken off."""
        folders = [
            generate(self.scratch / f"{dimension}-{n}", **{dimension: n}, **others)
            for n in (1, size, size * 10)
        ]
        least, small, large = compare([(self.check("-j1"), f) for f in folders], self.rounds * 2)
        more, less = large.cpu - least.cpu, small.cpu - least.cpu
        what = f"CPU time for ten times {what}"
        row(what, f"{more / less:.1f}", "12 at most", 0 < more <= 12 * less, seconds(more, less))
        return [small, large]

    def generated(self, size: int) -> None:
        heading("Generated inputs, with one worker.")
        self.growth(f"{size * 8} sites in a file", "functions", size * 2)
        self.growth(f"{size * 16} lines in a function", "steps", size * 2)
        small, large = self.growth(f"{size} files", "files", size, functions=5)
        memory_row(f"largest process on {size * 10} files", large)
        ratio, basis = large.memory / small.memory, f"{large.memory:.0f} MB, {small.memory:.0f} MB"
        row("Memory for ten times the files", f"{ratio:.2f}", "flat: under 1.2", ratio < 1.2, basis)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cufix", type=Path, help="the binary")
    parser.add_argument("trees", type=Path, nargs="*", help="source trees; they are not changed")
    parser.add_argument("--rounds", type=int, default=5, help="runs behind each median (5)")
    parser.add_argument("--sample", type=int, default=30, help="files to time one by one (30)")
    parser.add_argument("--released", type=Path, help="an older binary to time those against")
    parser.add_argument("--brief", action="store_true", help="skip clang-tidy, workers and fix")
    parser.add_argument("--seed", type=int, default=1, help="of that sample (1)")
    parser.add_argument(
        "--size", type=int, default=1000, help="of the smaller generated inputs (1000); 0 for none"
    )
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        released = given.released.resolve() if given.released else None
        ast_grep = peers.ast_grep(scratch / "sg")
        bench = Bench(given.cufix.resolve(), scratch, ast_grep, given.rounds, released, given.brief)
        for tree in given.trees:
            bench.real_tree(tree.resolve(), given.sample, given.seed)
        if len(given.trees) > 1:
            bench.all_trees()
        if given.size:
            bench.generated(given.size)


if __name__ == "__main__":
    main()
