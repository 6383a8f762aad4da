// Walks the AST of the main file and copies out what each callee yields.
#include "clang/resolve.h"

#include "base/bytes.h"
#include "base/shift_jis.h"
#include "clang/translation.h"

#define PRELUDE_PATH "/cufix-prelude.h"

typedef struct {
    Arena *arena;
    const ResolveRequest *request;
    CXFile file;
    Resolution result;
} Walk;

static Library status_library(CXType type) {
    CXType canonical = clang_getCanonicalType(type);
    if (canonical.kind != CXType_Enum) return LIBRARY_NONE;
    CXString spelling = clang_getTypeSpelling(canonical);
    const char *space = strrchr(clang_getCString(spelling), ' '); // after "const" or "enum"
    Library library = library_of_type(text_of(space ? space + 1 : clang_getCString(spelling)));
    clang_disposeString(spelling);
    return library;
}

static bool is_own(CXCursor declaration) {
    CXSourceLocation location = clang_getCursorLocation(declaration);
    CXFile file = NULL;
    clang_getFileLocation(location, &file, NULL, NULL, NULL);
    CXString name = clang_getFileName(file);
    bool in_prelude = file && strcmp(clang_getCString(name), PRELUDE_PATH) == 0;
    clang_disposeString(name);
    return !in_prelude && !clang_Location_isInSystemHeader(location);
}

static Resolved describe(CXCursor declaration, CXType result) {
    Resolved resolved = {.library = status_library(result), .is_own = is_own(declaration)};
    CXType type = clang_getCursorType(declaration);
    if (clang_getCanonicalType(type).kind == CXType_Pointer)
        type = clang_getPointeeType(clang_getCanonicalType(type));
    for (int i = 0; i < clang_getNumArgTypes(type); i++) {
        CXType parameter = clang_getArgType(type, (unsigned)i);
        if (parameter.kind == CXType_LValueReference &&
            clang_isConstQualifiedType(clang_getPointeeType(parameter)))
            parameter = clang_getPointeeType(parameter);
        resolved.takes_status |= status_library(parameter) != LIBRARY_NONE;
    }
    return resolved;
}

static bool is_in_file(const Walk *walk, CXSourceLocation location) {
    CXFile file = NULL;
    clang_getFileLocation(location, &file, NULL, NULL, NULL);
    return file && clang_File_isEqual(file, walk->file);
}

static uint32_t name_end(Text text, size_t at, size_t length) {
    for (size_t left = length; left;) {
        size_t splice = splice_length(text, at);
        at += splice ? splice : 1;
        left -= !splice;
    }
    return (uint32_t)at;
}

// A name in a template, or one whose arguments did not parse, has only candidates. It counts if
// they agree.
static void add_name(Walk *walk, CXCursor reference) {
    CXCursor declaration = clang_getCursorReferenced(reference);
    unsigned overloads = clang_getNumOverloadedDecls(declaration);
    Resolved resolved = {0};
    for (unsigned i = 0; i < (overloads ? overloads : 1); i++) {
        CXCursor each = overloads ? clang_getOverloadedDecl(declaration, i) : declaration;
        CXType result = clang_getCursorResultType(each);
        if (result.kind == CXType_Invalid || result.kind == CXType_Auto) return;
        Resolved next = describe(each, result);
        if (i && (next.library != resolved.library || next.is_own != resolved.is_own)) return;
        resolved = next;
    }
    CXCursor defined = clang_getCursorDefinition(
        overloads == 1 ? clang_getOverloadedDecl(declaration, 0) : declaration);
    CXSourceLocation place = clang_getCursorLocation(defined);
    resolved.is_certain = overloads <= 1;
    if (resolved.is_certain && !clang_Cursor_isNull(defined))
        resolved.definition = is_in_file(walk, place) ? location_offset(place) : 1;
    CXString name = clang_getCursorSpelling(declaration);
    resolved.begin = location_offset(clang_getCursorLocation(reference));
    resolved.end =
        name_end(walk->request->source->text, resolved.begin, strlen(clang_getCString(name)));
    clang_disposeString(name);
    array_push(walk->arena, &walk->result.names, resolved);
}

static enum CXChildVisitResult keep_first(CXCursor cursor, CXCursor parent, CXClientData first) {
    (void)parent;
    *(CXCursor *)first = cursor;
    return CXChildVisit_Break;
}

static void add_call(Walk *walk, CXCursor call) {
    CXType type = clang_getCursorType(call);
    CXType canonical = clang_getCanonicalType(type);
    if (canonical.kind == CXType_Dependent || canonical.kind == CXType_Unexposed ||
        canonical.kind == CXType_Invalid)
        return;
    CXCursor declaration = clang_getCursorReferenced(call);
    if (declaration.kind == CXCursor_Constructor || declaration.kind == CXCursor_ConversionFunction)
        return;
    CXSourceRange extent = clang_getCursorExtent(call);
    Resolved resolved = describe(declaration, type);
    resolved.begin = location_offset(clang_getRangeStart(extent));
    resolved.end = location_offset(clang_getRangeEnd(extent));
    // Every part of a call that a macro makes shows at the macro's use, so its callee ends with it.
    CXCursor callee = call;
    clang_visitChildren(call, keep_first, &callee);
    if (location_offset(clang_getRangeEnd(clang_getCursorExtent(callee))) < resolved.end)
        array_push(walk->arena, &walk->result.calls, resolved);
}

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent, CXClientData data) {
    Walk *walk = data;
    bool is_call = cursor.kind == CXCursor_CallExpr;
    bool is_name = cursor.kind == CXCursor_DeclRefExpr || cursor.kind == CXCursor_MemberRefExpr ||
                   cursor.kind == CXCursor_OverloadedDeclRef;
    if ((is_call || is_name || parent.kind == CXCursor_TranslationUnit) &&
        !is_in_file(walk, clang_getCursorLocation(cursor)))
        return CXChildVisit_Continue;
    if (is_call) add_call(walk, cursor);
    if (is_name) add_name(walk, cursor);
    return CXChildVisit_Recurse;
}

// An error in the file's own text costs one statement. A missing or unparsable header costs the
// types that the real flags were meant to bring.
static const char *first_outside_error(const Walk *walk, CXTranslationUnit unit) {
    const char *error = NULL;
    for (unsigned i = 0; !error && i < clang_getNumDiagnostics(unit); i++) {
        CXDiagnostic diagnostic = clang_getDiagnostic(unit, i);
        enum CXDiagnosticSeverity severity = clang_getDiagnosticSeverity(diagnostic);
        CXString text = clang_formatDiagnostic(diagnostic, CXDiagnostic_DisplaySourceLocation);
        if (severity >= CXDiagnostic_Error &&
            (!is_in_file(walk, clang_getDiagnosticLocation(diagnostic)) ||
             strstr(clang_getCString(text), "file not found")))
            error = arena_printf(walk->arena, "%s", clang_getCString(text));
        clang_disposeString(text);
        clang_disposeDiagnostic(diagnostic);
    }
    return error;
}

static int compare_ends(const void *a, const void *b) {
    const Resolved *first = a;
    const Resolved *second = b;
    return (first->end > second->end) - (first->end < second->end);
}

static struct CXUnsavedFile unsaved(Arena *arena, const char *path, Text text) {
    return (struct CXUnsavedFile){path, shift_jis_hide_backslashes(arena, text).bytes, text.length};
}

Resolution resolve(Arena *arena, const ResolveRequest *request) {
    const Source *source = request->source;
    const char *prelude = request->prelude ? request->prelude : "";
    Array(struct CXUnsavedFile) files = {0};
    array_push(arena, &files, unsaved(arena, source->path, source->text));
    array_push(arena, &files, unsaved(arena, PRELUDE_PATH, text_of(prelude)));
    array_each (each, &request->stand_ins)
        array_push(arena, &files, unsaved(arena, each->path, each->text));
    Strings arguments = {0};
    array_each (flag, request->flags) array_push(arena, &arguments, *flag);
    const char *own[] = {"-w", "-ferror-limit=0", "-fno-spell-checking", "-include", PRELUDE_PATH};
    for (size_t i = 0; i < COUNT_OF(own); i++) array_push(arena, &arguments, own[i]);

    Translation translation = translation_open(&arguments, files.items, (unsigned)files.count,
                                               CXTranslationUnit_KeepGoing);
    Walk walk = {arena, request, NULL, {.error = "libclang did not accept the flags"}};
    if (translation.unit) {
        walk.file = clang_getFile(translation.unit, source->path);
        walk.result.error = first_outside_error(&walk, translation.unit);
        clang_visitChildren(clang_getTranslationUnitCursor(translation.unit), visit, &walk);
    }
    translation_close(&translation);
    array_sort(&walk.result.names, compare_ends);
    array_sort(&walk.result.calls, compare_ends);
    return walk.result;
}

const Resolved *resolved_ending_at(const ResolvedList *list, uint32_t end) {
    Resolved key = {.end = end};
    return list->count ? bsearch(&key, list->items, list->count, sizeof key, compare_ends) : NULL;
}
