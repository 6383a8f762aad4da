// What the tokens before a brace declare.
#include "sample.h"
#include "syntax/head.h"

static const char *head(const char *text) {
    const Code *code = sample_of(text).unit->views.items[0];
    HeadKind kind = HEAD_NONE;
    Range range = {0, simple_end(code->tokens, (Range){0, code->count}, &kind)};
    const char *found = bit_names(1U << kind, "none function class namespace linkage macro");
    Declarator declarator = declarator_of(code->tokens, range);
    if (kind == HEAD_FUNCTION)
        say(&found, spell(code->tokens, (Range){declarator.begin, declarator.open}));
    return found;
}

static const char *parenthesis(const char *text) {
    return holds_parameters(sample_of(text).unit->views.items[0]->tokens, 0) ? "parameters" : "";
}

static const char *lambda(const char *text) {
    Sample sample = sample_of(text);
    Marked at = sample_token(&sample);
    return lambda_start(at.code->tokens, at.token, 0) >= 0 ? "lambda" : "";
}

ROWS(a_head_names_its_function, head,
     {
         {"static int f(int a = g()) {}", "function f"},
         {"__global__ void __launch_bounds__(1) k() {}", "function k"},
         {"API(int) f() {}", "function f"},
         {"template <class T> S<T>::~S() noexcept(false) {}", "function S < T > :: ~ S"},
         {"S::S() : a(1), b{2} {}", "function S :: S"},
         {"void operator()(int) {}", "function operator ( )"},
         {"S &operator=(S s) {}", "function operator ="},
         {"void f() try {} catch (...) {}", "function f"},
         {"struct ALIGNED(16) S {};", "class"},
         {"class S final : public T<int> {};", "class"},
         {"inline namespace a::b {}", "namespace"},
         {"extern \"C\" {}", "linkage"},
         {"ONCE { a; }", "macro"},
         {"auto g = []() { a; };", "none"},
         {"T t{1, 2};", "none"},
     })

ROWS(parameters_differ_from_arguments, parenthesis,
     {
         {"(int)", "parameters"},
         {"(void *p)", "parameters"},
         {"(T<a, b> &t)", "parameters"},
         {"()", ""},
         {"(p)", ""},
         {"(&p, 1)", ""},
         {"(nullptr)", ""},
         {"(int(1))", ""},
     })

ROWS(a_lambda_starts_with_its_captures, lambda,
     {
         {"g([] @{});", "lambda"},
         {"return [=] __device__ (int i) -> P<a, b> * @{};", "lambda"},
         {"int v[2] @{};", ""},
         {"[[nodiscard]] int f() @{}", ""},
         {"g([] {}, T @{});", ""},
     })

Suite *head_suite(void) {
    return SUITE_OF("head", a_head_names_its_function, parameters_differ_from_arguments,
                    a_lambda_starts_with_its_captures);
}
