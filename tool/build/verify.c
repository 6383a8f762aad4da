// Finds the fixes that break the build.
//
// All fixes are written and their units compiled, so a sound run costs one compilation a unit.
// Only after a failure is the old text compiled, and the fixes that the unit reads are then tried
// one by one. It ends when every unit that can build has built with the files as they are.
#include "build/verify.h"

#include "base/map.h"
#include "base/path.h"
#include "build/compile.h"
#include "build/include_graph.h"

// A unit may include a header only in an #if arm that it skips, or may not build at all.
enum { INCLUDER_LIMIT = 4 };

typedef struct {
    size_t index;
    bool fixed;           // what the disk holds
    bool settled;         // it is written no more: it was rejected, or a write failed
    bool suspect;         // it waits for its turn to be tried
    const char *broke;    // the error that got it rejected
    const char *untried;  // why no compiler could judge it, so that it was taken back
    const char *unstored; // why a write failed
    BuildUnits own, includers;
    size_t includers_tried[LANGUAGE_COUNT];
} Change;

typedef struct {
    Change *change;
    bool fixed;
} Reading;

typedef struct {
    const BuildUnit *unit;
    bool has_built;
    Array(Reading) readings; // the changed files, as they were when it last built
    const char *error;       // of its last compilation
    bool is_inconclusive;    // that error
    bool broken_before;
    Change *on_trial;
} Build;

typedef Array(Build *) Builds;

typedef struct {
    Arena *arena;
    const VerifyRequest *request;
    Array(Change) changes;
    Map changes_by_path;
    Builds builds;
    Map builds_by_unit;
} Verifier;

static bool is_interrupted(const Verifier *verifier) {
    return verifier->request->interrupted && *verifier->request->interrupted;
}

static void store(const Verifier *verifier, Change *change, bool fixed) {
    const VerifyRequest *request = verifier->request;
    if (change->settled || change->fixed == fixed || (fixed && is_interrupted(verifier))) return;
    const char *error = request->write(request->context, change->index, fixed);
    if (error) {
        change->unstored = arena_printf(verifier->arena, "%s", error);
        change->settled = true;
    } else {
        change->fixed = fixed;
    }
}

static void record(const Verifier *verifier, Build *build, const Compilation *compilation) {
    build->error = NULL;
    build->is_inconclusive = compilation->is_inconclusive;
    if (compilation->error) {
        build->error = arena_printf(verifier->arena, "%s", compilation->error);
        return;
    }
    build->has_built = true;
    build->readings.count = 0;
    array_each (path, &compilation->read) {
        Change *change = map_get(&verifier->changes_by_path, text_of(*path));
        if (change) array_push(verifier->arena, &build->readings, (Reading){change, change->fixed});
    }
}

static void compile(const Verifier *verifier, const Builds *builds) {
    Arena scratch = {0};
    Compilations compilations = {0};
    array_each (build, builds)
        array_push(&scratch, &compilations, (Compilation){.command = &(*build)->unit->command});
    compile_all(&scratch, &compilations, verifier->request->jobs, verifier->request->interrupted);
    array_each (build, builds) record(verifier, *build, &compilations.items[build - builds->items]);
    arena_free(&scratch);
}

static bool reads(const Build *build, const Change *change) {
    array_each (reading, &build->readings)
        if (reading->change == change) return true;
    return false;
}

// Takes the builds that read the suspect for its trial, unless another trial has one of them.
static bool claim(const Builds *failed, Change *suspect) {
    array_each (build, failed)
        if ((*build)->on_trial && reads(*build, suspect)) return false;
    array_each (build, failed)
        if (!(*build)->broken_before && reads(*build, suspect)) (*build)->on_trial = suspect;
    return true;
}

// Tries at once as many suspects as share no unit. Returns false when none is left.
static bool try_suspects(const Verifier *verifier, const Builds *failed, bool sources_only) {
    bool any = false;
    array_each (change, &verifier->changes) {
        if (!change->suspect || (sources_only && !change->own.count) || !claim(failed, change))
            continue;
        change->suspect = false;
        store(verifier, change, true);
        any = true;
    }
    Builds trials = {0};
    array_each (build, failed)
        if ((*build)->on_trial) array_push(verifier->arena, &trials, *build);
    compile(verifier, &trials);
    array_each (build, &trials) {
        Change *change = (*build)->on_trial;
        (*build)->on_trial = NULL;
        if (!(*build)->error || is_interrupted(verifier)) continue;
        store(verifier, change, false);
        if ((*build)->is_inconclusive)
            change->untried = (*build)->error;
        else
            change->broke = (*build)->error;
        change->settled = true;
    }
    return any;
}

static void find_culprits(const Verifier *verifier, const Builds *failed) {
    array_each (change, &verifier->changes) store(verifier, change, false);
    compile(verifier, failed);
    array_each (build, failed) {
        (*build)->broken_before = (*build)->error != NULL;
        array_each (reading, &(*build)->readings)
            reading->change->suspect |= !(*build)->broken_before && !reading->change->settled;
    }
    array_each (change, &verifier->changes)
        if (!change->suspect) store(verifier, change, true);
    // Sources go first: a fragment's fix counts on the include that its includer's fix adds.
    while (try_suspects(verifier, failed, true)) {
    }
    while (try_suspects(verifier, failed, false)) {
    }
}

static bool is_due(const Build *build) {
    if (build->broken_before) return false;
    array_each (reading, &build->readings)
        if (reading->fixed != reading->change->fixed) return true;
    return !build->has_built;
}

// Compiles what has not built with the files as they are. Returns false if there was nothing.
static bool compile_due(const Verifier *verifier) {
    Builds due = {0};
    array_each (build, &verifier->builds)
        if (is_due(*build)) array_push(verifier->arena, &due, *build);
    compile(verifier, &due);
    Builds failed = {0};
    array_each (build, &due)
        if ((*build)->error) array_push(verifier->arena, &failed, *build);
    if (failed.count && !is_interrupted(verifier)) find_culprits(verifier, &failed);
    return due.count > 0;
}

static Build *build_of(const Verifier *verifier, const BuildUnit *unit) {
    return map_get(&verifier->builds_by_unit, MAP_KEY(unit));
}

static void plan(Verifier *verifier, const BuildUnit *unit) {
    if (build_of(verifier, unit)) return;
    Build *build = arena_new(verifier->arena, Build, 1);
    build->unit = unit;
    *map_slot(verifier->arena, &verifier->builds_by_unit, MAP_KEY(unit)) = build;
    array_push(verifier->arena, &verifier->builds, build);
}

// Whether a unit of the language, or for LANGUAGE_UNKNOWN of any, has built with the file.
static bool is_proved(const Verifier *verifier, const Change *change, Language language) {
    array_each (build, &verifier->builds)
        if (!(*build)->broken_before && (!language || (*build)->unit->language == language) &&
            reads(*build, change))
            return true;
    return false;
}

// Plans one more includer in each language that has not read the header: a fix that suits C++ may
// not suit C. Returns whether the header now waits for one.
static bool plan_includers(Verifier *verifier, Change *change) {
    bool waits = false;
    for (Language language = LANGUAGE_C; language < LANGUAGE_COUNT; language++) {
        if (is_proved(verifier, change, language)) continue;
        array_each (unit, &change->includers) {
            const Build *build = build_of(verifier, *unit);
            if ((*unit)->language != language || (build && !is_due(build))) continue;
            if (change->includers_tried[language]++ >= INCLUDER_LIMIT) break;
            plan(verifier, *unit);
            waits = true;
            break;
        }
    }
    return waits;
}

static bool plan_headers(Verifier *verifier) {
    bool any = false;
    array_each (change, &verifier->changes)
        if (change->fixed) any |= plan_includers(verifier, change);
    return any;
}

// The error of a unit that should have judged the fix, and that may have failed for no fault of its
// own.
static const char *obstacle_to(const Verifier *verifier, const Change *change) {
    const BuildUnits *units = change->own.count ? &change->own : &change->includers;
    array_each (unit, units) {
        const Build *build = build_of(verifier, *unit);
        if (!build || !build->broken_before || !build->is_inconclusive) continue;
        if (change->own.count || !is_proved(verifier, change, (*unit)->language))
            return build->error;
    }
    return NULL;
}

// Returns whether any fix was taken back.
static bool withdraw_untried(const Verifier *verifier) {
    bool any = false;
    array_each (change, &verifier->changes) {
        if (!change->fixed || change->settled) continue;
        change->untried = obstacle_to(verifier, change);
        if (!change->untried) continue;

        store(verifier, change, false);
        change->settled = any = true;
    }
    return any;
}

static const char *why_unverified(const Verifier *verifier, const Change *change) {
    const BuildUnits *units = change->own.count ? &change->own : &change->includers;
    array_each (unit, units) {
        const Build *build = build_of(verifier, *unit);
        if (build && build->broken_before)
            return arena_printf(verifier->arena, "%s did not build before the fix: %s",
                                change->own.count ? "it" : path_name((*unit)->command.path),
                                build->error);
    }
    return units->count ? "the units that were tried skip the line that includes it"
                        : "the compile database has no unit that compiles or includes it";
}

// Why the file could not get its old text back, and what the compiler said of it.
static const char *why_stuck(const Verifier *verifier, const Change *change) {
    const char *error = change->broke;
    const BuildUnits *units = change->own.count ? &change->own : &change->includers;
    array_each (unit, units) {
        const Build *build = build_of(verifier, *unit);
        if (build && !error) error = build->error;
    }

    if (!error || is_interrupted(verifier)) return change->unstored;
    return arena_printf(verifier->arena, "%s. The build fails with: %s", change->unstored, error);
}

static void conclude(const Verifier *verifier, const Change *change) {
    static const char *const openings[] = {
        [VERIFY_BUILDS] = "",
        [VERIFY_UNVERIFIED] = "fixed but not verified: ",
        [VERIFY_RESTORED] = "restored, since it does not build with the fix: ",
        [VERIFY_NOT_WRITTEN] = "not changed: ",
        [VERIFY_STUCK] = "its fix could not be taken back: ",
    };
    VerifyFile *file = &verifier->request->files[change->index];
    const char *cause = "";
    if (change->unstored) {
        file->outcome = change->fixed ? VERIFY_STUCK : VERIFY_NOT_WRITTEN;
        cause = change->fixed ? why_stuck(verifier, change) : change->unstored;
    } else if (change->broke) {
        file->outcome = VERIFY_RESTORED;
        cause = change->broke;
    } else if (change->untried) {
        file->outcome = VERIFY_NOT_WRITTEN;
        cause = arena_printf(verifier->arena, "its fix could not be verified: %s", change->untried);
    } else if (!change->fixed) {
        file->outcome = VERIFY_NOT_WRITTEN;
        cause = "the run was interrupted";
    } else if (is_proved(verifier, change, LANGUAGE_UNKNOWN)) {
        file->outcome = VERIFY_BUILDS;
    } else {
        file->outcome = VERIFY_UNVERIFIED;
        cause = why_unverified(verifier, change);
    }
    file->reason = arena_printf(verifier->arena, "%s%s", openings[file->outcome], cause);
}

void verify_fixes(Arena *arena, const VerifyRequest *request) {
    Verifier verifier = {.arena = arena, .request = request};
    for (size_t i = 0; i < request->count; i++)
        array_push(arena, &verifier.changes, (Change){.index = i});
    array_each (change, &verifier.changes) {
        const char *path = real_path(arena, request->files[change->index].path);
        *map_slot(arena, &verifier.changes_by_path, text_of(path)) = change;
        change->own = database_units_of(arena, request->database, path);
        if (!change->own.count)
            change->includers = database_units_including(arena, request->database, path);
        store(&verifier, change, true);
        if (!change->fixed) continue;
        array_each (unit, &change->own) plan(&verifier, *unit);
    }
    // Headers come second, since the units of the changed sources prove most of them.
    while (!is_interrupted(&verifier) &&
           (compile_due(&verifier) || plan_headers(&verifier) || withdraw_untried(&verifier))) {
    }
    bool interrupted = is_interrupted(&verifier);
    array_each (change, &verifier.changes) {
        if (interrupted) store(&verifier, change, false);
        conclude(&verifier, change);
    }
}
