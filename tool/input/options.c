// Reading the command line.
#include "input/options.h"

#include "input/glob.h"
#include "input/spelling.h"
#include "rules/registry.h"

#include <getopt.h>

const char *options_help(void) {
    return "Find CUDA calls and kernel launches whose errors nobody reads, and wrap them.\n"
           "\n"
           "Usage:\n"
           "  cufix check [PATH...]         report; change nothing\n"
           "  cufix fix [PATH...]           wrap what is safe, report the rest\n"
           "  cufix fix --diff [PATH...]    print the patch instead, for git apply\n"
           "  cufix init                    write a .cufix.yaml that fits this project\n"
           "  cufix explain [RULE]          describe a rule, or list them all\n"
           "  cufix explain FILE:LINE       say why the call or launch there is reported, or not\n"
           "  cufix header [cufix.hpp]      print cufix.h, or the throwing forms\n"
           "\n"
           "A PATH is a file or a folder; none means the working folder.\n"
           "\n"
           "Options of check and fix:\n"
           "  --output-format FORMAT   text (default), concise, markdown, json, sarif,\n"
           "                           github or gitlab\n"
           "  --statistics             the share of checked sites, and counts of findings\n"
           "  --select RULE            only these rules; with commas, or repeated\n"
           "  --ignore RULE            not these rules; with commas, or repeated\n"
           "  --since REF              only lines changed since the merge base with REF\n"
           "  --baseline FILE          neither report nor fix the findings that FILE holds\n"
           "  --no-baseline            use no baseline, even if the settings name one\n"
           "  --write-baseline FILE    with check: record the present findings in FILE\n"
           "  --exclude GLOB           skip matching files and folders; may be repeated\n"
           "  --on-error FORM          the form that fix writes: exit (default), warn or throw\n"
           "  --strict                 a later read of the last error covers nothing\n"
           "  --config FILE            use these settings, not the nearest .cufix.yaml\n"
           "  --stdin-filename PATH    read this file's text from standard input;\n"
           "                           fix prints the new text\n"
           "  -j N                     worker processes; by default few at first, doubled\n"
           "                           as the run goes on, up to one a core\n"
           "  -p BUILD_DIR             parse with the flags in BUILD_DIR/compile_commands.json\n"
           "  --verify                 with fix -p: compile each changed file, and restore\n"
           "                           any that no longer builds\n"
           "  -- FLAGS                 parse with these compiler flags\n"
           "\n"
           "  -h, --help               print this text\n"
           "  --version                print the version\n"
           "\n"
           "Exit status: 0 nothing is left to report; 1 findings are left, or there is a patch;\n"
           "2 wrong usage, or a file could not be read, analysed or written.\n";
}

enum { OPERAND = 1 }; // what getopt returns for a word that is no option

enum {
    OPTION_FORMAT = 256,
    OPTION_STATISTICS,
    OPTION_SELECT,
    OPTION_IGNORE,
    OPTION_SINCE,
    OPTION_BASELINE,
    OPTION_NO_BASELINE,
    OPTION_WRITE_BASELINE,
    OPTION_EXCLUDE,
    OPTION_ON_ERROR,
    OPTION_STRICT,
    OPTION_CONFIG,
    OPTION_STDIN,
    OPTION_VERIFY,
    OPTION_DIFF,
    OPTION_VERSION,
};

static const struct option long_options[] = {
    {"output-format", required_argument, NULL, OPTION_FORMAT},
    {"statistics", no_argument, NULL, OPTION_STATISTICS},
    {"select", required_argument, NULL, OPTION_SELECT},
    {"ignore", required_argument, NULL, OPTION_IGNORE},
    {"since", required_argument, NULL, OPTION_SINCE},
    {"baseline", required_argument, NULL, OPTION_BASELINE},
    {"no-baseline", no_argument, NULL, OPTION_NO_BASELINE},
    {"write-baseline", required_argument, NULL, OPTION_WRITE_BASELINE},
    {"exclude", required_argument, NULL, OPTION_EXCLUDE},
    {"on-error", required_argument, NULL, OPTION_ON_ERROR},
    {"strict", no_argument, NULL, OPTION_STRICT},
    {"config", required_argument, NULL, OPTION_CONFIG},
    {"stdin-filename", required_argument, NULL, OPTION_STDIN},
    {"verify", no_argument, NULL, OPTION_VERIFY},
    {"diff", no_argument, NULL, OPTION_DIFF},
    {"version", no_argument, NULL, OPTION_VERSION},
    {"help", no_argument, NULL, 'h'},
    {0},
};

static const char *choose(Arena *arena, const char *what, const char *list, const char *word,
                          size_t *choice) {
    Strings valid = spelling_words(arena, list);
    size_t found = spelling_find(&valid, word);
    if (found == valid.count) return spelling_complaint(arena, what, &valid, word);
    *choice = found;
    return NULL;
}

static const char *read_jobs(Arena *arena, const char *value, Options *options) {
    char *end = NULL;
    long jobs = strtol(value, &end, 10);
    if (*end || jobs < 1 || jobs > JOBS_LIMIT)
        return arena_printf(arena, "-j takes a number from 1 to %d, not '%s'", JOBS_LIMIT, value);
    options->jobs = (size_t)jobs;
    return NULL;
}

// `unchecked-call,unchecked-launch`, perhaps with spaces
static const char *read_rules(Arena *arena, const char *value, uint64_t *rules) {
    Strings valid = rule_names(arena);
    const char *rest = value + strspn(value, ", ");
    if (!*rest) return spelling_complaint(arena, "rule", &valid, value);

    while (*rest) {
        const char *name = arena_copy(arena, rest, strcspn(rest, ", "));
        Rule rule = rule_named(text_of(name));
        if (rule == RULE_COUNT) return spelling_complaint(arena, "rule", &valid, name);

        *rules |= UINT64_C(1) << rule;
        rest += strlen(name);
        rest += strspn(rest, ", ");
    }
    return NULL;
}

uint64_t options_rules_off(const Options *options) {
    return options->ignored | (options->selected ? ~options->selected : 0);
}

static const char *read_option(Arena *arena, int option, const char *value, Options *options) {
    const char *error = NULL;
    size_t choice = 0;
    switch (option) {
    case OPTION_FORMAT:
        error = choose(arena, "output format", "text concise markdown json sarif github gitlab",
                       value, &choice);
        options->format = (Format)choice;
        break;
    case OPTION_ON_ERROR:
        error = choose(arena, "--on-error value", "exit warn throw", value, &choice);
        options->on_error = (OnError)choice;
        options->has_on_error = true;
        break;
    case OPTION_EXCLUDE:
        error = glob_fault(arena, value);
        array_push(arena, &options->excludes, value);
        break;
    case OPTION_SELECT: error = read_rules(arena, value, &options->selected); break;
    case OPTION_IGNORE: error = read_rules(arena, value, &options->ignored); break;
    case OPTION_BASELINE: options->baseline = value; break;
    case OPTION_NO_BASELINE: options->without_baseline = true; break;
    case OPTION_WRITE_BASELINE: options->write_baseline = value; break;
    case OPTION_STATISTICS: options->statistics = true; break;
    case OPTION_STRICT: options->strict = true; break;
    case OPTION_SINCE: options->since = value; break;
    case OPTION_CONFIG: options->config = value; break;
    case OPTION_STDIN: options->stdin_filename = value; break;
    case OPTION_VERIFY: options->verify = true; break;
    case OPTION_DIFF: options->diff = true; break;
    case 'p': options->build_dir = value; break;
    default: error = read_jobs(arena, value, options); break;
    }
    return error;
}

static const char *unknown_option(Arena *arena, const char *word) {
    if (!text_starts_with(text_of(word), "--"))
        return arena_printf(arena, "unknown option '%s'; compiler flags go after --", word);
    Strings valid = {0};
    for (const struct option *known = long_options; known->name; known++)
        array_push(arena, &valid, known->name);
    const char *name = arena_copy(arena, word + 2, strcspn(word + 2, "="));
    if (spelling_find(&valid, name) < valid.count)
        return arena_printf(arena, "--%s takes no value", name);
    return arena_printf(arena, "unknown option '--%s'; did you mean '--%s'?", name,
                        spelling_nearest(&valid, name));
}

static const char *check_stdin(const Options *options) {
    const Strings *paths = &options->operands;
    bool dash = paths->count == 1 && strcmp(paths->items[0], "-") == 0;
    if (!options->stdin_filename)
        return dash ? "to read standard input, name it with --stdin-filename PATH" : NULL;
    if (paths->count && !dash) return "--stdin-filename reads standard input, and takes no PATH";
    if (options->since) return "--since compares files on disk; leave out --stdin-filename";
    if (options->verify) return "--verify compiles files on disk; leave out --stdin-filename";
    return NULL;
}

static const char *check_baseline(const Options *options) {
    if (options->baseline && options->without_baseline)
        return "give --baseline or --no-baseline, not both";
    if (!options->write_baseline) return NULL;

    if (options->action != ACTION_CHECK) return "--write-baseline belongs to check";
    if (options->baseline) return "--write-baseline records every finding; leave out --baseline";
    if (options->since) return "--write-baseline records whole files; leave out --since";
    if (options->stdin_filename)
        return "--write-baseline records files on disk; leave out --stdin-filename";
    return NULL;
}

// Other tools take paths after --. Here they would be dropped, and the whole folder fixed instead.
static bool has_paths_as_flags(const Options *options) {
    return !options->operands.count && !options->stdin_filename && options->flags.count &&
           options->flags.items[0][0] != '-' && options->flags.items[0][0] != '@';
}

static const char *check_combination(const Options *options) {
    if (options->action == ACTION_CHECK && options->diff)
        return "--diff belongs to fix: run `cufix fix --diff`, which changes nothing";
    if (options->action == ACTION_CHECK && options->verify) return "--verify belongs to fix";
    if (options->verify && !options->build_dir)
        return "--verify needs the project's compile commands: add -p BUILD_DIR";
    if (options->verify && options->diff)
        return "--verify compiles the files as written, so it cannot go with --diff";
    if (options->diff && options->format != FORMAT_TEXT && options->format != FORMAT_CONCISE)
        return "--diff prints a patch, so it cannot go with --output-format, but for concise";
    if (has_paths_as_flags(options))
        return "what follows -- is compiler flags; name files and folders before it";

    const char *error = check_baseline(options);
    return error ? error : check_stdin(options);
}

// FILE:LINE, or FILE:LINE:COLUMN as a finding has it
static const char *read_place(Arena *arena, Options *options) {
    const char **place = options->operands.items;
    const char *colon = strrchr(*place, ':');
    const char *earlier = memrchr(*place, ':', (size_t)(colon - *place));
    if (earlier && earlier + 1 + strspn(earlier + 1, "0123456789") == colon) colon = earlier;

    char *end = NULL;
    long line = strtol(colon + 1, &end, 10);
    if ((*end && *end != ':') || line < 1 || line > INT32_MAX || colon == *place ||
        options->operands.count > 1)
        return arena_printf(arena, "explain takes one place, like src/solver.cu:42, not '%s'",
                            *place);
    if (options->diff || options->verify || options->since || options->statistics ||
        options->format || options->stdin_filename || options->write_baseline ||
        options_rules_off(options))
        return "explain FILE:LINE takes only --strict, --on-error, --baseline, --no-baseline, "
               "--config, -p and -- FLAGS";

    options->explained_line = (uint32_t)line;
    *place = arena_copy(arena, *place, (size_t)(colon - *place));
    return check_baseline(options);
}

// The first operand is the command.
static const char *read_command(Arena *arena, Options *options, bool has_options) {
    Strings *operands = &options->operands;
    if (!operands->count) return "name a command: check, fix, init, explain or header";
    const char *command = *operands->items++;
    operands->capacity = --operands->count;
    size_t choice = 0;
    const char *error =
        choose(arena, "command", "check fix init explain header help", command, &choice);
    options->action = (Action)choice;
    if (error || options->action == ACTION_HELP) return error;
    if (options->action == ACTION_CHECK || options->action == ACTION_FIX)
        return check_combination(options);
    if (options->action == ACTION_EXPLAIN && operands->count && strchr(operands->items[0], ':'))
        return read_place(arena, options);
    if (has_options) return arena_printf(arena, "%s takes no options", command);
    if (options->action == ACTION_INIT && operands->count)
        return "init takes no path; run it in the project's folder";
    return operands->count > 1 ? arena_printf(arena, "%s takes one name at most", command) : NULL;
}

const char *options_parse(Arena *arena, int argc, char *const *argv, Options *options) {
    *options = (Options){0};
    int end = 1;
    while (end < argc && strcmp(argv[end], "--") != 0) end++;
    options->has_flags = end < argc;
    for (int i = end + 1; i < argc; i++) array_push(arena, &options->flags, argv[i]);

    bool has_options = options->has_flags;
    optind = 0; // makes getopt start afresh
    for (int at = 1, option; (option = getopt_long(end, argv, "-:hj:p:", long_options, NULL)) >= 0;
         at = optind) {
        if (option == 'h' || option == OPTION_VERSION) {
            options->action = option == 'h' ? ACTION_HELP : ACTION_VERSION;
            return NULL;
        }
        if (option == '?') return unknown_option(arena, argv[at]);
        if (option == ':' || (option != OPERAND && optarg && !*optarg))
            return arena_printf(arena, "%s needs a value", argv[at]);
        if (option == OPERAND) {
            array_push(arena, &options->operands, optarg);
            continue;
        }
        has_options = true;
        const char *error = read_option(arena, option, optarg ? optarg : "", options);
        if (error) return error;
    }
    return read_command(arena, options, has_options);
}
