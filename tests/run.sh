#!/usr/bin/env bash
# Installs the missing packages, builds, and runs the tests.
#
#   tests/run.sh                 everything
#   tests/run.sh -L 'unit|cli'   arguments go to ctest
#   tests/run.sh --refresh       rewrite the snapshots under fixtures/
set -euo pipefail
root=$(realpath "$(dirname "$0")/..")
build=${CUFIX_BUILD_DIR:-$root/build-tests}
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
source "$root/tool/scripts/packages.sh"

install_build_packages check pkg-config python3-pytest g++ clang bear \
    ca-certificates dpkg-dev file pre-commit python3-venv python3-yaml zsh

cmake -S "$root" -B "$build" -DCUFIX_TESTS=ON -DCUFIX_WERROR="${CUFIX_WERROR:-OFF}"
if [[ ${1-} == --refresh ]]; then
    cmake --build "$build" --parallel "$jobs" --target cufix
    CUFIX_REFRESH=1 exec ctest --test-dir "$build" --output-on-failure -R '^cli\.fixtures$'
fi

cmake --build "$build" --parallel "$jobs"
if ! command -v nvcc >/dev/null; then
    echo "nvcc is not on PATH, so the tests that compile CUDA will be listed as skipped."
    echo "It comes with the CUDA toolkit: https://developer.nvidia.com/cuda-downloads"
fi
ctest --test-dir "$build" --parallel "$jobs" --output-on-failure --no-tests=error "$@"
# CTest shows neither why a test was skipped, nor what pytest skipped inside one that passed.
sed -n '/^SKIPPED/p' "$build/Testing/Temporary/LastTest.log" | sort -u
