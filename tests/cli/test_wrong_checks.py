"""The rules about wrong checks: the programs of the GPU suite, causes, advice and suppression."""

import json

import pytest
from cases import ROOT
from marks import WRONG_CHECK_RULES

PROGRAMS = ROOT / "tests" / "gpu" / "wrong_checks"


def program(rule, suffix=""):
    return (PROGRAMS / f"{rule.replace('-', '_')}{suffix}.cu").read_text()


def findings(project):
    return json.loads(project.run("check", "--output-format=json", ".").stdout)


@pytest.mark.parametrize("rule", WRONG_CHECK_RULES)
def test_the_program_with_the_bug_is_reported_and_left(project, rule):
    text = program(rule)
    project.write("a.cu", text)
    line = text[: text.index(f"// expect: {rule}")].count("\n") + 1
    assert [(f["rule"], f["line"], f["fixable"]) for f in findings(project)] == [
        (rule, line, False)
    ]
    project.run("fix", ".", status=1)
    assert project.read("a.cu") == text


@pytest.mark.parametrize("rule", WRONG_CHECK_RULES)
def test_its_repaired_twin_is_not(project, rule):
    project.write("a.cu", program(rule, "_repaired"))
    assert findings(project) == []


@pytest.mark.parametrize("rule", WRONG_CHECK_RULES)
def test_a_comment_suppresses_the_rule(project, rule):
    project.write("a.cu", program(rule).replace(f"expect: {rule}", f"cufix: ignore[{rule}]"))
    assert findings(project) == []


@pytest.mark.parametrize("rule", WRONG_CHECK_RULES)
def test_explain_gives_the_verdict_alone(project, rule):
    project.write("a.cu", program(rule))
    said = project.run("explain", f"a.cu:{findings(project)[0]['line']}", status=0).stdout
    assert f"[{rule}]" in said
    assert "is not reported" not in said


MEMSET = "CHECK(cudaMemset(0, 0, 4));"
BLAS = "CHECK(cublasSetStream(0, 0));"
TEXT = "puts(cudaGetErrorString((cudaError_t)s))"


@pytest.mark.parametrize(
    ("rule", "header", "use", "line"),
    [
        ("repeated-call", "\n#define CHECK(c) if (c) exit(c)", MEMSET, 2),
        ("repeated-call", "#define CHECK(c) IN(c)\n#define IN(c) if (c) exit(c)", MEMSET, 2),
        ("inverted-check", "\n#define CHECK(c) if ((c) == cudaSuccess) abort()", MEMSET, 2),
        ("inverted-check", "\ninline void CHECK(cudaError_t e) { if (!e) abort(); }", MEMSET, 2),
        ("inverted-check", "#define CHECK(holds) if (!(holds)) abort()", MEMSET, None),
        ("wrong-library", f"#define CHECK(c) {{ cublasStatus_t s = c; if (s) {TEXT}; }}", BLAS, 1),
        ("wrong-library", f"inline void CHECK(cublasStatus_t s) {{ if (s) {TEXT}; }}", BLAS, 1),
        ("wrong-library", f"#define CHECK(c) {{ int s = c; if (s) {TEXT}; }}", BLAS, None),
        ("endless-poll", "#define WAIT(e) while (cudaEventQuery(e)) {}", "WAIT(0);", 1),
        ("unchecked-call", "\n#define CHECK(c) (c)", MEMSET, 2),
        (
            "unchecked-call",
            "#ifdef LOUD\n#define CHECK(c) if (c) abort()\n#else\n#define CHECK(c) c\n#endif",
            MEMSET,
            4,
        ),
        ("unchecked-call", "\ninline void CHECK(cudaError_t) {}", MEMSET, 2),
        ("unchecked-call", "#define TIMED(work) work", "TIMED(cudaMemset(0, 0, 4));", None),
        ("assert-only-check", "\n#define CHECK(c) assert((c) == cudaSuccess)", MEMSET, 2),
    ],
)
def test_the_cause_is_the_definition_if_that_is_at_fault(project, rule, header, use, line):
    project.write("check.h", f"{header}\n")
    project.write("a.cu", f'#include "check.h"\nvoid f() {{ {use} }}\n')
    cause = {"path": "check.h", "line": line} if line else None
    assert [(f["rule"], f["path"], f.get("cause")) for f in findings(project)] == [
        (rule, "a.cu", cause)
    ]


def test_a_stale_error_names_its_reader(project):
    text = program("stale-error")
    project.write("a.cu", text)
    line = text[: text.index("check(cudaGetLastError()")].count("\n") + 1
    assert f"read at a.cu:{line}." in findings(project)[0]["message"]
