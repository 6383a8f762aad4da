"""`cufix init`."""

import os
import re

import pytest
import yaml
from samples import AWKWARD_NAMES, BARE, is_fixed, paths, write_all

CHECK = """\
#define GPU_TRY(call) do { \\
    cudaError_t status = (call); \\
    if (status != cudaSuccess) { puts(cudaGetErrorString(status)); exit(1); } \\
} while (0)
"""

THROWS = "#define MUST(x) do { if ((x) != cudaSuccess) throw 1; } while (0)\n"
RETURNS = "#define MUST(x) do { if ((x) != cudaSuccess) return false; } while (0)\n"


def settings_of(done):
    return yaml.safe_load(done.stdout) or {}


def table_of(done):
    rows = [re.split("  +", line) for line in done.stderr.splitlines() if "  " in line]
    assert rows[0] == ["Check", "Defined in", "For", "On failure", "Uses", "Will fix"]
    return rows[1:]


def test_a_plain_project_gets_settings_that_change_nothing(repo):
    write_all(repo, "src/a.cu")
    done = repo.run("init", cwd="src", status=0)
    assert done.stdout == repo.read(".cufix.yaml")
    assert all(line.startswith("#") for line in done.stdout.splitlines() if line)
    repo.run("fix", status=0)
    assert is_fixed(repo, "src/a.cu", "../cufix.h")


def test_it_never_overwrites(project):
    project.write(".cufix.yaml", "# mine\n")
    assert ".cufix.yaml already exists" in project.run("init", status=2).stderr
    assert project.files() == {".cufix.yaml": b"# mine\n"}


def test_it_writes_through_no_link(project, tmp_path):
    (project / ".cufix.yaml").symlink_to("../elsewhere")
    project.run("init", status=2)
    assert os.listdir(tmp_path) == ["project"]


def test_fix_then_writes_the_projects_own_macro(project):
    uses = "    GPU_TRY(cudaMalloc(d, 4));\n" * 5
    project.write("util/check.h", CHECK)
    project.write("used.cu", f'#include "util/check.h"\nvoid g(float **d) {{\n{uses}}}\n')
    project.write("vendor/v.cu", (CHECK + f"void g() {{\n{uses * 9}}}\n").replace("GPU", "THEIR"))
    write_all(project, "a.cu")
    done = project.run("init", status=0)
    assert settings_of(done) == {"macros": "auto", "header": "none", "exclude": ["vendor/**"]}
    assert table_of(done) == [
        ["GPU_TRY", "util/check.h:1", "runtime", "ends the program", "5", "1"]
    ]
    assert "will fix 1 of the 1 finding " in done.stderr
    project.run("fix", status=0)
    assert "GPU_TRY(cudaMalloc(d, 4));" in project.read("a.cu")
    assert '#include "util/check.h"' in project.read("a.cu")
    assert not (project / "cufix.h").exists()


def test_vendored_code_is_excluded(repo):
    write_all(repo, "a.cu", "third_party/x/vendor/b.cu", "src/External/c.cu", "inc/helper_cuda.h")
    write_all(repo, "externalize/d.cu", "cub/e.cu")
    repo.git("init", "--quiet", "cub")
    written = repo.run("init", status=0).stdout
    patterns = [line[5:-1] for line in written.splitlines() if line.startswith('  - "')]
    assert patterns == ["**/helper_cuda.h", "cub/**", "src/External/**", "third_party/**"]
    assert paths(repo) == ["a.cu", "externalize/d.cu"]


def test_awkward_folder_names_still_give_valid_settings(project):
    write_all(project, "a.cu", *(f"{name}[1]/vendor/b.cu" for name in AWKWARD_NAMES))
    project.run("init", status=0)
    assert paths(project) == ["a.cu"]


def test_a_python_extension_throws(project):
    project.write("ext/bind.cpp", "#include <pybind11/pybind11.h>\n")
    project.write("ext/more/bind.cpp", '#  include "Python.h"\n')
    project.write("bench/b.cu", "// Not for Python.h\n" + BARE)
    write_all(project, "ext/kernels/k.cu")
    assert project.run("init", status=0).stdout.endswith('    paths:\n      - "ext/**"\n')
    project.run("fix", status=0)
    assert "CUFIX_THROW(" in project.read("ext/kernels/k.cu")
    assert "CUFIX_CHECK(" in project.read("bench/b.cu")


def test_a_known_reader_from_outside_needs_no_setting(project):
    project.write(
        "a.cu", "void f() {\n    k<<<1, 1>>>();\n    C10_CUDA_KERNEL_LAUNCH_CHECK();\n}\n"
    )
    project.run("check", status=0)
    assert "\nreaders:" not in project.run("init", status=0).stdout


@pytest.mark.parametrize(
    ("entry", "binding"),
    [
        ("module/m.cpp", 'PYBIND11_MODULE(m, m) { m.def("f", &f); }'),
        ("module/m.cpp", "void *PyInit_m() { f(0); }"),
        ("matlab/m.cpp", "void mexFunction(int n, void **out) { f(0); }"),
    ],
)
def test_an_entry_point_covers_its_kernels_wherever_they_stand(project, entry, binding):
    project.write(entry, f"void f(float **d);\n{binding}\n")
    project.write("kernels/k.cu", BARE)
    project.write("bench/b.cu", "int main() {\n    cudaSetDevice(0);\n}\n")
    project.run("init", status=0)
    project.run("fix", status=0)
    assert "CUFIX_THROW(" in project.read("kernels/k.cu")
    assert "CUFIX_CHECK(" in project.read("bench/b.cu")


def test_an_extension_warns_where_it_cannot_throw(project):
    project.write("ext/m.c", "#include <Python.h>\n" + BARE)
    project.run("init", status=0)
    project.run("fix", status=0)
    assert "CUFIX_WARN(" in project.read("ext/m.c")


@pytest.mark.parametrize(
    ("check", "form", "macro"), [(THROWS, "throw", "CUFIX_THROW"), (RETURNS, "warn", "CUFIX_WARN")]
)
def test_no_exit_goes_into_a_library(project, check, form, macro):
    project.write("a.cu", check + "bool g() { MUST(cudaSetDevice(0)); return true; }\n")
    write_all(project, "b.cu", "c.cu")
    done = project.run("init", status=0)
    assert settings_of(done) == {
        "macros": "auto",
        "on-error": form,
    }
    assert "will fix 0 of the 2 findings" in done.stderr
    project.run("fix", status=0)
    assert f"{macro}(" in project.read("b.cu")


@pytest.mark.parametrize(("checked", "strict"), [(9, ["calls"]), (8, None)])
def test_it_is_strict_where_nine_in_ten_sites_are(project, checked, strict):
    calls = "GPU_TRY(cudaSetDevice(0));\n" * checked + "cudaSetDevice(0);\n" * (10 - checked)
    project.write("a.cu", f"{CHECK}void f() {{\n{calls}}}\n")
    assert settings_of(project.run("init", status=0)).get("strict") == strict


def test_the_table_has_launch_checks_and_those_from_outside(project):
    after = '#define DONE() if (cudaGetLastError()) puts("failed")\n'
    body = "k<<<1, 1>>>();\nDONE();\nRAFT_CUDA_TRY(cudaSetDevice(0));\nRAFT_CUDA_TRY(cudaFree(0));"
    project.write("a.cu", f"{after}void f() {{\n{body}\n}}\n")
    assert table_of(project.run("init", status=0)) == [
        ["RAFT_CUDA_TRY", "outside the project", "runtime", "throws", "2", "0"],
        ["DONE", "a.cu:1", "launches", "only logs", "1", "0"],
    ]


def test_a_faulty_check_still_shows_that_a_library_throws(project):
    twice = "#define MUST(x) if ((x) != cudaSuccess) throw int(x)\n"
    project.write("a.cu", twice + "void g() { MUST(cudaSetDevice(0)); }\n")
    write_all(project, "b.cu")
    done = project.run("init", status=0)
    assert settings_of(done)["on-error"] == "throw"
    assert table_of(done)[0][3] == "may skip or repeat the call"
