"""Every fixture gives its snapshots and obeys its marks. CUFIX_REFRESH=1 rewrites the snapshots."""

import json
import os
import re

import pytest
from cases import FIXTURES, ROOT, SNAPSHOT_SUFFIXES, cases_in, is_source
from marks import MARK, broken_marks, fixability

CASES = cases_in("cases") + cases_in("programs")
REFRESH = os.environ.get("CUFIX_REFRESH") == "1"
BYTE_ORDER_MARK = b"\xef\xbb\xbf"


def check(project, path):
    done = project.run("check", "--output-format=json", path)
    findings = json.loads(done.stdout)
    assert done.returncode == (1 if findings else 0), done.stderr
    return findings


def as_lines(findings):
    return [
        f"{f['path']}:{f['line']}:{f['column']}: {f['rule']} ({fixability(f)}): {f['message']}\n"
        for f in findings
    ]


def assert_snapshot(path, actual):
    """`actual` is None where there should be no snapshot."""
    if REFRESH and actual is None:
        path.unlink(missing_ok=True)
    elif REFRESH:
        path.write_bytes(actual)
    expected = path.read_bytes() if path.exists() else None
    assert readable(actual) == readable(expected), (
        f"{path.relative_to(ROOT)} differs; if that is intended, run tests/run.sh --refresh"
    )


def readable(content):
    return "(no snapshot)" if content is None else content.decode("latin-1")


def assert_only_inserts(before, after):
    position = 0
    for offset, byte in enumerate(before):
        position = after.find(byte, position) + 1
        assert position, f"the byte at offset {offset} is gone"
    assert after.startswith(BYTE_ORDER_MARK) == before.startswith(BYTE_ORDER_MARK)
    line_end = re.compile(rb"\r\n|\r|\n")
    assert set(line_end.findall(after)) <= (set(line_end.findall(before)) or {b"\n"})


def assert_marks(before, after, findings):
    if any(MARK.search(text) for text in before.values()):
        own_macros = b"macros:" in before.get(".cufix.yaml", b"")
        broken = [
            fault
            for name in filter(is_source, before)
            for fault in broken_marks(name, before[name], after[name], findings, own_macros)
        ]
        assert not broken, "\n".join(broken)


@pytest.mark.parametrize("case", CASES, ids=str)
def test_fixture(case, project):
    before = case.copy_to(project)
    findings = check(project, ".")
    one_by_one = [f for name in filter(is_source, before) for f in check(project, name)]
    assert sorted(as_lines(one_by_one)) == sorted(set(as_lines(findings)))
    assert project.files() == before, "check changed a file"

    status = project.run("fix", ".").returncode
    after = project.files()
    for name in before:
        assert_only_inserts(before[name], after[name])
    for name in after.keys() - before.keys():
        assert after[name] == (ROOT / "runtime" / os.path.basename(name)).read_bytes()
    assert_marks(before, after, findings)

    left = check(project, ".")
    assert not as_lines(f for f in left if f["fixable"])
    assert status == (1 if left else 0)
    project.run("fix", ".", status=status)
    assert project.files() == after, "a second fix changed a file"

    assert_snapshot(case.findings_snapshot, "".join(as_lines(findings)).encode())
    for name, text in before.items():
        assert_snapshot(case.fixed_snapshot(name), None if after[name] == text else after[name])


def test_every_snapshot_has_its_input():
    snapshots = [path for path in FIXTURES.rglob("*") if path.suffix in SNAPSHOT_SUFFIXES]
    assert snapshots
    assert [path for path in snapshots if not path.with_suffix("").exists()] == []
