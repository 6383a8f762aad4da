"""No fault, link or second run may cost a file."""

import contextlib
import os
import resource
import signal
import stat
import struct

import pytest
from samples import BARE, BY_HAND, is_fixed, locked, started, wait_until, write_all


def test_the_mode_is_kept(project):
    project.write("a.cu", BARE).chmod(0o751)
    project.run("fix", status=0, umask=0o027)
    assert is_fixed(project, "a.cu")
    assert stat.S_IMODE((project / "a.cu").stat().st_mode) == 0o751
    assert stat.S_IMODE((project / "cufix.h").stat().st_mode) == 0o640


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
def test_the_owner_is_kept(project):
    os.chown(project.write("a.cu", BARE), 1234, 5678)
    project.run("fix", status=0)
    assert is_fixed(project, "a.cu")
    assert ((project / "a.cu").stat().st_uid, (project / "a.cu").stat().st_gid) == (1234, 5678)


def test_extended_attributes_are_kept(project):
    try:
        os.setxattr(project.write("a.cu", BARE), "user.note", b"mine")
    except OSError:
        pytest.skip("this file system has no extended attributes")
    project.run("fix", status=0)
    assert is_fixed(project, "a.cu")
    assert os.getxattr(project / "a.cu", "user.note") == b"mine"


@pytest.mark.parametrize("named", [["."], ["link.cu"], ["link.cu", "a.cu", "."]])
def test_a_link_is_written_through_once_and_kept(repo, named):
    write_all(repo, "a.cu")
    (repo / "link.cu").symlink_to("a.cu")
    said = repo.run("fix", *named, status=0).stderr
    assert "fixed 1 finding in 1 file" in said
    assert "warning" not in said
    assert os.readlink(repo / "link.cu") == "a.cu"
    assert is_fixed(repo, "a.cu")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.chmod(0o444), "it is read-only"),
        (lambda path: path.parent.chmod(0o555), "its folder is read-only"),
        (lambda path: os.link(path, path.with_suffix(".bak")), "it has other hard links"),
    ],
    ids=["file", "folder", "hard-link"],
)
def test_a_file_that_cannot_be_replaced_is_reported_and_left(project, spoil, cause):
    spoil(project.write("src/a.cu", BARE))
    before = project.files()
    done = project.run("fix", status=2)
    assert f"src/a.cu: not changed: {cause}" in done.stderr
    assert "src/a.cu:2:5: warning" in done.stdout
    assert project.files() == before


def test_a_read_only_root_gets_no_header_and_its_files_no_include(project):
    project.write("src/a.cu", BARE).parents[1].chmod(0o555)
    assert "its folder is read-only" in project.run("fix", status=2).stderr
    assert project.files() == {"src/a.cu": BARE.encode()}


def full_at(size):
    """Options for a run in which writing past `size` bytes of any file fails."""
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))}


def test_no_room_for_the_header_means_no_include(project):
    write_all(project, "a.cu")
    assert "its fix needs cufix.h" in project.run("fix", status=2, **full_at(1000)).stderr
    assert project.files() == {"a.cu": BARE.encode()}


def test_no_room_for_a_file_leaves_it_whole_and_a_rerun_finishes(project):
    large = BARE + "// filler\n" * 20_000
    project.write("large.cu", large)
    write_all(project, "small.cu")
    said = project.run("fix", status=2, **full_at(100_000)).stderr
    assert "large.cu: not changed: it could not be written" in said
    assert list(project.files()) == ["cufix.h", "large.cu", "small.cu"]
    assert project.read("large.cu") == large
    assert is_fixed(project, "small.cu")
    assert "fixed 1 finding" in project.run("fix", status=0).stderr


def test_a_disk_that_fills_up_leaves_whole_files_and_a_rerun_finishes(project, tmp_path):
    if project.command("unshare", "-rm", "mount", "-t", "tmpfs", "none", ".").returncode:
        pytest.skip("this system lets no user mount a file system of their own")
    large = BARE + "// filler\n" * 20_000
    project.write("large.cu", large)
    write_all(project, "small.cu")
    (tmp_path / "disk").mkdir()
    script = """
        set -e
        mount -t tmpfs -o size=1m none ../disk && cp -R . ../disk && cd ../disk
        head -c 700000 /dev/zero > filler
        "$0" fix || echo "status $?"
        rm filler && cp -R . ../project
        "$0" fix
    """
    done = project.command("unshare", "-rm", "sh", "-c", script, project.binary, status=0)
    assert "status 2" in done.stdout
    assert "large.cu: not changed: it could not be written: No space left" in done.stderr
    assert list(project.files()) == ["cufix.h", "large.cu", "small.cu"]
    assert project.read("large.cu") == large
    assert is_fixed(project, "small.cu")


def test_a_report_that_cannot_be_written_is_an_error(project):
    write_all(project, "a.cu")
    with open("/dev/full", "w") as full, started(project, "check", stdout=full) as run:
        assert "standard output could not be written" in run.communicate()[1]
        assert run.returncode == 2


def test_a_closed_pipe_does_not_stop_a_fix(project):
    project.write("a.cu", BARE + BY_HAND).chmod(0o444)
    write_all(project, "b.cu")
    reader, writer = os.pipe()
    os.close(reader)
    with started(project, "fix", stdout=writer, stderr=writer) as run:
        assert run.wait() == 2
    os.close(writer)
    assert is_fixed(project, "b.cu")


def test_a_file_takes_no_access_list_from_its_folder(project):
    path = project.write("a.cu", BARE)
    entries = [(1, 7, -1), (2, 7, 1234), (4, 5, -1), (16, 7, -1), (32, 0, -1)]
    default = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *each) for each in entries)
    try:
        os.setxattr(project.root, "system.posix_acl_default", default)
    except OSError:
        pytest.skip("this file system has no access lists")
    project.run("fix", status=0)
    assert is_fixed(project, "a.cu")
    assert "system.posix_acl_access" not in os.listxattr(path)


@pytest.mark.parametrize("edited", ["b/b.cu", "c/c.cu"])
def test_an_edit_made_during_the_run_survives(project, edited):
    write_all(project, "a.cu", "b/b.cu", "c/c.cu")
    with contextlib.ExitStack() as running:
        with locked(project / "b"):
            run = running.enter_context(started(project, "fix"))
            wait_until(lambda: is_fixed(project, "a.cu"))
            project.write(edited, "// saved just now\n" + BARE)
        said = run.communicate()[1]
    assert run.returncode == 2
    assert said.count("it changed since cufix read it") == 1
    assert project.read(edited) == "// saved just now\n" + BARE


@pytest.fixture
def many(project):
    names = [f"d{n % 5}/f{n:03}.cu" for n in range(150)]
    write_all(project, *names)
    return sorted(names)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
@pytest.mark.parametrize("after", [0, 13, 77])
def test_a_signal_leaves_whole_files_and_a_rerun_finishes(project, many, number, after):
    def obey_interrupts():  # a background job inherits them ignored
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with locked(project / "d4"), started(project, "fix", preexec_fn=obey_interrupts) as run:
        wait_until(lambda: project.read(many[after]) != BARE)
        run.send_signal(number)
        assert run.wait() == -number
    assert all(project.read(n) == BARE or is_fixed(project, n, "../cufix.h") for n in many)
    assert project.read("cufix.h") == project.run("header").stdout
    if number != signal.SIGKILL:
        assert set(project.files()) == {"cufix.h", *many}
    project.run("fix", status=0)
    assert set(project.files()) == {"cufix.h", *many}
    assert all(is_fixed(project, name, "../cufix.h") for name in many)


def test_two_runs_at_once_damage_nothing(project, many):
    with started(project, "fix") as first, started(project, "fix") as second:
        said = [run.communicate()[1] for run in (first, second)]
        assert (first.returncode, second.returncode) == (0, 0), said
    assert set(project.files()) == {"cufix.h", *many}
    assert all(is_fixed(project, name, "../cufix.h") for name in many)
    assert project.read("cufix.h") == project.run("header").stdout


def test_a_second_run_reads_nothing_until_the_first_has_ended(project):
    write_all(project, "a/a.cu", "b/b.cu")
    with contextlib.ExitStack() as running:
        with locked(project / "b"):
            first = running.enter_context(started(project, "fix"))
            wait_until(lambda: project.read("a/a.cu") != BARE)
            second = running.enter_context(started(project, "fix", "a"))
            assert "Waiting for another `cufix fix`" in second.stderr.readline()
        assert "fixed 2 findings" in first.communicate()[1]
        assert "nothing to fix" in second.communicate()[1]
    assert (first.returncode, second.returncode) == (0, 0)
