#!/usr/bin/env python3
"""What cufix.h costs, beside bare code and a textbook macro: run time, code size, compile time.

usage: run.py [time] [size] [compile]      (default: all; `time` needs a GPU, all need nvcc)
"""

import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

HERE = Path(__file__).resolve().parent
INCLUDES = [f"-I{HERE}", f"-I{HERE.parents[2] / 'runtime'}"]
SITES = {"CALL": "cudaMemset(p, {n}, 4)", "LAUNCH": "kernel<<<{n}, 32>>>(p)"}
SITES_A_FUNCTION = 5
COMPILE_ROUNDS = 15


def output(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def measure_time(folder: Path) -> None:
    """Medians over rounds; each overhead is taken against the bare variant of its own round."""
    for level in ("-O2", "-O0"):
        output("nvcc", level, "-arch=native", *INCLUDES, HERE / "time.cu", "-o", folder / "time")
        lines = [line.split() for line in output(folder / "time").splitlines()]
        for kind in ("call", "launch"):
            rounds = [[float(word) for word in line[1:]] for line in lines if line[0] == kind]
            print(f"{kind} {level}: bare {median(row[0] for row in rounds):.1f} ns")
            for column, name in enumerate(("bare again", "textbook", "cufix"), 1):
                extra = median(row[column] - row[0] for row in rounds)
                ratio = median(row[column] / row[0] for row in rounds)
                print(f"  {name:10} {extra:+7.2f} ns  {ratio:.4f} x bare")


def section_bytes(folder: Path, level: str, macro: str, site: str, count: int) -> tuple[int, int]:
    """The bytes of code and of constants in an object file with `count` different sites."""
    source = '#include "variants.h"\n__global__ void kernel(int *) {}\n'
    for first in range(1, count, SITES_A_FUNCTION):
        numbers = range(first, first + SITES_A_FUNCTION)
        body = "".join(f"    {macro}({site.format(n=n)});\n" for n in numbers)
        source += f"void function_{first}(int *p) {{\n{body}}}\n"
    (folder / "sites.cu").write_text(source)
    output("nvcc", level, *INCLUDES, "-c", folder / "sites.cu", "-o", folder / "sites.o")
    rows = [line.split() for line in output("size", "-A", folder / "sites.o").splitlines()]

    def total(prefix: str) -> int:
        return sum(int(row[1]) for row in rows if row and row[0].startswith(prefix))

    return total(".text"), total(".rodata")


def measure_size(folder: Path) -> None:
    """A site's bytes are the slope from 100 sites to 200, which leaves out what is paid once."""
    for level in ("-O2", "-O0"):
        for kind, site in SITES.items():
            print(f"{kind.lower()} {level}: bytes a site")
            code = {}
            for variant in ("BARE", "TEXTBOOK", "WRAPPED"):
                few, many = (
                    section_bytes(folder, level, f"{variant}_{kind}", site, count)
                    for count in (100, 200)
                )
                code[variant] = (many[0] - few[0]) / 100
                print(
                    f"  {variant.lower():10} {code[variant]:6.1f} code"
                    f" {(many[1] - few[1]) / 100:6.1f} constants"
                    f" (and {2 * few[0] - many[0]} of code once)"
                )
            print(f"  cufix / textbook: {code['WRAPPED'] / code['TEXTBOOK']:.2f} x the code")


def cpu_milliseconds(*command: str | Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output(*command)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


def measure_compile(folder: Path) -> None:
    """CPU time for a file of one line, where the header's share is as large as it can be."""
    bare = "int step(void);\nvoid work(void) { step(); }\n"
    sources = {
        "bare": bare,
        "included": '#include "cufix.h"\n' + bare,
        "used": '#include "cufix.h"\n' + bare.replace("step();", "CUFIX_CHECK(step());"),
        "<iostream>": "#include <iostream>\n" + bare,
    }
    for compiler, suffix in (("nvcc", ".cu"), ("g++", ".cpp"), ("gcc", ".c")):
        names = [name for name in sources if name != "<iostream>" or compiler == "g++"]
        spent: dict[str, list[float]] = {name: [] for name in names}
        file = folder / f"unit{suffix}"
        for _ in range(COMPILE_ROUNDS):
            for name in names:
                file.write_text(sources[name])
                spent[name].append(
                    cpu_milliseconds(compiler, "-O2", *INCLUDES, "-c", file, "-o", f"{file}.o")
                )
        print(f"{compiler} -O2: bare {median(spent['bare']):.0f} ms")
        for name in names[1:]:
            pairs = list(zip(spent[name], spent["bare"], strict=True))
            extra, ratio = median(a - b for a, b in pairs), median(a / b for a, b in pairs)
            print(f"  {name:10} {extra:+7.0f} ms  {ratio:.3f} x bare")


def main() -> None:
    parts = {"time": measure_time, "size": measure_size, "compile": measure_compile}
    chosen = sys.argv[1:] or list(parts)
    if not set(chosen) <= set(parts):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        for name in chosen:
            parts[name](Path(folder))


if __name__ == "__main__":
    main()
