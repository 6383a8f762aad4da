"""Runs the binary under test on a program, as a user would."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path

from generator import Position, Program

# A guard against a hang, far above what any run takes.
PATIENCE = 600

# The rules that say that a failure may be lost.
RULES = {"unchecked-call", "unchecked-launch", "assert-only-check", "unread-status"}


@dataclass
class Migration:
    program: Program
    # Its subfolders `before` and `after` hold the program.
    folder: Path
    fixed_files: dict[str, str]
    reported_sites: set[int]
    fixed_sites: set[int]
    reported_assertions: set[Position]


def run_cufix(binary: Path, *arguments: str, folder: Path | None = None) -> str:
    done = subprocess.run(
        [binary, *arguments],
        cwd=folder,
        capture_output=True,
        text=True,
        timeout=PATIENCE,
        check=False,
    )
    is_sound = "Sanitizer" not in done.stderr and "runtime error:" not in done.stderr
    assert done.returncode in (0, 1) and is_sound, (
        f"cufix {' '.join(arguments)} exited with {done.returncode} in {folder}\n{done.stderr}"
    )
    return done.stdout


def write_project(program: Program, folder: Path) -> None:
    folder.mkdir(parents=True)
    for name, text in program.files.items():
        (folder / name).write_text(text)
    # It makes this folder the root, whatever lies above it.
    (folder / ".cufix.yaml").write_text("on-error: exit\n")


def migrate(binary: Path, options: list[str], program: Program, folder: Path) -> Migration:
    before, after = folder / "before", folder / "after"
    write_project(program, before)
    write_project(program, after)

    report = run_cufix(binary, "check", "-j1", "--output-format=json", *options, folder=before)
    run_cufix(binary, "fix", "-j1", *options, folder=after)

    findings = [finding for finding in json.loads(report) if finding["rule"] in RULES]
    reported = {(finding["path"], finding["line"]) for finding in findings}
    fixed = {(finding["path"], finding["line"]) for finding in findings if finding["fixable"]}
    return Migration(
        program,
        folder,
        {name: (after / name).read_text() for name in program.files},
        {site for site, positions in program.sites.items() if reported.intersection(positions)},
        {site for site, positions in program.sites.items() if fixed.intersection(positions)},
        {(f["path"], f["line"]) for f in findings if f["rule"] == "assert-only-check"},
    )
