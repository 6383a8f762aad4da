"""HIP's runtime under the settings, and with its real headers."""

import json
from pathlib import Path

import pytest

CHECKS = """\
#define HIP_CHECK(call) do { if ((call) != hipSuccess) abort(); } while (0)
#define CUDA_CHECK(call) do { if ((call) != cudaSuccess) abort(); } while (0)
"""


def test_the_key_hip_names_the_check_of_its_calls(project):
    project.write(".cufix.yaml", "macros:\n  runtime: CUDA_CHECK\n  hip: HIP_CHECK\n")
    project.write(
        "both.cpp", CHECKS + "void f() { hipSetDevice(0); }\nvoid g() { cudaSetDevice(0); }\n"
    )
    project.run("fix", "both.cpp", status=0)
    fixed = project.files()["both.cpp"].decode()
    assert "HIP_CHECK(hipSetDevice(0));" in fixed
    assert "CUDA_CHECK(cudaSetDevice(0));" in fixed


@pytest.mark.skipif(
    not Path("/usr/include/hip/hip_runtime.h").exists(),
    reason="HIP was not found: install libamdhip64-dev",
)
def test_real_flags_show_a_call_through_a_pointer(project):
    project.write(
        "pointer.hip",
        "#include <hip/hip_runtime.h>\n"
        "__global__ void k() {}\n"
        "void f(decltype(&hipDeviceSynchronize) wait) { wait(); }\n"
        "hipError_t g() { k<<<1, 1>>>(); return hipGetLastError(); }\n",
    )
    command = {
        "directory": str(project.root),
        "file": "pointer.hip",
        "command": "clang++ -x hip --rocm-path=/usr -c pointer.hip",
    }
    project.write("compile_commands.json", json.dumps([command]))
    done = project.run("check", "--output-format=json", "-p", ".", "pointer.hip", status=1)
    assert [finding["line"] for finding in json.loads(done.stdout)] == [3]


@pytest.mark.parametrize(
    ("name", "opening", "read"),
    [
        ("by_suffix.hip", "", "hipGetLastError"),
        ("by_include.cu", "#include <hip/hip_runtime.h>\n", "hipGetLastError"),
        ("by_header.cu", '#include "hip_only.h"\n', "hipGetLastError"),
        ("dual.cu", "#ifdef AMD\n#include <hip/hip_runtime.h>\n#endif\n", "cudaGetLastError"),
    ],
)
def test_a_launch_is_checked_by_its_own_runtime(project, name, opening, read):
    project.write(".cufix.yaml", "macros: auto\n")
    project.write("hip_only.h", "#include <hip/hip_runtime.h>\n")
    project.write("checks.h", CHECKS)
    project.write(
        "uses.cpp",
        '#include "checks.h"\n'
        "void a() { HIP_CHECK(hipSetDevice(0)); }\nvoid b() { CUDA_CHECK(cudaSetDevice(0)); }\n",
    )
    project.write(name, opening + '#include "checks.h"\nvoid f() {\n    k<<<1, 1>>>();\n}\n')
    project.run("fix", name, status=0)
    assert f"_CHECK({read}());" in project.files()[name].decode()
