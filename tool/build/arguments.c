// Reads a compiler's command line with the help of one table of options.
#include "build/arguments.h"

#include "base/file.h"
#include "base/path.h"

// A response file may name another, or itself.
enum { RESPONSE_FILE_LIMIT = 64 };

typedef enum {
    FORM_ALONE,  // -MD
    FORM_PREFIX, // -Wp,VALUE
    FORM_VALUE,  // -std VALUE, -std=VALUE
    FORM_JOINED, // as FORM_VALUE, and -IVALUE
} Form;

typedef struct {
    ArgumentKind kind;
    Form form;
    const char *spelling; // NULL if it is the name itself
    const char *names;
} Option;

// The longest name that fits a word wins. What is not here is never passed to libclang.
static const Option options[] = {
    {ARGUMENT_MACRO, FORM_JOINED, "-D", "-D --define-macro"},
    {ARGUMENT_MACRO, FORM_JOINED, "-U", "-U --undefine-macro"},
    {ARGUMENT_SEARCH, FORM_JOINED, "-I", "-I --include-path --include-directory"},
    {ARGUMENT_SEARCH, FORM_JOINED, "-isystem", "-isystem --system-include"},
    {ARGUMENT_SEARCH, FORM_JOINED, NULL, "-iquote -idirafter"},
    {ARGUMENT_FOLDER, FORM_VALUE, "--sysroot=", "--sysroot"},
    {ARGUMENT_FOLDER, FORM_VALUE, "--gcc-toolchain=", "--gcc-toolchain"},
    {ARGUMENT_FOLDER, FORM_VALUE, "--rocm-path=", "--rocm-path"},
    {ARGUMENT_INCLUDE, FORM_JOINED, "-include", "-include"},
    {ARGUMENT_INCLUDE, FORM_VALUE, "-include", "--include --pre-include"},
    {ARGUMENT_INCLUDE, FORM_JOINED, NULL, "-imacros"},
    {ARGUMENT_LANGUAGE, FORM_JOINED, "-x", "-x"},
    {ARGUMENT_LANGUAGE, FORM_VALUE, "-x", "--x"},
    {ARGUMENT_STANDARD, FORM_VALUE, "-std=", "-std --std"},
    {ARGUMENT_TOOLKIT, FORM_VALUE, NULL, "--cuda-path"},
    {ARGUMENT_RDC, FORM_VALUE, NULL, "-rdc --relocatable-device-code"},
    {ARGUMENT_RDC, FORM_ALONE, NULL, "-dc --device-c -fgpu-rdc -fcuda-rdc"},
    {ARGUMENT_SWITCH, FORM_ALONE, "-D__CUDACC_RELAXED_CONSTEXPR__",
     "-expt-relaxed-constexpr --expt-relaxed-constexpr"},
    {ARGUMENT_SWITCH, FORM_ALONE, "-D__CUDACC_EXTENDED_LAMBDA__",
     "-expt-extended-lambda --expt-extended-lambda -extended-lambda --extended-lambda"},
    {ARGUMENT_SWITCH, FORM_ALONE, "-fno-exceptions", "-noeh --no-exceptions"},
    {ARGUMENT_SWITCH, FORM_ALONE, NULL,
     "-fexceptions -fno-exceptions -frtti -fno-rtti -fsigned-char -funsigned-char -fchar8_t "
     "-fno-char8_t -fms-extensions -fno-operator-names -pthread -nostdinc -nostdinc++ "
     "-stdlib=libc++ -stdlib=libstdc++ -march=native -msse4.1 -msse4.2 -mavx -mavx2 -mavx512f "
     "-mfma -mf16c"},
    {ARGUMENT_FORWARDED, FORM_VALUE, "-Xcompiler", "-Xcompiler --compiler-options"},
    {ARGUMENT_FORWARDED, FORM_VALUE, NULL, "-Xclang -Xpreprocessor -Xarch_host"},
    {ARGUMENT_FORWARDED, FORM_PREFIX, NULL, "-Wp,"},
    {ARGUMENT_RESPONSE, FORM_VALUE, NULL, "--options-file -optf"},
    {ARGUMENT_RESPONSE, FORM_PREFIX, NULL, "@"},
    {ARGUMENT_OUTPUT, FORM_JOINED, NULL, "-o -MF -MT -MQ -MJ"},
    {ARGUMENT_OUTPUT, FORM_VALUE, NULL,
     "--output --output-file -odir --output-directory --dependency-output -dependency-file "
     "--dependency-target-name -keep-dir --keep-dir -time --time -fdevice-time-trace "
     "--fdevice-time-trace -run-args --run-args -aux-info -dumpdir -dumpbase -dumpbase-ext "
     "-serialize-diagnostics --serialize-diagnostics -include-pch"},
    {ARGUMENT_OUTPUT, FORM_ALONE, NULL,
     "-M -MM -MD -MMD -MP -MG -E --preprocess --generate-dependencies "
     "--generate-nonsystem-dependencies --generate-dependencies-with-compile "
     "--generate-nonsystem-dependencies-with-compile --generate-dependency-targets -keep --keep "
     "-run --run -link --link -lib --lib -clean --clean-targets"},
    {ARGUMENT_OUTPUT, FORM_PREFIX, NULL,
     "-save-temps --save-temps -save-stats -ftime-trace -fdump- -fopt-info -fprofile-note= "
     "-foptimization-record-file= -fproc-stat-report -fdeps- -fmodule-output -Wp,-M -Wa,-a "
     "-fdiagnostics-add-output= -fdiagnostics-format="},
    // These are here so that neither they nor their values are taken for one of the above.
    {ARGUMENT_OTHER, FORM_ALONE, NULL, "-objtemp -optix-ir"},
    {ARGUMENT_OTHER, FORM_VALUE, NULL,
     "-opt-info -Xptxas --ptxas-options -Xlinker --linker-options -Xnvlink --nvlink-options "
     "-Xarchive --archive-options -Xcudafe -Xcicc -Xfatbin -Xassembler -Xcuda-ptxas "
     "-Xcuda-fatbinary -Xarch_device -mllvm"},
};

typedef struct {
    Arena *arena;
    Dialect dialect;
    const char *folder;
    int response_files;
    Arguments arguments;
} Reader;

Dialect dialect_of(const char *program) {
    return strstr(path_name(program), "nvcc") ? DIALECT_NVCC : DIALECT_GCC;
}

// Copies the first word to `word`, and returns how many bytes of the text it took.
static size_t take_word(Text text, char *word) {
    char quote = 0;
    size_t i = 0;
    for (; i < text.length && (quote || !is_space_byte(text.bytes[i])); i++) {
        char byte = text.bytes[i];
        bool escapes = byte == '\\' && i + 1 < text.length && quote != '\'' &&
                       (!quote || strchr("\"\\$`", text.bytes[i + 1]));
        if (escapes)
            *word++ = text.bytes[++i];
        else if (quote && byte == quote)
            quote = 0;
        else if (!quote && (byte == '"' || byte == '\''))
            quote = byte;
        else
            *word++ = byte;
    }
    *word = '\0';
    return i;
}

Strings arguments_split(Arena *arena, Text text) {
    Strings words = {0};
    char *room = arena_alloc(arena, text.length + 1);
    for (size_t at = 0; at < text.length; at++) {
        if (is_space_byte(text.bytes[at])) continue;
        array_push(arena, &words, room + at);
        at += take_word(text_slice(text, at, text.length), room + at);
    }
    return words;
}

// A comma separates unless it follows a backslash or stands in double quotes. nvcc also splits
// inside parentheses, which breaks the macro; `-- FLAGS` may be gcc's, so that is left whole.
static Strings split_list(Arena *arena, const char *list) {
    Strings items = {0};
    char *out = arena_alloc(arena, strlen(list) + 1);
    array_push(arena, &items, out);
    bool quoted = false;
    int depth = 0;
    for (const char *at = list; *at; at++) {
        if (*at == '"') quoted = !quoted;
        if (!quoted) depth += (*at == '(') - (*at == ')');
        if (at[0] == '\\' && at[1] == ',')
            *out++ = *++at;
        else if (*at == ',' && !quoted && depth <= 0)
            array_push(arena, &items, ++out);
        else
            *out++ = *at;
    }
    return items;
}

static bool name_fits(Text name, Form form, const char *word) {
    if (strncmp(word, name.bytes, name.length) != 0) return false;
    char next = word[name.length];
    return !next || form == FORM_PREFIX || form == FORM_JOINED ||
           (form == FORM_VALUE && next == '=');
}

static const Option *find_option(const char *word, Text *found) {
    const Option *best = NULL;
    for (const Option *option = options; option < options + COUNT_OF(options); option++)
        for (const char *rest = option->names; *rest; rest += strspn(rest, " ")) {
            Text name = {rest, strcspn(rest, " ")};
            rest += name.length;
            if (name.length <= found->length || !name_fits(name, option->form, word)) continue;
            *found = name;
            best = option;
        }
    return best;
}

static Strings values_of(const Reader *reader, const Argument *argument, const char *value) {
    Arena *arena = reader->arena;
    bool is_list = reader->dialect == DIALECT_NVCC && argument->words.items[0][0] != '@';
    Strings values = {0};
    if (is_list || strcmp(argument->spelling, "-Wp,") == 0)
        values = split_list(arena, value);
    else
        array_push(arena, &values, value);
    if (strcmp(argument->spelling, "-Xcompiler") != 0) return values;

    // nvcc hands each item to a shell.
    Strings words = {0};
    array_each (item, &values) {
        Strings split = arguments_split(arena, text_of(*item));
        array_each (word, &split) array_push(arena, &words, *word);
    }
    return words;
}

// Reads the argument that starts with `word`; `next` is the word after it, or NULL.
static Argument read_argument(const Reader *reader, const char *word, const char *next) {
    Argument argument = {.kind = word[0] == '-' ? ARGUMENT_OTHER : ARGUMENT_OPERAND};
    array_push(reader->arena, &argument.words, word);
    Text name = {0};
    const Option *option = find_option(word, &name);
    if (!option) return argument;
    argument.kind = option->kind;
    argument.spelling =
        option->spelling ? option->spelling : arena_copy(reader->arena, name.bytes, name.length);
    const char *value = word + name.length;
    if (option->form == FORM_VALUE || option->form == FORM_JOINED) {
        if (*value == '=') {
            value++;
        } else if (!*value && next) {
            value = next;
            array_push(reader->arena, &argument.words, next);
        }
    }
    if (*value) argument.values = values_of(reader, &argument, value);
    return argument;
}

static void read_words(Reader *reader, Strings words);

static void read_response_files(Reader *reader, const Argument *argument) {
    bool all_read = true;
    array_each (name, &argument->values) {
        Text text = {0};
        const char *path = path_join(reader->arena, reader->folder, *name);
        if (++reader->response_files > RESPONSE_FILE_LIMIT || file_read(reader->arena, path, &text))
            all_read = false;
        else
            read_words(reader, arguments_split(reader->arena, text));
    }
    if (!all_read) array_push(reader->arena, &reader->arguments, *argument);
}

// An option and its value may be forwarded one by one: -Xclang -include -Xclang FILE.
static bool join_to_last(Reader *reader, const Argument *argument) {
    if (argument->kind != ARGUMENT_FORWARDED || !reader->arguments.count) return false;
    Argument *last = array_last(&reader->arguments);
    if (last->kind != ARGUMENT_FORWARDED || strcmp(last->spelling, argument->spelling) != 0)
        return false;
    array_each (word, &argument->words) array_push(reader->arena, &last->words, *word);
    array_each (value, &argument->values) array_push(reader->arena, &last->values, *value);
    return true;
}

static void read_words(Reader *reader, Strings words) {
    for (size_t i = 0; i < words.count;) {
        const char *next = i + 1 < words.count ? words.items[i + 1] : NULL;
        Argument argument = read_argument(reader, words.items[i], next);
        i += argument.words.count;
        if (argument.kind == ARGUMENT_RESPONSE)
            read_response_files(reader, &argument);
        else if (!join_to_last(reader, &argument))
            array_push(reader->arena, &reader->arguments, argument);
    }
}

Arguments arguments_read(Arena *arena, Dialect dialect, const char *folder, Strings words) {
    Reader reader = {.arena = arena, .dialect = dialect, .folder = folder};
    read_words(&reader, words);
    return reader.arguments;
}
