"""What built still builds: nvcc compiles each fixed case once for each `// flags:` line in it.

A file without such a line is compiled without flags; `// flags: none` says that it cannot be.

Clang compiles a file against HIP's headers once for each `// hip-flags:` line in it. There a
dropped status is an error.
"""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from cases import UNIT_SUFFIXES, cases_in

HIP_COMPILER = shlex.split(
    "clang -x hip -std=c++17 --offload-arch=gfx900 -nogpulib --rocm-path=/usr -fsyntax-only"
    " -Werror=unused-result"
)

needs_nvcc = pytest.mark.skipif(
    not shutil.which("nvcc"), reason="nvcc is not on PATH; it comes with the CUDA toolkit"
)
needs_hip = pytest.mark.skipif(
    not (shutil.which("clang") and Path("/usr/include/hip/hip_runtime.h").exists()),
    reason="HIP or clang was not found: install libamdhip64-dev and clang",
)


def compilations(files):
    for name, text in files.items():
        if Path(name).suffix in UNIT_SUFFIXES:
            # In C a macro whose header is missing would pass as an undeclared function.
            strict = ["-Xcompiler=-Werror=implicit-function-declaration"] * name.endswith(".c")
            for line in re.findall(rb"^// flags:(.*)", text, re.MULTILINE) or [b""]:
                if line.strip() != b"none":
                    yield [*strict, *line.decode().split(), name]


def hip_compilations(files):
    for name, text in files.items():
        for line in re.findall(rb"^// hip-flags:(.*)", text, re.MULTILINE):
            yield [*line.decode().split(), name]


def is_for_hip(case):
    paths = case.path.rglob("*") if case.path.is_dir() else [case.path]
    return any(path.is_file() and b"// hip-flags:" in path.read_bytes() for path in paths)


@needs_nvcc
@pytest.mark.parametrize("case", cases_in("cases"), ids=str)
def test_fixed_case_compiles(case, project):
    before = case.copy_to(project)
    assert project.run("fix", ".").returncode in (0, 1)
    commands = list(compilations(before))
    if not commands:
        pytest.skip("the case is marked as not compilable")
    for arguments in commands:
        project.command("nvcc", "-c", "-o", "case.o", *arguments, status=0)


@needs_hip
@pytest.mark.parametrize("case", filter(is_for_hip, cases_in("cases")), ids=str)
def test_fixed_case_compiles_for_hip(case, project):
    commands = list(hip_compilations(case.copy_to(project)))
    assert project.run("fix", ".").returncode in (0, 1)
    for arguments in commands:
        project.command(*HIP_COMPILER, *arguments, status=0)
