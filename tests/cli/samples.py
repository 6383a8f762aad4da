"""Small sources, and helpers, that the tests of the command line share."""

import contextlib
import fcntl
import os
import subprocess
import time

from conftest import PATIENCE

BARE = "void f(float **d) {\n    cudaMalloc(d, 4);\n}\n"
CLEAN = "int f(float **d) {\n    return cudaMalloc(d, 4);\n}\n"
BY_HAND = "void g(int *n) {\n    cudaGetDeviceCount(n);\n}\n"
AWKWARD_NAMES = ["a b.cu", "é中.cu", 'q"uo\\te.cu', "new\nline.cu", "::x,%0A.cu", "\x1b[2J.cu"]
AWKWARD_NAMES += ["-n.cu", os.fsdecode(b"caf\xe9.cu")]


def is_fixed(project, name, header="cufix.h"):
    """Whether the file is BARE with its fix."""
    lines = [line for line in project.read(name).splitlines() if line]
    wrapped = BARE.replace("cudaMalloc(d, 4)", "CUFIX_CHECK(cudaMalloc(d, 4))")
    return lines == [f'#include "{header}"', *wrapped.splitlines()]


def write_all(project, *names):
    for name in names:
        project.write(name, BARE)


def paths(project, *arguments, **options):
    """The path of each finding, in order."""
    return [finding["path"] for finding in project.findings(*arguments, **options)]


def wait_until(condition):
    """Return the condition's first true value. The limit only guards against a hang."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.002)
    return value


@contextlib.contextmanager
def started(project, *arguments, **options):
    """cufix, running in the background."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([project.binary, *arguments], cwd=project.root, **pipes | options) as run:
        try:
            yield run
        finally:
            run.kill()


@contextlib.contextmanager
def locked(folder):
    """Hold the lock that a fix takes on a folder, so that a run stops just before writing there."""
    descriptor = os.open(folder, os.O_RDONLY)
    fcntl.flock(descriptor, fcntl.LOCK_EX)
    try:
        yield
    finally:
        os.close(descriptor)
