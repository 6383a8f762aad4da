"""`cufix explain FILE:LINE`, and the settings that change a verdict."""

import pytest

LAUNCHER = "void launch() {\n    k<<<1, 1>>>();\n}\n"
READS = "void launch();\nvoid a() {\n    launch();\n    if (cudaGetLastError()) abort();\n}\n"
CLEARS = "void launch();\nvoid b() {\n    launch();\n    cudaGetLastError();\n}\n"


def places(project, site):
    lines = project.run("explain", site, status=0).stdout.splitlines()
    return lines[0], [line.split(": ")[0].strip() for line in lines[1:] if ".cu:" in line]


def test_a_covered_launch_shows_the_way_to_its_read(project):
    project.write("k.cu", LAUNCHER)
    project.write("a.cu", READS)
    verdict, path = places(project, "k.cu:2")
    assert "is not reported" in verdict
    assert path == ["k.cu:3", "a.cu:3", "a.cu:4"]


def test_a_reported_launch_shows_the_way_that_loses_its_error(project):
    project.write("k.cu", LAUNCHER)
    project.write("a.cu", READS)
    project.write("b.cu", CLEARS)
    verdict, path = places(project, "k.cu:2")
    assert verdict.endswith("[unchecked-launch]")
    assert path[:3] == ["k.cu:3", "b.cu:3", "b.cu:4"]


def test_a_suppressed_site_says_so(project):
    project.write("a.cu", "void f() {\n    cudaFree(p); // cufix: ignore\n}\n")
    assert "suppress" in project.run("explain", "a.cu:2", status=0).stdout


def test_explaining_changes_nothing(project):
    project.write("k.cu", LAUNCHER)
    assert "CUFIX_LAUNCH(" in project.run("explain", "k.cu:2", status=0).stdout
    assert project.files() == {"k.cu": LAUNCHER.encode()}


def test_a_line_without_a_site_says_so(project):
    project.write("k.cu", LAUNCHER)
    assert "no CUDA call and no launch" in project.run("explain", "k.cu:1", status=0).stderr


def test_a_missing_file_is_an_error(project):
    assert "gone.cu" in project.run("explain", "gone.cu:1", status=2).stderr


@pytest.mark.parametrize(
    ("settings", "options", "rules"),
    [
        ("", [], []),
        ("strict: [launches]\n", [], ["unchecked-launch"]),
        ("strict: [calls]\n", [], ["unchecked-call"]),
        ("", ["--strict"], ["unchecked-launch", "unchecked-call"]),
    ],
)
def test_under_strict_a_later_read_does_not_count(project, settings, options, rules):
    project.write(".cufix.yaml", settings)
    project.write(
        "a.cu",
        "void f() {\n    k<<<1, 1>>>();\n    cudaDeviceSynchronize();\n"
        "    if (cudaGetLastError()) abort();\n}\n",
    )
    assert [finding["rule"] for finding in project.findings(*options)] == rules


@pytest.mark.parametrize(
    ("settings", "binding", "written"),
    [
        ("", "", "CUFIX_LAUNCH(k<<<"),
        ("", "#include <torch/extension.h>\n", "();\n    CUFIX_LAUNCHED();"),
        ("launch-form: after\n", "", "();\n    CUFIX_LAUNCHED();"),
        ("launch-form: around\n", "#include <torch/extension.h>\n", "CUFIX_LAUNCH(k<<<"),
    ],
)
def test_the_launch_form_follows_the_setting_or_else_pytorch(project, settings, binding, written):
    project.write(".cufix.yaml", settings)
    project.write("binding.cpp", binding)
    project.write("k.cu", LAUNCHER)
    project.run("fix", status=0)
    assert written in project.read("k.cu")


def test_nothing_throws_out_of_operator_delete(project):
    project.write(".cufix.yaml", "on-error: throw\n")
    project.write(
        "a.cu",
        "struct M {\n    void operator delete(void *p) { cudaDeviceSynchronize(); }\n"
        "    void wait() { cudaDeviceSynchronize(); }\n};\n",
    )
    project.run("fix", status=0)
    assert ["CUFIX_THROW" in line for line in project.read("a.cu").splitlines()[-3:-1]] == [
        False,
        True,
    ]
