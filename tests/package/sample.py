"""A source with an unchecked call and launch, and the main job that an installed cufix must do."""

from cli.cases import ROOT

UNCHECKED = """\
__global__ void fill(float *values);

void start(float *values) {
    cudaMemset(values, 0, 128);
    fill<<<1, 32>>>(values);
}
"""
WRAPPED = """\
    CUFIX_CHECK(cudaMemset(values, 0, 128));
    CUFIX_LAUNCH(fill<<<1, 32>>>(values));
"""


def assert_main_job(cufix, project):
    project.write("start.cu", UNCHECKED)
    assert "start.cu:4:5" in project.command(cufix, "check", status=1).stdout
    project.command(cufix, "fix", status=0)
    assert WRAPPED in project.read("start.cu")
    assert project.read("cufix.h") == (ROOT / "runtime/cufix.h").read_text()
    assert "unchecked-call" in project.command(cufix, "explain", "unchecked-call", status=0).stdout


def assert_installed(prefix, project):
    assert_main_job(prefix / "bin/cufix", project)
    for pattern in (
        "include/cufix.h",
        "include/cufix.hpp",
        "share/cmake/cufix/cufixConfig.cmake",
        "share/man/man1/cufix.1*",
        "share/bash-completion/completions/cufix",
        "share/zsh/*/_cufix",
    ):
        assert list(prefix.glob(pattern)), f"{pattern} is not installed"
