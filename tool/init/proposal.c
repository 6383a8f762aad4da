// First the policy and the strictness, then a dry run with those in the project's checks alone.
#include "init/proposal.h"

#include "fix/pytorch.h"

static bool is_kept_to(size_t kept, size_t all) {
    return all && kept * 10 >= all * 9;
}

static bool includes_pytorch(Project *project, const Strings *files) {
    array_each (path, files)
        if (file_includes_pytorch(project_file(project, *path))) return true;
    return false;
}

Proposal proposal_for(Arena *arena, Project *project, const Folders *folders) {
    const Strings *files = &folders->own;
    SiteCounts sites = dry_run_sites(project, files);
    Proposal proposal = {.vendored = folders->vendored,
                         .policy = policy_of(arena, project, files),
                         .strict_launches = is_kept_to(sites.strict_launches, sites.launches),
                         .strict_calls = is_kept_to(sites.strict_calls, sites.calls),
                         .checks = survey_checks(arena, project, files)};

    Settings settings = {.macros.is_auto = true,
                         .without_header = true,
                         .strict_launches = proposal.strict_launches,
                         .strict_calls = proposal.strict_calls};
    proposal.counts =
        dry_run_fixes(arena, project, files, &settings, &proposal.policy, &proposal.checks);
    proposal.uses_own_checks = proposal.checks.count || proposal.policy.is_extension;
    bool has_checks = proposal.checks.count || includes_pytorch(project, files);
    proposal.without_header =
        proposal.uses_own_checks && has_checks &&
        (proposal.counts.fixed + proposal.counts.unmapped) * 2 >= proposal.counts.findings;
    return proposal;
}
