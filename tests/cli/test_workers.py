"""A worker that is stuck in a parse, and what the user sees meanwhile."""

import contextlib
import os
import pty
import signal
from pathlib import Path

import pytest
from samples import is_fixed, started, wait_until, write_all


@contextlib.contextmanager
def stuck(project, *arguments, **options):
    """Yields a run and its one worker, which waits in its first parse, reading a FIFO."""
    fifo = project.root.parent / "never.h"
    os.mkfifo(fifo)

    def open_writer():
        assert run.poll() is None, run.communicate()
        with contextlib.suppress(OSError):  # until the FIFO has a reader
            return os.open(fifo, os.O_WRONLY | os.O_NONBLOCK)

    with started(project, *arguments, "-j1", "--", "-include", fifo, **options) as run:
        writer = wait_until(open_writer)
        fifo.unlink()
        fifo.write_text("")
        yield run, int(project.command("pgrep", "-P", run.pid, status=0).stdout)
        os.close(writer)


@pytest.mark.parametrize(
    ("number", "cause"), [(signal.SIGKILL, "crashed (Killed)"), (signal.SIGALRM, "took more than")]
)
def test_a_lost_worker_costs_one_files_ast(project, number, cause):
    write_all(project, "a.cu", "b.cu")
    with stuck(project, "fix") as (run, worker):
        os.kill(worker, number)
        said = run.communicate()[1]
    assert run.returncode == 0, said
    assert f"a.cu: the parse {cause}" in said
    assert "b.cu: the parse" not in said
    assert is_fixed(project, "a.cu")
    assert is_fixed(project, "b.cu")


def has_ended(process):
    try:
        return Path(f"/proc/{process}/stat").read_text().rsplit(")", 1)[1].split()[0] == "Z"
    except OSError:
        return True


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_no_worker_outlives_the_run(project, number):
    write_all(project, "a.cu")
    with stuck(project, "fix") as (run, worker):
        run.send_signal(number)
        assert run.wait() == -number
        wait_until(lambda: has_ended(worker))
    assert list(project.files()) == ["a.cu"]


@pytest.mark.parametrize(("variables", "has_bar"), [({}, True), ({"CI": "true"}, False)])
def test_a_long_run_shows_progress_on_a_terminal_but_not_in_a_log(project, variables, has_bar):
    write_all(project, "a.cu", "b.cu")
    environment = {name: value for name, value in os.environ.items() if name != "CI"}
    ours, theirs = pty.openpty()
    options = {"stderr": theirs, "env": environment | {"TERM": "xterm"} | variables}
    with stuck(project, "check", **options) as (run, worker):
        project.command("sleep", "0.6")  # long enough for a bar; any longer changes nothing
        os.kill(worker, signal.SIGKILL)
        run.communicate()
    os.close(theirs)
    shown = b""
    with contextlib.suppress(OSError):
        while part := os.read(ours, 4096):
            shown += part
    os.close(ours)
    assert (b"] 1/2 files" in shown) == has_bar
    assert (b"\r\x1b[K" in shown) == has_bar
    assert b"Checked 2 files" in shown
