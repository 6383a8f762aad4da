#!/usr/bin/env bash
# Installs the missing packages and builds FOLDER/cufix.     usage: build.sh FOLDER
set -euo pipefail
root=$(realpath "$(dirname "$0")/../..")
folder=${1:?usage: $0 FOLDER}
source "$root/tool/scripts/packages.sh"

# shellcheck disable=SC2119 # nothing beyond what the build needs
install_build_packages
echo "Building $folder/cufix" >&2
cmake -S "$root" -B "$folder" >/dev/null
cmake --build "$folder" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" >/dev/null
