"""Under pre-commit, a commit cannot leave its new header behind."""

import pytest
from samples import CLEAN, write_all

HOOK = {"PRE_COMMIT": "1"}


@pytest.mark.parametrize("command", ["fix", "check"])
def test_every_attempt_fails_until_the_header_is_staged(repo, command):
    write_all(repo, "src/a.cu")
    assert "git add cufix.h" in repo.run("fix", "src/a.cu", env=HOOK, status=1).stderr
    repo.git("add", "src/a.cu")
    assert "git add cufix.h" in repo.run(command, "src/a.cu", env=HOOK, status=1).stderr
    repo.run(command, "src/a.cu", status=0)
    repo.git("add", "cufix.h")
    repo.run(command, "src/a.cu", env=HOOK, status=0)


def test_the_throwing_form_needs_both_headers(repo):
    write_all(repo, "a.cu")
    repo.run("fix", "--on-error=throw", status=0)
    repo.git("add", "a.cu", "cufix.hpp")
    assert "git add cufix.h`" in repo.run("check", "a.cu", env=HOOK, status=1).stderr


def test_a_deleted_header_is_missed_too(repo):
    write_all(repo, "a.cu")
    repo.run("fix", status=0)
    (repo / "cufix.h").unlink()
    assert "cufix.h, which is missing" in repo.run("check", "a.cu", env=HOOK, status=1).stderr


def test_the_index_of_the_commit_being_made_decides(repo):
    write_all(repo, "a.cu")
    repo.run("fix", status=0)
    repo.git("add", "--all")
    partial = {"GIT_INDEX_FILE": ".git/partial"}
    repo.git("add", "a.cu", env=partial)
    repo.run("check", "a.cu", env=HOOK | partial, status=1)


def test_a_commit_that_does_not_use_the_header_passes(repo):
    repo.write("cufix.h", repo.run("header").stdout)
    repo.write("a.cu", CLEAN)
    repo.run("fix", "a.cu", env=HOOK, status=0)
