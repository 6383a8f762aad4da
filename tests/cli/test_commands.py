"""The commands, their exit statuses and their summaries."""

import json
import re
from pathlib import Path

import pytest
from samples import BARE, BY_HAND, CLEAN, is_fixed, write_all

SOURCE = Path(__file__).parents[2]


def test_check_reports_and_changes_nothing(project):
    project.write("a.cu", BARE)
    done = project.run("check", status=1)
    heading, *excerpt = done.stdout.splitlines()
    assert re.fullmatch(r"a\.cu:2:5: warning: .*cudaMalloc.* \[unchecked-call\]", heading)
    assert excerpt[:3] == [
        "    2 |     cudaMalloc(d, 4);",
        "      |     ^~~~~~~~~~~~~~~~",
        "  fix |     CUFIX_CHECK(cudaMalloc(d, 4));",
    ]
    assert "1 finding in 1 file" in done.stderr
    assert "`cufix fix` fixes 1" in done.stderr
    assert project.files() == {"a.cu": BARE.encode()}


@pytest.mark.parametrize("command", [["check"], ["fix"], ["fix", "--diff"]])
def test_a_clean_tree_exits_0_and_gains_no_header(project, command):
    project.write("a.cu", CLEAN)
    assert project.run(*command, status=0).stdout == ""
    assert list(project.files()) == ["a.cu"]


def test_an_empty_folder_is_said_to_be_empty(project):
    assert "No source file" in project.run("check", status=0).stderr


def test_fix_says_what_to_do_next_once(project):
    write_all(project, "a.cu", "src/b.cu")
    said = project.run("fix", status=0).stderr
    assert is_fixed(project, "a.cu")
    assert is_fixed(project, "src/b.cu", "../cufix.h")
    assert "fixed 2 findings in 2 files" in said
    assert said.count("Wrote cufix.h; add it to version control") == 1
    assert "CUFIX_ON_ERROR=warn" in said
    fixed = project.files()
    assert project.run("fix", status=0).stderr == "Checked 2 files: nothing to fix.\n"
    assert project.files() == fixed


def test_a_project_with_checks_is_pointed_to_init_until_it_has_settings(project):
    check = "#define CHECK(call) do { if (call) exit(1); } while (0)\n"
    project.write("a.cu", check + "void g() {\n    CHECK(cudaMemset(p, 0, 4));\n}\n")
    assert "cufix init" not in project.run("check", status=0).stderr
    project.write("a.cu", project.read("a.cu") + BARE)
    assert "cufix init" in project.run("check", status=1).stderr

    project.write(".cufix.yaml", "macros: auto\n")
    said = project.run("fix", status=0).stderr
    assert "Checks written:\n     1  CHECK\n" in said
    assert "cufix init" not in said
    assert "CUFIX_ON_ERROR" not in said


def test_fix_names_the_formatter_only_for_files_under_its_settings(repo):
    repo.write("../.clang-format", "")
    repo.write("styled/.clang-format", "")
    write_all(repo, "a.cu", "styled/src/b.cu")
    assert "clang-format" not in repo.run("fix", "--diff", status=1).stderr
    assert "clang-format" not in repo.run("fix", "a.cu", status=0).stderr
    assert "`git clang-format --force`" in repo.run("fix", status=0).stderr


def test_fix_reports_what_is_left_where_it_now_stands(project):
    project.write("a.cu", (BARE + BY_HAND + BARE.replace("f(", "h(")).replace("\n", " ") + "\n")
    done = project.run("fix", "--output-format=json", status=1)
    assert len(json.loads(done.stdout)) == 1
    assert json.loads(done.stdout) == project.findings()
    assert "Left to do by hand: 1 unchecked-call" in done.stderr


@pytest.mark.parametrize(
    ("form", "macro", "headers"),
    [("warn", "CUFIX_WARN(", ["cufix.h"]), ("throw", "CUFIX_THROW(", ["cufix.h", "cufix.hpp"])],
)
def test_on_error_picks_the_form_over_the_settings(project, form, macro, headers):
    project.write("a.cu", BARE)
    project.write(".cufix.yaml", "on-error: exit\n")
    said = project.run("fix", "--on-error", form, status=0).stderr
    assert macro in project.read("a.cu")
    assert list(project.files()) == [".cufix.yaml", "a.cu", *headers]
    assert "CUFIX_ON_ERROR" not in said


def test_the_number_of_workers_changes_nothing(project):
    write_all(project, *(f"d{n % 7}/f{n}.cu" for n in range(80)))
    outputs = {project.run("check", f"-j{jobs}", status=1).stdout for jobs in (1, 2, 9)}
    assert len(outputs) == 1
    assert outputs.pop().count("[unchecked-call]") == 80


def test_stdin_is_checked_under_its_name_and_settings(project):
    project.write("a.cu", CLEAN)
    project.write(".cufix.yaml", "exclude: gen\n")
    assert [f["path"] for f in project.findings("--stdin-filename=a.cu", stdin=BARE)] == ["a.cu"]
    assert project.findings("--stdin-filename=gen/a.cu", "-", stdin=BARE) == []


def test_fix_prints_stdin_fixed_and_writes_only_the_header(project):
    done = project.run("fix", "--stdin-filename=src/new.cu", stdin=BARE + BY_HAND, status=1)
    assert list(project.files()) == ["cufix.h"]
    assert "cudaGetDeviceCount" in done.stderr
    project.write("src/new.cu", done.stdout.removesuffix(BY_HAND))
    assert is_fixed(project, "src/new.cu", "../cufix.h")


@pytest.mark.parametrize(
    ("name", "text", "status"),
    [("a.cu", CLEAN, 0), ("gen/a.cu", BARE, 0), ("a.cu", "\0" + BARE, 2)],
)
def test_fix_never_empties_an_editors_buffer(project, name, text, status):
    done = project.run("fix", "--exclude=gen", "--stdin-filename", name, stdin=text, status=status)
    assert done.stdout == text


def test_stdin_cannot_bear_the_name_of_a_folder(project):
    done = project.run("fix", "--stdin-filename=.", stdin=BARE, status=2)
    assert done.stdout == BARE
    assert not list(project.root.parent.rglob("cufix.h"))


def test_paths_after_two_dashes_do_not_fix_the_whole_folder(project):
    project.write("a.cu", BARE)
    project.write("b.cu", BARE)
    before = project.files()
    assert "compiler flags" in project.run("fix", "--", "a.cu", status=2).stderr
    assert project.files() == before


def test_header_prints_the_runtime_headers(project):
    assert project.run("header", status=0).stdout == (SOURCE / "runtime/cufix.h").read_text()
    cxx = project.run("header", "cufix.hpp", status=0).stdout
    assert cxx == (SOURCE / "runtime/cufix.hpp").read_text()
    assert project.run("header", "../README.md", status=2).stdout == ""


def test_explain_prints_each_rules_page(project):
    pages = {page.stem: page.read_text() for page in (SOURCE / "docs/rules").glob("*-*.md")}
    listed = dict(line.split(None, 1) for line in project.run("explain").stdout.splitlines())
    assert listed == {rule: page.splitlines()[2] for rule, page in pages.items()}
    for rule, page in pages.items():
        assert project.run("explain", rule, status=0).stdout == page
    assert (
        "did you mean 'unread-status'" in project.run("explain", "unread_status", status=2).stderr
    )


def test_help_version_and_wrong_usage(project):
    assert re.fullmatch(r"cufix \d+\.\d+\.\d+\n", project.run("--version", status=0).stdout)
    manual = (SOURCE / "docs/settings.md").read_text()
    options = set(re.findall(r"--[a-z-]+", project.run("--help", status=0).stdout))
    assert "--since" in options
    assert [option for option in options if option not in manual] == []
    done = project.run("fix", "--dif=1", status=2)
    assert done.stdout == ""
    assert "cufix --help" in done.stderr
