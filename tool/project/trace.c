// Finds the words that start like CUDA's, and asks the table about each.
#include "project/trace.h"

#include "api/table.h"
#include "base/array.h"
#include "base/bytes.h"

typedef bool WordTest(Text text, size_t begin, size_t end);

// A byte that is not UTF-8 ends a name for the lexer.
static bool is_ascii_name_byte(char byte) {
    return is_name_byte(byte) && (unsigned char)byte < 128;
}

static bool any_word(Text text, WordTest *test) {
    static const char *const starts[] = {"cu", "CUresult", "nvrtc", "nccl", "Device"};
    static const size_t rarest[] = {1, 1, 1, 1, 0};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        for (size_t at = find_bytes_by(text, 0, starts[i], rarest[i]); at < text.length;
             at = find_bytes_by(text, at + 1, starts[i], rarest[i])) {
            size_t end = at;
            if (is_ascii_name_byte(byte_at(text, at - 1))) continue;
            while (is_ascii_name_byte(byte_at(text, end))) end++;
            if (test(text, at, end)) return true;
        }
    return false;
}

// The end of the status type that starts with this word, or 0.
static size_t status_type_end(Text text, size_t begin, size_t end) {
    if (!text_is(text_slice(text, begin, end), "cutlass"))
        return library_of_type(text_slice(text, begin, end)) ? end : 0;
    size_t name = skip_spaces(text, skip_spaces(text, end) + strlen("::"));
    return name < text.length && text_is(text_slice(text, name, skip_name(text, name)), "Status")
               ? skip_name(text, name)
               : 0;
}

// The piece of a name that a macro will paste: `CONCAT(cuda, name)`, `#define VENDOR cuda`.
static bool is_bare_prefix(Text text, size_t begin, size_t end) {
    if (!text_among(text_slice(text, begin, end),
                    "cuda cublas cudnn cufft curand cusparse cusolver nccl"))
        return false;
    Text before = name_before(text, begin);
    if (before.length)
        return text_is(name_before(text, (size_t)(before.bytes - text.bytes)), "define");
    return byte_at(text, back_over_spaces(text, begin) - 1) == '(' &&
           byte_at(text, skip_blanks(text, end)) == ',';
}

static bool is_cuda_word(Text text, size_t begin, size_t end) {
    Text word = text_slice(text, begin, end);
    char next = byte_at(text, skip_blanks(text, end));
    return api_function(word) || api_is_cub_algorithm(word) || status_type_end(text, begin, end) ||
           next == '#' || is_bare_prefix(text, begin, end) ||
           (next == ':' && text_is(word, "cufix"));
}

// Whether a byte's own line shows it to be in a `//` comment or a string, in a text without raw
// strings. A block comment, a character literal or a double-byte character leaves that in doubt.
static bool is_inert(Text text, size_t at) {
    enum { REACH = 256 };
    size_t line = at;
    for (; line && text.bytes[line - 1] != '\n' && text.bytes[line - 1] != '\r'; line--) {
        char byte = text.bytes[line - 1];
        if (at - line > REACH || byte == '\'' || (unsigned char)byte > 127 ||
            (byte == '*' && (byte_at(text, line) == '/' || byte_at(text, line - 2) == '/')))
            return false;
    }
    if (byte_at(text, back_over_spaces(text, line) - 1) == '\\') return false; // it may go on
    bool in_string = false;
    for (size_t i = line; i < at; i++) {
        if (!in_string && text.bytes[i] == '/' && text.bytes[i + 1] == '/') return true;
        if (text.bytes[i] == '"') in_string = !in_string;
        i += in_string && text.bytes[i] == '\\';
    }
    return in_string;
}

static bool is_cuda_code(Text text, size_t begin, size_t end) {
    return is_cuda_word(text, begin, end) &&
           (text_is(text_slice(text, begin, end), "cufix") || !is_inert(text, begin));
}

static bool has_launch(Text text, bool in_code) {
    for (size_t at = find_byte(text, 1, '<'); at < text.length; at = find_byte(text, at + 1, '<'))
        if (byte_at(text, back_over_spaces(text, at) - 1) == '<' &&
            byte_at(text, skip_filler(text, at + 1)) == '<' && !(in_code && is_inert(text, at)))
            return true;
    return false;
}

bool trace_of_cuda(Text text) {
    return any_word(text, is_cuda_word) || has_launch(text, false);
}

bool trace_of_cuda_code(Text text) {
    if (find_bytes_by(text, 0, "R\"", 0) < text.length) return trace_of_cuda(text);
    return any_word(text, is_cuda_code) || has_launch(text, true);
}

// Only a plain variable or parameter is ruled out: `cudaError_t e = ...`, `(cudaError_t e, ...)`.
static bool may_be_result_type(Text text, size_t begin, size_t end) {
    end = status_type_end(text, begin, end);
    if (!end) return false;
    char before = byte_at(text, back_over_spaces(text, begin) - 1);
    Text word = name_before(text, begin);
    if (before == '>' || before == '=' || text_is(word, "typedef")) return true;
    char after = byte_at(text, skip_spaces(text, skip_name(text, skip_blanks(text, end))));
    return !after || !strchr("=,;)*&", after) || (after == ';' && word.length);
}

static bool is_returned_call(Text text, size_t begin, size_t end) {
    while (begin && (text.bytes[begin - 1] == ':' || text.bytes[begin - 1] == '(')) begin--;
    Text before = name_before(text, begin);
    return (text_is(before, "return") || text_is(before, "cub")) &&
           is_cuda_word(text, end - name_before(text, end).length, end);
}

bool trace_of_status_name(Text text) {
    return any_word(text, may_be_result_type) ||
           (text_contains(text, "auto") && any_word(text, is_returned_call));
}

bool trace_of_driver_loader(Text text) {
    size_t at = find_bytes(text, 0, "cuGetError");
    for (; at < text.length; at = find_bytes(text, at + 1, "cuGetError")) {
        Text before = text_slice(text, 0, at);
        size_t line = at;
        while (line && at - line < 200 && !strchr("\r\n", before.bytes[line - 1])) line--;
        Text start = text_slice(text, line, at);
        bool is_global = !is_space_byte(byte_at(start, 0)) || text_contains(start, "extern");
        if (is_global && byte_at(text, back_over_spaces(text, at) - 1) == '*' &&
            !text_contains(start, "{") && !text_starts_with(start, "/") &&
            !text_starts_with(start, "*"))
            return true;
    }
    return false;
}
