"""What built still builds: nvcc compiles each fixed case once for each `// flags:` line in it.

A file without such a line is compiled without flags; `// flags: none` says that it cannot be.
"""

import re
import shutil
from pathlib import Path

import pytest
from cases import UNIT_SUFFIXES, cases_in

pytestmark = pytest.mark.skipif(
    not shutil.which("nvcc"), reason="nvcc is not on PATH; it comes with the CUDA toolkit"
)


def compilations(files):
    for name, text in files.items():
        if Path(name).suffix in UNIT_SUFFIXES:
            # In C a macro whose header is missing would pass as an undeclared function.
            strict = ["-Xcompiler=-Werror=implicit-function-declaration"] * name.endswith(".c")
            for line in re.findall(rb"^// flags:(.*)", text, re.MULTILINE) or [b""]:
                if line.strip() != b"none":
                    yield [*strict, *line.decode().split(), name]


@pytest.mark.parametrize("case", cases_in("cases"), ids=str)
def test_fixed_case_compiles(case, project):
    before = case.copy_to(project)
    assert project.run("fix", ".").returncode in (0, 1)
    commands = list(compilations(before))
    if not commands:
        pytest.skip("the case is marked as not compilable")
    for arguments in commands:
        project.command("nvcc", "-c", "-o", "case.o", *arguments, status=0)
