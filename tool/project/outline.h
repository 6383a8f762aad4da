// What a search through a file's bytes can tell, so that most files are never tokenized.
// It errs on one side only: whatever the tokens would show, the outline admits.
#ifndef CUFIX_PROJECT_OUTLINE_H
#define CUFIX_PROJECT_OUTLINE_H

#include "base/array.h"
#include "base/text.h"

typedef struct {
    bool mentions_cuda; // see trace_of_cuda
    bool has_cuda_code; // see trace_of_cuda_code
    bool lends_status;  // a macro or function of it may be a site in a file that mentions no CUDA
    bool mentions_last_error;
    bool loads_driver; // it declares the driver's functions as pointers
    bool has_main;
    bool has_false_backslash; // see shift_jis_hide_backslashes
} Traces;

typedef struct {
    bool has_lowercase_macro;
    uint32_t mask;   // the number of slots, less one
    uint32_t *slots; // a set of the hashes of the names that it may define or declare
} Outline;

Traces outline_traces(Text text);
Outline outline_make(Arena *arena, Text text);

// Visual Studio saves its resource.h as UTF-16. One with no includes and no trace of CUDA has no
// findings, whatever its encoding, and need not fail every run.
bool outline_is_wide_without_cuda(Text text);

// Whether the name stands anywhere in the text. Far cheaper than an outline.
bool outline_spells(Text text, Text name);

typedef enum {
    NAME_MACRO,
    NAME_DECLARED, // a function or an alias of a type
    NAME_DEFINED,  // a function with its body
} NameKind;

// `hash` is the text_hash of the name.
bool outline_may_have(const Outline *outline, NameKind kind, uint64_t hash);

#endif
