// What becomes of the value of an expression.
#include "flow/use.h"
#include "sample.h"

// Of the call that the token names. `words` has one for each UseKind.
static const char *word_for(const Graphs *graphs, int token, const char *words) {
    array_each (event, &graphs->events)
        if (token >= 0 && (*event)->call.name == token)
            return bit_names(1U << use_of(graphs->code, (*event)->call.range).kind, words);
    return "not-run";
}

static const char *use_at(const Graphs *graphs, int token) {
    return word_for(graphs, token,
                    "dropped discarded asserted read returned yielded read read read");
}

static const char *reader_at(const Graphs *graphs, int token) {
    return word_for(graphs, token, "- - - tested - - stored passed kept");
}

static const char *use(const char *text) {
    Sample sample =
        sample_in_function(format("CUresult g();\n%s%s", strchr(text, '$') ? "" : "$", text));
    return sample_describe(&sample, use_at);
}

static const char *reader(const char *text) {
    Sample sample = sample_in_function(text);
    return sample_describe(&sample, reader_at);
}

ROWS(a_value_that_nothing_takes_is_dropped, use,
     {
         {"@g();", "dropped"},
         {"((@g()));", "dropped"},
         {"@g(), h();", "dropped"},
         {"h(), @g();", "dropped"},
         {"x = (@g(), 1);", "dropped"},
         {"return @g(), 1;", "dropped"},
         {"if (@g(), x) {}", "dropped"},
         {"x ? @g() : h();", "dropped"},
         {"x ? h() : @g();", "dropped"},
         {"x && @g();", "dropped"},
         {"for (@g();;) {}", "dropped"},
         {"for (;; @g()) {}", "dropped"},
         {"if (x) {} else @g();", "dropped"},
         {"case 1: @g();", "dropped"},
         {"h([] { @g(); });", "dropped"},
         {"x = ({ @g(); 1; });", "dropped"},
         {"({ @g(); });", "dropped"},
         {"UNKNOWN(x) @g();", "dropped"},
     })

ROWS(any_other_is_read, use,
     {
         {"if (@g()) {}", "read"},
         {"for (; @g();) {}", "read"},
         {"switch (@g()) {}", "read"},
         {"h(1, @g());", "read"},
         {"UNKNOWN(@g());", "read"},
         {"@g() || h();", "read"},
         {"@g() ? a : b;", "read"},
         {"x = y ? @g() : z;", "read"},
         {"x = (h(), @g());", "read"},
         {"x |= @g();", "read"},
         {"out << @g();", "read"},
         {"T v[] = {@g(), 1};", "read"},
         {"v[@g()];", "read"},
         {"x = ({ @g(); });", "read"},
         {"throw @g();", "read"},
         {"return x ? @g() : y;", "returned"},
     })

ROWS(a_read_has_its_kind, reader,
     {
         {"if (@g() != 0) {}", "tested"},
         {"int e; while ((e = @g())) {}", "tested"},
         {"int e = @g();", "stored"},
         {"cudaError_t e{@g()};", "stored"},
         {"h(1, @g());", "passed"},
         {"s.e = @g();", "kept"},
     })

ROWS(some_are_meant_to_go_unread, use,
     {
         {"(void)@g();", "discarded"},
         {"(void)(@g());", "discarded"},
         {"#define EACH for (;;)$EACH (void)@g();", "discarded"},
         {"void(@g());", "discarded"},
         {"static_cast<void>(@g());", "discarded"},
         {"std::ignore = @g();", "discarded"},
         {"x = sizeof(@g());", "not-run"},
         {"decltype(@g()) x;", "not-run"},
         {"assert(@g() == 0);", "asserted"},
     })

ROWS(a_macro_does_what_its_body_does, use,
     {
         {"#define M(p) (@g(p))$", "yielded"},
         {"#define M(p) @g(p);$", "dropped"},
         {"#define M(x) x$M(@g());", "dropped"},
         {"#define M(x) x$y = M(@g());", "read"},
         {"#define M(a, b) do { a; if (b) h(); } while (0)$M(@g(), 1);", "dropped"},
         {"#define M(a, b) do { a; if (b) h(); } while (0)$M(1, @g());", "read"},
         {"#define M(x) puts(#x)$M(@g());", "not-run"},
         {"#define M(x) (void)(x)$M(@g());", "discarded"},
         {"#define M assert$M(@g());", "asserted"},
         {"#define N(a, b) { h(a); b; }\n#define M(...) N(__VA_ARGS__)$M(1, @g());", "dropped"},
         {"#if A\n#define M(x) h(x)\n#else\n#define M(x) x\n#endif$M(@g());", "dropped read"},
         {"#define M(x) N(x)\n#define N(x) M(x)$M(@g());", "read"},
         {"#define EACH for (;;)$EACH @g();", "dropped"},
         {"#define M do { a; } while (0);$M @g();", "dropped"},
         {"#define M _Pragma(\"unroll\")$M @g();", "dropped"},
         {"#define M if (a) {\n#define END }$M @g(); END", "dropped"},
         {"#define M h(\n#define END a)$M @g(), END;", "read"},
         {"#define KEEP e =$KEEP\n@g();", "read"},
     })

Suite *use_suite(void) {
    return SUITE_OF("use", a_value_that_nothing_takes_is_dropped, any_other_is_read,
                    a_read_has_its_kind, some_are_meant_to_go_unread,
                    a_macro_does_what_its_body_does);
}
