"""Fixtures that run the binary named by $CUFIX in a scratch folder or git repository."""

import json
import os
import subprocess
from pathlib import Path

import pytest

# A guard against a hang, far above what any run takes.
PATIENCE = 600


class Project:
    """A scratch folder, and the commands that a user would run in it."""

    def __init__(self, root, binary):
        self.root = root
        self.binary = binary

    def __truediv__(self, name):
        return self.root / name

    def write(self, name, content):
        """Write text or bytes exactly as given, making folders as needed."""
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(os.fsencode(content))
        return path

    def read(self, name):
        """The file's text with its line ends; undecodable bytes become surrogates."""
        return os.fsdecode((self.root / name).read_bytes())

    def files(self):
        """The bytes of every file outside .git, by relative path."""
        return {
            str(path.relative_to(self.root)): path.read_bytes()
            for path in sorted(self.root.rglob("*"))
            if path.is_file() and ".git" not in path.relative_to(self.root).parts
        }

    def command(self, *words, status=None, stdin="", env=None, cwd=".", **options):
        """Run any program here. Output is decoded as by read(); `status` is asserted if given."""
        done = subprocess.run(
            [str(word) for word in words],
            cwd=self.root / cwd,
            input=os.fsencode(stdin),
            env={**os.environ, **(env or {})},
            capture_output=True,
            timeout=PATIENCE,
            check=False,
            **options,
        )
        done.stdout, done.stderr = os.fsdecode(done.stdout), os.fsdecode(done.stderr)
        assert status in (None, done.returncode), (
            f"{done.args} exited with {done.returncode}, not {status}\n{done.stdout}{done.stderr}"
        )
        return done

    def run(self, *arguments, **options):
        """Run cufix with the options of command(). A sanitizer's report fails the test."""
        done = self.command(self.binary, *arguments, **options)
        assert "Sanitizer" not in done.stderr, done.stderr
        assert "runtime error:" not in done.stderr, done.stderr
        return done

    def findings(self, *arguments, **options):
        """What `cufix check` reports, from its JSON."""
        return json.loads(self.run("check", "--output-format=json", *arguments, **options).stdout)

    def git(self, *arguments, **options):
        """Run git, which must succeed, and return its output."""
        return self.command("git", *arguments, status=0, **options).stdout

    def commit(self, message="Save"):
        """Commit everything."""
        self.git("add", "--all")
        self.git("commit", "--quiet", "--allow-empty", "--message", message)


@pytest.fixture(autouse=True)
def _plain_environment(monkeypatch, tmp_path_factory):
    """Keep the developer's git settings, hooks and colours out of the tests."""
    for name in list(os.environ):
        if name.startswith(("GIT_", "PRE_COMMIT", "GITHUB_")) or name == "NO_COLOR":
            monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path_factory.getbasetemp()))
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "Test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.com")


@pytest.fixture(scope="session")
def binary():
    """The absolute path of the cufix under test."""
    if "CUFIX" not in os.environ:
        pytest.exit("set CUFIX to the binary to test, such as build/cufix")
    return Path(os.environ["CUFIX"]).resolve()


@pytest.fixture
def project(tmp_path, binary):
    """An empty folder outside any git repository; tmp_path, its parent, is free for other files."""
    root = tmp_path / "project"
    root.mkdir()
    return Project(root, binary)


@pytest.fixture
def repo(project):
    """The same folder as a git repository on the branch main, without commits."""
    project.git("init", "--quiet", "--initial-branch=main")
    return project
