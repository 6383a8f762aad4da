// What a project's files do about errors: the checks that they use and define. It is read on
// demand, and lasts as long as the project.
#ifndef CUFIX_CHECKS_HABIT_H
#define CUFIX_CHECKS_HABIT_H

#include "checks/check.h"
#include "checks/usage.h"

// A check, as one file sees it.
typedef struct Record {
    Phrase phrase;
    File *file;      // that defines it; NULL if it comes from outside the project
    uint32_t offset; // of the definition
    bool is_check;   // it is handed a status or reads the last error, and acts on a failure
    Check check;
} Record;

typedef Array(Usage *) UsageList;
typedef Array(const Record *) Records;

const UsageList *usages_in_file(Project *project, File *file);

// At and below the folder, but for other people's code within it.
const UsageList *usages_in_folder(Project *project, const char *folder);

// In the whole project.
const UsageList *usages_of_name(Project *project, const Symbol *name);

const Record *record_of(Project *project, Usage *usage);

// Whether a usage of a check is among those whose records have been asked for.
bool project_has_check(const Project *project);

// The checks that the file defines, used or not, which need no argument but the call.
const Records *checks_defined_in(Project *project, File *file);

// By its definition alone. A check for cuBLAS may name the runtime's status too, and is not for
// that.
bool record_is_for(const Record *record, Library library);

// Whether it is a check, or one by its name and its place that fails at its work.
bool usage_is_meant_as_check(Project *project, Usage *usage);

// Whether the usage shows its check taking statuses of this library.
bool usage_takes(Project *project, Usage *usage, Library library);

#endif
