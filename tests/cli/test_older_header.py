"""A project's older copy of cufix.h is refused only for a fix that it cannot serve."""

import pytest

# What tells the first version from today's: the macros that it defines.
FIRST_HEADER = """\
#define CUFIX_VERSION 1
#define CUFIX_CHECK(...) (__VA_ARGS__)
#define CUFIX_CHECK_IN(word, ...) (__VA_ARGS__)
#define CUFIX_LAUNCH(...) (__VA_ARGS__)
"""


def fix(project, name, source):
    project.write("cufix.h", FIRST_HEADER)
    project.write(name, source)
    done = project.run("fix", name)
    return done, project.files()[name].decode()


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("image.cpp", "void f() { nppsZero_8u(0, 1); }\n"),
        ("monitor.c", "nvmlReturn_t probe(void);\nvoid f(void) { probe(); }\n"),
        ("launch.hip", "void f() { hipLaunchKernelGGL(k, 1, 1, 0, 0); }\n"),
    ],
)
def test_a_fix_that_needs_more_asks_for_an_update(project, name, source):
    done, after = fix(project, name, source)
    assert after == source
    assert "cufix header >" in done.stderr


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("copy.hip", "void f() { hipSetDevice(0); k<<<1, 1>>>(); }\n"),
        ("decode.cpp", "void f() { nvjpegCreateSimple(0); }\n"),
    ],
)
def test_other_fixes_use_the_copy_as_it_is(project, name, source):
    done, after = fix(project, name, source)
    assert done.returncode == 0
    assert "CUFIX_CHECK(" in after
    assert project.files()["cufix.h"].decode() == FIRST_HEADER
