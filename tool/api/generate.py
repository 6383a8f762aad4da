#!/usr/bin/env python3
"""Adds the names in the headers of CUDA, its libraries or HIP to the tables beside this script.

Names that the tables already hold stay, so they are the union of every toolkit they have seen.
Roles are worked out afresh on each run, also on one without a folder.
"""

import argparse
import re
import textwrap
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby
from pathlib import Path


@dataclass(frozen=True)
class Library:
    """A row of libraries.inc."""

    id: str
    prefix: str  # as a pattern
    status_types: str  # as a pattern
    headers: list[str]  # as globs


def read_libraries() -> list[Library]:
    """The libraries whose functions have a prefix, the longest prefix first."""
    text = Path(__file__).with_name("libraries.inc").read_text()
    libraries = []
    for identifier, fields in re.findall(r"^LIBRARY\((\w+),(.*)\)$", text, re.M):
        _, prefixes, types, _, headers = (text.split() for text in re.findall(r'"(.*?)"', fields))
        if prefixes:
            patterns = [f"{prefixes[0]}*.h", *headers]
            prefix = f"(?:{'|'.join(prefixes)})"
            libraries.append(Library(identifier, prefix, "|".join(types), patterns))
    return sorted(libraries, key=lambda library: -len(library.prefix))


LIBRARIES = read_libraries()

RUNTIME = "(cuda|hip)"
DEVICE_API = "(cu|cuda|hip)"  # HIP has the driver's functions and the runtime's under one prefix

# The first pattern that matches a whole name, less its version suffix, gives its role.
ROLES = [
    ("TAKE_ERROR", rf"{RUNTIME}(Ext)?GetLastError"),
    ("PEEK_ERROR", rf"{RUNTIME}PeekAtLastError"),
    ("QUERY", rf"{DEVICE_API}(Stream|Event)Query|(cu|hipDrv)GetError(Name|String)|cublasGetError"),
    ("QUERY", r"cuptiGet(ResultString|ErrorMessage|LastError)"),
    ("HINT", rf"{DEVICE_API}Mem(Advise|(DiscardAnd)?Prefetch(Batch)?Async)"),
    ("HINT", rf"{DEVICE_API}(Func|Device|Ctx|Kernel|Thread)Set(Cache|SharedMem)Config"),
    ("HINT", rf"{DEVICE_API}(Profiler\w+|CtxResetPersistingL2Cache)"),
    ("HINT", r"cutensor\w*(Resize|Write)\w*Cache\w*|cutensorLogger\w+|cuptiActivityFlushPeriod"),
    ("HINT", r"nvjpeg(Set(Device|Pinned)MemoryPadding|DecodeBatchedPreAllocate)"),
    ("HINT", r"nvmlDevice((Set|Clear)CpuAffinity|Set(Applications|\w+Locked)Clocks)"),
    ("PROBE", r"(cu|hip)Init|nvrtcCompileProgram|nvJitLinkComplete|cusparse\w+_zeroPivot"),
    ("PROBE", rf"{RUNTIME}GetDeviceCount|cuDeviceGetCount"),
    ("PROBE", rf"({DEVICE_API}|hipDrv)PointerGetAttributes?|{DEVICE_API}GraphExecUpdate"),
    ("PROBE", r"cublasLtMatmulAlgo(GetHeuristic\w*|Check\w*)|cutensor\w*Read\w*Cache\w*"),
    ("PROBE", r"cudnn(Find\w+Algorithm(Ex)?|GetConvolution\w+Algorithm)"),
    ("PROBE", r"(nvjpeg|cupti)\w+Supported(Ex)?|nvjpegGetHardware\w+Info"),
    ("PROBE", r"cuptiActivityGetNextRecord|nvmlInit\w*|nvmlDeviceGetCount|nvmlEventSetWait"),
    # Many devices have no fan, ECC, NVLink or MIG, and a list that does not fit gives its size.
    ("PROBE", r"nvmlDeviceGet\w*(Fan|Ecc|NvLink|Mig[A-Z]|RunningProcesses|ProcessUtilization)\w*"),
    ("WAIT", rf"{RUNTIME}(Device|Thread|Stream|Event|Ctx)Synchronize(_spt)?"),
    ("ALLOCATE", rf"{RUNTIME}Malloc(Async|FromPoolAsync|Host|Managed|Pitch|(Mipmapped)?Array)?"),
    ("ALLOCATE", rf"{RUNTIME}(Malloc3D(Array)?|HostAlloc)|hipHostMalloc|hipExtMallocWithFlags"),
    ("ALLOCATE", r"(cu|hip)MemAlloc(Async|FromPoolAsync|Host|Managed|Pitch)?"),
    ("ALLOCATE", r"cuMemHostAlloc|ncclMemAlloc"),
    # These only look like releases.
    ("PLAIN", r"\w+(FreeNode|Freeze|ForceGspUnload)\w*"),
    (
        "RELEASE",
        r"\w+(Free|Destroy|_destroy|Unload|Unregister|Deregister|Unmap|Unbind|Shutdown)\w*",
    ),
    ("RELEASE", r"\w+(Release(UserObject|Frame)?|CloseMemHandle|Disconnect)|cuCtxDetach"),
    ("RELEASE", rf"{RUNTIME}DeviceReset|cudaThreadExit|(cu|hip)DevicePrimaryCtxReset"),
    ("RELEASE", r"ncclComm(Abort|Finalize)|cutensorHandleDetach\w+|nvmlDeviceReset\w+Clocks"),
    ("RELEASE", r"cupti(Unsubscribe|Finalize|\w+De[Ii]nitialize|\w*Disable(Context|Profiling)?)"),
    ("PLAIN", r"\w+"),
]

CONSTANTS = [
    ("SUCCESS", r"\w+(Success|_SUCCESS)|NPP_NO_ERROR"),
    ("ANSWER", r"\w+(NotReady|_NOT_READY|InProgress|_IN_PROGRESS)"),
    ("WARNING", r"NPP_\w+_WARNING"),
    ("FAILURE", r"\w+"),
]
# "Not ready" here is a lasting fault of the machine, not an answer about work in flight.
FAULTS = r"\w+(SystemNotReady|SYSTEM_NOT_READY|MpsServerNotReady|MPS_SERVER_NOT_READY)"

# A source that also builds for AMD compares with these. Their libraries have no rows.
HIP_CONSTANTS = [
    "HIPBLAS_STATUS_SUCCESS",
    "HIPFFT_SUCCESS",
    "HIPRAND_STATUS_SUCCESS",
    "HIPSOLVER_STATUS_SUCCESS",
    "HIPSPARSE_STATUS_SUCCESS",
    "HIPRTC_SUCCESS",
]

# The first pattern that matches a whole name gives its library.
OWNERS = [
    ("NONE", "|".join(HIP_CONSTANTS)),
    ("DRIVER", r"CUDA_\w+"),
    ("CUTLASS", r"k[A-Z]\w+"),
    *((library.id, rf"(?i){library.prefix}\w+") for library in LIBRARIES),
]

HEADERS = [name for library in LIBRARIES for name in library.headers]
compiled = cache(re.compile)
BANNER = "// Written by generate.py: {}, in strcmp order.\n// clang-format off\n"


@dataclass
class Names:
    """Everything that the tables hold."""

    functions: set[str] = field(default_factory=set)
    legacy_arguments: dict[str, int] = field(default_factory=dict)
    constants: set[str] = field(default_factory=set)
    text_functions: set[str] = field(default_factory=set)
    cub_algorithms: set[str] = field(default_factory=set)


def code_of(header: Path) -> str:
    """The text of a header, without its comments."""
    return re.sub(r"/\*.*?\*/|//[^\n]*", " ", header.read_text("latin-1"), flags=re.DOTALL)


def status_functions(code: str) -> Iterator[str]:
    """The functions that are declared with their own library's status type."""
    for library in LIBRARIES:
        types, prefix = library.status_types, library.prefix
        yield from re.findall(
            rf"\b(?:{types})\s+(?:(?:[A-Z_]+|__\w+__)\s+)*({prefix}[A-Z]\w+)\s*\(", code
        )


def text_functions(code: str) -> Iterator[str]:
    """The functions that put a status into words: cudaGetErrorString(cudaError_t)."""
    for library in LIBRARIES:
        name = rf"{library.prefix}\w*(?:String|Name|Message)"
        yield from re.findall(rf"\b({name})\s*\(\s*(?:const\s+)?(?:{library.status_types})\b", code)


def renamings(code: str) -> list[tuple[str, str]]:
    """Pairs like (cuMemAlloc, cuMemAlloc_v2), from `#define cuMemAlloc cuMemAlloc_v2`."""
    return re.findall(r"#\s*define\s+([a-z]\w+)[ \t]+(?:__\w+\()?([a-z]\w+)\)?[ \t]*$", code, re.M)


def legacy_cublas(code: str) -> Iterator[tuple[str, int]]:
    """The functions of <cublas.h> that yield no status, and how many arguments each takes."""
    for result, name, parameters in re.findall(
        r"(\w+)\s+CUBLASWINAPI\s+(\w+)\s*\((.*?)\)", code, re.S
    ):
        if not result.startswith("cublasStatus"):
            yield name, parameters.count(",") + 1


def status_constants(code: str) -> Iterator[str]:
    """The enumerators of the status types."""
    types = "|".join(library.status_types for library in LIBRARIES)
    for head, body, name in re.findall(r"\benum\b([\w\s]*)\{([^{}]*)\}\s*(\w*)", code):
        if re.search(rf"\b({types})\b", f"{head} {name}"):
            enumerators = re.findall(r"(?:^|,)\s*([A-Za-z]\w+)", re.sub(r"#.*|\(.*\)", "", body))
            yield from (word for word in enumerators if word != "ncclNumResults")


def direct3d_functions(code: str) -> list[str]:
    """A Linux toolkit has no Direct3D headers, but CUPTI's callback ids name their functions."""
    names = re.findall(r"_CBID_(cu(?:da)?(?:Graphics)?(?:D3D|WGL)\w+)", code)
    return [re.sub(r"_v\d{4,}$", "", name) for name in names]


def read_toolkit(folder: Path, names: Names) -> None:
    """Adds what an include folder declares."""
    pairs = []
    for header in sorted({header for pattern in HEADERS for header in folder.glob(pattern)}):
        code = code_of(header)
        names.functions.update(status_functions(code), direct3d_functions(code))
        names.constants.update(status_constants(code))
        names.text_functions.update(text_functions(code))
        pairs += renamings(code)
        if header.name == "cublas.h":
            names.legacy_arguments.update(legacy_cublas(code))
    for pair in pairs:
        if not names.functions.isdisjoint(pair):
            names.functions.update(pair)
    for header in folder.glob("**/cub/device/device_*.cuh"):
        if "cudaError_t" in (code := code_of(header)):
            names.cub_algorithms.update(re.findall(r"^struct\b.*\b(Device\w+)\s*\{", code, re.M))
    for header in folder.glob("cutlass/cutlass.h"):
        names.constants.update(re.findall(r"\b(kSuccess|kError\w+),", code_of(header)))


def read_tables(folder: Path) -> Names:
    """What earlier runs wrote."""

    def rows(table: str) -> list[tuple[str, str]]:
        return re.findall(r"\((\w+)(?:,(\d+))?\)", (folder / table).read_text())

    functions = rows("functions.inc")
    return Names(
        {name for name, _ in functions},
        {name: int(count) for name, count in functions if count},
        {name for name, _ in rows("constants.inc")} | set(HIP_CONSTANTS),
        {name for name, _ in rows("texts.inc")},
        {name for name, _ in rows("cub.inc")},
    )


def classify(name: str, patterns: list[tuple[str, str]]) -> str:
    """The label of the first pattern that matches the whole name."""
    return next(label for label, pattern in patterns if compiled(pattern).fullmatch(name))


def function_row(name: str, names: Names) -> str:
    """A row as table.c reads it. The commonest role has the shortest macro."""
    if name in names.legacy_arguments:
        return f"LEGACY({name},{names.legacy_arguments[name]})"
    role = classify(re.sub(r"_v\d+$", "", name), ROLES)
    return f"{'F' if role == 'PLAIN' else role}({name})"


def filled(rows: Iterable[str]) -> str:
    """As many rows to a line as fit."""
    return textwrap.fill(" ".join(rows), 100, break_long_words=False) + "\n"


def in_sections(names: Iterable[str], row_of: Callable[[str], str]) -> str:
    """All rows in one order, with a section for each run of one library's."""
    return "".join(
        f"\n#define SECTION LIBRARY_{library}\n{filled(map(row_of, run))}#undef SECTION\n"
        for library, run in groupby(sorted(names), lambda name: classify(name, OWNERS))
    )


def write_tables(folder: Path, names: Names) -> None:
    """Writes the four files that table.c includes."""
    kinds = [("FAILURE", FAULTS), *CONSTANTS]
    listed = (name for name in names.functions if not name.endswith(("_ptsz", "_ptds")))
    functions = in_sections(listed, lambda name: function_row(name, names))
    constants = in_sections(names.constants, lambda name: f"{classify(name, kinds)}({name})")
    texts = in_sections(names.text_functions, lambda name: f"TEXT({name})")
    algorithms = filled(f"ALGORITHM({name})" for name in sorted(names.cub_algorithms))
    for table, subject, rows in [
        ("functions.inc", "the functions that return a status", functions),
        ("constants.inc", "the enumerators of the status types", constants),
        ("texts.inc", "the functions that put a status into words", texts),
        ("cub.inc", "the structs of cub whose functions return a status", algorithms),
    ]:
        (folder / table).write_text(BANNER.format(subject) + rows)


def main() -> None:
    """Reads the folders on the command line and rewrites the tables."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path, metavar="INCLUDE_DIR")
    parser.add_argument("--tables", type=Path, default=Path(__file__).parent, metavar="DIR")
    arguments = parser.parse_args()
    names = read_tables(arguments.tables)
    for folder in arguments.folders:
        if not folder.is_dir():
            parser.error(f"{folder} is not a folder")
        read_toolkit(folder, names)
    write_tables(arguments.tables, names)


if __name__ == "__main__":
    main()
