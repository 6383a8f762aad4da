"""The commands with which ripgrep, ast-grep and clang-tidy do their part of cufix's job."""

import json
import shutil
import sys
from pathlib import Path

from inputs import SUFFIXES
from measure import Command

FUNCTION = r"(cuda|cu|cublas|cudnn|cufft|curand|cusparse|cusolver|nccl|nvrtc)[A-Z]\w*"
STATUS = "^::(cudaError|CUresult|(cufft|nccl|nvrtc)Result|cu[a-z]+Status)(_t)?$"

AST_GREP_RULES = {
    "call": {
        "kind": "call_expression",
        "inside": {"kind": "expression_statement"},
        "has": {"field": "function", "regex": f"^{FUNCTION}$"},
    },
    "launch": {"kind": "expression_statement", "regex": r"^[^{]*<<\s*<"},
}


def program(name: str, source: str) -> Path:
    found = shutil.which(name)
    if not found:
        sys.exit(f"{name} is not on PATH; {source}")
    return Path(found).absolute()


def ripgrep() -> Command:
    rg = program("rg", "install Debian's ripgrep")
    return [rg, "-n", f"--glob=*.{{{','.join(SUFFIXES)}}}", rf"^\s*{FUNCTION}\s*\(|<<\s*<", "."]


def ast_grep(folder: Path) -> Command:
    """Writes its settings into the folder. It reads the same files as cufix, all as C++."""
    (folder / "rules").mkdir(parents=True)
    for name, rule in AST_GREP_RULES.items():
        text = json.dumps({"id": name, "language": "cpp", "rule": rule})
        (folder / f"rules/{name}.yml").write_text(text)
    settings = {"ruleDirs": ["rules"], "languageGlobs": {"cpp": [f"*.{s}" for s in SUFFIXES]}}
    (folder / "sgconfig.yml").write_text(json.dumps(settings))
    tool = program("ast-grep", "pip install ast-grep-cli")
    return [tool, "scan", "--config", folder / "sgconfig.yml", "--report-style=short", "."]


def clang_tidy(source: Path) -> Command:
    toolkit = program("nvcc", "install the CUDA toolkit").resolve().parents[1]
    check = "bugprone-unused-return-value"
    options = {f"{check}.CheckedReturnTypes": STATUS}
    settings = json.dumps({"Checks": f"-*,{check}", "CheckOptions": options})
    flags = ["-xcuda", "--cuda-host-only", f"--cuda-path={toolkit}", "-nocudalib"]
    flags += [f"-isystem{toolkit}/include/cccl", "-Wno-unknown-cuda-version", "-ferror-limit=0"]
    tool = program("clang-tidy-22", "install Debian's clang-tidy-22")
    return [tool, "--quiet", f"--config={settings}", source, "--", *flags]
