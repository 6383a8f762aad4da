#!/usr/bin/env bash
# Runs cufix with the inputs of action.yml, which come as environment variables.
set -euo pipefail

if [[ $COMMAND != check && $COMMAND != fix ]]; then
    echo "cufix: the input 'command' must be check or fix" >&2
    exit 2
fi

arguments=(
    ${SINCE:+"--since=$SINCE"}
    ${BASELINE:+"--baseline=$BASELINE"}
    ${SELECT:+"--select=$SELECT"}
    ${IGNORE:+"--ignore=$IGNORE"}
)
while read -r path; do
    case $path in
    "") ;;
    -*) arguments+=("./$path") ;; # a path, never an option
    *) arguments+=("$path") ;;
    esac
done <<<"$PATHS"

[[ -z $OUTPUT_FILE ]] || exec >"$OUTPUT_FILE"
status=0
cufix "$COMMAND" "--output-format=$OUTPUT_FORMAT" "${arguments[@]}" || status=$?

# What is left after the command. The run above has said the errors, and decides the status.
if [[ $SUMMARY != false && ${GITHUB_STEP_SUMMARY-} ]]; then
    cufix check --output-format=markdown "${arguments[@]}" >>"$GITHUB_STEP_SUMMARY" 2>/dev/null || true
fi

if ((status == 1)) && [[ $FAIL_ON_FINDINGS == false ]]; then
    status=0
fi
exit "$status"
