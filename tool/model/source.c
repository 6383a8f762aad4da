// Lines of a source file.
#include "model/source.h"

#include "base/bytes.h"
#include "base/path.h"

#include <strings.h>

Source source_make(Arena *arena, const char *path, Text text) {
    Source source = {.path = path, .text = text};
    array_push(arena, &source.line_starts, text_starts_with(text, "\xEF\xBB\xBF") ? 3U : 0U);
    size_t feed = find_byte(text, 0, '\n');
    size_t carriage = find_byte(text, 0, '\r');
    while (feed < text.length || carriage < text.length) {
        size_t *next = feed < carriage ? &feed : &carriage;
        size_t i = *next;
        *next = find_byte(text, i + 1, text.bytes[i]);
        Text rest = text_slice(text, i, text.length);
        if (!text_starts_with(rest, "\r\n") && !text_starts_with(rest, "\r\r\n"))
            array_push(arena, &source.line_starts, (uint32_t)i + 1);
    }
    return source;
}

uint32_t source_line_of(const Source *source, size_t offset) {
    size_t low = 1;
    size_t high = source->line_starts.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (source->line_starts.items[middle] <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return (uint32_t)low;
}

Text source_line_text(const Source *source, uint32_t line) {
    const uint32_t *starts = source->line_starts.items;
    Text text = text_slice(source->text, starts[line - 1],
                           line < source->line_starts.count ? starts[line] : source->text.length);
    if (text_ends_with(text, "\n")) text.length--;
    while (text_ends_with(text, "\r")) text.length--;
    return text;
}

const char *source_line_end(const Source *source, size_t offset) {
    size_t next = source_line_of(source, offset);
    if (next == source->line_starts.count) next--; // the last line has no end of its own
    Text before = text_slice(source->text, 0, source->line_starts.items[next]);
    if (text_ends_with(before, "\r\n")) return "\r\n";
    return text_ends_with(before, "\r") ? "\r" : "\n";
}

SourceKind source_kind(const char *path) {
    static const struct {
        const char *suffix;
        SourceKind kind;
    } kinds[] = {
        {".c", SOURCE_C},
        {".h", SOURCE_C_HEADER},
        {".cu", SOURCE_CXX},
        {".hip", SOURCE_CXX},
        {".cc", SOURCE_CXX},
        {".cpp", SOURCE_CXX},
        {".cxx", SOURCE_CXX},
        {".c++", SOURCE_CXX},
        {".cuh", SOURCE_CXX_HEADER},
        {".hh", SOURCE_CXX_HEADER},
        {".hpp", SOURCE_CXX_HEADER},
        {".hxx", SOURCE_CXX_HEADER},
        {".h++", SOURCE_CXX_HEADER},
        {".inl", SOURCE_CXX_HEADER},
        {".ipp", SOURCE_CXX_HEADER},
        {".tpp", SOURCE_CXX_HEADER},
        {".tcc", SOURCE_CXX_HEADER},
    };
    const char *suffix = path_suffix(path);
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (strcasecmp(suffix, kinds[i].suffix) == 0) return kinds[i].kind;
    return SOURCE_OTHER;
}

bool source_is_header(const char *path) {
    SourceKind kind = source_kind(path);
    if (kind != SOURCE_OTHER) return kind == SOURCE_C_HEADER || kind == SOURCE_CXX_HEADER;

    // But for these, a file of another suffix is read because something includes it.
    return !text_among(text_of(path_suffix(path)),
                       ".in .cuda .mm .ino .ixx .cppm .ccm .cxxm .c++m");
}

bool source_is_hip(const char *path) {
    return strcasecmp(path_suffix(path), ".hip") == 0 || text_ends_with(text_of(path), ".hip.cpp");
}

bool is_cufix_header(Text path) {
    return text_among(path_name_in(path), "cufix.h cufix.hpp");
}
