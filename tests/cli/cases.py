"""The inputs under fixtures/ and the snapshots that stand beside them."""

from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FIXTURES = ROOT / "fixtures"
SNAPSHOT_SUFFIXES = {".findings", ".fixed"}
UNIT_SUFFIXES = {".c", ".cc", ".cpp", ".cxx", ".cu", ".hip"}
SOURCE_SUFFIXES = UNIT_SUFFIXES | {".h", ".hh", ".hpp", ".hxx", ".cuh", ".inl"}


def is_source(name):
    return Path(name).suffix.lower() in SOURCE_SUFFIXES


@dataclass(frozen=True)
class Case:
    """One source file, or a folder that holds a small project."""

    path: Path

    def __str__(self):
        return str(self.path.relative_to(FIXTURES))

    @property
    def folder(self):
        return self.path if self.path.is_dir() else self.path.parent

    @property
    def findings_snapshot(self):
        return Path(f"{self.path}.findings")

    def fixed_snapshot(self, name):
        return self.folder / f"{name}.fixed"

    def copy_to(self, project):
        """Write the inputs into a scratch project, and return their bytes by name."""
        for path in self.path.rglob("*") if self.path.is_dir() else [self.path]:
            if path.is_file() and path.suffix not in SNAPSHOT_SUFFIXES:
                project.write(path.relative_to(self.folder), path.read_bytes())
        return project.files()


def cases_in(folder):
    paths = sorted((FIXTURES / folder).iterdir())
    return [Case(path) for path in paths if path.is_dir() or is_source(path)]
