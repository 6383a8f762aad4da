// Runs the stages of a fix on each file that has CUDA in sight.
#include "init/dry_run.h"

#include "checks/precedent.h"
#include "fix/plan.h"
#include "fix/porting.h"
#include "sites/finder.h"

// NULL if the file can hold no site; else it is to be released.
static Scope *hold_sites(Arena *arena, Project *project, const char *path, Sites *sites) {
    File *file = project_file(project, path);
    project_read(project, file);
    if (!file->has_code && !file->mentions_cuda) return NULL;

    Scope *scope = scope_hold(project, file);
    bool may_have_sites = scope->mentions_cuda || precedent_may_be_broken_in_file(scope);
    if (may_have_sites) file_views(project, file);
    if (!may_have_sites || scope->unit->error) {
        scope_release(scope);
        return NULL;
    }

    Ast ast = {.arena = arena, .scope = scope};
    *sites = sites_find(arena, scope, (FinderOptions){.ast = &ast});
    return scope;
}

static void count_site(SiteCounts *counts, const Site *site) {
    if (site->kind == SITE_LAUNCH) {
        counts->launches++;
        counts->strict_launches += site->last_error.is_covered_at_once;
    } else if (site->kind == SITE_CALL && !role_may_be_dropped(site->role)) {
        counts->calls++;
        counts->strict_calls += site->use == STATUS_READ;
    }
}

SiteCounts dry_run_sites(Project *project, const Strings *files) {
    SiteCounts counts = {0};
    array_each (path, files) {
        Arena scratch = {0};
        Sites sites = {0};
        Scope *scope = hold_sites(&scratch, project, *path, &sites);
        array_each (site, &sites) count_site(&counts, site);
        if (scope) scope_release(scope);
        arena_free(&scratch);
    }
    return counts;
}

static void count_fix(Arena *arena, Project *project, ProjectChecks *checks, const char *written) {
    Phrase phrase = phrase_of(arena, &project->symbols, AROUND_CALL, written);
    array_each (check, checks) {
        const char *colon = strrchr(check->name, ':');
        if (!text_is(phrase.name->text, colon ? colon + 1 : check->name)) continue;
        check->fixes++;
        return;
    }

    const KnownCheck *known = phrase.name->check;
    array_push(arena, checks,
               (ProjectCheck){.name = phrase.head,
                              .libraries = known && known->library ? 1U << known->library : 0,
                              .is_for_launches = known && !known->library,
                              .on_failure = manner_name(manner_of_name(phrase.name)),
                              .fixes = 1});
}

FixCounts dry_run_fixes(Arena *arena, Project *project, const Strings *files,
                        const Settings *settings, const Policy *policy, ProjectChecks *checks) {
    FixCounts counts = {0};
    array_each (path, files) {
        Arena scratch = {0};
        Sites sites = {0};
        Scope *scope = hold_sites(&scratch, project, *path, &sites);
        Settings own = *settings;
        own.on_error = policy_for_file(policy, project->root, *path);
        Judgements all = scope ? rules_run(&scratch, scope->unit, &sites, &own) : (Judgements){0};

        Judgements fixable = array_emptied(all);
        array_each (each, &all)
            if (!each->is_suppressed && each->verdict.form != FORM_NONE)
                array_push(&scratch, &fixable, *each);
        Plan plan = plan_fix(&scratch, scope, &own, &fixable, "cufix.h", false);

        counts.findings += fixable.count;
        array_each (finding, &plan.findings) {
            counts.unmapped +=
                finding->left_because && strstr(finding->left_because, PORTING_FAULT);
            counts.fixed += finding->edits.count > 0;
            if (finding->edits.count) count_fix(arena, project, checks, finding->check);
        }
        if (scope) scope_release(scope);
        arena_free(&scratch);
    }
    return counts;
}
