// Packing an outcome: numbers as they are in memory, strings with their NUL, arrays after a count.
#include "run/outcome.h"

static void put_number(FILE *stream, size_t value) {
    uint32_t number = (uint32_t)value;
    (void)fwrite(&number, sizeof number, 1, stream);
}

static uint32_t take_number(const char **bytes) {
    uint32_t number = 0;
    memcpy(&number, *bytes, sizeof number);
    *bytes += sizeof number;
    return number;
}

static void put_hash(FILE *stream, uint64_t hash) {
    (void)fwrite(&hash, sizeof hash, 1, stream);
}

static uint64_t take_hash(const char **bytes) {
    uint64_t hash = 0;
    memcpy(&hash, *bytes, sizeof hash);
    *bytes += sizeof hash;
    return hash;
}

static void put_string(FILE *stream, const char *string) {
    (void)fputs(string ? string : "", stream);
    (void)fputc('\0', stream);
}

static const char *take_string(const char **bytes) {
    const char *string = *bytes;
    *bytes += strlen(string) + 1;
    return string;
}

static const char *take_string_or_null(const char **bytes) {
    const char *string = take_string(bytes);
    return *string ? string : NULL;
}

static void put_edits(FILE *stream, const Edits *edits) {
    put_number(stream, edits->count);
    array_each (edit, edits) {
        put_number(stream, edit->offset);
        put_string(stream, edit->text);
    }
}

static Edits take_edits(Arena *arena, const char **bytes) {
    Edits edits = {0};
    for (uint32_t left = take_number(bytes); left; left--) {
        Edit edit = {.offset = take_number(bytes)};
        edit.text = take_string(bytes);
        array_push(arena, &edits, edit);
    }
    return edits;
}

static void put_finding(FILE *stream, const Finding *finding) {
    put_number(stream, finding->rule);
    put_number(stream, finding->begin);
    put_number(stream, finding->end);
    put_string(stream, finding->subject);
    put_string(stream, finding->message);
    put_string(stream, finding->advice);
    put_edits(stream, &finding->edits);
    put_string(stream, finding->cause.path);
    put_number(stream, finding->cause.line);
    put_string(stream, finding->check);
    put_string(stream, finding->left_because);
}

static Finding take_finding(Arena *arena, const char **bytes) {
    Finding finding = {.rule = (Rule)take_number(bytes)};
    finding.begin = take_number(bytes);
    finding.end = take_number(bytes);
    finding.subject = take_string(bytes);
    finding.message = take_string(bytes);
    finding.advice = take_string(bytes);
    finding.edits = take_edits(arena, bytes);
    finding.cause.path = take_string_or_null(bytes);
    finding.cause.line = take_number(bytes);
    finding.check = take_string_or_null(bytes);
    finding.left_because = take_string_or_null(bytes);
    return finding;
}

static void put_counts(FILE *stream, const Analysis *analysis) {
    put_number(stream, analysis->sites.all);
    put_number(stream, analysis->sites.checked);
    put_number(stream, analysis->held);
    put_number(stream, analysis->outdated);
}

static void take_counts(const char **bytes, Analysis *analysis) {
    analysis->sites.all = take_number(bytes);
    analysis->sites.checked = take_number(bytes);
    analysis->held = take_number(bytes);
    analysis->outdated = take_number(bytes);
}

static void put_entry(FILE *stream, const BaselineEntry *entry) {
    put_number(stream, entry->rule);
    put_hash(stream, entry->hash);
    put_number(stream, entry->neighbour);
    put_string(stream, entry->function);
    put_string(stream, entry->subject);
}

static BaselineEntry take_entry(const char **bytes) {
    BaselineEntry entry = {.rule = (Rule)take_number(bytes)};
    entry.hash = take_hash(bytes);
    entry.neighbour = (uint16_t)take_number(bytes);
    entry.function = take_string(bytes);
    entry.subject = take_string(bytes);
    return entry;
}

void outcome_pack(FILE *stream, const Outcome *outcome) {
    const Analysis *analysis = &outcome->analysis;
    put_hash(stream, outcome->hash);
    put_counts(stream, analysis);
    put_string(stream, analysis->error);
    put_string(stream, analysis->flag_error);
    put_string(stream, analysis->explanation);
    put_number(stream, analysis->needs_cxx_header);
    put_number(stream, analysis->hints);
    put_edits(stream, &analysis->edits);
    put_edits(stream, &analysis->includes);
    put_number(stream, analysis->header_macros.count);
    array_each (macro, &analysis->header_macros) put_string(stream, *macro);
    put_number(stream, analysis->unread.count);
    array_each (unread, &analysis->unread) {
        put_string(stream, unread->path);
        put_string(stream, unread->cause);
    }
    put_number(stream, analysis->findings.count);
    array_each (finding, &analysis->findings) put_finding(stream, finding);
    put_number(stream, analysis->recorded.count);
    array_each (entry, &analysis->recorded) put_entry(stream, entry);
}

Outcome outcome_unpack(Arena *arena, const char *bytes) {
    Outcome outcome = {0};
    Analysis *analysis = &outcome.analysis;
    outcome.hash = take_hash(&bytes);
    take_counts(&bytes, analysis);
    analysis->error = take_string_or_null(&bytes);
    analysis->flag_error = take_string_or_null(&bytes);
    analysis->explanation = take_string(&bytes);
    analysis->needs_cxx_header = take_number(&bytes);
    analysis->hints = take_number(&bytes);
    analysis->edits = take_edits(arena, &bytes);
    analysis->includes = take_edits(arena, &bytes);
    for (uint32_t left = take_number(&bytes); left; left--)
        array_push(arena, &analysis->header_macros, take_string(&bytes));
    for (uint32_t left = take_number(&bytes); left; left--) {
        Unread unread = {.path = take_string(&bytes)};
        unread.cause = take_string(&bytes);
        array_push(arena, &analysis->unread, unread);
    }
    for (uint32_t left = take_number(&bytes); left; left--)
        array_push(arena, &analysis->findings, take_finding(arena, &bytes));
    for (uint32_t left = take_number(&bytes); left; left--)
        array_push(arena, &analysis->recorded, take_entry(&bytes));
    return outcome;
}
