"""`cufix init`."""

import os

from samples import AWKWARD_NAMES, BARE, is_fixed, paths, write_all

CHECK = """\
#define GPU_TRY(call) do { \\
    cudaError_t status = (call); \\
    if (status != cudaSuccess) { puts(cudaGetErrorString(status)); exit(1); } \\
} while (0)
"""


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
    assert "  runtime: GPU_TRY  # 5 uses today\n" in project.run("init", status=0).stdout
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
    project.write("ext/bind.cpp", "#include <torch/extension.h>\n")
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
