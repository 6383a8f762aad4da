"""What `fix` does where only the project's own habit shows that a call yields a status."""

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
