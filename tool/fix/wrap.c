// Chooses a macro for a site and writes it around the text.
#include "fix/wrap.h"

#include "fix/own_macro.h"

typedef struct {
    Scope *scope;
    const Site *site;
    const Token *tokens;
    const Statement *statement;
    Wrap wrap;
} Writer;

static void insert(Writer *writer, uint32_t offset, const char *text) {
    array_push(writer->scope->arena, &writer->wrap.edits, (Edit){offset, text});
}

static Text source_text(const Writer *writer) {
    return file_unit(writer->scope->project, writer->scope->file)->source.text;
}

static void insert_around(Writer *writer, const char *before, const char *after) {
    const Finding *finding = &writer->site->finding;
    bool touches_word = finding->begin &&
                        is_name_byte(source_text(writer).bytes[finding->begin - 1]) &&
                        writer->site->range.begin > 0; // `else::f()`
    insert(writer, finding->begin,
           arena_printf(writer->scope->arena, "%s%s", touches_word ? " " : "", before));
    insert(writer, finding->end, after);
}

static bool is_whole_statement(const Writer *writer) {
    const Statement *statement = writer->statement;
    Range range = writer->site->range;
    return !writer->site->views_differ && statement->kind == STATEMENT_SIMPLE &&
           statement->has_semicolon && statement->range.end == range.end &&
           statement->range.begin == range.begin && !writer->tokens[range.end].after_directive;
}

// Whether only one statement may stand here.
static bool is_governed(const Writer *writer) {
    const Statement *statement = writer->statement;
    const Token *first = &writer->tokens[writer->site->range.begin];
    StatementKind parent = statement->parent->kind;
    bool after_macro = first[-1].statement && first[-1].statement->body == statement->body;
    bool is_whole_macro =
        statement->body->kind == BODY_MACRO && statement->parent == statement->body->root;
    return (parent != STATEMENT_BLOCK && parent != STATEMENT_ARM) || first->after_openmp ||
           after_macro || is_whole_macro ||
           (first->after_directive && first[-1].kind != TOKEN_ARM_OPEN && first->arm->conditional &&
            !first->arm->conditional->whole);
}

static bool has_bare_comma(const Writer *writer) {
    for (int i = writer->site->range.begin; i < writer->site->range.end; i++) {
        if (writer->tokens[i].mark == ',') return true;
        if (writer->tokens[i].mark == '(') i = token_skip(writer->tokens, i) - 1;
    }
    return false;
}

static uint32_t after_semicolon(const Writer *writer) {
    return writer->tokens[writer->site->range.end].end;
}

static bool wrap_in_own(Writer *writer, const char *name) {
    Fit fit = name ? own_macro_fit(writer->scope, writer->site, text_of(name)) : (Fit){0};
    if (!fit.fits || (!fit.is_expression && !is_whole_statement(writer))) return false;
    bool braces =
        !fit.is_expression && (fit.declares || (!fit.is_one_statement && is_governed(writer)));
    bool parentheses = fit.needs_parentheses && has_bare_comma(writer);
    insert_around(writer,
                  arena_printf(writer->scope->arena, "%s%s(%s", braces ? "{ " : "", name,
                               parentheses ? "(" : ""),
                  parentheses ? "))" : ")");
    if (braces) insert(writer, after_semicolon(writer), " }");
    writer->wrap.needs_own_include = fit.needs_include;
    return true;
}

// A line of its own after the launch's, at its indentation, unless more code shares that line.
static void insert_on_next_line(Writer *writer, const char *statement) {
    const Source *source = &file_unit(writer->scope->project, writer->scope->file)->source;
    uint32_t semicolon = after_semicolon(writer);
    Text line = source_line_text(source, source_line_of(source, semicolon - 1));
    size_t line_end = (size_t)(line.bytes - source->text.bytes) + line.length;
    Text rest = text_slice(source->text, semicolon, line_end);
    while (rest.length && is_space_byte(rest.bytes[0])) rest = text_slice(rest, 1, rest.length);
    if (writer->site->code->macro || text_ends_with(rest, "\\") ||
        (rest.length && !text_starts_with(rest, "//"))) {
        insert(writer, semicolon, arena_printf(writer->scope->arena, " %s;", statement));
        return;
    }
    Text first = source_line_text(source, source_line_of(source, writer->site->finding.begin));
    insert(writer, (uint32_t)line_end,
           arena_printf(writer->scope->arena, "%s%.*s%s;", source_line_end(source, semicolon - 1),
                        (int)strspn(first.bytes, " \t"), first.bytes, statement));
}

static bool check_after_launch(Writer *writer, const char *statement) {
    if (!statement || !is_whole_statement(writer)) return false;
    Text name = {statement, 0};
    while (is_name_byte(statement[name.length])) name.length++;
    Site as_call =
        *writer->site; // what the statement returns, if anything, is the runtime's status
    as_call.callee.library = LIBRARY_RUNTIME;
    as_call.range.end = as_call.range.begin; // the launch is no argument of it
    Fit fit = own_macro_fit(writer->scope, &as_call, name);
    if (!fit.fits) return false;
    if (is_governed(writer) || fit.declares) {
        insert(writer, writer->site->finding.begin, "{ ");
        insert(writer, after_semicolon(writer),
               arena_printf(writer->scope->arena, " %s; }", statement));
    } else {
        insert_on_next_line(writer, statement);
    }
    writer->wrap.needs_own_include = fit.needs_include;
    return true;
}

static void wrap_in_cufix(Writer *writer, bool warns) {
    static const char *const names[2][3] = {
        {"CUFIX_CHECK", "CUFIX_WARN", "CUFIX_THROW"},
        {"CUFIX_LAUNCH", "CUFIX_LAUNCH_WARN", "CUFIX_LAUNCH_THROW"}};
    Scope *scope = writer->scope;
    const Site *site = writer->site;
    bool is_launch = site->finding.rule == RULE_UNCHECKED_LAUNCH;
    OnError form = warns ? ON_ERROR_WARN : scope->settings->on_error;
    if (form == ON_ERROR_THROW && (site->form != FORM_FATAL || !site_may_throw(scope, site)))
        form = ON_ERROR_EXIT;
    const char *name = names[is_launch][form];
    const char *library = "";
    // C has only the call's prefix to tell the library by.
    bool by_prefix = site->callee.in_table && site->code->tokens[site->range.begin].mark != '(';
    if (!is_launch && !by_prefix && !file_is_cxx(scope)) {
        name = form == ON_ERROR_WARN ? "CUFIX_WARN_IN" : "CUFIX_CHECK_IN";
        library = arena_printf(scope->arena, "%s, ", library_name(site->callee.library));
    }
    insert_around(writer, arena_printf(scope->arena, "%s(%s", name, library), ")");
    writer->wrap.header_macro = name;
    writer->wrap.throws = form == ON_ERROR_THROW;
}

Wrap wrap_site(Scope *scope, const Site *site) {
    const Token *tokens = site->code->tokens;
    Writer writer = {
        scope, site, tokens, tokens[site->range.begin].statement, {{0}, NULL, false, false}};
    const Settings *settings = scope->settings;
    const ProjectMacros *own = &settings->macros;
    bool is_launch = site->finding.rule == RULE_UNCHECKED_LAUNCH;
    bool warns =
        site->form == FORM_WARN || (site->form == FORM_CLEANUP && !settings->exit_on_cleanup_error);
    // The cleanup macro takes the runtime's status.
    bool done = site->form != FORM_FATAL && site->callee.library == LIBRARY_RUNTIME &&
                (site->form == FORM_CLEANUP || site->surroundings & IN_FAILURE ||
                 site->callee.role == ROLE_HINT) &&
                wrap_in_own(&writer, own->cleanup);
    if (!done && !warns)
        done = is_launch ? wrap_in_own(&writer, own->launch) ||
                               check_after_launch(&writer, own->after_launch)
                         : wrap_in_own(&writer, own->call[site->callee.library]);
    if (!done) wrap_in_cufix(&writer, warns);
    return writer.wrap;
}
