"""--since: only what changed since the merge base."""

import pytest
from samples import AWKWARD_NAMES, BARE, paths, write_all

ADDED = BARE.replace("}", "    cudaMemset(*d, 0, 4);\n}")


@pytest.fixture
def branch(repo):
    write_all(repo, "old.cu", "src/a.cu")
    repo.commit()
    repo.git("switch", "--quiet", "--create", "work")
    return repo


def places(project, **options):
    return [(f["path"], f["line"]) for f in project.findings("--since=main", **options)]


def test_committed_uncommitted_and_untracked_lines_count(branch):
    assert "No source file has changed" in branch.run("check", "--since=main", status=0).stderr
    branch.write("src/a.cu", ADDED)
    branch.commit()
    branch.write("src/a.cu", "\n" + ADDED)
    write_all(branch, "src/new.cu")
    assert places(branch) == [("src/a.cu", 4), ("src/new.cu", 2)]
    assert places(branch, cwd="src") == [("a.cu", 4), ("new.cu", 2)]


def test_later_work_on_the_ref_and_renames_do_not_count(branch):
    branch.git("switch", "--quiet", "main")
    branch.write("old.cu", "")
    branch.commit()
    branch.git("switch", "--quiet", "work")
    branch.git("mv", "src/a.cu", "src/b.cu")
    assert places(branch) == []


def test_fix_leaves_the_old_lines(branch):
    branch.write("src/a.cu", ADDED)
    branch.run("fix", "--since=main", status=0)
    assert "    cudaMalloc(d, 4);\n    CUFIX_CHECK(cudaMemset(" in branch.read("src/a.cu")
    assert branch.read("old.cu") == BARE


def test_awkward_names_and_lone_carriage_returns(repo):
    for name in AWKWARD_NAMES:
        repo.write(name, "\r\r//\n" + BARE)
    repo.commit()
    for name in AWKWARD_NAMES:
        repo.write(name, "\r\r//\n" + ADDED)
    assert [line for _, line in places(repo)] == [6] * len(AWKWARD_NAMES)


def test_gits_settings_neither_hide_a_change_nor_run_a_command(branch):
    branch.write(".gitattributes", "old.cu -diff\nsrc/a.cu diff=mine\n")
    for key in ("diff.external", "diff.mine.textconv", "core.fsmonitor"):
        branch.git("config", key, f"touch {branch / 'ran'}; cat")
    for key, value in [("color.ui", "always"), ("diff.mnemonicPrefix", "1"), ("diff.context", "9")]:
        branch.git("config", key, value)
    branch.write("old.cu", ADDED)
    branch.write("src/a.cu", ADDED)
    assert places(branch) == [("old.cu", 3), ("src/a.cu", 3)]
    assert not (branch / "ran").exists()


@pytest.mark.parametrize("ref", ["no-such-branch", "--output=written", "--all"])
def test_a_bad_ref_is_an_error_and_never_an_option(branch, ref):
    before = branch.files()
    assert f"no merge base of '{ref}'" in branch.run("fix", "--since", ref, status=2).stderr
    assert branch.files() == before


def test_outside_git_it_is_an_error(project):
    write_all(project, "a.cu")
    assert "needs files in a git repository" in project.run("check", "--since=x", status=2).stderr
    assert paths(project) == ["a.cu"]


def test_every_line_is_new_before_the_first_commit(repo):
    write_all(repo, "a.cu")
    repo.git("add", "a.cu")
    assert paths(repo, "--since=HEAD", status=1) == ["a.cu"]


@pytest.mark.parametrize("mark", ["--assume-unchanged", "--skip-worktree"])
def test_an_edit_counts_though_git_was_told_to_overlook_it(branch, mark):
    write_all(branch, "added.cu")
    branch.write("src/a.cu", ADDED)
    branch.commit()
    branch.git("update-index", mark, "old.cu", "src/a.cu", "added.cu")
    assert places(branch) == [("added.cu", 2), ("src/a.cu", 3)]
    for name in ("old.cu", "src/a.cu", "added.cu"):
        branch.write(name, "\n" + ADDED)
    assert places(branch) == [("added.cu", 3), ("added.cu", 4), ("old.cu", 4), ("src/a.cu", 4)]


def test_many_overlooked_files_with_awkward_names_and_converted_line_ends(repo):
    names = [*AWKWARD_NAMES, "[a]*.cu", *(f"f{n}.cu" for n in range(250))]
    repo.git("config", "core.autocrlf", "true")
    repo.git("config", "core.ignoreStat", "true")
    for name in names:
        repo.write(name, BARE.replace("\n", "\r\n"))
    repo.commit()
    edited = [*AWKWARD_NAMES, "[a]*.cu", "f99.cu"]
    for name in edited:
        repo.write(name, ADDED.replace("\n", "\r\n"))
    assert [line for _, line in places(repo)] == [3] * len(edited)
