"""The linter .ci/layers.py catches each fault that it is there for."""

import subprocess
import sys
from pathlib import Path

import pytest

LINTER = Path(__file__).resolve().parents[2] / ".ci" / "layers.py"

SOUND = {
    "base/text.h": "#include <string.h>",
    "base/text.c": '#include "base/text.h"',
    "flow/graph.h": '#include "base/text.h"',
    "flow/slot.h": '#include "flow/graph.h"',
    "flow/slot.c": '#include "flow/slot.h"\n#include "flow/slot.inc"',
    "flow/slot.inc": '// #include "run/job.h"',
    "run/job.h": '#include "flow/slot.h"',
    "main.c": '#include "run/job.h"',
}

FAULTS = {
    "shared name": ({"run/text.h": ""}, "base/text.h and run/text.h share a name"),
    "unknown folder": ({"extra/x.c": '#include "base/text.h"'}, "extra/ is no layer"),
    "later folder": (
        {"base/x.c": '\n#include "flow/graph.h"'},
        "base/x.c:2 includes flow/graph.h, but flow/ comes after base/",
    ),
    "later folder, relative": ({"base/x.c": '#include "../run/job.h"'}, "run/ comes after base/"),
    "later folder, angled": ({"base/x.inc": " # include <run/job.h>"}, "run/ comes after base/"),
    "circle through a source": (
        {"flow/graph.c": '#include "flow/slot.h"'},
        "flow/graph.c:1 includes flow/slot.h; flow/slot.h:1 includes flow/graph.h",
    ),
    "circle of three": (
        {"flow/graph.c": '#include "use.h"', "flow/use.h": '#include "flow/slot.h"'},
        "includes flow/use.h; flow/use.h:1 includes flow/slot.h; flow/slot.h:1 includes",
    ),
}


def lint(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).write_text(text)
    return subprocess.run([sys.executable, LINTER, root], capture_output=True, text=True)


def test_sound_layers_pass(tmp_path):
    done = lint(tmp_path, SOUND)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_named_once(tmp_path, fault):
    files, message = FAULTS[fault]
    done = lint(tmp_path, SOUND | files)
    assert done.returncode == 1
    [line] = done.stdout.splitlines()
    assert message in line


def test_a_folder_without_sources_fails(tmp_path):
    done = lint(tmp_path, {})
    assert done.returncode == 2
    assert "holds no C source" in done.stderr
