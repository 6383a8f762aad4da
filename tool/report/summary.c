// The last lines of a run.
#include "report/summary.h"

#include "init/hint.h"

// "1 finding in 2 files"
static const char *findings_in(Arena *arena, size_t findings, size_t files) {
    return arena_printf(arena, "%zu finding%s in %zu file%s", findings, plural(findings), files,
                        plural(files));
}

static void print_left_by_hand(Console *console, const Summary *summary) {
    size_t count = summary->left - summary->fixable;
    if (!count) return;
    const char *list = "";
    Rule commonest = RULE_unchecked_call;
    for (int rule = 0; rule < RULE_COUNT; rule++) {
        size_t left = summary->left_by_rule[rule];
        if (left > summary->left_by_rule[commonest]) commonest = (Rule)rule;
        if (left)
            list = arena_printf(console->arena, "%s%s%zu %s", list, *list ? ", " : "", left,
                                rule_name((Rule)rule));
    }
    console_say(console, "Left to do by hand: %s. See `cufix explain %s`.", list,
                rule_name(commonest));
}

static void print_check(Console *console, const Summary *summary) {
    const char *none = summary->held ? "no new findings" : "no findings";
    console_say(console, "Checked %zu file%s: %s.", summary->files, plural(summary->files),
                summary->left ? findings_in(console->arena, summary->left, summary->files_left)
                              : none);
    if (summary->fixable)
        console_say(console, "`cufix fix` fixes %zu; `cufix fix --diff` shows how.",
                    summary->fixable);
}

static void print_fix(Console *console, const Options *options, Summary *summary) {
    if (!summary->files_fixed)
        console_say(console, "Checked %zu file%s: nothing %s.", summary->files,
                    plural(summary->files), summary->left ? "was changed" : "to fix");
    else
        console_say(console, "Checked %zu file%s: %s %s.", summary->files, plural(summary->files),
                    options->diff ? "the patch fixes" : "fixed",
                    findings_in(console->arena, summary->fixed, summary->files_fixed));
    fix_tally_print(console, &summary->tally);
    if (options->verify && summary->files_fixed)
        console_say(console, "Compiled %zu of the %zu changed file%s.", summary->verified,
                    summary->files_fixed, plural(summary->files_fixed));
    if (summary->fixable)
        console_say(console, "Not fixed because of the errors above: %zu.", summary->fixable);
}

static void print_written_baseline(Console *console, const Summary *summary) {
    if (!summary->written_baseline) return;
    console_say(console, "Checked %zu file%s and wrote %s, which holds %zu finding%s.",
                summary->files, plural(summary->files), summary->written_baseline,
                summary->written_entries, plural(summary->written_entries));
    console_say(
        console,
        "Add it to version control. Name it with --baseline, or as `baseline` in .cufix.yaml.");
}

static void print_baseline(Console *console, const Summary *summary) {
    if (summary->held)
        console_say(console, "The baseline holds %zu known finding%s; --no-baseline shows all.",
                    summary->held, plural(summary->held));
    if (summary->outdated)
        console_say(console,
                    "Gone since the baseline was written: %zu finding%s. Update it with `cufix "
                    "check --write-baseline FILE`.",
                    summary->outdated, plural(summary->outdated));
}

static void print_next_steps(Console *console, const Options *options, const Summary *summary) {
    if (summary->far_includes)
        console_say(
            console,
            "cufix.h is included from another folder by %zu header%s. If your build installs or "
            "packages "
            "headers, ship cufix.h at the same relative place, or set `header` in .cufix.yaml.",
            summary->far_includes, plural(summary->far_includes));
    if (options->diff) {
        if (summary->files_fixed)
            console_say(console, "Apply it with `git apply`%s%s, or run `cufix fix`.",
                        summary->patch_folder ? " in " : "",
                        summary->patch_folder ? summary->patch_folder : "");
        return;
    }
    array_each (header, &summary->new_headers)
        console_say(console, "Wrote %s; add it to version control.", *header);
    array_each (header, &summary->spare_headers)
        console_say(console, "Wrote %s for fixes that were not kept; you may delete it.", *header);
    if (summary->has_formatter && !options->stdin_filename)
        console_say(console, "Format the changed lines with `git clang-format --force`.");

    const char *trial = fix_tally_trial_advice(&summary->tally);
    if (trial) console_say(console, "%s", trial);
}

void summary_print(Console *console, const Options *options, Summary *summary) {
    size_t errors = console->errors.count;
    if (options->write_baseline)
        print_written_baseline(console, summary);
    else if (!summary->files && !errors)
        console_say(console, options->since ? "No source file has changed."
                                            : "No source file to check: there is none at these "
                                              "paths, or all are excluded or ignored by git.");
    else if (summary->files && options->action == ACTION_CHECK)
        print_check(console, summary);
    else if (summary->files)
        print_fix(console, options, summary);
    print_left_by_hand(console, summary);
    if (!options->write_baseline) print_baseline(console, summary);
    if (summary->hints && (summary->fixable || summary->fixed))
        console_say(console, "%s", hints_advice(summary->hints));
    print_next_steps(console, options, summary);
    if (errors && summary->files)
        console_say(console, "The run is incomplete: see the %zu error%s above.", errors,
                    plural(errors));
}
