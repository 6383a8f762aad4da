// A call, a launch, a wrong check, unread code or a suppression comment, as plain data for the
// rules and the fix.
#ifndef CUFIX_SITES_SITE_H
#define CUFIX_SITES_SITE_H

#include "api/table.h"
#include "checks/fault.h"
#include "names/declaration.h"

typedef enum { SITE_CALL, SITE_LAUNCH, SITE_UNREAD_CODE, SITE_SUPPRESSION, SITE_CHECK } SiteKind;

// What the default build does with a call's status. Where places disagree, the later one wins.
typedef enum {
    STATUS_READ,      // or dropped on purpose
    STATUS_UNREAD,    // stored in a local that is overwritten or never read
    STATUS_DROPPED,   // nothing takes it
    STATUS_UNCHECKED, // a check takes it, and does nothing with it
    STATUS_ASSERTED,  // only `assert` reads it
} StatusUse;

// What becomes of the error that a launch or a runtime call leaves in the last-error slot.
typedef struct {
    bool is_covered;         // every path of the default build leads to a read
    bool is_covered_at_once; // and to no CUDA call, launch or return before it
    bool is_read_at_times;   // some path does
    bool has_live_read; // some path of some build leads to a read that may let the program live
    bool is_read_late;  // every path from a call leads to a read, some by way of a launch
    bool has_throwing_check; // some path leads to another runtime call whose check throws
    bool is_read_by_some;    // of the callers, or of the threads
} LastError;

// A set.
enum {
    IN_FAILURE = 1U << 0U, // a `catch`, or a branch on a failed status
    IN_DESTRUCTOR = 1U << 1U,
    IN_DEVICE_CODE = 1U << 2U,
    IN_NO_THROW = 1U << 3U, // a noexcept function, `operator delete` or an OpenMP region
    IN_CONSTANT = 1U << 4U, // a constexpr function
};

// Why no wrapper can be written at a place.
typedef enum {
    OBSTACLE_NONE,
    OBSTACLE_OUTSIDE_MACRO,  // a launch is the argument of a macro that the project does not define
    OBSTACLE_MACRO_ADDS,     // what is spelled is more than the call or launch
    OBSTACLE_ARGUMENT_NAMES, // a macro's arguments decide what is called
    OBSTACLE_NO_FUNCTION,
    OBSTACLE_UNCLEAR_EXTENT,
    OBSTACLE_HOLE, // a generator fills in a part of the name
    OBSTACLE_DIRECTIVE,
} Obstacle;

typedef struct {
    Symbol *name;
    uint32_t offset;
} LocalName;

typedef Array(LocalName) LocalNames;

// What a fix must know of the place.
typedef struct {
    const Macro *home;       // whose body spells it, or NULL
    const Arm *arm;          // lasts as long as the file is held
    bool is_statement;       // once macros are expanded
    bool is_whole_statement; // as it is spelled, with its semicolon
    bool is_governed;        // only one statement may stand here
    bool has_bare_comma;     // between template arguments or in a launch's configuration
    bool shows_library;      // it starts with the name of one of CUDA's functions
    uint32_t semicolon;      // the offset after it, for a whole statement

    // Of the function around it; empty in a lambda or a macro.
    const Declaration *function;
    Library result;
    const LocalNames *locals; // never NULL
    Symbols mentioned;        // in the site itself
} Placement;

// A line of an explanation.
typedef struct {
    const char *path;
    uint32_t line;
    const char *text;
} Step;

typedef Array(Step) Steps;

// What is wrong with the check of a call.
typedef struct {
    FaultKind kind;
    FaultCase variety;
    const char *name;   // the check, constant, text function or helper that is concerned; or NULL
    Library other;      // that the status is taken for
    const Step *reader; // where a leftover is read
} WrongCheck;

typedef struct {
    SiteKind kind;
    uint32_t begin, end; // byte offsets
    uint32_t statement_begin, statement_end;
    const char *subject; // the function called or the kernel launched; else ""

    // Of a call.
    Library library;
    Role role;
    StatusUse use;
    bool is_output_tested; // the program goes by what the call leaves behind
    const char *doubt;     // on what is called, or NULL

    // The check that the project hands this function to elsewhere, if only that shows that it
    // yields a status; else NULL. Then `library` is LIBRARY_NONE, and `use` is STATUS_DROPPED.
    const char *precedent;

    // Of a launch. Its `library` is the runtime that it belongs to.
    bool is_statement_only; // `hipLaunchKernelGGL(...)`, which is no expression

    LastError last_error;   // all false for a status that is read
    bool has_unread_header; // its file includes one of the project's that could not be read
    unsigned surroundings;
    Obstacle obstacle;
    Placement placement;
    Steps path; // to the read or the loss of its error, if that was asked for

    // Of a wrong check, whose subject, library and role are those of its call.
    const WrongCheck *wrong;

    // The definition of a check that is wrong or does nothing, with its name as the text; or NULL.
    const Step *check;

    // Why code was not read, or what is wrong with a suppression.
    const char *cause;
    bool is_used; // a suppression is
} Site;

typedef Array(Site) Sites;

static inline bool site_has_fault(const Site *site, FaultKind kind) {
    return site->kind == SITE_CHECK && site->wrong->kind == kind;
}

#endif
