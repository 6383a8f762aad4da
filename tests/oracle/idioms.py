"""The pieces of C++ that programs are made of. A new way to write something is a row here.

$name   the name of the idiom's own macro, function or class
$what   the text that a handler prints, such as "handler 7"
$act    the statements of a handler; in a definition they print the parameter `what`
$gate   a line of GATES
$it     the call or statement that the idiom is put around
$site   the number of a site
$if     a condition that the program's options decide
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Idiom:
    use: str
    name: str = ""
    definition: str = ""
    # Where its handler stands: "inline", "function" or "destructor".
    place: str = "inline"


@dataclass(frozen=True)
class Action:
    """What a handler does after it has printed, and the places where it can stand."""

    code: str
    places: tuple[str, ...] = ("inline", "function", "destructor")


ENDING_ACTIONS = [Action("exit(1);"), Action("abort();"), Action("die();")]
LIVING_ACTIONS = [
    Action(""),
    Action("if (option[0]) exit(1);"),
    Action("return;", ("inline", "function")),
    Action("throw Failure();", ("inline", "function")),
    Action("give_up();", ("inline", "function")),
]

PRELUDE = """\
#pragma once
#include <assert.h>
#include <cuda.h>
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define VERIFY_GPU
extern int option[], ticks;
extern char *device, host[];
extern size_t bytes;
struct Failure {};
inline void die() { exit(2); }
inline void give_up() { throw Failure(); }
inline void tick() { ticks++; }"""

MAIN = """\
#include "api.h"
int option[256], ticks;
char *device, host[256];
size_t bytes;
int main(int, char **argv) {
    for (int i = 0; argv[1][i]; i++) option[i] = argv[1][i] - '0';
    try {
        step_0();
    } catch (const Failure &) {
    }
    return 0;
}"""

# The project always defines VERIFY_GPU, and never TRACE_GPU.
GATES = [
    "#ifndef NDEBUG",
    "#ifdef NDEBUG",
    "#ifdef TRACE_GPU",
    "#ifndef TRACE_GPU",
    "#ifdef VERIFY_GPU",
    "#if defined(TRACE_GPU) && !defined(NDEBUG)",
    "#if defined(VERIFY_GPU) || defined(TRACE_GPU)",
]

# Expressions that yield a runtime status.
CALLS = [
    Idiom("cudaMalloc((void **)&device, $site)"),
    Idiom("cudaMemset(device, 0, $site)"),
    Idiom("cudaMemcpy(device, host, $site, cudaMemcpyHostToDevice)"),
    Idiom("cudaFree(device + $site)"),
    Idiom("$name($site)", "ZERO", "#define $name(n) cudaMemset(device, 0, n)"),
    Idiom(
        "$name($site)",
        "zero",
        "inline cudaError_t $name(int n) { return cudaMemset(device, 0, n); }",
    ),
]

# Statements that drop a status in some other way than by ending a row of CALLS with a semicolon.
DROPPED_CALLS = [
    Idiom("cuMemsetD8((CUdeviceptr)device, 0, $site);"),
    Idiom("$name($site);", "FILL", "#define $name(n) do { cudaMemset(device, 1, n); } while (0)"),
]

LAUNCHES = [
    Idiom("$kernel<<<1, 32>>>($site);"),
    Idiom("$kernel<<<ticks + 1, 64>>>($site);"),
    Idiom("$name($kernel, $site);", "LAUNCH", "#define $name(k, n) k<<<1, 32>>>(n)"),
    Idiom(
        "$name($kernel, $site);",
        "RUN",
        "#define $name(k, n) do { k<<<1, 32>>>(n); ticks++; } while (0)",
    ),
]

# Statements that are handed a status: a call's, or the last error.
CHECKS = [
    Idiom("if ($it != cudaSuccess) { $act }"),
    Idiom("{ cudaError_t status = $it; ticks++; if (status != cudaSuccess) { $act } }"),
    Idiom(
        "$name($it, $what);",
        "CHECK",
        "#define $name(x, what) do { if ((x) != cudaSuccess) { $act } } while (0)",
    ),
    Idiom(
        "$name($it, $what);",
        "check",
        "inline void $name(cudaError_t e, const char *what) { if (e != cudaSuccess) { $act } }",
        "function",
    ),
]

# The same, but some builds may have no test.
GATED_CHECKS = [
    Idiom("assert($it == cudaSuccess);"),
    Idiom(
        "$name($it);", "insist", "inline void $name(cudaError_t e) { assert(e == cudaSuccess); }"
    ),
    Idiom(
        "$name($it, $what);",
        "watch",
        "inline void $name(cudaError_t e, const char *what) {\n"
        "$gate\n    if (e != cudaSuccess) { $act }\n#endif\n}",
        "function",
    ),
    Idiom(
        "$name($it, $what);",
        "WATCH",
        "$gate\n#define $name(x, what) do { if ((x) != cudaSuccess) { $act } } while (0)\n"
        "#else\n#define $name(x, what) x\n#endif",
    ),
]

LAST_ERRORS = ["cudaGetLastError()", "cudaGetLastError()", "cudaPeekAtLastError()"]

READS = [
    Idiom(
        "$name($what);",
        "READ",
        "#define $name(what) do { if (cudaGetLastError() != cudaSuccess) { $act } } while (0)",
    ),
    Idiom(
        "$name($what);",
        "read",
        "inline void $name(const char *what) { if (cudaGetLastError() != cudaSuccess) { $act } }",
        "function",
    ),
    Idiom(
        "if (!$name()) { $act }",
        "is_fine",
        "inline bool $name() { return cudaGetLastError() == cudaSuccess; }",
    ),
    Idiom(
        "{ $name barrier($what); }",
        "Barrier",
        "struct $name {\n"
        "    $name(const char *what) { if (cudaGetLastError() != cudaSuccess) { $act } }\n};",
        "function",
    ),
]

GATED_READS = [
    Idiom("$gate\nif (cudaGetLastError() != cudaSuccess) { $act }\n#endif"),
    Idiom("if ($if && cudaGetLastError() != cudaSuccess) { $act }"),
    Idiom(
        "$name($what);",
        "READ",
        "$gate\n#define $name(what) do { if (cudaGetLastError()) { $act } } while (0)\n"
        "#else\n#define $name(what)\n#endif",
    ),
    Idiom(
        "$name($what);",
        "read",
        "inline void $name(const char *what) {\n"
        "$gate\n    if (cudaGetLastError() != cudaSuccess) { $act }\n#endif\n}",
        "function",
    ),
]

GUARDS = [
    Idiom(
        "$name guard($what);",
        "Guard",
        "struct $name {\n    const char *what;\n    $name(const char *text) : what(text) {}\n"
        "    ~$name() { if (cudaGetLastError() != cudaSuccess) { $act } }\n};",
        "destructor",
    ),
    Idiom(
        "$name guard($what);",
        "FreshGuard",
        "struct $name {\n    const char *what;\n"
        "    $name(const char *text) : what(text) { cudaGetLastError(); }\n"
        "    ~$name() { if (cudaGetLastError() != cudaSuccess) { $act } }\n};",
        "destructor",
    ),
]

CLEARS = [
    Idiom("cudaGetLastError();"),
    Idiom("(void)cudaGetLastError();"),
    Idiom("$gate\ncudaGetLastError();\n#endif"),
    Idiom("$name();", "forget", "inline void $name() { cudaGetLastError(); }"),
    Idiom("$name();", "FORGET", "#define $name() (void)cudaGetLastError()"),
    Idiom("(void)cub::DeviceReduce::Sum(device, bytes, device, device, 1);"),
]

# Statements that leave the slot alone.
FILLERS = [
    Idiom("ticks++;"),
    Idiom("tick();"),
    Idiom("memset(host, 0, 16);"),
    Idiom("bytes = strlen(host);"),
    Idiom("cudaPeekAtLastError();"),
    Idiom("if (cudaDeviceSynchronize() != cudaSuccess) { $act }"),
]

DEPARTURES = [
    Idiom("if ($if) return;"),
    Idiom("if ($if) return;"),
    Idiom("if ($if) exit(0);"),
    Idiom("if ($if) exit(1);"),
    Idiom("if ($if) abort();"),
    Idiom("if ($if) throw Failure();"),
]

LOOP_DEPARTURES = [Idiom("if ($if) break;"), Idiom("if ($if) continue;")]

# Macros around a statement, which comes without its semicolon.
WRAPPERS = [
    Idiom("$name($it);", "TIMED", "#define $name(...) do { __VA_ARGS__; ticks++; } while (0)"),
    Idiom(
        "$name($what, $it);",
        "THEN_READ",
        "#define $name(what, ...) \\\n"
        "    do { __VA_ARGS__; if (cudaGetLastError() != cudaSuccess) { $act } } while (0)",
    ),
]

# Each `@` is a block, and `$option` holds 0, 1 or 2.
BRANCHES = [
    "if ($if) {\n@\n}",
    "if ($if) {\n@\n} else {\n@\n}",
    "switch ($option) {\ncase 0: {\n@\n} break;\ncase 1: {\n@\n}\ndefault: {\n@\n}\n}",
    "$gate\n{\n@\n}\n#endif",
    "$gate\n{\n@\n}\n#else\n{\n@\n}\n#endif",
    "try {\n@\n} catch (const Failure &) {\n@\n}",
    "if ($if) goto skip_$unique;\n{\n@\n}\nskip_$unique:;",
]
LOOPS = [
    "for (int i = 0; i < $option; i++) {\n@\n}",
    "while ($option-- > 0) {\n@\n}",
    "do {\n@\n} while ($option-- > 0);",
]
LAMBDA = "{\nauto later = [&] {\n@\n};\nticks++;\nlater();\n}"
CONDITIONS = ["$option == 0", "$option > 0", "$option++ % 2"]
