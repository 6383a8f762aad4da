"""Which files a run reads, and which project they belong to."""

import os

import pytest
from samples import BARE, is_fixed, paths, write_all


def test_a_folder_yields_sources_in_order(project):
    write_all(project, "z.CU", "b/c.cuh", "a.c", "k.hpp", "notes.md", ".cache/x.cu", "cufix.h")
    assert paths(project) == ["a.c", "b/c.cuh", "k.hpp", "z.CU"]


def test_each_file_is_done_once_and_named_as_given(project):
    write_all(project, "src/a.cu")
    assert paths(project, ".", "src", "src/../src/a.cu", "./src/a.cu") == ["src/a.cu"]
    (project / "other").mkdir()
    assert paths(project, "../src", cwd="other") == ["../src/a.cu"]
    assert paths(project, project / "src", cwd="other") == [str(project / "src/a.cu")]


def test_a_named_file_needs_a_suffix_that_a_source_could_have(project):
    write_all(project, "README.md", "body.inc")
    assert "README.md: this is not the suffix" in project.run("fix", "README.md", status=2).stderr
    assert project.read("README.md") == BARE
    assert paths(project, "body.inc") == ["body.inc"]


def test_git_decides_what_a_folder_holds(repo):
    write_all(repo, "tracked.cu", "deleted.cu", ".ci/probe.cu", "build/gen.cu", "src/x.gen.cu")
    repo.write(".gitignore", "build/\n*.gen.cu\n")
    repo.commit()
    (repo / "deleted.cu").unlink()
    write_all(repo, "untracked.cu")
    repo.run("check", status=1)
    assert paths(repo) == [".ci/probe.cu", "tracked.cu", "untracked.cu"]
    assert paths(repo, "src") == []
    assert paths(repo, "build", "src/x.gen.cu") == ["build/gen.cu", "src/x.gen.cu"]
    repo.write(".gitignore", "build/*\n")
    assert paths(repo, "build") == ["build/gen.cu"]


def test_a_header_that_was_moved_is_read_at_its_new_place(repo):
    repo.write("src/old/sync.h", "#define SYNC() if (cudaGetLastError()) abort()\n")
    repo.write("src/a.cu", '#include "sync.h"\nvoid g() {\n    k<<<1, 1>>>();\n    SYNC();\n}\n')
    repo.commit()
    (repo / "src/old").rename(repo / "include")
    repo.run("check", status=0)


def test_a_broken_repository_is_an_error_and_not_a_clean_run(repo):
    write_all(repo, "a.cu")
    repo.write(".git/index", "nonsense")
    assert "git ls-files failed" in repo.run("check", status=2).stderr
    assert "git could not be run" in repo.run("check", env={"PATH": "/none"}, status=2).stderr


@pytest.mark.parametrize("registered", [False, True])
def test_a_submodule_is_read_for_its_macros_but_not_changed(repo, registered):
    repo.write("lib/inc/sync.h", "#define SYNC() if (cudaGetLastError()) abort()\n" + BARE)
    repo.git("init", "--quiet", "lib")
    repo.git("add", ".", cwd="lib")
    repo.git("commit", "--quiet", "-m", "Start", cwd="lib")
    repo.write("a.cu", '#include "sync.h"\nvoid g() {\n    k<<<1, 1>>>();\n    SYNC();\n}\n')
    if registered:
        repo.commit()
    before = repo.files()
    assert "lib: skipped, as it is a repository" in repo.run("fix", status=0).stderr
    assert repo.files() == before
    assert "skipped" not in repo.run("check", "--exclude=lib", status=0).stderr
    assert paths(repo, "lib") == ["lib/inc/sync.h"]


def test_repositories_side_by_side_are_projects_of_their_own(project):
    for name in ("one", "two"):
        write_all(project, f"{name}/src/a.cu", f"{name}/build/b.cu")
        project.write(f"{name}/.gitignore", "build\n")
        project.git("init", "--quiet", name)
    project.run("fix", status=0)
    for name in ("one", "two"):
        assert is_fixed(project, f"{name}/src/a.cu", "../cufix.h")
        assert project.read(f"{name}/build/b.cu") == BARE


def test_the_root_is_the_settings_then_git_then_the_working_folder(project):
    def headers(*arguments, cwd):
        write_all(project, "top/mid/low/a.cu", "top/mid/other/b.cu")
        project.run("fix", *arguments, cwd=cwd, status=0)
        found = [name for name in project.files() if name.endswith("cufix.h")]
        (project / found[0]).unlink()
        return found

    (project / "away").mkdir()
    assert headers("top/mid/low/a.cu", cwd=".") == ["cufix.h"]
    assert headers("../top/mid/low", "../top/mid/other", cwd="away") == ["top/mid/cufix.h"]
    project.git("init", "--quiet", "top")
    assert headers("a.cu", cwd="top/mid/low") == ["top/cufix.h"]
    project.write("top/mid/.cufix.yaml", "")
    assert headers("a.cu", cwd="top/mid/low") == ["top/mid/cufix.h"]


def test_a_walk_names_bad_links_and_follows_none_out(project, tmp_path):
    outside = tmp_path / "outside"
    outside.mkdir()
    (outside / "x.cu").write_text(BARE)
    write_all(project, "a.cu")
    links = {"out.cu": outside / "x.cu", "away": outside, "loop.cu": "loop.cu", "self": "."}
    for name, target in links.items():
        (project / name).symlink_to(target)
    said = project.run("fix", status=0).stderr
    assert "out.cu: this link was skipped: it leads out of the project" in said
    assert "loop.cu: this link was skipped" in said
    assert "fixed 1 finding" in said
    assert os.listdir(outside) == ["x.cu"]
    assert (outside / "x.cu").read_text() == BARE


@pytest.mark.parametrize("named", ["out.cu", "away", "away/x.cu"])
def test_a_named_link_cannot_lead_out_of_a_repository(repo, tmp_path, named):
    (tmp_path / "x.cu").write_text(BARE)
    (repo / "out.cu").symlink_to("../x.cu")
    (repo / "away").symlink_to("..")
    assert "leads out of the project" in repo.run("fix", named, status=2).stderr
    assert (tmp_path / "x.cu").read_text() == BARE


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: None, "No such file"),
        (os.mkfifo, "not a regular file"),
        (lambda path: path.symlink_to(path.name), "symbolic links"),
        (lambda path: path.write_bytes(b"\x7fELF\0\0" + BARE.encode()), "binary"),
        (lambda path: path.write_text(BARE, "utf-16"), "saved as UTF-16"),
        (lambda path: path.write_text(BARE, "utf-16-be"), "UTF-16"),
        (lambda path: path.write_text("1," * 10_000_000), "limit of 16 MiB"),
    ],
    ids=["missing", "fifo", "loop", "binary", "utf-16", "utf-16-unmarked", "huge"],
)
def test_a_bad_file_is_named_and_the_others_are_done(project, make, cause):
    write_all(project, "a.cu", "z.cu")
    make(project / "bad.cu")
    said = project.run("fix", "a.cu", "bad.cu", "z.cu", status=2).stderr
    assert said.startswith("cufix: error: bad.cu: ")
    assert cause in said.splitlines()[0]
    assert is_fixed(project, "a.cu")
    assert is_fixed(project, "z.cu")


def test_a_utf_16_resource_header_has_no_findings(project):
    (project.root / "resource.h").write_text("#define IDI_ICON 101\n", "utf-16")
    assert "no findings" in project.run("check", status=0).stderr


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("#define GO() cudaDeviceSynchronize()\n".encode("utf-16"), "UTF-16"),
        ("#define GO() cudaDeviceSynchronize()\n" + "#if A\n" * 3000, "nests deeper"),
        ("#define GO() cudaDeviceSynchronize()\n\0", "NUL bytes"),
    ],
    ids=["wide", "deep", "binary"],
)
def test_an_included_file_that_cannot_be_read_is_named_once(project, content, cause):
    project.write("h.h", content)
    for name in "a.cu", "b.cu":
        project.write(name, '#include "h.h"\nvoid f() { GO(); }\n')
    said = project.run("check", "a.cu", "b.cu", status=0).stderr
    assert said.count("h.h: its macros and functions are unknown in a.cu") == 1
    assert said.count(cause) == 1
    assert project.run("check", status=2).stderr.count(cause) == 1
    assert "h.h" not in project.run("check", "--exclude=h.h", status=0).stderr


def test_outside_git_a_fix_follows_no_named_link_out_of_the_working_folder(project, tmp_path):
    (tmp_path / "outside.cu").write_text(BARE)
    (project / "link.cu").symlink_to("../outside.cu")
    assert "a link leads out" in project.run("fix", "link.cu", status=2).stderr
    assert (tmp_path / "outside.cu").read_text() == BARE
    assert not (tmp_path / "cufix.h").exists()
    project.run("check", "link.cu", status=1)


READER = "void check() { if (cudaGetLastError()) abort(); }\n"
LAUNCHER = "void check();\nvoid f() { k<<<1, 1>>>(); check(); }\n"


@pytest.mark.parametrize(
    ("files", "count"),
    [
        ({"p/s/a.cu": LAUNCHER, "p/s/in/b.cu": READER}, 0),
        ({"p/s/a.cu": LAUNCHER, "q/b.cu": READER}, 0),
        ({"p/s/a.cu": LAUNCHER, "p/s/b.cu": READER, ".gitignore": "b.cu"}, 1),
        ({"p/s/a.cu": '#include "go.h"\nvoid f() { GO; }', "q/go.h": "#define GO cuInit(0)"}, 1),
        ({"p/s/a.cu": "void f() { GO; }", "*.cu": '#define GO cuInit(0)\n#include "p/s/a.cu"'}, 1),
    ],
    ids=["below", "far", "ignored", "by-ending", "includer-above"],
)
@pytest.mark.parametrize("is_tracked", [False, True])
def test_one_named_file_gets_the_findings_of_the_whole_tree(repo, files, count, is_tracked):
    for name, text in files.items():
        repo.write(name, text + "\n")
    if is_tracked:
        repo.commit()
    alone = repo.findings("p/s/a.cu")
    assert len(alone) == count
    assert alone == [finding for finding in repo.findings() if finding["path"] == "p/s/a.cu"]


@pytest.mark.parametrize("named", ["away", "away/x.cu", "--stdin-filename=away/x.cu"])
@pytest.mark.parametrize("has_settings", [False, True])
def test_a_fix_writes_nothing_behind_a_link_to_a_folder(project, tmp_path, named, has_settings):
    (tmp_path / "outside").mkdir()
    (tmp_path / "outside/x.cu").write_text(BARE)
    (project / "away").symlink_to("../outside")
    if has_settings:
        project.write(".cufix.yaml", "")
    assert "a link leads out" in project.run("fix", named, stdin=BARE, status=2).stderr
    assert {f.name: f.read_text() for f in (tmp_path / "outside").iterdir()} == {"x.cu": BARE}


@pytest.mark.parametrize("is_in_git", [False, True])
def test_a_checkout_may_be_reached_through_a_link(project, tmp_path, is_in_git):
    write_all(project, "a.cu")
    project.git("init", "--quiet")
    home = tmp_path / "home"
    home.mkdir()
    (home / "work").symlink_to(project.root)
    if is_in_git:
        project.git("init", "--quiet", cwd=home)
        project.run("fix", home / "work/a.cu", status=0)
    else:
        project.run("fix", "work", cwd=home, status=0)
    assert is_fixed(project, "a.cu")


@pytest.mark.parametrize("target", ["README.md", ".git/notes.cu"])
def test_a_link_opens_no_other_kind_of_file_to_a_fix(repo, target):
    repo.write(target, BARE)
    (repo / "a.cu").symlink_to(target)
    assert "a.cu: this link was skipped: it leads to a file" in repo.run("fix", status=0).stderr
    assert "a.cu: it leads to a file" in repo.run("fix", "a.cu", status=2).stderr
    assert repo.read(target) == BARE


def test_a_tracked_folder_that_became_a_link_is_not_entered(repo, tmp_path):
    write_all(repo, "a.cu", "d/x.cu")
    repo.commit()
    (repo / "d").rename(tmp_path / "outside")
    (repo / "d").symlink_to(tmp_path / "outside")
    assert paths(repo) == ["a.cu"]


def test_committed_files_cannot_pose_as_a_repository(repo):
    write_all(repo, "sub/a.cu", "sub/objects/keep", "sub/refs/keep")
    repo.write("sub/b.h", "")
    repo.write("sub/HEAD", "ref: refs/heads/main\n")
    repo.write("sub/skip", "*.cu\n")
    repo.write(
        "sub/config",
        "[core]\nbare=false\nworktree=.\nexcludesFile=skip\nrepositoryformatversion=0\n",
    )
    repo.commit()
    assert paths(repo, "sub") == ["sub/a.cu"]


def test_a_helper_that_cannot_be_read_is_named(project):
    project.write("a.cu", LAUNCHER)
    project.write("b.cu", READER.encode("utf-16"))
    said = project.run("check", "a.cu").stderr
    assert "b.cu: its macros and functions are unknown in a.cu" in said
    project.write("c.cu", READER)
    assert "b.cu" not in project.run("check", "a.cu", status=0).stderr


def test_an_included_fifo_is_named(project):
    os.mkfifo(project / "h.h")
    project.write("a.cu", '#include "h.h"\n' + BARE)
    said = project.run("check", "a.cu", status=1).stderr
    assert "unknown in a.cu: it is not a regular file" in said


@pytest.mark.parametrize("mark", ["--skip-worktree", "--assume-unchanged"])
def test_a_file_that_git_overlooks_is_checked_if_it_is_there(repo, mark):
    write_all(repo, "a.cu", "gone.cu")
    repo.commit()
    repo.git("update-index", mark, "a.cu", "gone.cu")
    (repo / "gone.cu").unlink()
    assert paths(repo, status=1) == ["a.cu"]


def test_files_in_the_place_of_a_submodule_are_not_passed_over_in_silence(repo):
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},lib")
    (repo / "lib").mkdir()
    assert "skipped" not in repo.run("check", status=0).stderr
    write_all(repo, "lib/src/a.cu")
    assert "lib: skipped, as it is a repository" in repo.run("check", status=0).stderr
    assert paths(repo, "lib") == paths(repo, "lib/src") == ["lib/src/a.cu"]
