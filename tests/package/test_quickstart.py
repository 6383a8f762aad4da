"""The one command that builds cufix in a fresh checkout and shows it at work."""

from sample import UNCHECKED


def test_it_checks_the_example_and_leaves_the_checkout_clean(checkout, project, monkeypatch):
    monkeypatch.delenv("CUFIX_BUILD_DIR", raising=False)
    said = project.command(checkout / "tool/quickstart.sh", status=0).stdout
    assert "unchecked-call" in said
    assert "unchecked-launch" in said
    assert project.git("-C", checkout, "status", "--porcelain") == ""


def test_it_checks_the_paths_given(checkout, project, monkeypatch):
    monkeypatch.delenv("CUFIX_BUILD_DIR", raising=False)
    project.write("my code/start.cu", UNCHECKED)
    done = project.command(checkout / "tool/quickstart.sh", "my code", status=1)
    assert "my code/start.cu:4:5" in done.stdout
