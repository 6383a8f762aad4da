"""What cufix says about the project's own checks: no fallback is silent."""

import pytest
from samples import BARE

THROWS = "#define MUST(x) do { if ((x) != cudaSuccess) throw 1; } while (0)\n"
SOURCE = f"""{THROWS}void f(void **p) {{
    MUST(cudaFree(*p));
    cudaMalloc(p, 4);
}}
struct Block {{
    ~Block() {{ cudaDeviceSynchronize(); }}
}};
"""
PASSED_OVER = "MUST was passed over: it throws, and nothing may throw here."
TRIAL = "CUFIX_ON_ERROR=warn"


def test_a_site_that_is_left_names_the_check_and_the_reason(project):
    project.write(".cufix.yaml", "macros: auto\nheader: none\n")
    project.write("a.cu", SOURCE)
    done = project.run("fix", status=1)
    assert PASSED_OVER in " ".join(done.stdout.split())
    assert "Checks written:\n     1  MUST\n" in done.stderr
    assert "did not fit:\n     1  MUST: it throws, and nothing may throw here\n" in done.stderr
    assert TRIAL not in done.stderr
    assert set(project.files()) == {".cufix.yaml", "a.cu"}


@pytest.mark.parametrize("macros", ["auto", "{runtime: MUST, cleanup: MUST}"])
def test_so_does_one_that_takes_the_header(project, macros):
    project.write(".cufix.yaml", f"macros: {macros}\n")
    project.write("a.cu", SOURCE)
    assert PASSED_OVER in project.findings()[1]["message"]
    said = project.run("fix", status=0).stderr
    assert "     1  CUFIX_WARN\n     1  MUST\n" in said
    assert "Given cufix's macros" in said


def test_header_none_alone_leaves_every_site(project):
    project.write(".cufix.yaml", "header: none\n")
    project.write("a.cu", BARE)
    assert "The settings name no check for it" in project.findings()[0]["message"]
    project.run("fix", status=1)
    assert project.read("a.cu") == BARE


def test_explain_shows_the_ranking(project):
    project.write(".cufix.yaml", "macros: auto\n")
    project.write("a.cu", SOURCE + "#define LOG(x) if ((x) != cudaSuccess) puts(#x)\n")
    project.write("log.h", '#define NOTE(x) if ((x) != cudaSuccess) puts("failed")\n')
    project.write("a.cu", '#include "log.h"\n' + project.read("a.cu"))
    lines = project.run("explain", "a.cu:8", status=0).stdout.splitlines()
    assert [line.strip() for line in lines[-3:]] == [
        "1. MUST, used 1 time in this file: it throws, and nothing may throw here",
        "2. LOG, defined in this file: it is not defined at this place in the file",
        "3. NOTE, defined in log.h: it fits",
    ]


@pytest.mark.parametrize("command", ["check", "fix"])
@pytest.mark.parametrize(
    "other", [THROWS + "void g() { MUST(cudaFree(0)); }\n", "PYBIND11_MODULE(m, m) {}\n"]
)
def test_without_settings_one_line_points_to_init(project, command, other):
    project.write("a.cu", BARE)
    project.write("b.cpp", other)
    assert project.run(command).stderr.count("`cufix init`") == 1

    project.write("a.cu", BARE)
    project.write(".cufix.yaml", "")
    assert "cufix init" not in project.run(command).stderr


def test_a_plain_project_gets_no_such_line_but_the_trial_run(project):
    project.write("a.cu", BARE)
    said = project.run("fix", status=0).stderr
    assert "cufix init" not in said
    assert TRIAL in said
