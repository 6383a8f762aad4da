// What becomes of the value of an expression.
#include "rules/callee.h"
#include "rules/use.h"
#include "sample.h"

static const char *use(const char *text) {
    Sample sample = sample_in_function(text);
    Mention at = sample_token(&sample);
    return bit_names(use_of(sample.scope, at.code, call_in(sample.scope, at.code, at.token).range),
                     "read returned yielded asserted unread discarded dropped not-run");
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
         {"#if A\n#define M(x) h(x)\n#else\n#define M(x) x\n#endif$M(@g());", "read dropped"},
         {"#define M(x) N(x)\n#define N(x) M(x)$M(@g());", "read"},
         {"#define EACH for (;;)$EACH @g();", "dropped"},
         {"#define KEEP e =$KEEP\n@g();", "read"},
     })

Suite *use_suite(void) {
    return SUITE_OF("use", a_value_that_nothing_takes_is_dropped, any_other_is_read,
                    some_are_meant_to_go_unread, a_macro_does_what_its_body_does);
}
