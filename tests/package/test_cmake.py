"""`cmake --install`, the .deb, and cufix inside another CMake project."""

import re

from cli.cases import ROOT
from sample import assert_installed


def test_cmake_install(prefix, project):
    assert_installed(prefix, project)


def test_deb(binary, project, tmp_path):
    project.command("cpack", "-B", tmp_path / "deb", cwd=binary.parent, status=0)
    (deb,) = tmp_path.glob("deb/cufix_*.deb")

    def field(name):
        return project.command("dpkg-deb", "--field", deb, name, status=0).stdout.strip()

    assert f"cufix {field('Version')}" in project.run("--version").stdout
    for dependency in (r"libclang1-\d+", "libjansson4", "libyaml-0-2", "git"):
        assert re.search(rf"\b{dependency}\b", field("Depends"))
    assert re.fullmatch(r"libclang-common-\d+-dev", field("Recommends"))
    project.command("apt-get", "install", "--simulate", deb, status=0)

    project.command("dpkg-deb", "--extract", deb, tmp_path / "root", status=0)
    assert_installed(tmp_path / "root/usr", project)
    assert (tmp_path / "root/usr/share/zsh/vendor-completions/_cufix").exists()


def test_fetch_content_gives_the_header_without_the_tool(project):
    project.write("main.c", "#include <cufix.h>\nint main(void) { return CUFIX_VERSION < 1; }\n")
    project.write(
        "CMakeLists.txt",
        f"""
        cmake_minimum_required(VERSION 3.22)
        project(user C)
        include(FetchContent)
        FetchContent_Declare(cufix SOURCE_DIR "{ROOT}")
        FetchContent_MakeAvailable(cufix)
        add_executable(user main.c)
        target_link_libraries(user cufix::runtime)
        """,
    )
    project.command("cmake", "-B", "build", "-DCUFIX_LLVM_DIR=/no/llvm/here", status=0)
    project.command("cmake", "--build", "build", status=0)
    project.command(project / "build/user", status=0)


def test_a_missing_libclang_names_its_package(project):
    done = project.command("cmake", ROOT, "-DCUFIX_LLVM_DIR=/no/llvm/here", status=1)
    assert "libclang-dev" in done.stderr
