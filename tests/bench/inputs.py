"""The benchmark's inputs: copies of a real tree, and generated ones that grow in one direction."""

import shutil
import subprocess
from itertools import count, islice
from pathlib import Path

SUFFIXES = ["c", "h", "cu", "cuh", "cc", "cpp", "cxx", "hh", "hpp", "hxx", "inl", "ipp", "tpp"]

HEADER = """\
#pragma once
#define CHECK(call) do { if ((call) != cudaSuccess) abort(); } while (0)
__global__ void scale(float *data, int n);
"""

# Eight lines and four sites.
STEP = """\
    cudaMemcpy(data, host, {n}, cudaMemcpyHostToDevice);
    if (n > {n}) {{
        scale<<<n, 256>>>(data, {n});
        CHECK(cudaGetLastError());
    }}
    for (int i = 0; i < n; i++) host[i] = {n};
    CHECK(cudaDeviceSynchronize());
    scale<<<n, 128>>>(data, {n});
"""


def sources_in(tree: Path) -> list[Path]:
    """Paths relative to the tree."""
    found = (path for path in tree.rglob("*") if path.suffix[1:] in SUFFIXES)
    return sorted(path.relative_to(tree) for path in found if path.is_file())


def copy_sources(tree: Path, folder: Path, at_least: int = 0) -> Path:
    """Make `folder` a git repository of the tree's sources, repeated until there are enough."""
    shutil.rmtree(folder, ignore_errors=True)
    names = sources_in(tree)
    copies = ((name, Path(f"copy{n}" if n else "", name)) for n in count() for name in names)
    for name, copy in islice(copies, max(at_least, len(names))):
        (folder / copy).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(tree / name, folder / copy)
    subprocess.run(["git", "init", "--quiet"], cwd=folder, check=True)
    subprocess.run(["git", "add", "--all", "--intent-to-add"], cwd=folder, check=True)
    return folder


def generate(folder: Path, files: int = 1, functions: int = 1, steps: int = 1) -> Path:
    """A project of so many files, functions a file, and steps a function."""
    (folder / "include").mkdir(parents=True)
    (folder / "include/common.h").write_text(HEADER)
    body = "".join(STEP.format(n=n) for n in range(steps))
    for file in range(files):
        path = folder / f"part{file // 100}/file{file}.cu"
        path.parent.mkdir(exist_ok=True)
        with path.open("w") as source:
            source.write('#include "common.h"\n')
            for n in range(functions):
                source.write(f"void run_{file}_{n}(float *data, float *host, int n) {{\n{body}}}\n")
    return folder
