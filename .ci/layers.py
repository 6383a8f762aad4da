#!/usr/bin/env python3
"""Check that the sources of a folder such as tool/ stand in layers. Exits with 1 if they do not.

No two files share a name, no modules include each other in a circle, and an include points to its
own folder or an earlier one. A module is the files of one folder and stem: x.c, x.h and x.inc.
"""

import argparse
import os
import re
import sys
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

# The earliest first. "." is the top folder, where main.c stands.
LAYERS = (
    *("base", "api", "model", "syntax", "clang", "build", "project", "macros", "names", "flow"),
    *("checks", "sites", "rules", "fix", "input", "init", "report", "run", "."),
)
SUFFIXES = (".c", ".h", ".inc")
INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')


@dataclass(frozen=True)
class Include:
    source: Path
    line: int
    target: Path

    def __str__(self) -> str:
        return f"{self.source}:{self.line} includes {self.target}"


def module_of(file: Path) -> Path:
    return file.with_suffix("")


def layer_of(file: Path) -> str:
    return file.parts[0] if len(file.parts) > 1 else "."


def includes_of(root: Path, files: list[Path]) -> Iterator[Include]:
    """Those that name one of the files, beside the includer or from the root."""
    for source in files:
        for line, text in enumerate((root / source).read_text("latin-1").split("\n"), 1):
            match = INCLUDE.match(text)
            if not match:
                continue

            meanings = (Path(os.path.normpath(source.parent / match[1])), Path(match[1]))
            target = next((meaning for meaning in meanings if meaning in files), None)
            if target:
                yield Include(source, line, target)


def shared_names(files: list[Path]) -> Iterator[str]:
    first_by_name: dict[str, Path] = {}
    for file in files:
        first = first_by_name.setdefault(file.name, file)
        if first != file:
            yield f"{first} and {file} share a name; rename one"


def unknown_folders(files: list[Path]) -> Iterator[str]:
    for folder in sorted({layer_of(file) for file in files} - set(LAYERS)):
        yield f"{folder}/ is no layer; give it a place in LAYERS of .ci/layers.py"


def forward_includes(includes: list[Include]) -> Iterator[str]:
    for include in includes:
        own, other = layer_of(include.source), layer_of(include.target)
        if own in LAYERS and other in LAYERS[LAYERS.index(own) + 1 :]:
            yield f"{include}, but {other}/ comes after {own}/"


def shortest_circle(start: Path, by_module: dict[Path, list[Include]]) -> list[Include]:
    """The includes that lead from the module back to it; empty if none do."""
    ways: deque[tuple[Path, list[Include]]] = deque([(start, [])])
    seen = {start}
    while ways:
        module, way = ways.popleft()
        for include in by_module[module]:
            target = module_of(include.target)
            if target == start:
                return [*way, include]
            if target not in seen:
                seen.add(target)
                ways.append((target, [*way, include]))
    return []


def circles(includes: list[Include]) -> Iterator[str]:
    by_module: dict[Path, list[Include]] = defaultdict(list)
    for include in includes:
        if module_of(include.source) != module_of(include.target):
            by_module[module_of(include.source)].append(include)

    named: set[Path] = set()
    for module in sorted(by_module):
        circle = [] if module in named else shortest_circle(module, by_module)
        if circle:
            named.update(module_of(include.source) for include in circle)
            yield "a circle of modules: " + "; ".join(map(str, circle))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path)
    root: Path = parser.parse_args().root

    files = sorted(path.relative_to(root) for path in root.rglob("*") if path.suffix in SUFFIXES)
    if not files:
        parser.error(f"{root} holds no C source")

    includes = list(includes_of(root, files))
    faults = [
        *shared_names(files),
        *unknown_folders(files),
        *forward_includes(includes),
        *circles(includes),
    ]
    for fault in faults:
        print(f"{root}: {fault}")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
