"""Which .cufix.yaml governs a file, excludes, and the copy of the header."""

import os
import re
from pathlib import Path

import pytest
from samples import BARE, is_fixed, paths, write_all


def test_excludes_hold_for_named_files_and_from_any_folder(project):
    write_all(project, "a.cu", "third_party/x/b.cu", "src/helper_cuda.h")
    project.write(".cufix.yaml", 'exclude: ["third_party/**", "**/helper_cuda.h"]\n')
    assert paths(project) == ["a.cu"]
    assert paths(project, "third_party/x/b.cu", "src/helper_cuda.h") == []
    assert paths(project, cwd="third_party/x") == []


def test_excludes_see_nothing_above_the_root(project):
    write_all(project, "vendor/app/a.cu")
    project.write("vendor/app/.cufix.yaml", "exclude: vendor\n")
    patterns = ["--exclude=vendor", "--exclude=**/vendor/**"]
    assert paths(project) == paths(project, "vendor/app", *patterns) == ["vendor/app/a.cu"]
    assert paths(project, ".", "--exclude=vendor") == []


def test_the_option_takes_paths_as_a_shell_completes_them(repo):
    write_all(repo, "src/a.cu", "src/gen/b.cu")
    for pattern in ("gen", "gen/", "./gen/b.cu", "src/gen/**", repo / "src/gen"):
        assert paths(repo, "--exclude", pattern, cwd="src") == ["a.cu"], pattern


def test_the_nearest_settings_govern_and_outer_excludes_still_hold(project):
    write_all(project, "a.cu", "inner/b.cu", "vendor/c.cu")
    project.write(".cufix.yaml", "ignore: unchecked-call\nexclude: vendor\n")
    project.write("inner/.cufix.yaml", "")
    project.write("vendor/.cufix.yaml", "not settings at all")
    project.run("check", status=1)
    assert paths(project) == ["inner/b.cu"]


def test_overrides_choose_by_path(project):
    write_all(project, "a.cu", "python/b.cu")
    project.write(".cufix.yaml", 'overrides:\n  - paths: ["python/**"]\n    on-error: throw\n')
    project.run("fix", status=0)
    assert is_fixed(project, "a.cu")
    assert '#include "../cufix.hpp"' in project.read("python/b.cu")
    assert project.read("cufix.hpp") == project.run("header", "cufix.hpp").stdout


def test_config_replaces_the_nearest_settings(repo, tmp_path):
    write_all(repo, "a.cu", "gen/b.cu")
    repo.write(".cufix.yaml", "exclude: a.cu\n")
    (tmp_path / "ci").mkdir()
    (tmp_path / "ci/strict.yaml").write_text("exclude: gen/**\n")
    assert paths(repo, "--config=../ci/strict.yaml") == ["a.cu"]
    assert "none.yaml: No such file" in repo.run("check", "--config=none.yaml", status=2).stderr


def test_broken_settings_are_named_once_and_spare_other_projects(project):
    write_all(project, "a.cu", "bad/b.cu", "bad/c.cu")
    project.write("bad/.cufix.yaml", "\non-eror: warn\n")
    said = project.run("fix", status=2).stderr
    assert said.count("bad/.cufix.yaml:2: unknown key 'on-eror'; did you mean 'on-error'?") == 1
    assert is_fixed(project, "a.cu")
    assert project.read("bad/b.cu") == BARE


def test_misnamed_settings_get_a_warning(project):
    write_all(project, "a.cu")
    project.write(".cufix.yml", "exclude: a.cu\n")
    assert ".cufix.yml: it is not read; name it .cufix.yaml" in project.run("check").stderr
    assert "not read" not in project.run("check", "--config=.cufix.yml", status=0).stderr


def test_a_missing_include_folder_gets_one_warning(project):
    write_all(project, "src/a.cu", "src/b.cu")
    project.write(".cufix.yaml", "include-dirs: [src, inclde]\n")
    said = project.run("check", status=1).stderr
    assert re.findall(r"include-dirs: (\w+): No such file", said) == ["inclde"]


def test_the_example_in_the_manual_is_valid(project):
    manual = (Path(__file__).parents[2] / "docs/settings.md").read_text()
    project.write(".cufix.yaml", re.search(r"```yaml\n(.*?)```", manual, re.S)[1])
    write_all(project, "a.cu", "third_party/c.cu")
    project.run("check", status=1)
    assert paths(project) == ["a.cu"]


def test_the_nearest_copy_is_used_and_never_changed(project):
    edited = project.run("header").stdout + "/* ours */\n"
    project.write("lib/cufix.h", edited)
    write_all(project, "lib/deep/a.cu")
    assert "Wrote" not in project.run("fix", status=0).stderr
    assert is_fixed(project, "lib/deep/a.cu", "../cufix.h")
    assert project.read("lib/cufix.h") == edited
    assert not (project / "cufix.h").exists()


def test_the_settings_say_where_the_copy_lives(project):
    write_all(project, "src/a.cu")
    project.write(".cufix.yaml", "header: include/util/cufix.h\n")
    project.run("fix", status=0)
    assert is_fixed(project, "src/a.cu", "../include/util/cufix.h")
    assert project.read("include/util/cufix.h") == project.run("header").stdout


def test_an_installed_header_needs_no_copy(project):
    write_all(project, "a.cu")
    project.write(".cufix.yaml", "header: <cufix.h>\n")
    project.run("fix", status=0)
    assert "#include <cufix.h>" in project.read("a.cu")
    assert list(project.files()) == [".cufix.yaml", "a.cu"]


def test_the_projects_own_macro_needs_no_copy(project):
    project.write("check.h", "#define CK(x) do { if ((x) != cudaSuccess) abort(); } while (0)\n")
    project.write(".cufix.yaml", "macros: {include: check.h, runtime: CK}\n")
    write_all(project, "a.cu")
    project.run("fix", status=0)
    assert "CK(cudaMalloc(d, 4));" in project.read("a.cu")
    assert not (project / "cufix.h").exists()


def test_an_older_copy_stops_only_the_fixes_that_it_cannot_serve(project):
    older = project.run("header").stdout.replace("#define CUFIX_LAUNCH(", "#define OLD_LAUNCH(")
    project.write("cufix.h", older)
    launch = "void g() {\n    k<<<1, 1>>>();\n}\n"
    project.write("k.cu", launch)
    write_all(project, "a.cu")
    said = project.run("fix", status=2).stderr
    assert "k.cu: not changed: its fix needs CUFIX_LAUNCH, which cufix.h lacks" in said
    assert "`cufix header > cufix.h`" in said
    assert (project.read("k.cu"), project.read("cufix.h")) == (launch, older)
    assert is_fixed(project, "a.cu")
    project.write("cufix.h", project.run("header").stdout)
    project.run("fix", status=0)


def test_the_throwing_header_is_not_put_beside_another_version(project):
    project.write("cufix.h", "#define CUFIX_VERSION 0\n")
    write_all(project, "a.cu")
    assert "cufix header > cufix.h" in project.run("fix", "--on-error=throw", status=2).stderr
    assert list(project.files()) == ["a.cu", "cufix.h"]
    assert project.read("a.cu") == BARE


@pytest.mark.parametrize(
    ("settings", "link", "target"),
    [
        ("header: ../outside/cufix.h", None, None),
        ("header: out/cufix.h", "out", "../outside"),
        ("header: out/new/cufix.h", "out", "../outside"),
        ("", "cufix.h", "../outside/cufix.h"),
    ],
)
def test_the_header_is_never_written_outside(project, tmp_path, settings, link, target):
    (tmp_path / "outside").mkdir()
    project.write(".cufix.yaml", settings)
    write_all(project, "a.cu")
    if link:
        (project / link).symlink_to(target)
    project.run("fix", status=2)
    assert os.listdir(tmp_path / "outside") == []
    assert project.read("a.cu") == BARE
