// Climbs from each call of the AST to the node that takes its value.
#include "oracle.h"

#include "clang/translation.h"

typedef struct {
    Arena *arena;
    const Source *source;
    Rulings *rulings;
} Walk;

typedef struct Node {
    CXCursor cursor;
    const struct Node *parent;
    int position, child_count;
    Walk *walk;
} Node;

// Before version 17, libclang does not tell one operator from another.
#if CINDEX_VERSION_MINOR >= 64
enum { KNOWS_OPERATORS = true };
#define IS_OPERATOR(cursor, name) \
    (clang_getCursorBinaryOperatorKind(cursor) == CXBinaryOperator_##name)
#else
enum { KNOWS_OPERATORS = false };
#define IS_OPERATOR(cursor, name) false
#endif

static enum CXChildVisitResult count_child(CXCursor cursor, CXCursor parent, CXClientData count) {
    (void)cursor, (void)parent;
    ++*(int *)count;
    return CXChildVisit_Continue;
}

static bool is_last(const Node *node) {
    int count = 0;
    clang_visitChildren(node->parent->cursor, count_child, &count);
    return node->position == count - 1;
}

static bool is_enumeration(CXCursor cursor) {
    return clang_getCanonicalType(clang_getCursorType(cursor)).kind == CXType_Enum;
}

static bool is_dropped(const Node *node) {
    const Node *parent = node->parent;
    CXCursor above = parent->cursor;
    switch (above.kind) {
    case CXCursor_ParenExpr:
    case CXCursor_UnexposedExpr: return is_dropped(parent); // an implicit conversion
    case CXCursor_ConditionalOperator: return node->position > 0 && is_dropped(parent);
    case CXCursor_BinaryOperator:
        if (IS_OPERATOR(above, Comma)) return node->position == 0 || is_dropped(parent);
        return (IS_OPERATOR(above, LAnd) || IS_OPERATOR(above, LOr)) && node->position == 1 &&
               is_dropped(parent);
    case CXCursor_CompoundStmt:
        return parent->parent->cursor.kind != CXCursor_StmtExpr || !is_last(node) ||
               is_dropped(parent->parent);
    case CXCursor_LabelStmt:
    case CXCursor_CaseStmt:
    case CXCursor_DefaultStmt:
    case CXCursor_CXXForRangeStmt:
    case CXCursor_WhileStmt:
    case CXCursor_SwitchStmt: return is_last(node);
    case CXCursor_DoStmt: return node->position == 0;
    case CXCursor_IfStmt: return node->position > 0;
    case CXCursor_ForStmt: // absent parts are not listed, but only the test is converted to bool
        return is_last(node) || is_enumeration(node->cursor);
    default: return false;
    }
}

static enum CXChildVisitResult keep_first(CXCursor cursor, CXCursor parent, CXClientData first) {
    (void)parent;
    *(CXCursor *)first = cursor;
    return CXChildVisit_Break;
}

static void add_ruling(const Node *call) {
    const Walk *walk = call->walk;
    CXCursor callee = call->cursor;
    clang_visitChildren(call->cursor, keep_first, &callee);
    unsigned offset = 0;
    clang_getFileLocation(clang_getCursorLocation(callee), NULL, NULL, NULL, &offset);
    CXString name = clang_getCursorSpelling(call->cursor);
    Text text = walk->source->text;
    bool is_spelled =
        offset < text.length && *clang_getCString(name) &&
        text_starts_with(text_slice(text, offset, text.length), clang_getCString(name));
    size_t next = offset + strlen(clang_getCString(name));
    clang_disposeString(name);
    while (next < text.length && is_space_byte(text.bytes[next])) next++;
    if (!is_spelled || !strchr("(<", text.bytes[next])) return; // a macro adds the arguments
    array_each (known, walk->rulings)
        if (known->name == offset) {
            known->is_dropped &= is_dropped(call);
            return;
        }
    array_push(walk->arena, walk->rulings, (Ruling){offset, is_dropped(call)});
}

static bool is_in_main_file(CXCursor cursor) {
    CXFile file = NULL;
    unsigned offset = 0;
    clang_getExpansionLocation(clang_getCursorLocation(cursor), &file, NULL, NULL, &offset);
    return file && clang_Location_isFromMainFile(clang_getLocationForOffset(
                       clang_Cursor_getTranslationUnit(cursor), file, offset));
}

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor above, CXClientData data) {
    Node *parent = data;
    Node node = {cursor, parent, parent->child_count++, 0, parent->walk};
    if (above.kind == CXCursor_TranslationUnit && !is_in_main_file(cursor))
        return CXChildVisit_Continue;
    if (cursor.kind == CXCursor_CallExpr && is_enumeration(cursor)) add_ruling(&node);
    clang_visitChildren(cursor, visit, &node);
    return CXChildVisit_Continue;
}

static const char *first_error(Arena *arena, CXTranslationUnit unit) {
    if (!KNOWS_OPERATORS || !unit) return "libclang is too old, or refuses the flags";
    const char *error = NULL;
    for (unsigned i = 0; !error && i < clang_getNumDiagnostics(unit); i++) {
        CXDiagnostic diagnostic = clang_getDiagnostic(unit, i);
        CXString text = clang_getDiagnosticSpelling(diagnostic);
        if (clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error)
            error = arena_printf(arena, "%s", clang_getCString(text));
        clang_disposeString(text);
        clang_disposeDiagnostic(diagnostic);
    }
    return error;
}

const char *oracle_precompile(Arena *arena, const Strings *flags, const char *output) {
    struct CXUnsavedFile file = {"/dev/null", "", 0}; // its source must exist
    Translation translation = translation_open(
        flags, &file, 1, CXTranslationUnit_Incomplete | CXTranslationUnit_ForSerialization);
    const char *error = first_error(arena, translation.unit);
    if (!error && clang_saveTranslationUnit(translation.unit, output, 0) != CXSaveError_None)
        abort();
    translation_close(&translation);
    return error;
}

const char *oracle_rule(Arena *arena, const Source *source, const Strings *flags,
                        Rulings *rulings) {
    struct CXUnsavedFile file = {source->path, source->text.bytes, source->text.length};
    Translation translation = translation_open(flags, &file, 1, CXTranslationUnit_None);
    const char *error = first_error(arena, translation.unit);
    if (!error) {
        Walk walk = {arena, source, rulings};
        Node root = {.cursor = clang_getTranslationUnitCursor(translation.unit), .walk = &walk};
        clang_visitChildren(root.cursor, visit, &root);
    }
    translation_close(&translation);
    return error;
}
