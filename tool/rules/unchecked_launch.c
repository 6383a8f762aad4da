// unchecked-launch: a launch from which some path reaches no read of the last error.
#include "rules/verdict.h"

static Verdict judge(Arena *arena, const Site *site, const Settings *settings) {
    const LastError *error = &site->last_error;
    bool is_covered = settings->strict_launches ? error->is_covered_at_once : error->is_covered;
    if (site->kind != SITE_LAUNCH || is_covered) return (Verdict){0};

    if (error->is_covered)
        return verdict_for(site,
                           arena_printf(arena, "the error of the launch of %s is not read at once",
                                        site->subject));

    const char *where = error->is_read_at_times ? "on some paths, " : "";
    return verdict_for(site, arena_printf(arena, "%snothing reads the error of the launch of %s",
                                          where, site->subject));
}

const RuleDefinition rule_unchecked_launch = {"unchecked-launch", judge};
