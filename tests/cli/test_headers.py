"""A header is found wherever a compiler could find it, or the run says that it was not."""

import json
import os

import pytest
from samples import BARE, paths, write_all

HEADER = "#define SYNC() if (cudaGetLastError()) abort()\n"
CALLER = "void launch();\nvoid step() { launch(); if (cudaGetLastError()) abort(); }\n"


def user(include):
    """A source whose launch is covered if the header is found."""
    return f"#include {include}\nvoid g() {{\n    k<<<1, 1>>>();\n    SYNC();\n}}\n"


def assert_found(project, *arguments, **options):
    done = project.run("check", *arguments, status=0, **options)
    assert "no findings" in done.stderr
    assert "unknown" not in done.stderr
    return done


@pytest.mark.parametrize(
    ("include", "header"),
    [
        ('"sync.h"', "src/sync.h"),
        ('"../gen/sync.h"', "gen/sync.h"),
        ('"../.gen/sync.h"', ".gen/sync.h"),
        ('"sync.h"', "gen/deep/sync.h"),
        ("<app/sync.h>", "gen/include/app/sync.h"),
        ('"Sync.hu"', "gen/sync.hu"),
    ],
)
def test_a_header_that_git_ignores_is_read_and_not_checked(repo, include, header):
    repo.write(".gitignore", "gen/\n.gen/\nsync.h\n")
    repo.write("src/a.cu", user(include))
    repo.run("check", status=1)
    repo.write(header, HEADER + BARE)
    assert_found(repo)
    assert_found(repo, "src/a.cu")


@pytest.mark.parametrize("way", ["flags", "settings"])
def test_a_named_folder_beats_a_tracked_namesake(repo, way):
    repo.write(".gitignore", ".gen/\n")
    repo.write("src/a.cu", user("<sync.h>"))
    repo.write("other/sync.h", "#define SYNC()\n")
    repo.write(".gen/sync.h", HEADER)
    if way == "settings":
        repo.write(".cufix.yaml", "include-dirs: [.gen]\n")
    assert_found(repo, "src", *(["--", "-I", ".gen"] if way == "flags" else []))


@pytest.mark.parametrize(
    "marker", ["env/pyvenv.cfg", "env/.git/HEAD", "env/conda-meta/history", "env/crt/host_config.h"]
)
def test_other_peoples_ignored_headers_are_not_the_projects(repo, marker):
    repo.write(".gitignore", "env/\nbuild/\n")
    repo.write("a.cu", user('"sync.h"'))
    repo.write(marker, "")
    repo.write("env/include/sync.h", HEADER)
    repo.write("build/_deps/lib/sync.h", HEADER)
    assert paths(repo) == ["a.cu"]


def test_a_header_that_a_build_outside_the_tree_generates(repo, tmp_path):
    repo.write("a.cpp", user("<sync.h>"))
    repo.write("../build/gen/sync.h", HEADER)
    entry = {"directory": str(tmp_path / "build"), "file": str(repo / "a.cpp")}
    entry["arguments"] = ["c++", "-Igen", "-c", entry["file"]]
    repo.write("../build/compile_commands.json", json.dumps([entry]))
    assert_found(repo, "-p", "../build")


def test_a_header_outside_the_root(project):
    project.write("common/sync.h", HEADER)
    project.write("app/a.cu", user('"../common/sync.h"'))
    assert_found(project, cwd="app")
    project.write("app/a.cu", user("<sync.h>"))
    project.write("app/.cufix.yaml", "include-dirs: [../common]\n")
    assert_found(project, cwd="app")


def test_a_header_behind_a_link_to_a_folder(repo):
    repo.write("src/sync.h", HEADER)
    repo.write("test/a.cu", user("<app/sync.h>"))
    (repo / "include").mkdir()
    (repo / "include/app").symlink_to("../src")
    (repo / "src/up").symlink_to("..")
    assert_found(repo)


@pytest.mark.parametrize("ignored", ["work/", "*"])
@pytest.mark.parametrize(
    ("cwd", "named"), [("work/app", "."), ("work/app", "src/a.cu"), (".", "work/app/src")]
)
def test_a_project_in_an_ignored_folder_has_its_headers_and_callers(repo, ignored, cwd, named):
    repo.write(".gitignore", ignored + "\n")
    repo.write("elsewhere/sync.h", "#define SYNC()\n")
    repo.write("work/app/include/sync.h", HEADER)
    repo.write("work/app/src/a.cu", user('"sync.h"') + "void launch() { k<<<1, 1>>>(); }\n")
    repo.write("work/app/main/step.cu", CALLER)
    assert_found(repo, named, cwd=cwd)


def test_naming_an_ignored_file_checks_none_of_its_neighbours(repo):
    repo.write(".gitignore", "build/\n")
    write_all(repo, "a.cu", "build/b.cu", "build/c.cu")
    assert paths(repo, ".", "build/b.cu") == ["a.cu", "build/b.cu"]


@pytest.mark.parametrize(
    "include", ['"SYNC.H"', '"..\\Common\\Sync.h"', "<COMMON/sync.h>", '"common\\\\sync.h"']
)
def test_an_include_as_windows_takes_it(project, include):
    project.write("common/sync.h", HEADER)
    project.write("src/a.cu", user(include))
    assert_found(project)


def test_a_header_borrows_from_an_includer_that_spells_it_otherwise(project):
    project.write("inc/body.cuh", "void g() {\n    k<<<1, 1>>>();\n    SYNC();\n}\n")
    project.write("src/a.cu", HEADER + '#include "Body.CUH"\n')
    assert_found(project)


@pytest.mark.parametrize("refusal", ["missing", "broken"])
def test_without_git_a_named_file_still_has_its_project(repo, refusal):
    repo.write("include/sync.h", HEADER)
    repo.write("src/a.cu", user('"sync.h"') + "void launch() { k<<<1, 1>>>(); }\n")
    repo.write("main/step.cu", CALLER)
    if refusal == "broken":
        repo.write(".git/config", "[core]\nrepositoryformatversion = 99\n")
    env = {"PATH": "/none"} if refusal == "missing" else {}
    assert "files that it ignores are read" in assert_found(repo, "src/a.cu", env=env).stderr

    write_all(repo, "build/b.cu")
    repo.run("fix", env=env, status=2)
    assert repo.read("build/b.cu") == BARE


@pytest.mark.skipif(os.geteuid() == 0, reason="root may read every folder")
def test_a_folder_that_cannot_be_read_is_named(project):
    project.write("a.cu", user('"sync.h"'))
    project.write("include/sync.h", HEADER).parent.chmod(0)
    assert "include: Permission denied, so the macros" in project.run("check", "a.cu").stderr


def test_a_header_outside_a_sparse_checkout_is_named(repo):
    repo.write("include/sync.h", HEADER + BARE)
    repo.write("src/a.cu", user('"sync.h"'))
    repo.commit()
    repo.git("sparse-checkout", "set", "src")
    done = repo.run("fix", status=0)
    assert "include/sync.h: its macros and functions are unknown in src/a.cu" in done.stderr
    assert "CUFIX_LAUNCH_WARN(" in repo.read("src/a.cu")


# ---- Other suffixes ----


@pytest.mark.parametrize("name", ["utils.hu", "kernels.inc", "Table.xyz", "Core", "body.txt"])
def test_an_included_file_is_checked_whatever_its_suffix(repo, name):
    write_all(repo, f"include/app/{name}", "include/app/unused.hu")
    repo.write("src/a.cu", f'#include "app/{name}"\n')
    for named in (".", "include", f"include/app/{name}"):
        assert paths(repo, named) == [f"include/app/{name}"]
    assert "no #include is seen" in repo.run("check", "include/app/unused.hu", status=2).stderr
    repo.run("fix", status=0)
    assert "CUFIX_CHECK(" in repo.read(f"include/app/{name}")
    assert repo.read("include/app/unused.hu") == BARE


def test_a_caller_counts_whatever_its_suffix(project):
    project.write("a.cu", '#include "more.xyz"\n' + CALLER)
    project.write("b.cu", "void launch() { k<<<1, 1>>>(); }\n")
    project.write("more.xyz", "void lose() { launch(); }\n")
    assert paths(project) == ["b.cu"]


def test_such_a_file_has_macros_includes_and_callers(project):
    project.write("include/outer.hu", '#include "inner.hu"\nvoid lose() { launch(); }\n')
    project.write("include/inner.hu", HEADER + "void launch();\n")
    project.write("src/a.cu", user("<outer.hu>"))
    assert_found(project, "src/a.cu")
    project.write("src/b.cu", "void launch() { k<<<1, 1>>>(); }\n")
    project.write("src/c.cu", CALLER)
    assert paths(project, "src/b.cu") == paths(project) == ["src/b.cu"]


def test_a_file_that_is_included_inside_a_function_gets_no_include(project):
    project.write("steps.inc", "cudaMalloc(d, 4);\n")
    project.write("a.cu", 'void f(float **d) {\n#include "steps.inc"\n}\n')
    assert paths(project) == ["steps.inc"]
    project.run("fix")
    assert "#include" not in project.read("steps.inc")


def test_included_data_and_namesakes_of_standard_headers_are_no_sources(project):
    project.write("blob.dat", b"\0\1\2")
    write_all(project, "version", "VERSION", "MEMORY")
    project.write("a.cu", '#include <version>\n#include "memory"\n#include "blob.dat"\n')
    assert "Checked 1 file: no findings" in project.run("check", status=0).stderr


@pytest.mark.parametrize(
    "lines",
    [
        '#define BODY "body.hu"\n#include BODY\n',
        '#include "names.h"\r\n#define CHOSEN NAMED\r\n#  include CHOSEN // unused.hu\r\n',
        "#define STRING(name) #name\n#include STRING(body.hu)\n",
    ],
)
def test_a_file_that_a_macro_names_in_an_include_is_checked(project, lines):
    project.write("a.cu", lines)
    project.write("names.h", '#define NAMED <body.hu>\n#define OTHER "unused.hu"\n')
    for name in ("body.hu", "unused.hu"):
        project.write(name, "void f(void **p) { cudaMalloc(p, 4); }\n")
    for named in ([], ["body.hu"]):
        assert paths(project, *named) == ["body.hu"]


def test_a_tie_of_headers_is_named_if_it_may_hide_a_check(project):
    for folder in "abcde":
        project.write(f"{folder}/check.h", "#define AFTER() assert(!cudaGetLastError())\n")
    source = '#include "check.h"\nvoid f() {{ k<<<1, 1>>>(); {} }}\n'
    project.write("src/main.cu", source.format("AFTER();"))
    assert "equally near; set `include-dirs`" in project.run("check", "src").stderr

    project.write("src/main.cu", source.format(""))
    assert "equally near" not in project.run("check", "src", status=1).stderr


def test_the_probes_of_cmake_are_checked_only_when_named(project):
    probe = "build/CMakeFiles/3.28.3/CompilerIdCUDA/id.stub.c"
    for name in (probe, "build/made.cu"):
        project.write(name, "void f(void **p) { cudaMalloc(p, 4); }\n")
    assert paths(project) == ["build/made.cu"]
    assert paths(project, "build/CMakeFiles") == [probe]
