"""`fix --verify`: what built still builds."""

import json
import shutil
import signal

import pytest
from samples import started, wait_until

needs_nvcc = pytest.mark.skipif(not shutil.which("nvcc"), reason="needs nvcc")
needs_cmake = pytest.mark.skipif(not shutil.which("cmake"), reason="needs cmake")

DECLARATIONS = 'extern "C" int cudaDeviceSynchronize();\n'
SOUND = "void {name}() {{ cudaDeviceSynchronize(); }}\n"
# The include that a fix adds moves this line.
FRAGILE = SOUND + 'static_assert(__LINE__ == 2, "the line moved");\n'

CMAKE = """\
cmake_minimum_required(VERSION 3.22)
project(sample CUDA)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_library(sample sound.cu fragile.cu user.cu)
set_target_properties(sample PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
target_include_directories(sample PRIVATE "in clude")
target_compile_options(sample PRIVATE --keep -MD)
"""


def write_database(project, *sources, compiler="c++"):
    """Commands for the host compiler, with a stand-in for the toolkit."""
    project.write("../toolkit.h", DECLARATIONS)
    flags = ["-include", "../../toolkit.h", "-MD", "-MF", "a.d", "-save-temps", "-o", "a.o", "-c"]
    entries = [
        {
            "directory": str(project / "build"),
            "file": f"../{source}",
            "arguments": [compiler, *flags, f"../{source}"],
        }
        for source in sources
    ]
    project.write("build/compile_commands.json", json.dumps(entries))


def verify(project, *arguments, **options):
    """Runs the fix, and returns its result with the files that it changed or made."""
    scratch = project.root.parent / "scratch"
    scratch.mkdir(exist_ok=True)
    before = project.files()
    done = project.run(
        "fix", "--verify", "-p", "build", *arguments, env={"TMPDIR": str(scratch)}, **options
    )
    assert not list(scratch.iterdir())
    return done, {name for name, text in project.files().items() if before.get(name) != text}


def line_with(done, words):
    (line,) = [line for line in done.stderr.splitlines() if words in line]
    return line


@needs_nvcc
@needs_cmake
def test_a_cmake_project_still_builds(project):
    project.write("CMakeLists.txt", CMAKE)
    project.write("sound.cu", "__global__ void kernel() {}\nvoid a() { kernel<<<1, 1>>>(); }\n")
    project.write("fragile.cu", FRAGILE.format(name="b"))
    project.write("user.cu", "#include <shared.cuh>\n")
    project.write("in clude/shared.cuh", "inline " + SOUND.format(name="c"))
    project.command("cmake", "-S.", "-Bbuild", status=0)
    done, changed = verify(project, "-j2", "--exclude=build/**", status=2)
    assert changed == {"sound.cu", "in clude/shared.cuh", "cufix.h"}
    assert "the line moved" in line_with(done, "fragile.cu: restored")
    assert "not verified" not in done.stderr
    project.command("cmake", "--build", "build", status=0)


@needs_nvcc
@pytest.mark.skipif(not shutil.which("bear"), reason="needs bear")
def test_a_command_that_compiles_and_links(project):
    project.write("a.cu", SOUND.format(name="a"))
    project.write("b.cpp", "#include <cuda_runtime.h>\nint main() { cudaDeviceSynchronize(); }\n")
    (project / "build").mkdir()
    project.command("bear", "--", "nvcc", "../a.cu", "../b.cpp", "-o", "app", cwd="build", status=0)
    done, changed = verify(project, status=0)
    assert changed == {"a.cu", "b.cpp", "cufix.h"}
    assert "not verified" not in done.stderr


def test_a_sound_fix_leaves_nothing_else_behind(project):
    project.write("a.cpp", SOUND.format(name="a"))
    write_database(project, "a.cpp")
    done, changed = verify(project, status=0)
    assert changed == {"a.cpp", "cufix.h"}
    assert "a.cpp" not in done.stderr
    assert "version control" in line_with(done, "Wrote cufix.h")


def test_a_header_is_restored_and_its_includer_kept(project):
    project.write("fragile.h", FRAGILE.format(name="h"))
    project.write("a.cpp", '#include "fragile.h"\n' + SOUND.format(name="a"))
    write_database(project, "a.cpp")
    done, changed = verify(project, status=2)
    assert changed == {"a.cpp", "cufix.h"}
    assert "the line moved" in line_with(done, "fragile.h: restored")
    assert project.command("c++", "-include", "../toolkit.h", "-fsyntax-only", "a.cpp").stderr == ""


@pytest.mark.parametrize(("form", "headers"), [("exit", 1), ("throw", 2)])
def test_the_summary_names_a_header_that_no_kept_fix_needs(project, form, headers):
    project.write("a.cpp", FRAGILE.format(name="a"))
    write_database(project, "a.cpp")
    done, changed = verify(project, "--on-error", form, status=2)
    assert len(changed) == headers
    for header in changed:
        assert "not kept" in line_with(done, f"Wrote {header} ")
    assert "version control" not in done.stderr


def test_what_could_not_be_verified_is_fixed_and_named(project):
    project.write("broken.cpp", SOUND.format(name="a") + "int x = undeclared;\n")
    project.write("unlisted.cpp", SOUND.format(name="b"))
    write_database(project, "broken.cpp")
    done, changed = verify(project, status=0)
    assert changed == {"broken.cpp", "unlisted.cpp", "cufix.h"}
    assert "did not build before" in line_with(done, "broken.cpp: fixed but not verified")
    assert "no unit" in line_with(done, "unlisted.cpp: fixed but not verified")


@pytest.mark.parametrize("name", ["TERM", "HUP", "USR1"])
def test_a_signal_takes_the_fixes_back(project, name):
    project.write("a.cpp", SOUND.format(name="a"))
    project.write("build/compiler", f"#!/bin/sh\nkill -{name} $PPID\nsleep 6000\n").chmod(0o755)
    write_database(project, "a.cpp", compiler="./compiler")
    _, changed = verify(project, status=-signal.Signals[f"SIG{name}"])
    assert changed <= {"cufix.h"}


def test_a_database_as_windows_saves_it(project):
    project.write("a.cpp", SOUND.format(name="a"))
    write_database(project, "a.cpp")
    name = "build/compile_commands.json"
    project.write(name, b"\xef\xbb\xbf" + project.read(name).encode() + b"\r\n")
    assert "Compiled 1 of the 1" in verify(project, status=0)[0].stderr


def test_verify_needs_a_database(project):
    project.write("a.cu", SOUND.format(name="a"))
    assert "-p" in project.run("fix", "--verify", status=2).stderr
    assert set(project.files()) == {"a.cu"}


def test_without_a_scratch_folder_nothing_is_changed(project):
    project.write("a.cpp", FRAGILE.format(name="a"))
    write_database(project, "a.cpp")
    before = project.files()
    done = project.run("fix", "--verify", "-p", "build", env={"TMPDIR": "../none"}, status=2)
    assert "set TMPDIR" in line_with(done, "nothing can be verified")
    assert project.files() == before


@pytest.mark.parametrize(("size", "cause"), [("4k", "nothing can be"), ("2m", "not be verif")])
def test_a_full_scratch_folder_keeps_no_fix(project, tmp_path, size, cause):
    if project.command("unshare", "-rm", "mount", "-t", "tmpfs", "none", ".").returncode:
        pytest.skip("this system lets no user mount a file system of their own")
    text = FRAGILE.format(name="a") + "char large[3000000] = {1};\n"
    project.write("a.cpp", text)
    write_database(project, "a.cpp")
    (tmp_path / "disk").mkdir()
    script = f"""mount -t tmpfs -o size={size} none ../disk
        TMPDIR=../disk "$0" fix --verify -p build"""
    done = project.command("unshare", "-rm", "sh", "-ec", script, project.binary, status=2)
    assert "No space left" in line_with(done, cause)
    assert project.read("a.cpp") == text


@pytest.fixture
def killed(project):
    """A project in which a run was killed while two fixes were being compiled."""
    project.write("sound.cpp", SOUND.format(name="a"))
    project.write("fragile.cpp", FRAGILE.format(name="b"))
    project.write("build/compiler", "#!/bin/sh\nkill -KILL $PPID\n").chmod(0o755)
    write_database(project, "sound.cpp", "fragile.cpp", compiler="./compiler")
    env = {"TMPDIR": str(project.root.parent)}
    project.run("fix", "--verify", "-j1", "-p", "build", env=env, status=-signal.SIGKILL)
    assert "CUFIX_CHECK" in project.read("fragile.cpp")
    write_database(project, "sound.cpp", "fragile.cpp")
    return project


def test_the_run_after_a_kill_verifies_again(killed):
    before = killed.files()
    for words in (["check"], ["fix", "--diff"]):
        assert "fragile.cpp: it holds a fix that" in killed.run(*words, status=2).stderr
    assert killed.files() == before

    done, _ = verify(killed, status=2)
    assert "in 2 files" in line_with(done, "Took back")
    assert "the line moved" in line_with(done, "fragile.cpp: restored")
    assert killed.read("fragile.cpp") == FRAGILE.format(name="b")
    assert "CUFIX_CHECK" in killed.read("sound.cpp")
    assert ".cufix-unverified" not in killed.files()


def test_a_run_on_some_files_leaves_the_others_in_the_journal(killed):
    done, changed = verify(killed, "sound.cpp", status=0)
    assert "1 more file" in line_with(done, "an earlier run left unverified")
    assert changed == {".cufix-unverified"}
    verify(killed, status=2)
    assert killed.read("fragile.cpp") == FRAGILE.format(name="b")


def test_an_edit_after_a_kill_is_kept_and_named(killed):
    edited = killed.read("fragile.cpp") + "// mine\n"
    killed.write("fragile.cpp", edited)
    killed.write("sound.cpp", SOUND.format(name="a"))
    for words in (["check"], ["fix", "--verify", "-p", "build"], ["fix"], ["check"]):
        done = killed.run(*words, status=2)
        assert "delete .cufix-unverified" in line_with(done, "fragile.cpp: it was edited")
        assert "sound.cpp" not in done.stderr
    assert killed.read("fragile.cpp") == edited

    (killed / ".cufix-unverified").unlink()
    killed.run("check", status=0)


def test_a_file_that_was_moved_after_a_kill_is_named(killed):
    (killed / "fragile.cpp").rename(killed / "moved.cpp")
    assert "fragile.cpp: it is gone" in killed.run("fix").stderr


def test_an_edit_while_compiling_gives_the_error_and_stays_on_record(project):
    project.write("sound.cpp", SOUND.format(name="a"))
    project.write("fragile.cpp", FRAGILE.format(name="b"))
    script = '#!/bin/sh\necho "// mine" >> ../fragile.cpp\nexec c++ "$@"\n'
    project.write("build/compiler", script).chmod(0o755)
    write_database(project, "sound.cpp", "fragile.cpp", compiler="./compiler")
    done, _ = verify(project, "-j1", status=2)
    assert "the line moved" in line_with(done, "fragile.cpp: its fix could not be taken back")

    said = project.run("check", status=2).stderr
    assert "fragile.cpp: it was edited" in said
    assert "sound.cpp" not in said


@pytest.mark.parametrize(
    "spoil",
    [lambda text: text[:-3], lambda text: text[9:], lambda text: text[:-1] + " ffffffff 9 x\0"],
    ids=["cut", "headless", "numbers"],
)
def test_a_damaged_journal_is_an_error_and_costs_no_text(killed, spoil):
    killed.write(".cufix-unverified", spoil(killed.read(".cufix-unverified")))
    before = killed.read("sound.cpp")
    killed.run("fix", status=2)
    assert killed.read("sound.cpp") == before


def test_a_second_run_does_not_take_an_unverified_fix_for_done(project):
    project.write("a.cpp", FRAGILE.format(name="a"))
    script = '#!/bin/sh\ntouch began\nuntil [ -e go ]; do sleep 0.05; done\nexec c++ "$@"\n'
    project.write("build/compiler", script).chmod(0o755)
    write_database(project, "a.cpp", compiler="./compiler")
    with started(project, "fix", "--verify", "-p", "build") as first:
        wait_until((project / "build/began").exists)
        assert "another run is verifying" in project.run("fix", status=2).stderr
        project.write("build/go", "")
        assert "a.cpp: restored" in first.communicate()[1]
    assert project.read("a.cpp") == FRAGILE.format(name="a")
