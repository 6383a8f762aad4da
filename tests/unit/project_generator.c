// Fills in patterns line by line, and shrinks a project by leaving lines out.
#include "project_generator.h"

#include "build_tree.h"
#include "rows.h"

#include <stdio.h>

// ---- The files ----

enum { BASE_H, CHECKS_H, API_H, INLINE_CUH, KERNELS_CU, SOLVER_CU, HOST_CPP, PLAIN_CPP, MAIN_CPP };

// plain.cpp sees nothing of CUDA.
static const GeneratedFile PREAMBLES[] = {
    {"include/base.h", "#pragma once\nextern int n;\nextern char *p;\nvoid die(int);\n"},
    {"include/gpu/checks.h", "#pragma once\n#include \"../base.h\"\n"},
    {"include/api.h", "#pragma once\n#include \"base.h\"\n"},
    {"lib/inline.cuh", "#pragma once\n#include \"api.h\"\n#include \"gpu/checks.h\"\n"
                       "template <class T> __global__ void fill_kernel(T) {}\n"},
    {"lib/kernels.cu", "#include \"inline.cuh\"\n"},
    {"lib/solver/solver.cu", "#include \"../inline.cuh\"\n"},
    {"app/host.cpp", "#include \"api.h\"\n#include \"gpu/checks.h\"\n"},
    {"app/plain.cpp", "#include \"api.h\"\n"},
    {"main.cpp", "#include \"api.h\"\nint main() { step_0(); }\n"},
};

// ---- The patterns ----

// In a pattern, $name is the idiom's own macro or function, $it what it is put around, $site the
// number of the site, $step that of the function to call, and $act what a handler does.
typedef struct {
    const char *use;
    const char *definition; // or NULL
    MacroKinds needs;
} Idiom;

#define IDIOMS(name, ...)                           \
    static const Idiom name##_ROWS[] = __VA_ARGS__; \
    static const Idioms name = {name##_ROWS, COUNT_OF(name##_ROWS)}

typedef struct {
    const Idiom *rows;
    size_t count;
} Idioms;

// What several idioms use. Each stands in base.h or checks.h, if it is used.
typedef struct {
    const char *name, *text;
    int file;
} Helper;

static const Helper HELPERS[] = {
    {"JOIN", "#define JOIN(a, b) a##b", BASE_H},
    {"GLUE", "#define GLUE(a, b) JOIN(a, b)", BASE_H},
    {"SAME", "#define SAME(...) __VA_ARGS__", BASE_H},
    {"APPLY", "#define APPLY(f, list) f list", BASE_H},
    {"ONCE", "#define ONCE(...) do { __VA_ARGS__; } while (0)", BASE_H},
    {"GRID", "#define GRID 1, 32", BASE_H},
    {"VENDOR", "#define VENDOR cuda", CHECKS_H},
    {"LAST", "#define LAST cudaGetLastError", CHECKS_H},
    {"START", "#define START(k, ...) k<<<GRID>>>(__VA_ARGS__)", CHECKS_H},
    {"WIPE", "#define WIPE(size) ONCE(cudaMemset(p, 0, size))", CHECKS_H},
};

static const char *const ACTIONS[] = {"exit(1);", "abort();", "n++;", "throw 1;", "die(1);"};

// Expressions that yield a status.
IDIOMS(CALLS,
       {
           {.use = "cudaMemset(p, 0, $site)"},
           {.use = "cudaMalloc(&p, $site)"},
           {.use = "cudaFree(p + $site)"},
           {.use = "cublasSetStream(0, $site)"},
           {.use = "JOIN(cuda, SetDevice)($site)"},
           {.use = "GLUE(VENDOR, SetDevice)($site)"},
           {.use = "APPLY(cudaMemset, (p, 0, $site))"},
           {"$name($site)", "#define $name cudaSetDevice", MACROS_EXACT},
           {"$name($site)", "#define $name(size) SAME(cudaMemset(p, 0, size))", MACROS_EXACT},
           {"$name(Memset, p, 0, $site)", "#define $name(f, ...) cuda##f(__VA_ARGS__)",
            MACROS_EXACT},
           {"$name($site)", "inline cudaError_t $name(int i) { return cudaSetDevice(i); }",
            MACROS_EXACT},
       });

IDIOMS(LAST_ERRORS, {{.use = "cudaGetLastError()"}, {.use = "LAST()"}});

// From here on, statements come without their semicolons.
IDIOMS(DROPPED_CALLS,
       {
           {"$name($site)", "#define $name(size) ONCE(cudaMemset(p, 1, size); n++)", MACROS_EXACT},
           {"$name(cudaSetDevice, $site)", "#define $name(f, x) do { f(x); } while (0)",
            MACROS_EXACT},
           {"WIPE($site)", NULL, MACROS_ANY},
       });

IDIOMS(LAUNCHES,
       {
           {.use = "fill_kernel<<<1, 32>>>($site)"},
           {.use = "fill_kernel<int><<<GRID>>>($site)"},
           {.use = "JOIN(fill, _kernel)<<<n, 32>>>($site)"},
           {"$name(fill_kernel, $site)", "#define $name(k, x) k<<<1, 32>>>(x)", MACROS_EXACT},
           {"$name(fill, $site)", "#define $name(k, ...) ONCE(k##_kernel<<<GRID>>>(__VA_ARGS__))",
            MACROS_EXACT},
           {"$name($site)",
            "#define $name(x) do { fill_kernel<<<1, 32>>>(x); if (LAST()) { $act } } while (0)",
            MACROS_EXACT},
           {"START(fill_kernel, $site)", NULL, MACROS_ANY},
       });

// They are handed a status, or the last error.
IDIOMS(CHECKS,
       {
           {.use = "ONCE(if ($it != 0) { $act })"},
           {.use = "assert($it == 0 && \"$site\")"},
           {"$name($it)", "#define $name(x) do { if ((x) != 0) { $act } } while (0)", MACROS_EXACT},
           {"$name($it)",
            "#define $name(x) ONCE(auto GLUE(e, 1) = (x); if (e1) { puts(#x); $act })",
            MACROS_EXACT},
           {"$name($it)", "inline void $name(int e) { if (e) { $act } }", MACROS_EXACT},
           {"$name($it)",
            "inline void $name_at(int e, const char *what) { if (e) { puts(what); $act } }\n"
            "#define $name(x) $name_at((x), #x)",
            MACROS_EXACT},
           {"$name($it)", "#define $name(x) x", MACROS_EXACT},
           {"$name($it)", "#define $name(x) (void)(x)", MACROS_EXACT},
           {"$name($it)",
            "#ifdef NDEBUG\n#define $name(x) x\n#else\n"
            "#define $name(x) ONCE(if (x) { $act })\n#endif",
            MACROS_ANY},
       });

// They read the last error, or only empty its slot.
IDIOMS(READS,
       {
           {"$name()", "#define $name() ONCE(if (LAST() != cudaSuccess) { $act })", MACROS_EXACT},
           {"$name", "#define $name ONCE(if (JOIN(cudaPeekAt, LastError)()) { $act })",
            MACROS_EXACT},
           {"$name()", "inline void $name() { if (LAST()) { $act } }", MACROS_EXACT},
           {"$name()", "#define $name() (void)LAST()", MACROS_EXACT},
           {"$name()",
            "#ifdef TRACE\n#define $name() ONCE(if (LAST()) { $act })\n#else\n"
            "#define $name()\n#endif",
            MACROS_ANY},
       });

// These three need nothing of CUDA.
IDIOMS(STEPS, {
                  {.use = "step_$step()"},
                  {.use = "step_$step()"},
                  {.use = "APPLY(step_$step, ())"},
                  {.use = "JOIN(step_, $step)()"},
                  {"$name()", "#define $name step_$step", MACROS_EXACT},
                  {"$name(step_$step)", "#define $name(f) ONCE(f(); n++)", MACROS_EXACT},
              });

IDIOMS(WRAPPERS, {
                     {.use = "ONCE($it)"},
                     {.use = "SAME($it)"},
                     {"$name($it)", "#define $name(...) if (n) __VA_ARGS__", MACROS_EXACT},
                     {"$name($it)", "#define $name(...) [&] { __VA_ARGS__; }()", MACROS_EXACT},
                     {"$name $it", "#define $name for (int i = 0; i < n; i++)", MACROS_EXACT},
                 });

IDIOMS(OTHERS,
       {
           {.use = "n++"},
           {.use = "if (n > 1) return"},
           {"$name(n > 2)", "#define $name(c) ONCE(if (c) return)", MACROS_EXACT},
           {"$name(n > 3)", "#define $name(c) ONCE(if (c) abort())", MACROS_EXACT},
           // cufix takes a macro that throws for an assertion, and a plain `throw` for a way out.
           {"$name(n > 4)", "#define $name(c) ONCE(if (c) throw 1)", MACROS_ANY},
       });

// ---- Drafting ----

typedef struct {
    int file;
    const char *text;
    const char *defines; // a name; the line is written only if a later one has it
    size_t extent; // so many lines from here can be left out together; 0 if this one must stay
    bool is_omitted;
} Line;
typedef Array(Line) Lines;

enum { FEWEST_FUNCTIONS = 4, MOST_FUNCTIONS = 8, DEEPEST_BLOCK = 2, FIRST_SITE = 1000 };

typedef struct {
    uint64_t state;
    MacroKinds kinds;
    Lines definitions, code;
    int homes[MOST_FUNCTIONS]; // the file of each function
    int function_count, function;
    int site, name_count;
    int step; // the function to call
    unsigned read_percent;
} Draft;

static size_t below(Draft *draft, size_t bound) {
    draft->state = draft->state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(draft->state >> 33U) % bound;
}

static bool chance(Draft *draft, unsigned percent) {
    return below(draft, 100) < percent;
}

static int current_file(const Draft *draft) {
    return draft->homes[draft->function];
}

static const char *replaced(const char *text, const char *hole, const char *value) {
    for (const char *at = NULL; (at = strstr(text, hole));)
        text = format("%.*s%s%s", (int)(at - text), text, value, at + strlen(hole));
    return text;
}

static const char *filled(Draft *draft, const char *pattern, const char *name) {
    pattern = replaced(pattern, "$name", name);
    pattern = replaced(pattern, "$site", format("%d", draft->site));
    pattern = replaced(pattern, "$step", format("%d", draft->step));
    return replaced(pattern, "$act", ACTIONS[below(draft, COUNT_OF(ACTIONS))]);
}

static int file_for_definition(Draft *draft) {
    if (chance(draft, 25)) return current_file(draft);
    return current_file(draft) == PLAIN_CPP ? API_H : CHECKS_H;
}

// One of the idioms, around `inner` if it has a place for that.
static const char *use(Draft *draft, const Idioms *idioms, const char *inner) {
    const Idiom *idiom = NULL;
    do idiom = &idioms->rows[below(draft, idioms->count)];
    while (idiom->needs > draft->kinds);

    bool is_function = idiom->definition && !strstr(idiom->definition, "#define");
    const char *name = format("%s%d_%d", is_function ? "f" : "M", draft->name_count++, draft->site);
    if (idiom->definition) {
        Line line = {.file = file_for_definition(draft), .defines = name};
        line.text = filled(draft, idiom->definition, name);
        array_push(&test_arena, &draft->definitions, line);
    }
    return replaced(filled(draft, idiom->use, name), "$it", inner);
}

static void add_line(Draft *draft, const char *text, size_t extent) {
    array_push(&test_arena, &draft->code,
               (Line){.file = current_file(draft), .text = text, .extent = extent});
}

static void add_statement(Draft *draft, const char *statement) {
    while (chance(draft, 15)) statement = use(draft, &WRAPPERS, statement);
    add_line(draft, format("    %s;", statement), 1);
    draft->site++;
}

static void perhaps_add_read(Draft *draft) {
    if (current_file(draft) == PLAIN_CPP || !chance(draft, draft->read_percent)) return;

    if (chance(draft, 50))
        add_statement(draft, use(draft, &READS, ""));
    else
        add_statement(draft, use(draft, &CHECKS, use(draft, &LAST_ERRORS, "")));
}

static const char *site(Draft *draft) {
    if (current_file(draft) != HOST_CPP && chance(draft, 55)) return use(draft, &LAUNCHES, "");
    if (chance(draft, 20)) return use(draft, &DROPPED_CALLS, "");

    const char *call = use(draft, &CALLS, "");
    return chance(draft, 40) ? use(draft, &CHECKS, call) : call;
}

static void add_step(Draft *draft, int function) {
    draft->step = function;
    add_statement(draft, use(draft, &STEPS, ""));
    perhaps_add_read(draft);
}

static void add_statements(Draft *draft, int depth);

static void add_block(Draft *draft, int depth) {
    static const char *const heads[] = {"    if (n) {", "    while (n--) {", "    {"};
    size_t first = draft->code.count;
    add_line(draft, heads[below(draft, COUNT_OF(heads))], 0);
    add_statements(draft, depth);
    add_line(draft, "    }", 0);
    draft->code.items[first].extent = draft->code.count - first;
}

static void add_statements(Draft *draft, int depth) {
    for (size_t left = 1 + below(draft, 3); left; left--) {
        if (current_file(draft) != PLAIN_CPP && chance(draft, 65)) {
            add_statement(draft, site(draft));
            // Half of the time, a function leaves the read to its callers.
            if (chance(draft, 50)) perhaps_add_read(draft);
        } else if (depth < DEEPEST_BLOCK && chance(draft, 40)) {
            add_block(draft, depth + 1);
        } else if (chance(draft, 30)) {
            add_step(draft, (int)below(draft, (size_t)draft->function_count));
        } else {
            add_statement(draft, use(draft, &OTHERS, ""));
        }
    }
}

// Each function calls the next, unless an earlier one has.
static void add_functions(Draft *draft) {
    int uncalled = 1;
    for (; draft->function < draft->function_count; draft->function++) {
        bool is_inline = current_file(draft) == INLINE_CUH;
        const char *head = format("%svoid step_%d()", is_inline ? "inline " : "", draft->function);
        Line prototype = {.file = API_H, .text = format("%s;", head), .defines = ""};
        array_push(&test_arena, &draft->definitions, prototype);

        size_t first = draft->code.count;
        add_line(draft, format("%s {", head), 0);
        add_statements(draft, 0);
        while (uncalled < draft->function_count &&
               (uncalled <= draft->function + 1 || chance(draft, 30)))
            add_step(draft, uncalled++);
        add_line(draft, "}", 0);
        draft->code.items[first].extent = draft->code.count - first;
    }
}

static Draft draft_of(uint64_t seed, MacroKinds kinds) {
    Draft draft = {.state = seed, .kinds = kinds, .site = FIRST_SITE};
    draft.read_percent = chance(&draft, 50) ? 90 : 50;
    draft.function_count =
        FEWEST_FUNCTIONS + (int)below(&draft, MOST_FUNCTIONS - FEWEST_FUNCTIONS + 1);
    for (int i = 0; i < draft.function_count; i++)
        draft.homes[i] = INLINE_CUH + (int)below(&draft, MAIN_CPP - INLINE_CUH);

    for (const Helper *helper = HELPERS; helper < HELPERS + COUNT_OF(HELPERS); helper++)
        array_push(&test_arena, &draft.definitions,
                   (Line){.file = helper->file, .text = helper->text, .defines = helper->name});
    add_functions(&draft);
    return draft;
}

// ---- Writing and analysing ----

// A definition may use only earlier ones, so the unused are found from the last to the first.
static GeneratedFiles files_of(const Draft *draft) {
    const char *texts[COUNT_OF(PREAMBLES)];
    for (size_t i = 0; i < COUNT_OF(texts); i++) texts[i] = "";

    array_each (line, &draft->code)
        if (!line->is_omitted) texts[line->file] = format("%s%s\n", texts[line->file], line->text);

    for (size_t i = draft->definitions.count; i-- > 0;) {
        const Line *line = &draft->definitions.items[i];
        bool is_used = false;
        for (size_t file = 0; file < COUNT_OF(texts); file++)
            is_used |= strstr(texts[file], line->defines) != NULL;
        if (is_used) texts[line->file] = format("%s\n%s", line->text, texts[line->file]);
    }

    GeneratedFiles files = {0};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        array_push(&test_arena, &files,
                   (GeneratedFile){PREAMBLES[i].name, format("%s%s", PREAMBLES[i].text, texts[i])});
    return files;
}

Strings project_write(const GeneratedFiles *files, const char *folder) {
    Strings paths = {0};
    array_each (file, files) {
        const char *name = format("%s/%s", folder, file->name);
        (void)remove(tree_path(name)); // some file systems flush a file that is truncated
        tree_write(name, file->text);
        array_push(&test_arena, &paths, tree_path(name));
    }
    return paths;
}

Findings project_findings(Project *project, const char *path, const GeneratedFile *file) {
    static const Settings defaults = {0};
    Source source = source_make(&test_arena, path, text_of(file->text));
    AnalysisRequest request = {project, &source, &defaults, "cufix.h", .without_ast = true};
    Analysis analysis = analyse(&test_arena, &request);
    ck_assert_pstr_eq(analysis.error, NULL);
    return analysis.findings;
}

// ---- Searching and shrinking ----

enum { DEFAULT_SEED_COUNT = 40 };

static const char *fault_of(Property *property, const Draft *draft) {
    size_t compared = 0;
    GeneratedFiles files = files_of(draft);
    return property(&files, &compared);
}

// Leaves out each statement, block and function without which the property is still broken.
static void shrink(Property *property, Draft *draft) {
    array_each (first, &draft->code) {
        if (first->is_omitted || !first->extent) continue;

        for (size_t i = 0; i < first->extent; i++) first[i].is_omitted = true;
        if (fault_of(property, draft)) continue;
        for (size_t i = 0; i < first->extent; i++) first[i].is_omitted = false;
    }
}

static void print_shrunk(Property *property, uint64_t seed, MacroKinds kinds) {
    Draft draft = draft_of(seed, kinds);
    shrink(property, &draft);
    printf("Seed %zu, shrunk: %s\n", (size_t)seed, fault_of(property, &draft));

    GeneratedFiles files = files_of(&draft);
    array_each (file, &files) printf("//// %s\n%s", file->name, file->text);
    (void)fflush(stdout);
}

void check_property(Property *property, MacroKinds kinds, size_t fewest_compared) {
    const char *wanted = getenv("CUFIX_PROJECTS");
    const char *dash = wanted ? strchr(wanted, '-') : NULL;
    uint64_t first = dash ? strtoull(wanted, NULL, 10) : 1;
    uint64_t last = wanted ? strtoull(dash ? dash + 1 : wanted, NULL, 10) : DEFAULT_SEED_COUNT;
    ck_assert_msg(first <= last, "CUFIX_PROJECTS names no seed");

    size_t compared = 0;
    size_t broken = 0;
    for (uint64_t seed = first; seed <= last; seed++) {
        Draft draft = draft_of(seed, kinds);
        GeneratedFiles files = files_of(&draft);
        const char *fault = property(&files, &compared);
        if (fault) printf("Seed %zu: %s\n", (size_t)seed, fault);
        if (fault && !broken++) print_shrunk(property, seed, kinds);
        arena_free(&test_arena);
    }

    size_t count = last - first + 1;
    printf("%zu seeds, %zu findings compared; %zu seeds disagree\n", count, compared, broken);
    (void)fflush(stdout);
    ck_assert_msg(!broken, "to try seed N alone, set CUFIX_PROJECTS=N-N");
    if (count >= DEFAULT_SEED_COUNT) ck_assert_uint_ge(compared, fewest_compared * count);
}

void check_can_fail(Property *property, MacroKinds kinds) {
    for (uint64_t seed = 1; seed <= DEFAULT_SEED_COUNT; seed++) {
        Draft draft = draft_of(seed, kinds);
        if (fault_of(property, &draft)) return;
    }
    ck_abort_msg("no seed shows the fault that was put in");
}
