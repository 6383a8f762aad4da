// The control-flow graph of a function: what it calls, launches and reads, in order. It holds no
// token.
#ifndef CUFIX_FLOW_NODE_H
#define CUFIX_FLOW_NODE_H

#include "flow/solver.h"
#include "names/callee.h"

typedef struct Node Node;
typedef struct Routine Routine;
typedef struct Value Value;

typedef enum {
    NODE_STEP,
    NODE_ARM, // of an #if
    NODE_LAUNCH,
    NODE_RUNTIME_CALL,
    NODE_LIBRARY_CALL,
    NODE_READ,      // of the last error
    NODE_CLEAR,     // Thrust or CUB, which empty the slot
    NODE_CALL,      // of any other function
    NODE_REFERENCE, // to a function, which may be called from anywhere then
    NODE_FORK,      // these two enclose what OpenMP runs on other threads
    NODE_JOIN,
    NODE_THROW,
    NODE_STOP,   // the program ends in failure
    NODE_FINISH, // it ends in success
    NODE_EXIT,   // the function returns
} NodeKind;

typedef struct Edge {
    Node *to;
    bool is_else;        // of a test, where that does not hold
    bool is_exceptional; // taken only after another failure, or not known to be taken
    bool is_unsure;      // the latter: it leads into a lambda that may not run
    struct Edge *next;
} Edge;

// A function or a lambda, with its bodies and its calls once they are needed.
typedef struct Function {
    Project *project;
    Declaration *declaration; // NULL for a lambda, whose lists are complete from the start
    Array(Routine *) routines;
    Array(Node *) calls; // and references
    size_t calls_asked;  // slot.c
    size_t call_count;   // of those, the ones that count
    bool has_routines, has_calls;
    Cell callers;
} Function;

typedef Array(Function *) Functions;

typedef struct {
    Declarations candidates;
    Functions functions; // their bodies, once `candidates` is empty
} Callees;

struct Node {
    uint32_t offset;           // in the routine's file
    uint8_t kind;              // a NodeKind
    uint8_t role;              // a Role
    bool is_optional : 1;      // it stands after `&&`, `||` or `?`
    bool is_transparent : 1;   // a checker, a constructor, or a part of a runtime call
    bool is_spelled : 1;       // a `throw` of the function's own, and no macro's
    bool has_outside_twin : 1; // some build calls a function from outside instead
    bool returns_failure : 1;  // a `return` of a status that need not be success
    bool tests_default : 1;    // `if (check)`, of a parameter `bool check = true`
    bool is_in_try : 1;        // a call inside a `try` block that has a handler
    bool is_guess : 1;         // it may be a call of a namesake
    bool is_result_tested : 1, is_output_tested : 1; // for null
    Routine *routine;
    Edge *edges;
    const Condition *condition;
    Value *value; // its status, or NULL

    Callees *callees; // of a call or a reference; NULL if the project has none
    Cell outlook, ending;
};

// One body, as one choice of macro definitions makes it.
struct Routine {
    Arena *arena;
    Project *project;
    File *file;
    Function *function; // NULL if nothing can be seen to call it
    Node *entry;
    Role role; // the one that all its CUDA calls share, or ROLE_PLAIN
    bool has_cuda;
    Array(Value *) parameters; // NULL for one that cannot be a status

    const Condition *condition; // of the #if arms around it
    const Condition *choice;    // as Variant has these two
    bool is_hidden;
    Array(const Condition *) arms; // the others that it has, `choice` among them
    Map cells; // those for a context other than NULL, and whether each context matters
};

typedef enum {
    CONSUMER_DISCARD,
    CONSUMER_ASSERT,
    CONSUMER_TEST,
    CONSUMER_RETURN,
    CONSUMER_CALL,  // it is an argument of `node`
    CONSUMER_CHECK, // from outside the project
    CONSUMER_OTHER,
} ConsumerKind;

// What a check does on a failure. A set.
enum {
    REACTION_ENDS = 1U << 0U,
    REACTION_THROWS = 1U << 1U,
    REACTION_GOES_ON = 1U << 2U,  // or nobody can tell
    REACTION_RETURNED = 1U << 3U, // the caller decides
};

typedef struct {
    ConsumerKind kind;
    const Condition *condition;
    Node *node; // where a failure goes on
    size_t argument;
    unsigned reaction; // of a check from outside
} Consumer;

// A status, with all that takes it, directly or from a variable.
struct Value {
    Routine *routine;
    Array(Consumer) consumers;
    bool is_stored;
    uint8_t library; // of a call's status; else LIBRARY_NONE
    Cell fate, reaction;
};

// What is kept for the whole project.
typedef struct Flow {
    Solver statuses, slot;            // the second asks the first, never the other way round
    Map calls_by_name, searches;      // function.c
    Map conducts, throwers;           // conduct.c, escape.c
    Map body_sets, set_summaries;     // slot.c
    const Condition *release, *debug; // with NDEBUG, and without
} Flow;

Flow *flow_of(Project *project);

Function *function_of(Project *project, Declaration *definition);

// Notes a condition that a part of the routine stands under.
void routine_add_arm(Routine *routine, Scope *scope, const Condition *condition);

// A context is what the site in question says of the build. This is it as the routine needs it:
// NULL if it makes no difference there.
const Condition *context_for(Routine *routine, const Condition *context);

// The cell that stands for one of the routine's in a context.
Cell *cell_in(Routine *routine, Cell *cell, const Condition *context);

enum {
    BUILD_RELEASE = 1U << 0U, // the default build with NDEBUG
    BUILD_DEBUG = 1U << 1U,   // and without
    BUILD_ANY = 1U << 2U,
    BUILD_DEFAULT = BUILD_RELEASE | BUILD_DEBUG,
};

// Those that may meet the condition, of the ones that the context allows.
unsigned builds_with(const Routine *routine, const Condition *condition, const Condition *context);

// Those that may have this routine's choice of definitions.
unsigned builds_of_choice(const Routine *routine, const Condition *context);

#endif
