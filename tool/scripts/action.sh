#!/usr/bin/env bash
# Runs cufix with the inputs of action.yml, which come as environment variables.
set -euo pipefail

if [[ $COMMAND != check && $COMMAND != fix ]]; then
    echo "cufix: the input 'command' must be check or fix" >&2
    exit 2
fi

arguments=("$COMMAND" "--output-format=$OUTPUT_FORMAT" ${SINCE:+"--since=$SINCE"})
while read -r path; do
    case $path in
    "") ;;
    -*) arguments+=("./$path") ;; # a path, never an option
    *) arguments+=("$path") ;;
    esac
done <<<"$PATHS"

[[ -z $OUTPUT_FILE ]] || exec >"$OUTPUT_FILE"
status=0
cufix "${arguments[@]}" || status=$?
if ((status == 1)) && [[ $FAIL_ON_FINDINGS == false ]]; then
    status=0
fi
exit "$status"
