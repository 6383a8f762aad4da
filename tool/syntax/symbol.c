// The table starts with the keywords and the short lists of api/. A name is looked up in the long
// ones when it is first met.
#include "syntax/symbol.h"

enum { RECENT_SYMBOLS = 8192 };

static const char CONTROL_KEYWORDS[] =
    "if else for while do switch case return goto break continue";
static const char OTHER_KEYWORDS[] =
    "alignas alignof asm auto bool catch char char16_t char32_t class const const_cast constexpr "
    "decltype default delete double dynamic_cast enum explicit export extern false float friend "
    "inline int long mutable namespace new noexcept nullptr operator private protected public "
    "register reinterpret_cast short signed sizeof static static_assert static_cast struct "
    "template this thread_local throw true try typedef typeid typename union unsigned using "
    "virtual void volatile wchar_t _Alignas _Atomic _Bool _Noreturn _Static_assert _Thread_local "
    "__asm __asm__ __attribute__ __extension__ __inline __inline__ __int128 __restrict "
    "__restrict__ __typeof __typeof__ __volatile__";

static void mark_as_cuda(Symbol *symbol) {
    symbol->is_cuda = true;
    symbol->is_hip = text_starts_with(symbol->text, "hip") || text_starts_with(symbol->text, "HIP");
}

static void look_up(Symbol *symbol) {
    const char *name = symbol->text.bytes;
    if (strlen(name) != symbol->text.length) return;

    const ApiConstant *constant = api_constant(name);
    if (constant) {
        symbol->constant = constant->meaning;
        symbol->constant_library = constant->library;
    }
    symbol->function = api_function(name);
    symbol->text_library = api_text_library(name);
    if (constant || symbol->function) mark_as_cuda(symbol);
}

Symbol *symbol_of(SymbolTable *table, Text text) {
    Symbol **recent = &table->recent[text_checksum(text) % RECENT_SYMBOLS];
    if (*recent && text_equal((*recent)->text, text)) return *recent;

    void **slot = map_slot(table->arena, &table->symbols, text);
    if (!*slot) {
        Symbol *symbol = *slot = arena_new(table->arena, Symbol, 1);
        symbol->text = map_key_of(slot);
        look_up(symbol);
    }
    return *recent = *slot;
}

static Symbol *cuda_symbol(SymbolTable *table, Text text) {
    Symbol *symbol = symbol_of(table, text);
    mark_as_cuda(symbol);
    return symbol;
}

static void add_library(SymbolTable *table, Library library) {
    const LibraryRow *row = library_row(library);

    // Macros paste a prefix: `cuda##name`. NPP's are `nppi` and `npps`; `npp` is often a variable.
    for (const char *rest = row->prefix; *rest;) {
        Text prefix = text_take_word(&rest);
        if (!text_is(prefix, "npp")) cuda_symbol(table, prefix);
    }

    // cutlass::Status is known by its qualifier
    for (const char *rest = row->status_types; *rest;) {
        Text type = text_take_word(&rest);
        Text first = {type.bytes, strcspn(type.bytes, " :")};
        cuda_symbol(table, first)->status_type = library_of_type(first);
    }
}

SymbolTable symbol_table_make(Arena *arena) {
    SymbolTable table = {.arena = arena, .recent = arena_new(arena, Symbol *, RECENT_SYMBOLS)};
    for (const char *rest = CONTROL_KEYWORDS; *rest;) {
        Symbol *keyword = symbol_of(&table, text_take_word(&rest));
        keyword->is_keyword = keyword->is_control = true;
    }
    for (const char *rest = OTHER_KEYWORDS; *rest;)
        symbol_of(&table, text_take_word(&rest))->is_keyword = true;

    for (int library = LIBRARY_NONE + 1; library < LIBRARY_COUNT; library++)
        add_library(&table, (Library)library);
    for (const char *rest = api_launch_macros; *rest;)
        cuda_symbol(&table, text_take_word(&rest))->is_launch_macro = true;
    for (const char *const *each = api_cub_algorithms; *each; each++)
        cuda_symbol(&table, text_of(*each))->is_cub_algorithm = true;
    for (const char *rest = api_cub_functions; *rest;)
        symbol_of(&table, text_take_word(&rest))->is_cub_function = true;
    for (const KnownCheck *each = known_checks; each->name; each++)
        symbol_of(&table, text_of(each->name))->check = each;
    return table;
}

bool symbols_have(const Symbols *symbols, const Symbol *symbol) {
    array_each (each, symbols)
        if (*each == symbol) return true;
    return false;
}

void symbols_add(Arena *arena, Symbols *symbols, Symbol *symbol) {
    if (!symbols_have(symbols, symbol)) array_push(arena, symbols, symbol);
}
