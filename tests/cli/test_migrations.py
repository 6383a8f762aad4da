"""`cufix init && cufix fix` on the small projects of fixtures/migrations/.

Each is written as it should read afterwards, with what cufix inserts between « and ». A line that
says `// left` is reported and not changed.
"""

import json
import re
from pathlib import Path

import pytest

MIGRATIONS = Path(__file__).resolve().parents[2] / "fixtures" / "migrations"
INSERTED = re.compile("«(.*?)»", re.DOTALL)


def code_of(text):
    return re.sub(r"//.*|\s", "", text)


@pytest.mark.parametrize("name", sorted(folder.name for folder in MIGRATIONS.iterdir()))
def test_migration(project, name):
    folder = MIGRATIONS / name
    files = (path for path in folder.rglob("*") if path.is_file())
    marked = {str(path.relative_to(folder)): path.read_bytes().decode() for path in files}
    for path, text in marked.items():
        project.write(path, INSERTED.sub("", text))

    project.run("init", status=0)
    left = json.loads(project.run("fix", "--output-format=json").stdout)

    assert set(project.files()) == {*marked, ".cufix.yaml"}
    for path, text in marked.items():
        assert code_of(project.read(path)) == code_of(INSERTED.sub(r"\1", text)), project.read(path)
    assert {(finding["path"], finding["line"]) for finding in left} == {
        (path, number)
        for path in marked
        for number, line in enumerate(project.read(path).split("\n"), 1)
        if "// left" in line
    }

    fixed = project.files()
    project.run("fix")
    assert project.files() == fixed
