// Calls, launches, operands and arguments.
#include "sample.h"
#include "syntax/expression.h"

static const char *call(const char *text) {
    Sample sample = sample_in_function(text);
    Marked at = sample_token(&sample);
    Call found = call_at(at.code, at.token);
    return format("%s: %s", bit_names(1U << found.form, "plain global qualified member"),
                  spell(at.code->tokens, found.range));
}

static const char *arguments(const char *text) {
    Sample sample = sample_in_function(text);
    Marked at = sample_token(&sample);
    const Token *tokens = at.code->tokens;
    const char *found = "";
    int count = argument_count(tokens, at.token);
    for (int i = 0; i < count; i++) {
        Range argument = argument_at(tokens, at.token, i);
        ck_assert_int_eq(argument_index(tokens, at.token, argument.begin), i);
        say(&found, format("'%s'", spell(tokens, argument)));
    }
    ck_assert_str_eq(spell(tokens, argument_at(tokens, at.token, count)), "");
    return found;
}

static const char *item(const char *text) {
    Sample sample = sample_in_function(text);
    Marked at = sample_token(&sample);
    return spell(at.code->tokens, (Range){at.token, skip_item(at.code->tokens, at.token)});
}

static const char *callee(const char *text) {
    Sample sample = sample_in_function(text);
    Marked at = sample_token(&sample);
    int name = callee_before(at.code, at.token);
    return name < 0 ? "" : text_as_string(at.code->tokens[name].text);
}

ROWS(a_call_starts_at_its_object_or_qualifier, call,
     {
         {"x = @g(a) + 1;", "plain: g ( a )"},
         {"@g<A, B<C>>(a);", "plain: g < A , B < C > > ( a )"},
         {"x = @a < b;", "plain: a"},
         {"(@g)(a);", "plain: ( g ) ( a )"},
         {"h(@g)(a);", "plain: g"},
         {"if (x) ::@g();", "global: :: g ( )"},
         {"return ::@g();", "global: :: g ( )"},
         {"::n::T<int>::@g();", "qualified: :: n :: T < int > :: g ( )"},
         {"decltype(x)::@g();", "qualified: decltype ( x ) :: g ( )"},
         {"a.b[i]->template @g<T>();", "member: a . b [ i ] -> template g < T > ( )"},
         {"(void)(*p).@g();", "member: ( * p ) . g ( )"},
         {"T{1}.@g();", "member: T { 1 } . g ( )"},
         {"static_cast<T *>(p)->@g();", "member: static_cast < T * > ( p ) -> g ( )"},
     })

ROWS(arguments_split_at_bare_commas, arguments,
     {
         {"g@();", ""},
         {"g@(a, (b, c), );", "'a' '( b , c )' ''"},
         {"g@(T<a, b>());", "'T < a' 'b > ( )'"},
     })

ROWS(an_item_holds_its_brackets, item,
     {
         {"@T<(a > b), 1 << 2> x;", "T < ( a > b ) , 1 < < 2 >"},
         {"@a << b >> c;", "a"},
         {"@a < b; c > d;", "a"},
         {"k@<<<n >> 1, T<int>::v>>>(a);", "< < < n > > 1 , T < int > :: v > > >"},
         {"k@<<<1, size<T>>>>(a);", "< < < 1 , size < T > > > >"},
         {"operator@<<<T>(a, b<c<d<e>>>());", "<"},
     })

ROWS(a_parenthesis_calls_or_groups, callee,
     {
         {"g@(a);", "g"},
         {"g<T>@(a);", "g"},
         {"sizeof@(a);", "sizeof"},
         {"x = @(a);", ""},
         {"return @(a);", ""},
         {"if (x) @(a);", ""},
         {"(void)@(a);", ""},
     })

Suite *expression_suite(void) {
    return SUITE_OF("expression", a_call_starts_at_its_object_or_qualifier,
                    arguments_split_at_bare_commas, an_item_holds_its_brackets,
                    a_parenthesis_calls_or_groups);
}
