"""What a user of 0.1.0 could type in a copy of fixtures/released/project, with its settings."""

LIBRARIES = "runtime driver cublas cudnn cufft curand cusparse cusolver nccl nvrtc cutlass"
MACROS = "macros:\n" + "".join(f"  {key}: OWN_{key.upper()}\n" for key in LIBRARIES.split())
RULES = "unchecked-call unchecked-launch unread-status assert-only-check not-analysed"
RULES += " unused-suppression"
JSON = "cufix check --output-format json"
ADD_A_CALL = "echo 'void more() { cudaSetDevice(0); }' >>python/bind.cpp"

COMMANDS = {
    "check": "cufix check",
    "check, with nothing found": "cufix check src/ignored.cu utils",
    "fix": "cufix fix",
    "fix, with nothing left": "cufix fix python",
    "fix --diff": "cufix fix --diff python src/rules.cu >../patch",
    "fix --diff, applied": "cufix fix --diff python src/rules.cu | git apply",
    "fix --diff, with no patch": "cufix fix --diff utils",
    "init": "cufix init >/dev/null && test -f .cufix.yaml && cufix init",
    "explain": "cufix explain",
    "explain RULE": f"for rule in {RULES}; do cufix explain $rule >/dev/null || exit; done",
    "header": "cufix header | grep -q 'define CUFIX_CHECK('",
    "header cufix.hpp": "cufix header cufix.hpp | grep -q 'define CUFIX_THROW('",
    "help": "cufix --help >/dev/null && cufix -h >/dev/null && cufix help >/dev/null",
    "--version": r"cufix --version | grep -qxE 'cufix [0-9]+\.[0-9]+\.[0-9]+'",
    "text": "cufix check --output-format text src/rules.cu",
    "json": f"{JSON} src/rules.cu src/broken.cu",
    "json, from a subfolder": f"cd python && {JSON}",
    "sarif": "cd src && cufix check --output-format=sarif rules.cu",
    "github": "cd src && cufix check --output-format=github rules.cu",
    "gitlab": "cd src && cufix check --output-format=gitlab rules.cu",
    "--statistics": "cufix check --statistics",
    "--statistics beside json": f"{JSON} --statistics python",
    "--since": f"{ADD_A_CALL} && cufix check --since main",
    "--exclude": "cufix check --exclude src --exclude '*.c'",
    "--on-error exit": "cufix fix --on-error exit src/rules.cu",
    "--on-error warn": "cufix fix --on-error warn src/rules.cu",
    "--on-error throw": "cufix fix --on-error throw src/rules.cu",
    "--config": "echo 'exclude: src' >../other.yaml && cufix check --config ../other.yaml",
    "check --stdin-filename": "cufix check --stdin-filename new.cu <python/bind.cpp",
    "fix --stdin-filename": "cufix fix --stdin-filename new.cu - <python/bind.cpp >new.cu",
    "-j": "cufix check -j 3 python third_party",
    "-- FLAGS": "cufix check flags/table.cpp -- -DWIDTH=4",
    "-p": "cufix check -p ../build flags/table.cpp",
    "--verify": "cufix fix --verify -p ../build flags",
    "in a hook, without the header": "PRE_COMMIT=1 cufix fix python/bind.cpp",
    "a missing file": "cufix check missing.cu python",
    "an unknown option": "cufix check --no-such-option",
    "no command": "cufix",
}

SETTINGS = {
    "exclude": ('exclude: ["third_party/**", "**/r*.cu", /flags, "[bs]*.cu"]', "cufix check"),
    "exclude, a named file": ("exclude: python", "cufix fix python/bind.cpp"),
    "ignore": ("ignore: [unchecked-call, assert-only-check]", "cufix fix src/rules.cu"),
    "ignore, every rule": (f"ignore: [{RULES.replace(' ', ', ')}]", "cufix check"),
    "include-dirs": ("include-dirs: [loud]", "cufix check src/readers.cu"),
    "readers": ("readers: [SETTLE]", "cufix check src/readers.cu"),
    "header": ("header: utils/cufix.h", "cufix fix python"),
    "header, installed": ("header: <cufix.h>", "cufix fix python"),
    "on-error": ("on-error: warn", "cufix fix python"),
    "on-cleanup-error": ("on-cleanup-error: exit", "cufix fix src/rules.cu"),
    "macros": (MACROS + "  include: utils/error.h", "cufix fix src/libraries.cpp"),
    "macros.launch": (
        MACROS + "  include: ./utils/error.h\n  cleanup: OWN_CLEANUP\n  launch: OWN_LAUNCH",
        "cufix fix src/rules.cu",
    ),
    "macros.after-launch": (
        MACROS + "  include: <error.h>\n  after-launch: OWN_RUNTIME(cudaGetLastError())",
        "cufix fix src/rules.cu",
    ),
    "overrides": (
        'overrides:\n  - paths: ["python/**"]\n    on-error: throw',
        "cufix fix python third_party",
    ),
    "an unknown key": ("no-such-key: 1", "cufix fix"),
}

RUNS = {name: (None, command) for name, command in COMMANDS.items()}
RUNS |= {f"settings: {name}": run for name, run in SETTINGS.items()}
