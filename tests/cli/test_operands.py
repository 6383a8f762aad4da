"""Which words name the files, when pre-commit or xargs appends them to compiler flags."""

import pytest
from samples import BARE, is_fixed, paths, write_all

HOOK = {"PRE_COMMIT": "1"}


@pytest.mark.parametrize("env", [HOOK, {}])
def test_files_after_the_flags_are_the_paths(project, env):
    write_all(project, "a.c", "b.c", "other.c", "include/pre.h", "lib/x.c")
    flags = ["-Iinclude", "-I", "include", "-include", "include/pre.h", "-L", "lib", "-O2"]
    project.run("fix", "--", *flags, "a.c", "b.c", env=env, status=0)
    changed = {name for name, text in project.files().items() if text != BARE.encode()}
    assert changed == {"a.c", "b.c", "cufix.h"}
    assert is_fixed(project, "a.c")


def test_a_file_may_be_named_like_a_flag(project):
    write_all(project, "-n.c", "other.c")
    assert paths(project, "--", "-DA", "-n.c") == ["-n.c"]


def test_flags_alone_stand_for_the_working_folder(project):
    write_all(project, "a.c", "include/pre.h")
    assert paths(project, "--", "-I", "include", "-arch", "sm_90") == ["a.c", "include/pre.h"]


def test_a_folder_among_the_flags_is_refused(project):
    write_all(project, "a.c", "src/b.c")
    before = project.files()
    said = project.run("fix", "--", "-O2", "src", status=2).stderr
    assert "src: this folder stands among the compiler's flags" in said
    assert project.files() == before


def test_a_source_among_the_flags_is_named_if_the_paths_leave_it_out(project):
    write_all(project, "a.c", "b.c")
    said = project.run("check", "a.c", "--", "-c", "a.c", "b.c", status=1).stderr
    assert said.count("not checked") == 1
    assert "b.c: not checked" in said


@pytest.mark.parametrize("flags", [[], ["--", "-DA"]])
def test_a_hook_passes_over_files_of_other_kinds(repo, flags):
    write_all(repo, "notes.md", "utils.hu", "a.c")
    repo.write("b.c", '#include "utils.hu"\n')
    assert paths(repo, *flags, "notes.md", env=HOOK, status=0) == []
    assert paths(repo, *flags, "notes.md", "utils.hu", env=HOOK, status=1) == ["utils.hu"]
