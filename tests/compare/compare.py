#!/usr/bin/env python3
"""Compare what two cufix binaries find and fix on source trees, which are not changed.

Exits with 1 if anything differs.
"""

import argparse
import json
import re
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote

Place = tuple[str, int, int]


@dataclass(frozen=True)
class Verdict:
    rule: str
    form: str  # the macro that the fix writes, or "manual"
    message: str

    def __str__(self) -> str:
        return f"{self.rule} ({self.form})"


def run(binary: Path, tree: Path, *words: str) -> str:
    done = subprocess.run([binary, *words, "."], cwd=tree, capture_output=True, check=False)
    if done.returncode not in (0, 1) and not done.stdout:
        sys.exit(f"{binary} failed in {tree}:\n{done.stderr.decode(errors='replace')}")
    return done.stdout.decode("latin-1")


def form_of(result: dict[str, Any]) -> str:
    changes = [change for fix in result.get("fixes", []) for change in fix["artifactChanges"]]
    inserted = [each["insertedContent"]["text"] for c in changes for each in c["replacements"]]
    names = re.findall(r"\w+", " ".join(text for text in inserted if "#include" not in text))
    return str(names[0]) if names else "manual"


def place_of(result: dict[str, Any]) -> Place:
    location = result["locations"][0]["physicalLocation"]
    region = location["region"]
    return unquote(location["artifactLocation"]["uri"]), region["startLine"], region["startColumn"]


def verdicts(binary: Path, tree: Path) -> dict[Place, Verdict]:
    results = json.loads(run(binary, tree, "check", "--output-format=sarif"))["runs"][0]["results"]
    return {place_of(r): Verdict(r["ruleId"], form_of(r), r["message"]["text"]) for r in results}


def patches(binary: Path, tree: Path) -> dict[str, str]:
    """The patch of each source. The copies of cufix's headers are left out."""
    parts = re.split(r"^(?=diff --git )", run(binary, tree, "fix", "--diff"), flags=re.M)
    by_file = {part.split("\n", 1)[0].rsplit(" b/", 1)[-1]: part for part in parts if part}
    return {name: part for name, part in by_file.items() if Path(name).stem != "cufix"}


def kind_of_change(old: Verdict | None, new: Verdict | None) -> str:
    if str(old) == str(new):
        return "other wording"
    return f"{old or 'nothing'} -> {new or 'nothing'}"


def compare(old: Path, new: Path, tree: Path, is_verbose: bool) -> Counter[str]:
    before, after = verdicts(old, tree), verdicts(new, tree)
    changed = sorted(place for place in before | after if before.get(place) != after.get(place))
    print(f"{tree.name}: {len(before)} findings, then {len(after)}; {len(changed)} differ")

    kinds: Counter[str] = Counter()
    for place in changed:
        kind = kind_of_change(before.get(place), after.get(place))
        kinds[kind] += 1
        if is_verbose:
            message = (after.get(place) or before[place]).message
            print(f"  {tree / place[0]}:{place[1]}:{place[2]}: {kind}: {message}")

    old_patches, new_patches = patches(old, tree), patches(new, tree)
    explained = {path for path, _, _ in changed}
    for name in sorted((old_patches | new_patches).keys() - explained):
        if old_patches.get(name) != new_patches.get(name):
            kinds["another patch for the same findings"] += 1
            if is_verbose:
                print(f"  {tree / name}: another patch for the same findings")
    return kinds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("old", type=Path)
    parser.add_argument("new", type=Path)
    parser.add_argument("trees", type=Path, nargs="+", metavar="tree")
    parser.add_argument("-v", "--verbose", action="store_true", help="list each difference")
    given = parser.parse_args()

    kinds: Counter[str] = Counter()
    for tree in given.trees:
        kinds += compare(given.old.resolve(), given.new.resolve(), tree, given.verbose)
    for kind, count in kinds.most_common():
        print(f"{count:7} {kind}")
    return int(bool(kinds))


if __name__ == "__main__":
    sys.exit(main())
