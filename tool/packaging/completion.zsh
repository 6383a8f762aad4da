#compdef cufix
# Zsh completion for cufix.

_cufix_refs() {
    compadd "$@" -- ${(f)"$(git for-each-ref --format='%(refname:short)' 2>/dev/null)"}
}

local context state state_descr line
local -A opt_args
local -a commands=(
    'check:report unchecked calls and launches'
    'fix:wrap what is safe, and report the rest'
    'init:write a .cufix.yaml that fits the project'
    'explain:describe a rule, or the verdict at FILE\:LINE'
    'header:print the runtime header'
)
local -a rules=(
    unchecked-call unchecked-launch unread-status assert-only-check repeated-call wrong-library
    throw-in-destructor stale-error inverted-check endless-poll not-analysed unused-suppression
)
local -a options=(
    '--output-format=[how to print findings]:format:(text concise markdown json sarif github gitlab)'
    '--statistics[the share of checked sites, and counts of findings]'
    "*--select=[only these rules]:rule:_sequence compadd - $rules"
    "*--ignore=[not these rules]:rule:_sequence compadd - $rules"
    '(--no-baseline)--baseline=[leave the findings that this file holds]:file:_files'
    '(--baseline)--no-baseline[use no baseline]'
    '--since=[only lines changed since the merge base]:git ref:_cufix_refs'
    '*--exclude=[skip the files that match]:glob:_files'
    '--on-error=[which form a fix writes]:form:(exit warn throw)'
    '--strict[a later read of the last error covers nothing]'
    '--config=[settings to use in place of .cufix.yaml]:file:_files'
    '--stdin-filename=[read standard input as this file]:path:_files'
    '-j+[number of worker processes]:number:'
    '-p+[parse with the flags in compile_commands.json]:build folder:_files -/'
    '--verify[compile each changed file, and restore any that no longer builds]'
    '(- *)'{-h,--help}'[print the usage]'
    '*:path:_files'
)

_arguments '(- *)'{-h,--help}'[print the usage]' '(- *)--version[print the version]' \
    '1:command:->command' '*::argument:->argument' && return

case $state:$line[1] in
command:*) _describe command commands ;;
argument:check) _arguments $options '--write-baseline=[record the present findings]:file:_files' ;;
argument:fix) _arguments $options '--diff[print a patch and change nothing]' ;;
argument:explain) _alternative "rules:rule:($rules)" 'files:FILE\:LINE:_files' ;;
argument:header) _arguments '1:header:(cufix.h cufix.hpp)' ;;
esac
