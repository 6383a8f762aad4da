// Random projects of several files from a seed, and the search for one that breaks a property.
//
// Each site stands on a line of its own, with a number from 1000 that no other site has. A macro
// that spells a site has the number in its name.
#ifndef CUFIX_TESTS_PROJECT_GENERATOR_H
#define CUFIX_TESTS_PROJECT_GENERATOR_H

#include "run/analyse.h"

typedef struct {
    const char *name; // from the project's root
    const char *text;
} GeneratedFile;

// Each header comes before the files that include it.
typedef Array(GeneratedFile) GeneratedFiles;

typedef enum {
    MACROS_EXACT, // one expansion says all about them
    MACROS_ANY,   // builds may differ on them, and several uses may share a site
} MacroKinds;

// Writes the files below the test's own folder, and returns their absolute paths.
Strings project_write(const GeneratedFiles *files, const char *folder);

// Of one such file, with the default settings. They are good until the project is closed.
Findings project_findings(Project *project, const char *path, const GeneratedFile *file);

// Returns NULL if the project has the property, and else what is wrong. Counts the findings.
typedef const char *Property(const GeneratedFiles *files, size_t *compared);

// Fails unless the property holds for each seed, and compares so many findings a seed on average.
// The first project that breaks it is shrunk and printed. CUFIX_PROJECTS is a number of seeds, or
// FIRST-LAST.
void check_property(Property *property, MacroKinds kinds, size_t fewest_compared);

// Fails unless one of the first seeds breaks the property.
void check_can_fail(Property *property, MacroKinds kinds);

#endif
