"""The fixtures of the command-line tests, and copies of cufix to install from."""

import shutil
import subprocess

import pytest
from cli.cases import ROOT
from cli.conftest import _plain_environment, binary, project, repo  # noqa: F401


@pytest.fixture(scope="session")
def checkout(tmp_path_factory):
    """The working tree as a git repository elsewhere, tagged `tested`."""
    folder = tmp_path_factory.mktemp("checkout") / "cufix"
    shutil.copytree(ROOT, folder, ignore=not_sources)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.com"]
    for words in ("init --quiet", "add --all", "commit --quiet --message=Copy", "tag tested"):
        env = {"PATH": "/usr/bin:/bin"}  # without the developer's settings
        subprocess.run([*git, *words.split()], cwd=folder, env=env, check=True)
    return folder


def not_sources(folder, names):
    at_top = folder == str(ROOT)
    return [name for name in names if at_top and (name == ".git" or name.startswith("build"))]


@pytest.fixture(scope="session")
def prefix(tmp_path_factory, binary):  # noqa: F811
    """Where `cmake --install` has put the build under test."""
    folder = tmp_path_factory.mktemp("prefix")
    subprocess.run(["cmake", "--install", binary.parent, "--prefix", folder], check=True)
    return folder
