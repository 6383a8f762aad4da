"""The copy of the header travels with the files that include it."""

import re
import shutil

import pytest
from samples import BARE


def include_in(path):
    return re.search(r'#include "(.*cufix\.h)"', path.read_text())[1]


def finds_its_header(path):
    return (path.parent / include_in(path)).is_file()


@pytest.mark.parametrize(
    ("header", "installed"),
    [
        ("include/a.cuh", "include"),
        ("include/lib/a.cuh", "include/lib"),
        ("gpu/include/lib/detail/a.cuh", "gpu/include/lib"),
    ],
)
def test_an_installed_header_still_finds_it(repo, tmp_path, header, installed):
    repo.write("src/b.cu", BARE)
    repo.run("fix", status=0)
    repo.write(header, BARE)
    assert "If your build installs" not in repo.run("fix", status=0).stderr

    shutil.copytree(repo / installed, tmp_path / "prefix")
    assert finds_its_header(tmp_path / "prefix" / (repo / header).relative_to(repo / installed))
    assert include_in(repo / "src/b.cu") == "../cufix.h"


def test_a_copy_that_is_already_under_include_serves(repo):
    repo.write("include/cufix.h", repo.run("header").stdout)
    repo.write("include/lib/a.cuh", BARE)
    repo.run("fix", status=0)
    assert list(repo.files()) == ["include/cufix.h", "include/lib/a.cuh"]


@pytest.mark.parametrize("tracked", [False, True])
def test_a_link_from_another_depth_finds_it_under_both_names(repo, tracked):
    repo.write("src/gpu/a.cuh", BARE)
    repo.write("python/setup.py", "")
    (repo / "python/a.cuh").symlink_to("../src/gpu/a.cuh")
    if tracked:
        repo.commit()

    assert "not kept" not in repo.run("fix", "src/gpu/a.cuh", status=0).stderr
    assert finds_its_header(repo / "src/gpu/a.cuh")
    assert finds_its_header(repo / "python/a.cuh")


def test_a_link_at_the_same_depth_needs_no_second_copy(repo):
    repo.write("one/a.cu", BARE)
    repo.write("two/keep", "")
    (repo / "two/a.cu").symlink_to("../one/a.cu")
    repo.run("fix", status=0)
    assert [name for name in repo.files() if "cufix" in name] == ["cufix.h"]


def test_a_linked_folder_still_holds_it_once_packaged(project, tmp_path):
    project.write("csrc/ops/a.cu", BARE)
    project.write("python/package/__init__.py", "")
    (project / "python/package/csrc").symlink_to("../../csrc")
    project.run("fix", status=0)

    shutil.copytree(project / "python/package", tmp_path / "wheel")
    assert finds_its_header(tmp_path / "wheel/csrc/ops/a.cu")


def test_a_header_that_may_be_installed_is_mentioned(repo):
    repo.write("lib/a.cuh", BARE)
    repo.write("lib/b.cu", BARE)
    assert "from another folder by 1 header. If" in repo.run("fix", status=0).stderr


def test_a_named_copy_that_a_link_cannot_find_gets_a_warning(repo):
    repo.write(".cufix.yaml", "header: cufix.h\n")
    repo.write("src/a.cu", BARE)
    (repo / "link.cu").symlink_to("src/a.cu")
    assert "to compile it under this name, add -I src" in repo.run("fix", status=0).stderr
