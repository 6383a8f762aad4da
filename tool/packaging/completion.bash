# shellcheck shell=bash
# Bash completion for cufix. Where it offers nothing, bash completes file names.

_cufix() {
    local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} words
    if [[ $word == = ]]; then # bash splits --option=value into three words
        word=
    elif [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi

    local rules="unchecked-call unchecked-launch unread-status assert-only-check repeated-call
                 wrong-library throw-in-destructor stale-error inverted-check endless-poll
                 not-analysed unused-suppression"
    local listed= # the rules before the last comma

    case $previous in
    --output-format) words="text concise markdown json sarif github gitlab" ;;
    --on-error) words="exit warn throw" ;;
    --since) words=$(git for-each-ref --format='%(refname:short)' 2>/dev/null) ;;
    --select | --ignore)
        words=$rules
        listed=${word%"${word##*,}"}
        word=${word##*,}
        ;;
    header) words="cufix.h cufix.hpp" ;;
    explain) words=$rules ;;
    *)
        if [[ $word == -* ]]; then
            words="--diff --output-format --statistics --select --ignore --since --baseline
                   --no-baseline --write-baseline --exclude --on-error --strict
                   --config --stdin-filename -j -p --verify -h --help --version"
        elif ((COMP_CWORD == 1)); then
            words="check fix init explain header"
        fi
        ;;
    esac

    # Not compgen -W, which would expand a branch named like $(command).
    local candidates candidate
    read -r -d '' -a candidates <<<"$words"
    COMPREPLY=()
    for candidate in "${candidates[@]}"; do
        if [[ $candidate == "$word"* ]]; then COMPREPLY+=("$listed$(printf %q "$candidate")"); fi
    done
}

complete -o default -F _cufix cufix
