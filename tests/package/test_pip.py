"""A wheel built from a git URL installs the binary and everything beside it."""

import sys

from sample import assert_installed


def test_wheel_from_a_git_url(checkout, project, tmp_path):
    environment = tmp_path / "environment"
    pip = environment / "bin/pip"
    project.command(sys.executable, "-m", "venv", environment, status=0)
    project.command(pip, "wheel", f"git+file://{checkout}@tested", "-w", tmp_path, status=0)
    (wheel,) = tmp_path.glob("cufix-*-py3-none-*.whl")
    assert f"cufix {wheel.name.split('-')[1]}" in project.run("--version").stdout

    project.command(pip, "install", "--no-index", wheel, status=0)
    assert_installed(environment, project)
    project.command(pip, "uninstall", "--yes", "cufix", status=0)
    assert not (environment / "bin/cufix").exists()
