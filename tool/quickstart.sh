#!/usr/bin/env bash
# Installs the missing packages, builds cufix, and checks a bundled example or the paths given.
# It changes no source file.     usage: tool/quickstart.sh [PATH...]
set -euo pipefail
root=$(realpath "$(dirname "$0")/..")
build=$(realpath -m "${CUFIX_BUILD_DIR:-$root/build}")

"$root/tool/scripts/build.sh" "$build"
if (($#)); then
    exec "$build/cufix" check "$@"
fi

cd "$root"
example=fixtures/programs/saxpy.cu
printf '\n$ cufix check %s\n' "$example"
"$build/cufix" check "$example" || (($? == 1)) # 1 says that there are findings
cat <<END

That was the bundled example. For your own code:
  $build/cufix check PATH
  $build/cufix fix --diff PATH
To put cufix on your PATH: sudo cmake --install $build
END
