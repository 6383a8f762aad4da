"""What `fix` does where only the project's own habit shows that a call yields a status."""

import pytest

SOURCE = """\
#include <warpdrive.h>
#define WD_CHECK(call) do { if ((call) != WD_SUCCESS) abort(); } while (0)
void a(wdHandle h) { WD_CHECK(wdEngage(h, 1)); WD_CHECK(wdEngage(h, 2)); WD_CHECK(wdEngage(h, 3)); }
void b(wdHandle h) { wdEngage(h, 4); }
"""


def test_cufix_writes_none_of_its_macros_and_names_the_check(project):
    project.write("drive.cpp", SOURCE)
    done = project.run("fix", ".", status=1)
    assert project.files() == {"drive.cpp": SOURCE.encode()}
    assert "WD_CHECK" in done.stdout


def test_macros_auto_writes_the_check_of_the_precedent(project):
    project.write(".cufix.yaml", "macros: auto\n")
    project.write("drive.cpp", SOURCE)
    project.run("fix", ".", status=0)
    assert b"WD_CHECK(wdEngage(h, 4));" in project.files()["drive.cpp"]


@pytest.mark.parametrize(
    ("test", "places", "counts"),
    [
        ("if (wdEngage(h, size(h)) != WD_SUCCESS) abort();", 3, True),
        ("if (wd::Status::Ok == wdEngage(h, 1)) return;", 3, True),
        ("int e; if ((e = wdEngage(h, 1)) != WD_OK) abort();", 3, True),
        ("int e = wdEngage(h, 1);\nif (e != WD_SUCCESS) abort();", 3, True),
        ("if (wdEngage(h, 1) != WD_SUCCESS) abort();", 2, False),
        ("if (wdEngage(h, 1) != 0) abort();", 3, False),
        ("if (h->wdEngage(1) != WD_SUCCESS) abort();", 3, False),
        ("int n = wdEngage(h, 1); if (other != WD_SUCCESS) abort();", 3, False),
    ],
)
def test_a_comparison_with_success_is_a_precedent(project, test, places, counts):
    text = "".join(f"void f{i}(wdHandle h) {{ {test} }}\n" for i in range(places))
    text += "void g(wdHandle h) { wdEngage(h, 4); }\n"
    project.write(".cufix.yaml", "macros: auto\n")
    project.write("drive.cpp", text)
    done = project.run("fix", status=int(counts))
    assert ("the status of wdEngage is dropped" in done.stdout) == counts
    assert project.read("drive.cpp") == text


def test_mpi_calls_that_are_tested_by_hand_set_no_precedent(project):
    tests = "if (MPI_Barrier(c) != MPI_SUCCESS) abort();\n" * 3
    project.write("a.cpp", f"void f(MPI_Comm c) {{\n{tests}MPI_Barrier(c);\n}}\n")
    project.run("check", status=0)
