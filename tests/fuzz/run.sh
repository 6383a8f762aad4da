#!/usr/bin/env bash
# Fuzzes one harness. The corpus and any failing input stay in the build folder.
# usage: tests/fuzz/run.sh BUILD_FOLDER HARNESS SECONDS [LIBFUZZER_OPTION...]
set -euo pipefail
here=$(realpath "$(dirname "$0")")
build=$1 name=$2 seconds=$3
shift 3

seeds=("$here/inputs/$name")
dictionary=$here/flags.dict
if [[ $name != flags ]]; then
    seeds+=("$here/../../fixtures/cases")
    dictionary=$here/source.dict
fi

# Recording each allocation's stack is slow. Run the harness on a failing input to see the stacks.
export ASAN_OPTIONS=${ASAN_OPTIONS:-malloc_context_size=0:quarantine_size_mb=16}
mkdir -p "$build/corpus/$name"
exec "$build/tests/fuzz/fuzz_$name" -max_total_time="$seconds" -max_len=1024 -timeout=20 \
    -dict="$dictionary" -artifact_prefix="$build/$name-" -print_final_stats=1 "$@" \
    "$build/corpus/$name" "${seeds[@]}"
