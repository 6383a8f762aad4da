// A YAML document, read with libyaml.
#include "input/document.h"

#include "input/spelling.h"

// libyaml takes quadratic time on deep nesting, and aliases multiply what a small file holds.
enum { SIZE_LIMIT = 256 * 1024, DEPTH_LIMIT = 16, ALIAS_LIMIT = 100 };

static void complain_at(Document *document, size_t line, const char *complaint) {
    if (document->error) return;
    document->error =
        arena_printf(document->arena, "%s:%zu: %s", document->name, line + 1, complaint);
}

void document_complain(Document *document, const yaml_node_t *node, const char *complaint) {
    complain_at(document, node->start_mark.line, complaint);
}

static void complain_of_syntax(Document *document, const yaml_parser_t *parser, Text text) {
    size_t line = parser->problem_mark.line;
    const char *hint = "";
    if (parser->error == YAML_READER_ERROR) {
        for (size_t i = 0; i < parser->problem_offset; i++) line += text.bytes[i] == '\n';
        hint = "; save the file as UTF-8";
    } else if (parser->context && strstr(parser->context, "alias")) {
        hint = "; put a pattern that starts with * in quotes";
    } else if (parser->context && strstr(parser->context, "simple key")) {
        line = parser->context_mark.line; // the problem is only seen on a later line
        hint = "; a key needs a colon and then a plain space";
    } else if (text_starts_with(text, "```")) {
        hint = "; remove the Markdown fence";
    } else if (parser->error == YAML_SCANNER_ERROR && memchr(text.bytes, '\t', text.length)) {
        hint = "; indent with spaces, not tabs";
    }
    complain_at(document, line,
                arena_printf(document->arena, "this is not valid YAML: %s%s",
                             parser->problem ? parser->problem : "out of memory", hint));
}

static void start_parser(yaml_parser_t *parser, Text text) {
    yaml_parser_initialize(parser);
    yaml_parser_set_input_string(parser, (const unsigned char *)text.bytes, text.length);
}

static void check_limits(Document *document, Text text) {
    yaml_parser_t parser;
    start_parser(&parser, text);
    int depth = 0;
    int aliases = 0;
    int documents = 0;
    for (yaml_event_type_t type = YAML_NO_EVENT;
         type != YAML_STREAM_END_EVENT && !document->error;) {
        yaml_event_t event;
        if (!yaml_parser_parse(&parser, &event)) {
            complain_of_syntax(document, &parser, text);
            break;
        }
        type = event.type;
        depth += type == YAML_SEQUENCE_START_EVENT || type == YAML_MAPPING_START_EVENT;
        depth -= type == YAML_SEQUENCE_END_EVENT || type == YAML_MAPPING_END_EVENT;
        aliases += type == YAML_ALIAS_EVENT;
        documents += type == YAML_MAPPING_START_EVENT && depth == 1;
        size_t line = event.start_mark.line;
        if (depth > DEPTH_LIMIT) complain_at(document, line, "this nests deeper than any setting");
        if (aliases > ALIAS_LIMIT) complain_at(document, line, "there are more than 100 aliases");
        if (documents > 1) complain_at(document, line, "a second document starts; remove its ---");
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
}

const yaml_node_t *document_open(Document *document, Arena *arena, const char *name, Text text) {
    *document = (Document){.arena = arena, .name = name};
    if (text.length > SIZE_LIMIT) complain_at(document, 0, "the file is larger than 256 KiB");
    check_limits(document, text);
    if (document->error) return NULL;
    yaml_parser_t parser;
    start_parser(&parser, text);
    if (!yaml_parser_load(&parser, &document->yaml)) complain_of_syntax(document, &parser, text);
    yaml_parser_delete(&parser);
    return yaml_document_get_root_node(&document->yaml);
}

void document_close(Document *document) {
    yaml_document_delete(&document->yaml);
}

static Text scalar_text(const yaml_node_t *node) {
    return (Text){(const char *)node->data.scalar.value, node->data.scalar.length};
}

// A tag counts as a value, as an unquoted "!pattern" is one.
static bool is_null(const yaml_node_t *node) {
    return node->type == YAML_SCALAR_NODE && node->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
           node->tag[0] != '!' &&
           (!node->data.scalar.length || text_among(scalar_text(node), "~ null"));
}

bool document_is_word(const yaml_node_t *node) {
    return node->type == YAML_SCALAR_NODE && !is_null(node);
}

const char *document_string(Document *document, const yaml_node_t *node, const char *name) {
    const char *fault = NULL;
    if (node->type != YAML_SCALAR_NODE)
        fault = "takes a single value here";
    else if (node->tag[0] == '!')
        fault = "cannot start with !";
    else if (!node->data.scalar.length || is_null(node))
        fault = "needs a value";
    for (size_t i = 0; !fault && i < node->data.scalar.length; i++)
        if (node->data.scalar.value[i] < ' ') fault = "must be one line of plain text";
    if (!fault)
        return arena_copy(document->arena, scalar_text(node).bytes, scalar_text(node).length);
    document_complain(document, node, arena_printf(document->arena, "%s %s", name, fault));
    return "";
}

static size_t find_word(Document *document, const yaml_node_t *node, const char *what,
                        const Strings *valid, const char *word) {
    size_t index = spelling_find(valid, word);
    if (index < valid->count) return index;
    document_complain(document, node, spelling_complaint(document->arena, what, valid, word));
    return 0;
}

size_t document_choice(Document *document, const yaml_node_t *node, const char *name,
                       const Strings *valid) {
    return find_word(document, node, arena_printf(document->arena, "%s value", name), valid,
                     document_string(document, node, name));
}

Entries document_entries(Document *document, const yaml_node_t *node, const char *name,
                         const Strings *keys) {
    Arena *arena = document->arena;
    Entries entries = {0};
    if (node->type != YAML_MAPPING_NODE) {
        if (!is_null(node))
            document_complain(document, node,
                              arena_printf(arena,
                                           "%s must hold lines of the form `key: value`, "
                                           "with a space after the colon",
                                           name));
        return entries;
    }
    for (const yaml_node_pair_t *pair = node->data.mapping.pairs.start;
         pair < node->data.mapping.pairs.top && !document->error; pair++) {
        const yaml_node_t *key = yaml_document_get_node(&document->yaml, pair->key);
        const char *word = document_string(document, key, "a key");
        Entry entry = {find_word(document, key, "key", keys, word), word,
                       yaml_document_get_node(&document->yaml, pair->value)};
        array_each (earlier, &entries)
            if (earlier->key == entry.key)
                document_complain(document, key, arena_printf(arena, "%s stands twice", word));
        if (!document->error) array_push(arena, &entries, entry);
    }
    return entries;
}

Nodes document_items(Document *document, const yaml_node_t *node) {
    Nodes items = {0};
    if (document->error || is_null(node)) return items;
    if (node->type != YAML_SEQUENCE_NODE) {
        array_push(document->arena, &items, node);
        return items;
    }
    for (const yaml_node_item_t *item = node->data.sequence.items.start;
         item < node->data.sequence.items.top; item++)
        array_push(document->arena, &items, yaml_document_get_node(&document->yaml, *item));
    return items;
}
