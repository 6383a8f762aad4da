// The keys of .cufix.yaml and their values. The file may come from a stranger, so whatever reaches
// a source file or names a place to write is held to a narrow shape.
#include "input/config.h"

#include "base/path.h"
#include "input/document.h"
#include "input/glob.h"
#include "input/spelling.h"
#include "rules/registry.h"

#include <ctype.h>

#define SHARED_KEYS \
    "ignore include-dirs header on-error on-cleanup-error readers macros strict launch-form"
enum {
    KEY_IGNORE,
    KEY_INCLUDE_DIRS,
    KEY_HEADER,
    KEY_ON_ERROR,
    KEY_ON_CLEANUP_ERROR,
    KEY_READERS,
    KEY_MACROS,
    KEY_STRICT,
    KEY_LAUNCH_FORM,
    KEY_PATTERNS, // exclude at the top, paths in an override
    KEY_OVERRIDES,
    KEY_BASELINE,
};

// Why a value is wrong, or NULL.
typedef const char *Fault(Arena *arena, const char *value);

static const char *name_fault(Arena *arena, const char *value) {
    size_t length = 0;
    while (is_name_byte(value[length])) length++;
    if (!value[length] && !isdigit((unsigned char)value[0])) return NULL;
    return arena_printf(arena, "'%s' is not a name; write the name alone, like CUDA_CHECK", value);
}

static const char *folder_fault(Arena *arena, const char *value) {
    if (!strpbrk(value, "\\*")) return NULL;
    return arena_printf(arena, "'%s' is not a folder's path; use / and no pattern", value);
}

static const char *file_fault(Arena *arena, const char *value) {
    if (value[0] != '/' && !strpbrk(value, "\\*")) return NULL;
    return arena_printf(arena, "'%s' is not a file's path from this folder, like ci/cufix-baseline",
                        value);
}

static const char *include_fault(Arena *arena, const char *value) {
    bool angled = value[0] == '<' && text_ends_with(text_of(value), ">");
    size_t length = strlen(value + angled) - angled;
    if (length && strcspn(value + angled, "\"<>\\") == length && value[0] != '#') return NULL;
    return arena_printf(arena, "'%s' cannot be included; write it like utils/error.h or <error.h>",
                        value);
}

static const char *header_fault(Arena *arena, const char *value) {
    const char *fault = include_fault(arena, value);
    if (fault) return fault;
    const char *inside = arena_printf(arena, "/%s", value);
    if (strcmp(value, "none") == 0) return NULL;
    if (!text_among(text_of(path_name(value)), "cufix.h cufix.h> <cufix.h>"))
        fault = "must end in cufix.h, or be none";
    else if (value[0] == '/' || strstr(inside, "/../") || strcasestr(inside, "/.git/"))
        fault = "must be a relative path inside the project";
    return fault ? arena_printf(arena, "header %s, unlike '%s'", fault, value) : NULL;
}

static const char *statement_fault(Arena *arena, const char *value) {
    int depth = 0;
    for (const char *byte = value; *byte && depth >= 0; byte++)
        depth += (*byte == '(') - (*byte == ')');
    if (!depth && is_name_byte(value[0]) && !strpbrk(value, ";{}#") && !strstr(value, "//") &&
        !strstr(value, "/*"))
        return NULL;
    return arena_printf(arena, "'%s' is not one call, like CUDA_CHECK(cudaGetLastError())", value);
}

static const char *checked(Document *document, const yaml_node_t *node, const char *value,
                           Fault *fault_of) {
    const char *fault = document->error ? NULL : fault_of(document->arena, value);
    if (fault) document_complain(document, node, fault);
    return value;
}

static const char *read_string(Document *document, const Entry *entry, Fault *fault_of) {
    return checked(document, entry->value, document_string(document, entry->value, entry->name),
                   fault_of);
}

static Strings read_strings(Document *document, const Entry *entry, Fault *fault_of) {
    Strings strings = {0};
    Nodes items = document_items(document, entry->value);
    array_each (item, &items) {
        Entry single = {.name = entry->name, .value = *item};
        const char *string = read_string(document, &single, fault_of);
        array_push(document->arena, &strings, string);
    }
    return strings;
}

static size_t read_choice(Document *document, const Entry *entry, const char *words) {
    Strings valid = spelling_words(document->arena, words);
    return document_choice(document, entry->value, entry->name, &valid);
}

static void read_ignored(Document *document, const Entry *entry, Settings *settings) {
    Strings rules = rule_names(document->arena);
    Nodes items = document_items(document, entry->value);
    array_each (item, &items)
        settings->ignored |= UINT64_C(1) << document_choice(document, *item, entry->name, &rules);
}

static void read_strict(Document *document, const Entry *entry, Settings *settings) {
    Strings kinds = spelling_words(document->arena, "launches calls");
    Nodes items = document_items(document, entry->value);
    array_each (item, &items) {
        bool is_calls = document_choice(document, *item, entry->name, &kinds);
        settings->strict_calls |= is_calls;
        settings->strict_launches |= !is_calls;
    }
}

static const char *read_statement(Document *document, const Entry *entry) {
    Text text = text_of(document_string(document, entry->value, entry->name));
    if (text_ends_with(text, ";")) text.length--;
    return checked(document, entry->value, arena_copy(document->arena, text.bytes, text.length),
                   statement_fault);
}

static ProjectMacros read_macros(Document *document, const Entry *block) {
    const yaml_node_t *value = block->value;
    if (document_is_word(value)) {
        const char *word = document_string(document, value, block->name);
        if (strcmp(word, "auto") != 0)
            document_complain(document, value,
                              "macros must be auto, or hold lines of the form `key: value`, with a "
                              "space after the colon");
        return (ProjectMacros){.is_auto = true};
    }

    enum { INCLUDE, CLEANUP, LAUNCH, AFTER_LAUNCH, FIRST_LIBRARY };
    Strings keys = spelling_words(document->arena, "include cleanup launch after-launch");
    for (int library = LIBRARY_RUNTIME; library < LIBRARY_COUNT; library++)
        array_push(document->arena, &keys, library_name((Library)library));

    ProjectMacros macros = {0};
    Entries entries = document_entries(document, block->value, block->name, &keys);
    array_each (entry, &entries) {
        switch (entry->key) {
        case INCLUDE: macros.include = read_string(document, entry, include_fault); break;
        case CLEANUP: macros.cleanup = read_string(document, entry, name_fault); break;
        case LAUNCH: macros.launch = read_string(document, entry, name_fault); break;
        case AFTER_LAUNCH: macros.after_launch = read_statement(document, entry); break;
        default:
            macros.call[entry->key - FIRST_LIBRARY + LIBRARY_RUNTIME] =
                read_string(document, entry, name_fault);
        }
        if (macros.launch && macros.after_launch)
            document_complain(document, entry->value, "give launch or after-launch, not both");
    }
    return macros;
}

static void read_header(Document *document, const Entry *entry, Settings *settings) {
    const char *value = read_string(document, entry, header_fault);
    settings->without_header = strcmp(value, "none") == 0;
    settings->header = settings->without_header ? NULL : value;
}

static void read_setting(Document *document, const Entry *entry, ConfigLayer *layer) {
    Settings *values = &layer->values;
    layer->given |= 1U << entry->key;
    switch (entry->key) {
    case KEY_IGNORE: read_ignored(document, entry, values); break;
    case KEY_INCLUDE_DIRS:
        values->include_dirs = read_strings(document, entry, folder_fault);
        break;
    case KEY_HEADER: read_header(document, entry, values); break;
    case KEY_ON_ERROR:
        values->on_error = (OnError)read_choice(document, entry, "exit warn throw");
        break;
    case KEY_ON_CLEANUP_ERROR:
        values->exit_on_cleanup_error = read_choice(document, entry, "warn exit");
        break;
    case KEY_READERS: values->readers = read_strings(document, entry, name_fault); break;
    case KEY_MACROS: values->macros = read_macros(document, entry); break;
    case KEY_STRICT: read_strict(document, entry, values); break;
    case KEY_LAUNCH_FORM:
        values->launch_form =
            (LaunchForm)(LAUNCH_FORM_AROUND + read_choice(document, entry, "around after"));
        break;
    default: layer->paths = read_strings(document, entry, glob_fault); break;
    }
}

static void read_overrides(Document *document, const Entry *list, Config *config) {
    Strings keys = spelling_words(document->arena, SHARED_KEYS " paths");
    Nodes items = document_items(document, list->value);
    array_each (item, &items) {
        ConfigLayer layer = {0};
        Entries entries = document_entries(document, *item, "an override", &keys);
        array_each (entry, &entries) read_setting(document, entry, &layer);
        if (!layer.paths.count)
            document_complain(document, *item, "an override needs paths, like paths: [python]");
        array_push(document->arena, &config->overrides, layer);
    }
}

const char *config_parse(Arena *arena, const char *name, Text text, Config *config) {
    *config = (Config){0};
    Document document;
    const yaml_node_t *top = document_open(&document, arena, name, text);
    if (top) {
        Strings keys = spelling_words(arena, SHARED_KEYS " exclude overrides baseline");
        Entries entries = document_entries(&document, top, "the file", &keys);
        array_each (entry, &entries) {
            if (entry->key == KEY_OVERRIDES)
                read_overrides(&document, entry, config);
            else if (entry->key == KEY_BASELINE)
                config->baseline = read_string(&document, entry, file_fault);
            else
                read_setting(&document, entry, &config->top);
        }
        config->excludes = config->top.paths;
    }
    document_close(&document);
    return document.error;
}

static void apply_override(Settings *settings, const ConfigLayer *layer) {
    const Settings *values = &layer->values;
    if (layer->given & 1U << KEY_IGNORE) settings->ignored = values->ignored;
    if (layer->given & 1U << KEY_INCLUDE_DIRS) settings->include_dirs = values->include_dirs;
    if (layer->given & 1U << KEY_HEADER) {
        settings->header = values->header;
        settings->without_header = values->without_header;
    }
    if (layer->given & 1U << KEY_ON_ERROR) settings->on_error = values->on_error;
    if (layer->given & 1U << KEY_ON_CLEANUP_ERROR)
        settings->exit_on_cleanup_error = values->exit_on_cleanup_error;
    if (layer->given & 1U << KEY_READERS) settings->readers = values->readers;
    if (layer->given & 1U << KEY_MACROS) settings->macros = values->macros;
    if (layer->given & 1U << KEY_LAUNCH_FORM) settings->launch_form = values->launch_form;
    if (layer->given & 1U << KEY_STRICT) {
        settings->strict_launches = values->strict_launches;
        settings->strict_calls = values->strict_calls;
    }
}

Settings config_settings(Arena *arena, const Config *config, const char *root, const char *path) {
    Settings settings = config->top.values;
    array_each (layer, &config->overrides)
        if (glob_any_matches(&layer->paths, root, path)) apply_override(&settings, layer);

    Strings written = settings.include_dirs;
    settings.include_dirs = (Strings){0};
    array_each (folder, &written)
        array_push(arena, &settings.include_dirs, path_join(arena, root, *folder));
    if (settings.header && settings.header[0] != '<')
        settings.header = path_join(arena, root, settings.header);
    return settings;
}
