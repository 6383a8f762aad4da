"""The output formats and the patch, with names and text that must stay text."""

import json
import os
import pty
import re
import subprocess
from urllib.parse import unquote_to_bytes

import pytest
from samples import AWKWARD_NAMES, BARE, BY_HAND, CLEAN, started, write_all

AWKWARD_SOURCE = (
    b'void f() {\n/* \xc3\xa9\xff\x1b[2J\xf0\x9f\x98\x80 */ cudaMalloc(&d, "::%\xe9"[0]);\n}\n'
)


def report(project, form, *arguments, **options):
    return project.run("check", "--output-format", form, *arguments, **options).stdout


def test_json_has_the_fixed_fields_and_counts_characters(project):
    project.write("a.cu", AWKWARD_SOURCE)
    [finding] = project.findings()
    assert "cudaMalloc" in finding.pop("message")
    assert finding == {
        "path": "a.cu",
        "line": 2,
        "column": 15,
        "end_line": 2,
        "end_column": 40,
        "rule": "unchecked-call",
        "fixable": True,
    }


@pytest.mark.parametrize("form", ["text", "concise", "json", "sarif", "github", "gitlab"])
def test_names_and_text_stay_text(project, form):
    for name in AWKWARD_NAMES:
        project.write(name, AWKWARD_SOURCE)
    done = project.run("check", "--output-format", form, ".", "gone\x1b\n::x.cu", status=2)
    for output in (done.stdout, done.stderr):
        assert not re.search("[\0-\t\x0b-\x1f\x7f-\x9f\udc80-\udcff]", output)
    assert not re.search(r"(?m)^\s*::", done.stderr)
    if form in ("text", "concise"):
        assert len(re.findall(r"(?m)^[^\s:].*\.cu:2:15: warning", done.stdout)) == len(
            AWKWARD_NAMES
        )
    elif form == "github":
        shape = r"::error title=[^:,]+,file=[^:,]+,line=2,endLine=2,col=15,endColumn=40::.+"
        *findings, error = done.stdout.splitlines()
        assert [bool(re.fullmatch(shape, line)) for line in findings] == [True] * len(AWKWARD_NAMES)
        assert error.startswith("::error title=cufix::gone\\x1b%0A::x.cu")
    elif form == "sarif":
        results = json.loads(done.stdout)["runs"][0]["results"]
        uris = [r["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] for r in results]
        assert {os.fsdecode(unquote_to_bytes(uri)) for uri in uris} == set(AWKWARD_NAMES)
    else:
        names = {item.get("location", item)["path"] for item in json.loads(done.stdout)}
        assert names == {os.fsencode(name).decode(errors="replace") for name in AWKWARD_NAMES}


def test_a_clean_run_still_gives_a_whole_document(project):
    project.write("a.cu", CLEAN)
    assert report(project, "json", status=0) == report(project, "gitlab", status=0) == "[]\n"
    [run] = json.loads(report(project, "sarif", status=0))["runs"]
    assert run["results"] == []
    assert run["invocations"][0]["executionSuccessful"]


def test_ci_formats_name_files_from_the_repositorys_top(repo):
    write_all(repo, "gpu/src/a.cu")
    repo.write("gpu/.cufix.yaml", "")
    assert ",file=gpu/src/a.cu," in report(repo, "github", cwd="gpu/src")
    assert '"uri": "gpu/src/a.cu"' in report(repo, "sarif", cwd="gpu/src")
    assert '"path": "gpu/src/a.cu"' in report(repo, "gitlab", cwd="gpu/src")


def test_sarif_describes_its_rules_and_its_failures(project):
    project.write("a.cu", BY_HAND)
    [run] = json.loads(report(project, "sarif", "a.cu", "gone.cu", status=2))["runs"]
    [result] = run["results"]
    rule = run["tool"]["driver"]["rules"][result["ruleIndex"]]
    assert rule["id"] == result["ruleId"] == "unchecked-call"
    assert rule["help"]["markdown"] == project.run("explain", "unchecked-call").stdout
    assert rule["shortDescription"]["text"] == rule["help"]["text"].splitlines()[2]
    assert "fixes" not in result
    [invocation] = run["invocations"]
    assert not invocation["executionSuccessful"]
    assert "gone.cu" in invocation["toolExecutionNotifications"][0]["message"]["text"]


def test_a_sarif_fix_gives_the_text_that_fix_writes(project):
    text = "void f() {\n/* é😀 */ cudaMalloc(&d,\n  '中');\n}\n"
    project.write("a.cu", text)
    [run] = json.loads(report(project, "sarif"))["runs"]
    assert run["columnKind"] == "unicodeCodePoints"
    lines = text.splitlines(keepends=True)
    for edit in reversed(run["results"][0]["fixes"][0]["artifactChanges"][0]["replacements"]):
        line, column = (edit["deletedRegion"][key] - 1 for key in ("startLine", "startColumn"))
        lines[line] = lines[line][:column] + edit["insertedContent"]["text"] + lines[line][column:]
    project.run("fix", status=0)
    assert "".join(lines) == project.read("a.cu")


def test_gitlab_fingerprints_are_unique_and_survive_lines_moving(project):
    twins = BARE + BARE.replace("f(", "g(")
    project.write("a.cu", twins)
    project.write("b.cu", twins)
    before = json.loads(report(project, "gitlab"))
    project.write("a.cu", "// new\n\n" + twins.replace("    ", "\t"))
    after = json.loads(report(project, "gitlab"))
    assert [item["location"]["lines"]["begin"] for item in after] == [4, 7, 2, 5]
    assert [item["fingerprint"] for item in after] == [item["fingerprint"] for item in before]
    assert len({item["fingerprint"] for item in after}) == 4


@pytest.mark.parametrize("in_git", [False, True])
def test_the_patch_applies_and_gives_what_fix_writes(project, in_git):
    far_apart = "".join(BARE.replace("f(", f"f{n}(") + "\n" * n for n in range(9))
    sources = {
        "crlf.cu": BARE.replace("\n", "\r\n"),
        "cr.cu": BARE.replace("\n", "\r"),
        "unended.cu": "void f() { cudaMalloc(&d, 4); }",
        "unended_context.cu": BARE.rstrip(),
        "bom.cu": "\ufeff" + BARE,
        "deep/er/hunks.cu": far_apart + BY_HAND,
    } | dict.fromkeys(AWKWARD_NAMES, AWKWARD_SOURCE)
    if in_git:
        project.git("init", "--quiet")

    def write_sources():
        for name, text in sources.items():
            project.write(name, text)
        return project.files()

    before = write_sources()
    done = project.run("fix", "--diff", status=1)
    assert project.files() == before
    assert "cudaGetDeviceCount(n)" in done.stderr
    project.git("apply", stdin=done.stdout)
    patched = project.files()
    (project / "cufix.h").unlink()
    write_sources()
    project.run("fix", status=1)
    assert patched == project.files()
    assert all(patched[name] != before[name] for name in before)


def test_a_patch_made_in_a_subfolder_says_where_it_applies(repo):
    write_all(repo, "src/a.cu")
    done = repo.run("fix", "--diff", cwd="src", status=1)
    assert f"`git apply` in {repo.root}" in done.stderr
    repo.git("apply", stdin=done.stdout)
    assert list(repo.files()) == ["cufix.h", "src/a.cu"]
    repo.run("check", status=0)


def on_terminal(project, *arguments, **variables):
    ours, theirs = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", **variables}
    with started(project, *arguments, stdout=theirs, stderr=theirs, env=environment) as run:
        os.close(theirs)
        shown = subprocess.run(["cat"], stdin=ours, capture_output=True, check=False).stdout
        assert run.wait() == 1
    os.close(ours)
    return shown


@pytest.mark.parametrize("command", [["check"], ["fix", "--diff"]])
def test_a_terminal_gets_colour_but_not_the_sources_escapes(project, command):
    project.write("a.cu", AWKWARD_SOURCE)
    shown = on_terminal(project, *command)
    assert b"\x1b[32m" in shown
    assert b"\x1b[2J" not in shown
    assert not re.search(rb"\x1b\[[\d;]*m", on_terminal(project, *command, NO_COLOR="1"))


def test_settings_above_the_repository_do_not_move_the_start_of_paths(repo):
    repo.write("src/a.cu", BARE)
    repo.write("../team.yaml", "")
    done = repo.run("check", "--config=../team.yaml", "--output-format=github", status=1)
    assert ",file=src/a.cu," in done.stdout


TWICE = '#define CHECK(call) do { if (call) { printf("%d", call); exit(1); } } while (0)\n'
USES = '#include "../util/check.h"\nvoid u() {\n    CHECK(cudaMemset(p, 0, 4));\n}\n'


def test_the_uses_of_a_faulty_macro_are_one_entry_in_text_and_each_counted(repo):
    repo.write("util/check.h", "#pragma once\n" + TWICE)
    for n in range(5):
        repo.write(f"src/{n}.cu", USES)

    done = repo.run("check", "-j2", cwd="src", status=1)
    [heading] = [line for line in done.stdout.splitlines() if ": warning: " in line]
    assert heading.startswith("../util/check.h:2:1: warning: ")
    assert heading.endswith("(first of 5 uses in 5 files) [repeated-call]")
    assert "5 findings in 5 files" in done.stderr

    causes = [finding["cause"] for finding in repo.findings(cwd="src")]
    assert causes == [{"path": "../util/check.h", "line": 2}] * 5
    result = json.loads(report(repo, "sarif", cwd="src"))["runs"][0]["results"][0]
    related = result["relatedLocations"][0]["physicalLocation"]
    assert related["artifactLocation"]["uri"] == "util/check.h"


def test_a_cause_is_given_where_it_stands_after_the_fix(project):
    project.write("util/check.h", "#pragma once\ninline " + BARE + TWICE)
    project.write("z/a.cu", USES)
    [left] = json.loads(project.run("fix", "--output-format=json", status=1).stdout)
    assert left["cause"]["line"] > 5
    assert [left] == project.findings()
