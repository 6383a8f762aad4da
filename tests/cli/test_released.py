"""What 0.1.0 offered still works. fixtures/released/README.md says how that was recorded."""

import difflib
import json
import os
import re
import shutil

import pytest
from cases import FIXTURES, ROOT
from released_runs import RULES, RUNS

RELEASED = FIXTURES / "released"
RECORD = os.environ.get("CUFIX_RECORD") == "1"

# Fields that must stay, though their words and numbers may change.
FREE_FIELDS = {"message", "description", "shortDescription", "fullDescription", "help"}
FREE_FIELDS |= {"version", "semanticVersion", "ruleIndex", "originalUriBaseIds"}
# Files that cufix writes whole, and that each version words anew.
FREE_FILES = {"cufix.h", "cufix.hpp", ".cufix.yaml"}


def without_wording(value):
    if isinstance(value, list):
        return [without_wording(item) for item in value]
    if not isinstance(value, dict):
        return value

    if "rules" in value:  # SARIF's list of them may grow
        value = value | {"rules": {rule["id"]: rule for rule in value["rules"]}}
    return {
        key: type(field).__name__ if key in FREE_FIELDS else without_wording(field)
        for key, field in value.items()
    }


def what_a_script_reads(output):
    if output.startswith(("[", "{")):
        return without_wording(json.loads(output))
    places = re.findall(r"^(\S+:\d+:\d+: warning): .* (\[[a-z-]+\])$", output, re.MULTILINE)
    annotations = re.findall(r"^::\w+ .*?::", output, re.MULTILINE)
    rules = [rule for rule in RULES.split() if rule in output]
    return [" ".join(place) for place in places] or annotations or rules


def changes(before, after):
    """The lines that each file gained and lost."""
    found = {}
    for name in sorted(before.keys() | after.keys()):
        old, new = (files.get(name, b"").decode().splitlines() for files in (before, after))
        if old != new and os.path.basename(name) in FREE_FILES:
            found[name] = ["written"]
        elif old != new:
            found[name] = list(difflib.unified_diff(old, new, n=0, lineterm=""))[2:]
    return found


def without_additions(now, then):
    """`now`, without the JSON fields that `then` lacks."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: without_additions(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return [without_additions(*pair) for pair in zip(now, then, strict=True)]
    return now


def recorded(name, now):
    """What 0.1.0 gave, which is `now` while that is being recorded."""
    path = RELEASED / "answers.json"
    answers = json.loads(path.read_text())
    if RECORD:
        answers[name] = now
        path.write_text(json.dumps(answers, indent=1) + "\n")
    return answers[name]


@pytest.fixture
def old_project(repo, tmp_path, monkeypatch):
    """The project, committed, with a build folder beside it and cufix on PATH."""
    shutil.copytree(RELEASED / "project", repo.root, dirs_exist_ok=True)
    repo.commit()

    commands = {"flags/table.cpp": "g++ -DWIDTH=4", "flags/brittle.c": "gcc"}
    database = [
        {"directory": str(repo.root), "file": name, "command": f"{compiler} -c {name}"}
        for name, compiler in commands.items()
    ]
    repo.write("../build/compile_commands.json", json.dumps(database))

    (tmp_path / "build/cufix").symlink_to(repo.binary)
    monkeypatch.setenv("PATH", f"{tmp_path / 'build'}:{os.environ['PATH']}")
    return repo


@pytest.mark.parametrize("name", RUNS)
def test_a_run_gives_what_it_gave(name, old_project):
    settings, command = RUNS[name]
    if settings:
        old_project.write(".cufix.yaml", settings + "\n")
    before = old_project.files()
    done = old_project.command("sh", "-c", command)
    assert "Sanitizer" not in done.stderr

    now = {
        "status": done.returncode,
        "output": what_a_script_reads(done.stdout),
        "changes": changes(before, old_project.files()),
    }
    then = recorded(name, now)
    assert now | {"output": without_additions(now["output"], then["output"])} == then, done.stderr


@pytest.fixture
def migrated(project):
    """Sources that 0.1.0 rewrote, beside its headers."""
    shutil.copytree(RELEASED / "migrated", project.root, dirs_exist_ok=True)
    return project


def build(project, name):
    """Compile against the stand-in runtime, where each call and launch fails with its argument."""
    header_tests = ROOT / "tests/header"
    project.write("host.cpp", f'#line 1 "{name}"\n' + re.sub("<<<.*>>>", "", project.read(name)))
    project.command("gcc", "-c", header_tests / "fake_cuda.c", status=0)
    renames = ["__global__=", "scale=fake_launch", "cudaSetDevice=cudaFake"]
    renames += ["cudaStreamDestroy=cudaFake"]
    flags = ["-include", header_tests / "fake_cuda.h", *(f"-D{rename}" for rename in renames)]
    project.command("g++", *flags, "host.cpp", "fake_cuda.o", "-pthread", "-rdynamic", status=0)


def ending(project, *arguments, **options):
    done = project.command("./a.out", *arguments, **options)
    return {
        "status": done.returncode,
        "output": done.stdout.splitlines(),
        "reports": re.findall(r"\w+\.cu:\d+: .*", done.stderr),
    }


def update_headers(project):
    for name in ("cufix.h", "cufix.hpp"):
        project.write(name, project.run("header", name, status=0).stdout)


def test_migrated_sources_need_nothing_more(migrated):
    before = migrated.files()
    assert migrated.findings(status=0) == []
    migrated.run("fix", status=0)
    assert migrated.files() == before


@pytest.mark.parametrize("name", ["exits.cu", "warns.cu", "throws.cu", "by_hand.cu"])
def test_a_migrated_source_ends_alike_with_the_new_headers(name, migrated):
    update_headers(migrated)
    build(migrated, name)

    now = {site: ending(migrated, site) for site in ("none", "call", "launch", "release")}
    for policy in ("warn", "abort"):
        now[policy] = ending(migrated, "call", env={"CUFIX_ON_ERROR": policy})
    assert now == recorded(f"program: {name}", now)


@pytest.mark.parametrize("form", ["exit", "warn", "throw"])
def test_new_code_is_fixed_with_the_old_headers(form, migrated):
    before = migrated.files()
    source = migrated.read(f"{form}s.cu")
    bare = re.sub(r"CUFIX_\w+\((.*)\);", r"\1;", re.sub('#include "cufix.*\n', "", source))
    assert "CUFIX" not in bare
    migrated.write(f"{form}s.cu", bare)

    migrated.run("fix", "--on-error", form, status=0)
    assert migrated.files() == before


def test_a_first_throw_beside_the_old_header_says_how_to_update_it(migrated):
    (migrated / "cufix.hpp").unlink()
    migrated.write("new.cu", "int main() {\n    cudaSetDevice(2);\n}\n")
    before = migrated.files()
    refused = migrated.run("fix", "--on-error", "throw", "new.cu", status=2)
    assert "cufix header > cufix.h" in refused.stderr
    assert migrated.files() == before

    migrated.write("cufix.h", migrated.run("header").stdout)
    migrated.run("fix", "--on-error", "throw", "new.cu", status=0)
    build(migrated, "new.cu")
    assert "cufix::error" in migrated.command("./a.out").stderr
