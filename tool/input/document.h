// A YAML document, with complaints about its shape that name the line.
#ifndef CUFIX_INPUT_DOCUMENT_H
#define CUFIX_INPUT_DOCUMENT_H

#include "base/array.h"
#include "base/text.h"

#include <yaml.h>

typedef struct {
    Arena *arena;
    const char *name;  // for messages
    const char *error; // the first complaint; the readers below go on with harmless values
    yaml_document_t yaml;
} Document;

typedef struct {
    size_t key; // its position among the valid ones
    const char *name;
    const yaml_node_t *value;
} Entry;
typedef Array(Entry) Entries;
typedef Array(const yaml_node_t *) Nodes;

// The top node; NULL if the text is empty or faulty. Close the document in any case.
const yaml_node_t *document_open(Document *document, Arena *arena, const char *name, Text text);
void document_close(Document *document);

void document_complain(Document *document, const yaml_node_t *node, const char *complaint);

// The entries of a mapping, whose keys must be valid and stand once. No value is an empty mapping.
Entries document_entries(Document *document, const yaml_node_t *node, const char *name,
                         const Strings *keys);

// The items of a list. A single value is a list of one, and no value is an empty list.
Nodes document_items(Document *document, const yaml_node_t *node);

// Whether the node is a single value: no list or mapping, and not empty.
bool document_is_word(const yaml_node_t *node);

// One line of text that is not empty. `name` is the key that it is the value of.
const char *document_string(Document *document, const yaml_node_t *node, const char *name);

// The position of the node's word among the valid ones.
size_t document_choice(Document *document, const yaml_node_t *node, const char *name,
                       const Strings *valid);

#endif
