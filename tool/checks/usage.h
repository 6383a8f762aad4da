// The places where a file seems to use a check. They go by spelling: a Check says what each does.
#ifndef CUFIX_CHECKS_USAGE_H
#define CUFIX_CHECKS_USAGE_H

#include "checks/enclosure.h"
#include "checks/phrase.h"

typedef struct {
    Phrase phrase;
    Library library; // of the call; LIBRARY_NONE if its name does not tell
    Role role;
    const Symbol *callee; // NULL for a launch
    bool follows_launch, has_semicolon, is_local_lambda;

    File *file;
    uint32_t offset, end;
    const Arm *arm;
    const Enclosure *enclosure;
    uint32_t loop;               // as loop_around gives it
    const struct Record *record; // habit.c
} Usage;

typedef Array(Usage) Usages;

// In the order of the text. The scope must be held.
Usages usages_read(Arena *arena, Scope *scope);

#endif
