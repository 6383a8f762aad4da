// What the calls, launches and macros of one statement do to the last-error slot.
#ifndef CUFIX_RULES_EFFECT_H
#define CUFIX_RULES_EFFECT_H

#include "rules/outlook.h"

enum {
    EFFECT_NONE = LAUNCH_PENDING | CALL_PENDING,
    EFFECT_CALL = LAUNCH_PENDING | CALL_LOST,
    EFFECT_LAUNCH = LAUNCH_PENDING | CALL_PENDING_LATE,
    EFFECT_READ = LAUNCH_READ | CALL_READ,
    EFFECT_CLEAR = LAUNCH_LOST | CALL_LOST,
    EFFECT_STOP = CALL_LOST, // the program ends in failure, so nothing passes in silence
};

typedef struct {
    Outlook outlook;
    int name, open; // of a call or a macro; else -1
    int end;
    bool is_declared; // the settings say that it reads
} Effect;
typedef Array(Effect) Effects;

// In the order in which they end, so an argument comes before its callee.
const Effects *effects_of(Scope *scope, const Statement *statement);

// Of running the statement's own expression.
Outlook effect_of_statement(Scope *scope, const Statement *statement);

// Whether the settings name this as something that reads the last error.
bool is_declared_reader(const Settings *settings, Text name);

#endif
