"""The self-contained wheel. CUFIX_WHEEL names one to test; without it, one is built."""

import json
import os
import platform
import re
import shlex
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest
import yaml
from cli.cases import ROOT
from cli.conftest import Project
from sample import UNCHECKED, WRAPPED, assert_main_job

# With no network, and with the /proc that any running system has.
UNSHARE = ["unshare", "--net", "--pid", "--fork", "--mount-proc"]

# Only libclang knows what `wait` returns, and only with its own stddef.h does the #if hold.
THROUGH_A_POINTER = """\
#include <stddef.h>
typedef enum cudaError { cudaSuccess } cudaError_t;
struct Table {
#ifdef offsetof
    cudaError_t (*wait)(void);
#endif
};
void run(const Table &table) {
    table.wait();
}
"""


@pytest.fixture(scope="module")
def wheel(request, tmp_path_factory):
    if "CUFIX_WHEEL" in os.environ:
        return Path(os.environ["CUFIX_WHEEL"]).resolve()
    script = request.getfixturevalue("checkout") / "tool/scripts/wheel.sh"
    printed = subprocess.check_output([script, tmp_path_factory.mktemp("dist")], text=True)
    return Path(printed.strip())


@pytest.fixture
def bare_root(tmp_path):
    """The smallest system of this release that has Python and git."""
    if os.geteuid() != 0:
        pytest.skip("the bare root needs root")
    if not shutil.which("debootstrap"):
        pytest.skip("the bare root needs debootstrap")
    if subprocess.run([*UNSHARE, "--root=/", "true"], check=False).returncode:
        pytest.skip("the bare root needs chroot and namespaces, which this system refuses")

    system = platform.freedesktop_os_release()
    components = "main,universe" if system["ID"] == "ubuntu" else "main"
    root = tmp_path / "root"
    options = ["--variant=minbase", "--include=python3-venv,git", f"--components={components}"]
    # What debootstrap mounts goes away with its namespace, even if it fails.
    command = ["unshare", "--mount", "debootstrap", *options, system["VERSION_CODENAME"], root]
    subprocess.run(command, check=True)
    yield root
    shutil.rmtree(root)


def program_in(root, program):
    """A script that runs the program inside the root, in /work, with a bare environment."""
    script = root.parent / f"run-{Path(program).name}"
    words = [*UNSHARE, f"--root={root}", "--wd=/work", "env", "-i", "PATH=/usr/bin", program]
    script.write_text(f'#!/bin/sh\nexec {shlex.join(words)} "$@"\n')
    script.chmod(0o755)
    return script


def test_it_does_the_main_job_in_a_bare_root(wheel, bare_root):
    for pattern in ("usr/bin/gcc", "usr/lib/**/libclang*", "usr/lib/**/libjansson*"):
        assert not list(bare_root.glob(pattern))
    (bare_root / "work").mkdir()
    shutil.copy(wheel, bare_root)
    cufix = program_in(bare_root, "/opt/tools/bin/cufix")
    project = Project(bare_root / "work", cufix)

    project.command(program_in(bare_root, "python3"), "-m", "venv", "/opt/tools", status=0)
    pip = program_in(bare_root, "/opt/tools/bin/pip")
    project.command(pip, "install", "--no-index", f"/{wheel.name}", status=0)

    project.command(program_in(bare_root, "git"), "init", status=0)
    project.write(".gitignore", "generated.cu\n")
    project.write("generated.cu", UNCHECKED)
    assert_main_job(cufix, project)
    assert project.read("generated.cu") == UNCHECKED

    project.write("table.cpp", THROUGH_A_POINTER)
    assert [found["line"] for found in project.findings("table.cpp", "--", "-std=c++17")] == [9]

    project.command(pip, "uninstall", "--yes", "cufix", status=0)
    assert not list(bare_root.glob("opt/tools/*/cufix"))


def test_it_fits_the_limits_of_pypi_and_pre_commit_ci(wheel):
    assert re.fullmatch(r"cufix-[\d.]+-py3-none-manylinux_\w+\.whl", wheel.name)
    assert wheel.stat().st_size < 100_000_000

    room_for_pip = 25 << 20
    with zipfile.ZipFile(wheel) as archive:
        assert sum(entry.file_size for entry in archive.infolist()) + room_for_pip < 250 << 20


def test_each_package_that_auditwheel_took_from_has_its_notice(wheel):
    with zipfile.ZipFile(wheel) as archive:
        entries = {Path(name).name: name for name in archive.namelist()}
        components = json.loads(archive.read(entries["auditwheel.cdx.json"]))["components"]
    packages = {component["name"] for component in components} - {"cufix"}

    assert "libjansson4" in packages
    assert {name for name in packages if f"{name}.copyright" not in entries} == set()
    assert "Apache-2.0" in entries


def test_the_config_in_the_release_notes_runs_it_as_a_hook(wheel, repo, tmp_path, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "hooks"))
    script = ROOT / "tool/scripts/release_notes.sh"
    notes = repo.command(script, wheel, wheel.parent.as_uri(), status=0).stdout
    repo.write(".pre-commit-config.yaml", re.search(r"```yaml\n(.*)```", notes, re.DOTALL)[1])
    repo.write("start.cu", UNCHECKED)
    repo.git("add", "--all")

    assert "files were modified" in repo.command("pre-commit", "run", status=1).stdout
    assert WRAPPED in repo.read("start.cu")
    repo.git("add", "--all")
    assert "Passed" in repo.command("pre-commit", "run", status=0).stdout


def test_the_recipe_takes_the_same_files_as_the_hooks():
    recipe = yaml.safe_load((ROOT / "docs/recipes/pre-commit-wheel.yml").read_text())
    hooks = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    assert {hook["files"] for hook in hooks} == {recipe["repos"][0]["hooks"][0]["files"]}
