// Which findings of a file the baseline holds.
#ifndef CUFIX_RUN_HELD_H
#define CUFIX_RUN_HELD_H

#include "input/baseline.h"
#include "rules/registry.h"

// The entry that stands for a finding in the scope's file. Layout and comments do not change it.
BaselineEntry held_entry_of(Arena *arena, Scope *scope, const Judgement *judgement);

typedef struct {
    const Judgement *judgement;
    BaselineEntry entry;
    bool is_changed; // false only for lines that --since leaves out
    bool is_held;
} Claim;

// In the order of the file.
typedef Array(Claim) Claims;

// Each entry holds one claim at most. Returns the entries that hold none.
BaselineEntries held_settle(Arena *arena, const BaselineEntries *entries, Claims *claims);

#endif
