// Path patterns: fnmatch for each component, and `**` between them.
#include "input/glob.h"

#include "base/path.h"
#include "base/text.h"

#include <fnmatch.h>
#include <limits.h>

static const char *next_component(const char *path) {
    path += strcspn(path, "/");
    return path + strspn(path, "/");
}

static bool first_components_match(const char *pattern, const char *path) {
    char component[PATH_MAX];
    size_t length = strcspn(pattern, "/");
    if (length >= sizeof component) return false;
    memcpy(component, pattern, length);
    component[length] = '\0';
    return *path && fnmatch(component, path, FNM_PATHNAME | FNM_LEADING_DIR) == 0;
}

// A last `**` is all that is inside, and so must match one name, as `*` does.
static bool skips_folders(const char *pattern) {
    size_t length = strcspn(pattern, "/");
    return length >= 2 && strspn(pattern, "*") == length && *next_component(pattern);
}

// Only the latest `**` is ever retried, which keeps any pattern from taking exponential time.
bool glob_matches(const char *pattern, const char *path) {
    const char *after_stars = *next_component(pattern) ? NULL : pattern;
    const char *skipped_to = path;
    bool is_folder = text_ends_with(text_of(path), "/");
    bool wants_folder = text_ends_with(text_of(pattern), "/");
    if (pattern[0] == '/' || strncmp(pattern, "./", 2) == 0) {
        pattern = next_component(pattern);
        after_stars = NULL;
    }

    while (*pattern) {
        if (skips_folders(pattern)) {
            pattern = after_stars = next_component(pattern);
            skipped_to = path;
        } else if (first_components_match(pattern, path)) {
            pattern = next_component(pattern);
            path = next_component(path);
        } else if (after_stars && *skipped_to) {
            pattern = after_stars;
            path = skipped_to = next_component(skipped_to);
        } else {
            return false;
        }
    }
    return !wants_folder || *path || is_folder;
}

bool glob_any_matches(const Strings *patterns, const char *folder, const char *path) {
    if (!patterns->count || !path_within(folder, path)) return false;
    const char *below = path + strlen(folder);
    below += *below == '/';
    array_each (pattern, patterns)
        if (glob_matches(*pattern, below)) return true;
    return false;
}

const char *glob_fault(Arena *arena, const char *pattern) {
    const char *fault = NULL;
    if (strchr(pattern, '\\'))
        fault = "separate folders with /, not with a backslash";
    else if (pattern[0] == '!')
        fault = "a pattern cannot be negated; list what is to match";
    else if (strncmp(pattern, "../", 3) == 0)
        fault = "a pattern matches only below the project root";
    else if (strchr(pattern, '{') && strchr(pattern, ','))
        fault = "braces are not expanded; give each alternative a pattern of its own";
    return fault ? arena_printf(arena, "the pattern '%s' cannot be used: %s", pattern, fault)
                 : NULL;
}
