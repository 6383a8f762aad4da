"""The hooks, installed by the real pre-commit from a git URL, in real commits."""

import json
import os
import re

import pytest
import yaml
from cli.cases import ROOT
from sample import UNCHECKED, WRAPPED


@pytest.fixture
def use_hook(repo, checkout, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(checkout.parent / "hooks"))  # one build for all

    def use(hook, *arguments, **overrides):
        hooks = [{"id": hook, "args": arguments, **overrides}]
        source = {"repo": f"file://{checkout}", "rev": "tested", "hooks": hooks}
        repo.write(".pre-commit-config.yaml", json.dumps({"repos": [source]}))
        repo.commit()
        repo.command("pre-commit", "install", "--install-hooks", status=0)

    return use


def commit(repo, *names, status):
    """Stage the files and try to commit; return what the hook said."""
    repo.git("add", *names)
    return repo.command("git", "commit", "--message=Work", status=status).stderr


def test_a_fix_is_committed_only_with_its_header(repo, use_hook):
    use_hook("cufix")
    repo.write("src/start.cu", UNCHECKED)
    assert "files were modified" in commit(repo, "src/start.cu", status=1)
    assert WRAPPED in repo.read("src/start.cu")

    assert "cufix.h" in commit(repo, "src/start.cu", status=1)

    commit(repo, "cufix.h", status=0)
    assert repo.git("status", "--porcelain") == ""
    assert WRAPPED in repo.git("show", "HEAD:src/start.cu")


def test_check_stops_a_commit_and_changes_nothing(repo, use_hook):
    use_hook("cufix-check")
    names = ["a.cu", "b.cuh", "c.cpp", "d.c", "e.h", "f.hip", "g.CU", "h.inl", "i.cppm"]
    for name in names:
        repo.write(name, "void stop(void *p) {\n    cudaFree(p);\n}\n")
    before = repo.files()
    said = commit(repo, *names, status=1)
    assert [name for name in names if f"{name}:2:5" not in said] == []
    assert repo.files() == before


def test_excluded_unstaged_and_other_files_do_not_stop_a_commit(repo, use_hook):
    repo.write(".cufix.yaml", 'exclude: ["third_party/**"]\n')
    repo.write("old.cu", UNCHECKED)
    use_hook("cufix")
    repo.write("third_party/start.cu", UNCHECKED)
    repo.write("notes.txt", UNCHECKED)
    repo.write("clean.cu", "int answer(void) { return 42; }\n")
    before = repo.files()
    assert "Passed" in commit(repo, "third_party", "notes.txt", "clean.cu", status=0)
    assert repo.files() == before


def test_since_head_spares_the_old_lines(repo, use_hook):
    repo.write("start.cu", UNCHECKED)
    use_hook("cufix-check", "--since", "HEAD")
    repo.write("start.cu", UNCHECKED + "void stop(void *p) { cudaFree(p); }\n")
    said = commit(repo, "start.cu", status=1)
    assert "start.cu:7:" in said
    assert "start.cu:4:" not in said


def test_compiler_flags_in_args_leave_other_files_alone(repo, use_hook):
    repo.write("old.cpp", "void stop(void *p) {\n    cudaFree(p);\n}\n")
    use_hook("cufix", "--", "-Iinclude")
    repo.write("new.cpp", repo.read("old.cpp"))
    assert "files were modified" in commit(repo, "new.cpp", status=1)
    assert repo.git("diff", "--name-only") == "new.cpp\n"


def test_a_pattern_of_the_users_own_may_take_in_other_files(repo, use_hook):
    use_hook("cufix-check", files="^src/")
    repo.write("old.cu", UNCHECKED)
    repo.write("src/notes.md", UNCHECKED)
    assert "Passed" in commit(repo, "old.cu", "src/notes.md", status=0)

    repo.write("src/notes.md", "")
    repo.write("src/start.cu", UNCHECKED)
    assert "src/start.cu:4:5" in commit(repo, "src", status=1)


def test_the_system_hooks_run_the_installed_cufix(repo, use_hook, prefix, monkeypatch):
    monkeypatch.setenv("PATH", f"{prefix}/bin:{os.environ['PATH']}")
    monkeypatch.setenv("CC", "false")  # nothing may be compiled
    use_hook("cufix-check-system")
    repo.write("start.cu", UNCHECKED)
    assert "start.cu:4:5" in commit(repo, "start.cu", status=1)
    assert repo.read("start.cu") == UNCHECKED

    config = ".pre-commit-config.yaml"
    repo.write(config, repo.read(config).replace("cufix-check-system", "cufix-system"))
    assert "files were modified" in commit(repo, config, status=1)
    assert WRAPPED in repo.read("start.cu")


def test_the_hooks_take_every_suffix_that_a_folder_yields():
    suffixes = re.findall(r'\{"(\.[\w+]+)", SOURCE_', (ROOT / "tool/model/source.c").read_text())
    assert ".cu" in suffixes
    for hook in yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text()):
        assert [suffix for suffix in suffixes if not re.search(hook["files"], f"a{suffix}")] == []
