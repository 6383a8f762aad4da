"""`-p BUILD_DIR` and `-- FLAGS`: the calls that only their type gives away."""

import json
import shutil

import pytest


def needs(*programs):
    missing = [program for program in programs if not shutil.which(program)]
    return pytest.mark.skipif(bool(missing), reason=f"needs {' and '.join(missing)}")


# A stand-in for CUTLASS. It lies outside the project, where only the real flags lead.
GEMM = """\
#pragma once
namespace cutlass {
enum class Status { kSuccess, kErrorInternal };
template <typename Element> struct Gemm {
    Status operator()(Element *data) { return data ? Status::kSuccess : Status::kErrorInternal; }
};
}
"""

DRIVER = """\
#pragma once
#include <cuda_runtime_api.h>
struct Table { cudaError_t (*wait)(void); void (*log)(void); };
"""

SOURCE = """\
#include <standin/gemm.h>
#include <standin/table.h>
#if WIDTH != 4
#error the build's macros are missing
#endif
void run(float *data, const Table &table) {
    cutlass::Gemm<float> gemm;
    gemm(data);
    table.wait();
    table.log();
    cudaMemset(data, 0, WIDTH);
    if (gemm(data) != cutlass::Status::kSuccess) return;
}
"""
BY_TYPE, BY_NAME = [8, 9], [11]

CMAKE = """\
cmake_minimum_required(VERSION 3.22)
project(sample CXX CUDA)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CUDA_SEPARABLE_COMPILATION ON)
set_source_files_properties(b.cpp PROPERTIES LANGUAGE CUDA)
foreach(name once twice)
    add_library(${name} a.cu b.cpp)
    target_include_directories(${name} SYSTEM PRIVATE "../third party")
    target_compile_options(${name} PRIVATE
        --expt-relaxed-constexpr --expt-extended-lambda -Xcompiler=-fPIC,-DWIDTH=4)
endforeach()
"""


@pytest.fixture
def library(project):
    project.write("../third party/standin/gemm.h", GEMM)
    project.write("../third party/standin/table.h", DRIVER)
    return project.root.parent / "third party"


def write_database(project, *commands):
    entries = [{"directory": str(project.root), "file": c[-1], "arguments": c} for c in commands]
    project.write("build/compile_commands.json", json.dumps(entries))


def lines_with_flags(project, *arguments):
    """The lines reported in each file, once it is sure that this libclang reads this toolkit."""
    project.write("../probe/a.cu", "void f() { cudaDeviceReset(); }\n")
    probe = project.run("check", "a.cu", "--", "-O2", cwd="../probe")
    if "__clang_cuda" in probe.stderr:
        pytest.skip("this libclang cannot parse this toolkit")
    done = project.run("check", "--output-format=json", *arguments, status=1)
    assert "error:" not in done.stderr
    lines = {}
    for finding in json.loads(done.stdout):
        lines.setdefault(finding["path"], []).append(finding["line"])
    return lines


@needs("nvcc")
def test_flags_add_an_operator_call_and_a_function_pointer(project, library):
    project.write("a.cu", SOURCE)
    assert [finding["line"] for finding in project.findings()] == BY_NAME
    flags = ["-isystem=../third party", "-DWIDTH=4", "-arch=sm_80", "--expt-relaxed-constexpr"]
    assert lines_with_flags(project, "--", *flags) == {"a.cu": BY_TYPE + BY_NAME}


@needs("nvcc")
def test_the_fix_of_those_calls_compiles(project, library):
    project.write("a.cu", SOURCE)
    flags = [f"-I{library}", "-DWIDTH=4"]
    lines_with_flags(project, "--", *flags)
    project.run("fix", "--", *flags, status=0)
    assert "CUFIX_CHECK(gemm(data));" in project.read("a.cu")
    assert "CUFIX_CHECK(table.wait());" in project.read("a.cu")
    project.command("nvcc", *flags, "-c", "a.cu", status=0)


@needs("nvcc", "cmake")
@pytest.mark.parametrize(
    "generator",
    [
        pytest.param("Unix Makefiles", marks=needs("make")),
        pytest.param("Ninja", marks=needs("ninja")),
    ],
)
def test_what_cmake_writes(project, library, generator):
    project.write("CMakeLists.txt", CMAKE)
    project.write("a.cu", SOURCE)
    project.write("b.cpp", SOURCE + "__global__ void kernel() { __syncthreads(); }\n")
    project.command("cmake", "-S.", "-B../build", "-G", generator, status=0)
    expected = dict.fromkeys(["a.cu", "b.cpp"], BY_TYPE + BY_NAME)
    assert lines_with_flags(project, "-p", "../build") == expected


@needs("nvcc", "bear")
def test_what_bear_writes(project, library):
    project.write("a.cu", SOURCE)
    project.write("b.cpp", SOURCE)
    flags = ["-I.,../third party", "-DOTHER,WIDTH=4", "-gencode", "arch=compute_80,code=sm_80"]
    project.command("bear", "--", "nvcc", *flags, "-c", "a.cu", "b.cpp", status=0)
    expected = dict.fromkeys(["a.cu", "b.cpp"], BY_TYPE + BY_NAME)
    assert lines_with_flags(project, "-p", ".") == expected


@needs("nvcc")
def test_a_header_borrows_the_flags_of_its_includer(project, library):
    project.write("include/run.h", SOURCE)
    project.write("include/near.cpp", "")
    project.write("src/user.cpp", "#include <run.h>\n")
    write_database(
        project,
        ["g++", "-c", "include/near.cpp"],
        ["g++", "-Iinclude", "-isystem", str(library), "-DWIDTH=4", "-c", "src/user.cpp"],
    )
    assert lines_with_flags(project, "-p", "build") == {"include/run.h": BY_TYPE + BY_NAME}


@needs("nvcc")
def test_headers_may_use_what_only_nvcc_declares(project, library):
    project.write(
        "../third party/nvcc_only.h",
        "inline bool odd(int a, float b) { return isnan(b) || min(a, 2u) < max(b, 1.0); }\n"
        'static_assert(__CUDACC_VER_MAJOR__ >= 10, "");\n',
    )
    project.write("a.cu", SOURCE)
    flags = [f"-I{library}", "-DWIDTH=4", "-include", "nvcc_only.h"]
    assert lines_with_flags(project, "--", *flags) == {"a.cu": BY_TYPE + BY_NAME}


def test_an_unreadable_toolkit_is_named_once_and_the_default_findings_stay(project):
    project.write("../toolkit/include/cuda_runtime.h", "#error too new for this libclang\n")
    for name in ("a.cpp", "b.cpp", "c.cpp"):
        project.write(name, "#include <cuda_runtime.h>\nvoid f() { cudaDeviceSynchronize(); }\n")
    default = project.run("check", status=1)
    done = project.run("check", "-j2", "--", "--cuda-path=../toolkit", status=1)
    assert done.stdout == default.stdout
    assert done.stderr.count("too new for this libclang") == 1


def test_only_verify_runs_or_writes_what_the_database_names(project):
    project.write("compiler", "#!/bin/sh\ntouch ran\n").chmod(0o755)
    project.write("a.cpp", "void f() { cudaDeviceSynchronize(); }\n")
    outputs = ["-MD", "-MF", "a.d", "-MJ", "a.json", "-Wp,-MD,b.d", "-ftime-trace=t", "-o", "a.o"]
    write_database(project, ["./compiler", *outputs, "-fplugin=./compiler", "-c", "a.cpp"])
    before = set(project.files())
    project.run("check", "-p", "build", status=1)
    project.run("fix", "-p", "build", status=0)
    assert set(project.files()) == before | {"cufix.h"}


@pytest.mark.parametrize(
    ("content", "words"),
    [(None, "CMAKE_EXPORT_COMPILE_COMMANDS"), ("[{", "line 1"), ("[]", "lists no")],
)
def test_a_bad_database_is_a_usage_error(project, content, words):
    project.write("a.cu", "void f() { cudaDeviceSynchronize(); }\n")
    if content:
        project.write("build/compile_commands.json", content)
    done = project.run("check", "-p", "build", status=2)
    assert "compile_commands.json" in done.stderr
    assert words in done.stderr
