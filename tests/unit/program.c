// Expands a small grammar into words, and writes the words out.
#include "program.h"

#include <assert.h>

// What a place allows.
enum { IN_LOOP = 1U << 0U, MAY_LEAVE = 1U << 1U, MAY_DIRECT = 1U << 2U };

typedef struct {
    const char *pattern;
    unsigned needs;
} Production;

// In a pattern, $C is a call, $K a launch, $T a test and $F an earlier function. $S is a statement;
// $L one in a loop, $I one in a lambda, and $M one in a macro's body or argument.
static const char PREAMBLE[] =
    "# define CHECK( c ) do { cudaError_t s = ( c ) ; if ( s ) fail ( s ) ; } while ( 0 ) \n "
    "# define RUN( ... ) { __VA_ARGS__ ; } \n "
    "# define ZERO( q ) cudaMemset ( q , 0 , 4 ) \n "
    "# define EACH for ( int i = 0 ; i < n ; i ++ ) \n "
    "# define gpuFree cudaFree \n "
    "int n ; void * p ; void fail ( int ) ; void say ( const char * ) ; void f0 ( ) ; "
    "template < class G > void each ( G ) { } cudaError_t own ( int ) ; "
    "template < class T , int N > __global__ void k ( T ) { } "
    "# define STEP( ) do { $M $M } while ( 0 ) \n";
static const char FUNCTION[] = "( ) { cudaError_t e = cudaSuccess ; $S $S $S $S out : ; }";

static const char *const CALLS[] = {"cudaSetDevice ( n )",
                                    "cudaFree ( p )",
                                    "cudaMalloc ( & p , 4 )",
                                    ":: cudaDeviceSynchronize ( )",
                                    "ZERO ( p )",
                                    "gpuFree ( p )",
                                    "cudaGetLastError ( )",
                                    "cudaGetDeviceCount ( & n )",
                                    "cudaMemset ( p , 0 , n )",
                                    "own ( n )"};
static const char *const LAUNCHES[] = {"k < int , 2 > <<< 1 , n >>> ( n )",
                                       ":: k < char , 1 > <<< dim3 ( n , 2 ) , n >> 1 >>> ( ';' )"};
static const char *const TESTS[] = {"n",  "n < 2",        "! p",       "e != cudaSuccess",
                                    "$C", "n && $C == 0", "( e = $C )"};

static const Production LEAVES[] = {
    {"$C ;", 0},
    {"$C ;", 0},
    {"$C ;", 0},
    {"$K ;", 0},
    {"$K ;", 0},
    {"$K ;", 0},
    {"CHECK ( $C ) ;", 0},
    {"CHECK ( cudaGetLastError ( ) ) ;", 0},
    {"if ( cudaPeekAtLastError ( ) ) fail ( 1 ) ; else n ++ ;", 0},
    {"e = $C ;", 0},
    {"fail ( e ) ;", 0},
    {"( void ) $C ;", 0},
    {"{ ( $C ) , $C ; }", 0},
    {"n ? $C : $C ;", 0},
    {"n && $C ;", 0},
    {"n = ( $C , $C ) ;", 0},
    {"fail ( n ? $C : e ) ;", 0},
    {"say ( \"cudaFree(p);\" ) ;", 0},
    {"$F ( ) ;", 0},
    {"STEP ( ) ;", MAY_DIRECT},
    {"break ;", IN_LOOP},
    {"continue ;", IN_LOOP},
    {"return ;", MAY_LEAVE},
    {"goto out ;", MAY_LEAVE},
};
static const Production BRANCHES[] = {
    {"{ $S $S $S }", 0},
    {"if ( $T ) $S", 0},
    {"if ( $T ) { $S } else $S", 0},
    {"while ( $T ) $L", 0},
    {"do $L while ( $T ) ;", 0},
    {"for ( $C ; $T ; $C ) $L", 0},
    {"EACH $L", 0},
    {"switch ( $C ) { case cudaSuccess : $S break ; default : $S }", 0},
    {"switch ( n ) { case 1 : $S case 2 : $S }", 0},
    {"try { $S } catch ( ... ) { $S }", 0},
    {"each ( [ & ] { $I $I } ) ;", 0},
    {"{ auto g = [ & ] ( int ) { $I } ; g ( 1 ) ; $S }", 0},
    {"e = ( { $I $C ; } ) ;", 0},
    {"{ RUN ( $C ) RUN ( $K ) $S }", 0},
    {"RUN ( $M $M )", 0},
    {"{ # if A \n $S # endif \n $S }", MAY_DIRECT},
    {"# ifndef A \n $S # elif B \n $S # else \n $S # endif \n", MAY_DIRECT},
    {"# if 0 \n $S # else \n $S # endif \n", MAY_DIRECT},
    {"# if B \n if ( $T ) { # else \n { # endif \n $S }", MAY_DIRECT},
};

typedef struct {
    Arena *arena;
    uint64_t state;
    Strings words;
    int function; // the number of those before
} Maker;

static size_t below(uint64_t *state, size_t limit) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(*state >> 33U) % limit;
}
#define ONE_OF(state, choices) (choices)[below(state, COUNT_OF(choices))]

static const char *statement_for(uint64_t *state, unsigned place, size_t depth) {
    for (;;) {
        Production production =
            below(state, 6) > depth + 1 ? ONE_OF(state, BRANCHES) : ONE_OF(state, LEAVES);
        if (!(production.needs & ~place)) return production.pattern;
    }
}

static void expand(Maker *maker, const char *pattern, unsigned place, size_t depth);

static void expand_symbol(Maker *maker, char symbol, unsigned place, size_t depth) {
    uint64_t *state = &maker->state;
    const char *pattern = NULL;
    switch (symbol) {
    case 'C': pattern = ONE_OF(state, CALLS); break;
    case 'K': pattern = ONE_OF(state, LAUNCHES); break;
    case 'T': pattern = ONE_OF(state, TESTS); break;
    case 'F':
        pattern = arena_printf(maker->arena, "f%zu", below(state, (size_t)maker->function + 1));
        break;
    case 'L': place |= IN_LOOP; break;
    case 'I': place &= MAY_DIRECT; break;
    case 'M': place = 0; break;
    default: assert(symbol == 'S');
    }
    expand(maker, pattern ? pattern : statement_for(state, place, depth), place, depth + 1);
}

static void expand(Maker *maker, const char *pattern, unsigned place, size_t depth) {
    while (*pattern) {
        size_t length = strcspn(pattern, " ");
        if (*pattern == '$')
            expand_symbol(maker, pattern[1], place, depth);
        else
            array_push(maker->arena, &maker->words, arena_copy(maker->arena, pattern, length));
        pattern += length + (pattern[length] == ' ');
    }
}

Strings program_make(Arena *arena, uint64_t seed, int function_count) {
    Maker maker = {arena, seed, {0}, 0};
    expand(&maker, PREAMBLE, 0, 2);
    for (; maker.function < function_count; maker.function++)
        expand(&maker, arena_printf(arena, "void f%d %s", maker.function + 1, FUNCTION),
               MAY_LEAVE | MAY_DIRECT, 0);
    return maker.words;
}

typedef struct {
    Arena *arena;
    uint64_t state;
    unsigned style;
    bool in_directive;
    Array(char) bytes;
} Saver;

static const char *line_end(Saver *saver) {
    static const char *const ends[] = {"\n", "\r\n", "\r"};
    unsigned kind = (saver->style & (STYLE_CRLF | STYLE_CR)) / STYLE_CRLF;
    return kind < COUNT_OF(ends) ? ends[kind] : ONE_OF(&saver->state, ends);
}

static void put(Saver *saver, const char *text) {
    for (; *text; text++)
        for (const char *byte = *text == '\n' ? line_end(saver) : (char[]){*text, 0}; *byte; byte++)
            array_push(saver->arena, &saver->bytes, *byte);
}

static bool now_and_then(Saver *saver, unsigned style) {
    return (saver->style & style) && below(&saver->state, 4) == 0;
}

static bool may_touch(const char *before, const char *after) {
    bool is_first_of_body = is_name_byte(*before) && *after == '('; // it would take parameters
    return !is_first_of_body && (strchr("(){};,", *before) || strchr("(){};,", *after));
}

static void put_gap(Saver *saver, const char *before, const char *after) {
    static const char *const blanks[] = {"\t", " \f", "   ", " \\\n "};
    static const char *const comments[] = {" /* cudaFree(p); */ ", " /* \" {\n#endif */ ", " /**/"};
    static const char *const foreign[] = {" /* caf\xE9 */ ", " /* \x95\\*/ "};
    static const char *const line_comments[] = {" // it's }\n", " // \x83\\\n"};
    bool may_break = !saver->in_directive;
    if (now_and_then(saver, STYLE_SPACING) && may_touch(before, after)) return;
    if (now_and_then(saver, STYLE_COMMENTS)) put(saver, ONE_OF(&saver->state, comments));
    if (now_and_then(saver, STYLE_ENCODINGS)) put(saver, ONE_OF(&saver->state, foreign));
    if (may_break && now_and_then(saver, STYLE_COMMENTS | STYLE_ENCODINGS))
        put(saver, line_comments[now_and_then(saver, STYLE_ENCODINGS)]);
    if (now_and_then(saver, STYLE_SPACING)) put(saver, ONE_OF(&saver->state, blanks));
    bool breaks = saver->style & STYLE_SPACING ? now_and_then(saver, STYLE_SPACING)
                                               : strchr(";{}", *before) != NULL;
    put(saver, may_break && breaks ? "\n" : " ");
}

static const char *respelled(Saver *saver, const char *word) {
    static const char *const strings[] = {"\"\xE9\\\"cudaFree(p);\"", "\"\x95\\\"", "R\"(\")\""};
    if (*word == '"' && (saver->style & STYLE_ENCODINGS)) return ONE_OF(&saver->state, strings);
    if (text_among(text_of(word), "<<< >>>") && now_and_then(saver, STYLE_SPACING))
        return arena_printf(saver->arena, "%.2s %c", word, *word);
    if (!is_name_byte(word[0]) || !is_name_byte(word[1]) || !now_and_then(saver, STYLE_SPLICES))
        return word;
    int cut = 1 + (int)below(&saver->state, strlen(word) - 1);
    return arena_printf(saver->arena, "%.*s\\\n%s", cut, word, word + cut);
}

Saved program_save(Arena *arena, const Strings *words, unsigned style, uint64_t seed) {
    Saver saver = {arena, seed, style, false, {0}};
    Saved saved = {0};
    if (style & STYLE_ENCODINGS) put(&saver, "\xEF\xBB\xBF");
    for (size_t i = 0; i < words->count; i++) {
        const char *word = words->items[i];
        if (i) put_gap(&saver, words->items[i - 1], word);
        if (i && *word == '#') put(&saver, "\n");
        array_push(arena, &saved.starts, saver.bytes.count);
        put(&saver, respelled(&saver, word));
        if (*word == '#' || *word == '\n') saver.in_directive = *word == '#';
    }
    saved.text = (Text){arena_copy(arena, saver.bytes.items, saver.bytes.count), saver.bytes.count};
    return saved;
}
