// The places where a file seems to use a check. They go by spelling: a Check says what each does.
#ifndef CUFIX_CHECKS_USAGE_H
#define CUFIX_CHECKS_USAGE_H

#include "checks/phrase.h"
#include "project/scope.h"
#include "syntax/variable.h"

// The function or lambda around a usage.
typedef struct {
    uint32_t begin, end; // byte offsets
    bool is_destructor, is_lambda;
    Type result;
    Symbols locals, labels;
    uint32_t first_label; // its offset, if there are any
} Enclosure;

typedef struct {
    Phrase phrase;
    Library library; // of the call; LIBRARY_NONE if its name does not tell
    Role role;
    const Symbol *callee; // NULL for a launch
    bool follows_launch, has_semicolon;

    File *file;
    uint32_t offset, end;
    const Arm *arm;
    const Enclosure *enclosure;
    const struct Record *record; // habit.c
} Usage;

typedef Array(Usage) Usages;

// In the order of the text. The file must be held.
Usages usages_read(Arena *arena, Project *project, File *file);

#endif
