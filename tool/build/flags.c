// Translates a compiler's flags into clang's, by allow-list.
#include "build/flags.h"

#include "base/file.h"
#include "base/path.h"
#include "model/source.h"

#include <strings.h>

// nvcc forwards to gcc, and gcc to its preprocessor.
enum { FORWARDING_LIMIT = 2 };

// Some of clang's warnings are errors by default, in code that nvcc and gcc accept.
static const char *const always[] = {"-Wno-everything", "-ferror-limit=0", "-fno-spell-checking"};

// What nvcc gives a CUDA source unasked. Clang's own wrapper has included <cuda.h> by then.
static const char *const for_cuda[] = {
    "--cuda-host-only",
    "-nocudalib",
    "-D__CUDACC_VER_MAJOR__=(CUDA_VERSION/1000)",
    "-D__CUDACC_VER_MINOR__=(CUDA_VERSION%1000/10)",
    "-D__CUDACC_VER_BUILD__=0",
    "-Xclang",
    "-include",
    "-Xclang",
    "math.h",
};

// HIP 5's headers use a macro that newer releases of clang no longer define.
static const char *const for_hip[] = {"--cuda-host-only", "-nogpulib",
                                      "-D__AMDGCN_WAVEFRONT_SIZE=64"};

// Clang has min and max in device code only.
const char flags_prelude[] =
    "#ifdef __CUDA__\n"
    "#define CUFIX_PAIR(R, A, B) R(min)(A, B); R(max)(A, B);\n"
    "#define CUFIX_MIXED(A, B) \\\n"
    "    CUFIX_PAIR(A, A, A) CUFIX_PAIR(B, A, B) CUFIX_PAIR(B, B, A) CUFIX_PAIR(B, B, B)\n"
    "CUFIX_MIXED(int, unsigned) CUFIX_MIXED(long, unsigned long) CUFIX_MIXED(float, double)\n"
    "CUFIX_MIXED(long long, unsigned long long)\n"
    "#endif\n";

typedef struct {
    Arena *arena;
    Flags *flags;
    const char *folder;
} Translator;

static Language language_named(const char *name) {
    Text text = text_of(name);
    if (text_among(text, "cu cuda")) return LANGUAGE_CUDA;
    if (text_is(text, "hip")) return LANGUAGE_HIP;
    if (text_among(text, "c++ c++-header")) return LANGUAGE_CXX;
    return text_among(text, "c c-header") ? LANGUAGE_C : LANGUAGE_UNKNOWN;
}

Language language_of_path(const char *path) {
    const char *suffix = path_suffix(path);
    if (strcasecmp(suffix, ".cu") == 0 || strcasecmp(suffix, ".cuh") == 0) return LANGUAGE_CUDA;
    if (source_is_hip(path)) return LANGUAGE_HIP;
    if (strcmp(suffix, ".c") == 0) return LANGUAGE_C;
    SourceKind kind = source_kind(path);
    return kind == SOURCE_C || kind == SOURCE_CXX ? LANGUAGE_CXX : LANGUAGE_UNKNOWN;
}

// bear also records the commands that nvcc runs. Their macros would have the toolkit's headers
// take clang for nvcc.
static bool is_usable_macro(const char *definition) {
    Text name = {definition, strcspn(definition, "=(")};
    return is_name_byte(definition[0]) && !strchr("0123456789", definition[0]) &&
           !text_among(name, "__NVCC__ __CUDACC__ __CUDA_ARCH__");
}

static void pass(const Translator *translator, const char *option, const char *value) {
    Arena *arena = translator->arena;
    array_push(arena, &translator->flags->passed, arena_printf(arena, "%s%s", option, value));
}

static void add_value(const Translator *translator, const Argument *argument, const char *value) {
    Flags *flags = translator->flags;
    const char *path = path_join(translator->arena, translator->folder, value);
    switch (argument->kind) {
    case ARGUMENT_MACRO:
        if (is_usable_macro(value)) pass(translator, argument->spelling, value);
        break;
    case ARGUMENT_SEARCH:
        array_push(translator->arena, &flags->search, path);
        pass(translator, argument->spelling, path);
        break;
    case ARGUMENT_FOLDER: pass(translator, argument->spelling, path); break;
    case ARGUMENT_INCLUDE: // past the driver, which would load gcc's precompiled form instead
        pass(translator, "-Xclang", "");
        pass(translator, argument->spelling, "");
        pass(translator, "-Xclang", "");
        pass(translator, "", file_exists(path) || !is_name_byte(value[0]) ? path : value);
        break;
    case ARGUMENT_LANGUAGE: flags->language = language_named(value); break;
    case ARGUMENT_STANDARD: flags->standard = value; break;
    case ARGUMENT_TOOLKIT: flags->toolkit = path; break;
    case ARGUMENT_RDC: flags->relocatable = strcmp(value, "false") != 0; break;
    default: break;
    }
}

static void add_words(const Translator *translator, Dialect dialect, Strings words, int depth) {
    Arguments arguments = arguments_read(translator->arena, dialect, translator->folder, words);
    array_each (argument, &arguments) {
        if (argument->kind == ARGUMENT_RDC) translator->flags->relocatable = true;
        if (argument->kind == ARGUMENT_SWITCH) pass(translator, argument->spelling, "");
        if (argument->kind == ARGUMENT_FORWARDED && depth < FORWARDING_LIMIT)
            add_words(translator, DIALECT_GCC, argument->values, depth + 1);
        array_each (value, &argument->values)
            if (**value) add_value(translator, argument, *value);
    }
}

void flags_add(Arena *arena, Flags *flags, Dialect dialect, const char *folder, Strings words) {
    add_words(&(Translator){arena, flags, folder}, dialect, words, 0);
}

// A file may borrow its flags from a unit in another language.
static const char *standard_for(const Flags *flags, Language language) {
    bool is_cxx = language != LANGUAGE_C;
    if (flags->standard && is_cxx == (strstr(flags->standard, "++") != NULL))
        return flags->standard;
    return is_cxx ? "gnu++17" : "gnu17";
}

static void add_toolkit(Arena *arena, Strings *words, Language language, const char *toolkit) {
    if (language == LANGUAGE_CUDA)
        array_push(arena, words, arena_printf(arena, "--cuda-path=%s", toolkit));
    // Naming /usr/include would put it before the C++ library, whose #include_next then fails.
    if (strcmp(toolkit, "/usr") != 0)
        array_push(arena, words, arena_printf(arena, "-isystem%s/include", toolkit));
    array_push(arena, words, arena_printf(arena, "-isystem%s/include/cccl", toolkit));
}

Strings flags_for_clang(Arena *arena, const Flags *flags, Language language, const char *toolkit,
                        const char *resource_dir) {
    static const char *const names[LANGUAGE_COUNT] = {"-xc++", "-xc", "-xc++", "-xcuda", "-xhip"};
    Strings words = {0};
    array_push(arena, &words, names[language]);
    array_push(arena, &words, arena_printf(arena, "-std=%s", standard_for(flags, language)));
    for (size_t i = 0; i < COUNT_OF(always); i++) array_push(arena, &words, always[i]);
    if (resource_dir)
        array_push(arena, &words, arena_printf(arena, "-resource-dir=%s", resource_dir));
    if (language == LANGUAGE_CUDA) {
        for (size_t i = 0; i < COUNT_OF(for_cuda); i++) array_push(arena, &words, for_cuda[i]);
        if (flags->relocatable) {
            array_push(arena, &words, "-fgpu-rdc");
            array_push(arena, &words, "-D__CUDACC_RDC__");
        }
    }
    for (size_t i = 0; language == LANGUAGE_HIP && i < COUNT_OF(for_hip); i++)
        array_push(arena, &words, for_hip[i]);
    array_each (word, &flags->passed) array_push(arena, &words, *word);
    if (toolkit) add_toolkit(arena, &words, language, toolkit);
    return words;
}
