// Follows include lines by a search of the bytes. It only proposes units, so a line in a comment
// or a dead arm does no harm.
#include "build/include_graph.h"

#include "base/file.h"
#include "base/path.h"

#include <limits.h>

typedef struct Node Node;
typedef Array(Node *) Nodes;

// A file, as seen through one list of folders.
struct Node {
    const char *path;
    Nodes included;
    size_t walk; // the last that came here; 0 until `included` is known
};

typedef struct {
    Strings folders;
    Map nodes; // by path
} Search;

const char *real_path(Arena *arena, const char *path) {
    char real[PATH_MAX];
    return realpath(path, real) ? arena_printf(arena, "%s", real) : path;
}

void include_graph_names(Arena *arena, const char *text, Strings *names) {
    for (const char *at = text; (at = strchr(at, '#'));) {
        at += 1 + strspn(at + 1, " \t");
        if (strncmp(at, "include", strlen("include")) != 0) continue;
        at += strlen("include");
        at += strspn(at, " \t");
        if (*at == '"' || *at == '<')
            array_push(arena, names, arena_copy(arena, at, 1 + strcspn(at + 1, "\">\r\n")));
    }
}

static const Strings *names_in(IncludeGraph *graph, const char *path) {
    void **slot = map_slot(graph->arena, &graph->names, text_of(path));
    if (*slot) return *slot;
    *slot = arena_new(graph->arena, Strings, 1);
    Arena scratch = {0};
    Text text = {0};
    if (!file_read(&scratch, path, &text)) include_graph_names(graph->arena, text.bytes, *slot);
    arena_free(&scratch);
    return *slot;
}

static Node *node_at(Arena *arena, Search *search, const char *path) {
    void **slot = map_slot(arena, &search->nodes, text_of(path));
    if (*slot) return *slot;
    Node *node = arena_new(arena, Node, 1);
    node->path = arena_printf(arena, "%s", path);
    *slot = node;
    return node;
}

// The real path of a file in a folder, or NULL. Asking the disk each time would be most of the
// cost.
static const char *look_up(Arena *arena, IncludeGraph *graph, const char *folder,
                           const char *name) {
    const char *path = path_join(arena, folder, name);
    void **slot = map_slot(graph->arena, &graph->files, text_of(path));
    if (!*slot)
        *slot = arena_printf(graph->arena, "%s", file_exists(path) ? real_path(arena, path) : "");
    return *(const char *)*slot ? *slot : NULL;
}

static void find_included(IncludeGraph *graph, Search *search, Node *node) {
    Arena scratch = {0};
    const char *beside = path_folder(&scratch, node->path);
    const Strings *names = names_in(graph, node->path);
    array_each (name, names) {
        const char *path = **name == '"' ? look_up(&scratch, graph, beside, *name + 1) : NULL;
        array_each (folder, &search->folders)
            if (!path) path = look_up(&scratch, graph, *folder, *name + 1);
        if (path) array_push(graph->arena, &node->included, node_at(graph->arena, search, path));
    }
    arena_free(&scratch);
}

static Search *search_with(Arena *arena, IncludeGraph *graph, const Strings *folders) {
    Array(char) key = {0};
    array_push(arena, &key, '\0');
    array_each (folder, folders)
        for (size_t i = 0, length = strlen(*folder); i <= length; i++)
            array_push(arena, &key, (*folder)[i]);
    void **slot = map_slot(graph->arena, &graph->searches, (Text){key.items, key.count});
    if (*slot) return *slot;
    Search *search = arena_new(graph->arena, Search, 1);
    array_each (folder, folders) {
        // The toolkit's thousands of headers include none of the project's.
        if (file_exists(path_join(arena, *folder, "crt/host_config.h")) ||
            file_exists(path_join(arena, *folder, "../crt/host_config.h")))
            continue;
        array_push(graph->arena, &search->folders, arena_printf(graph->arena, "%s", *folder));
    }
    *slot = search;
    return search;
}

Strings include_graph_walk(Arena *arena, IncludeGraph *graph, const char *source,
                           const Strings *folders) {
    Search *search = search_with(arena, graph, folders);
    size_t walk = ++graph->walks;
    Node *first = node_at(graph->arena, search, source);
    Strings reached = {0};
    Nodes pending = {0};
    array_push(arena, &pending, first);
    while (pending.count) {
        Node *node = pending.items[--pending.count];
        if (node->walk == walk) continue;
        if (!node->walk) find_included(graph, search, node);
        node->walk = walk;
        if (node != first) array_push(arena, &reached, node->path);
        array_each (included, &node->included) array_push(arena, &pending, *included);
    }
    return reached;
}
