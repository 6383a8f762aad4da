#!/usr/bin/env bash
# Installs the missing packages, builds, and runs the tests.
#
#   tests/run.sh              the unit and command-line tests
#   tests/run.sh --all        the slow suites too
#   tests/run.sh -L oracle    other arguments go to ctest; -L and -R choose among all suites
#   tests/run.sh --refresh    rewrite the snapshots under fixtures/
set -euo pipefail
root=$(realpath "$(dirname "$0")/..")
build=${CUFIX_BUILD_DIR:-$root/build-tests}
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
source "$root/tool/scripts/packages.sh"

quick=(-L '^(unit|cli)$')
arguments=()
for argument; do
    case $argument in --all | -L | -R | --label-regex | --tests-regex) quick=() ;; esac
    [[ $argument == --all ]] || arguments+=("$argument")
done

packages=(ninja-build check pkg-config python3-pytest python3-yaml g++ clang bear)
if ((${#quick[@]} == 0)); then
    packages+=(ca-certificates debootstrap dpkg-dev file pre-commit python3-venv zsh)
fi
install_build_packages "${packages[@]}"

# With a target for each suite, make itself would cost as much as the compiler.
CMAKE_GENERATOR=Ninja cmake -S "$root" -B "$build" \
    -DCUFIX_TESTS=ON -DCUFIX_WERROR="${CUFIX_WERROR:-OFF}"
if [[ ${1-} == --refresh ]]; then
    cmake --build "$build" --parallel "$jobs" --target cufix
    CUFIX_REFRESH=1 exec ctest --test-dir "$build" --output-on-failure -R '^cli\.fixtures$'
fi

cmake --build "$build" --parallel "$jobs"
if ! command -v nvcc >/dev/null; then
    echo "nvcc is not on PATH, so the tests that compile CUDA will be listed as skipped."
    echo "It comes with the CUDA toolkit: https://developer.nvidia.com/cuda-downloads"
fi
ctest --test-dir "$build" --parallel "$jobs" --output-on-failure --no-tests=error \
    "${quick[@]}" "${arguments[@]}"
# CTest shows neither why a test was skipped, nor what pytest skipped inside one that passed.
sed -n '/^SKIPPED/p' "$build/Testing/Temporary/LastTest.log" | sort -u
if ((${#quick[@]})); then
    echo "These were the quick suites. tests/run.sh --all runs the slow ones too."
fi
