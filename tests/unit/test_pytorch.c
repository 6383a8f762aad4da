// Whether cufix's check goes after a launch or around it.
#include "fix/pytorch.h"
#include "sample.h"

#define TORCH "#include <torch/extension.h>\n"

static const char *form(const char *text) {
    Fixer fixer = {
        .arena = &test_arena, .scope = sample_of(text).scope, .settings = &sample_settings};
    return launch_form_is_after(&fixer) ? "after" : "around";
}

// The statements of the function, after the fix.
static const char *written_after(const char *text) {
    sample_settings.launch_form = LAUNCH_FORM_AFTER;
    Sample sample = sample_in_function(text);
    const char *fixed = sample_fixed(&sample);
    const char *start = strstr(fixed, "{\n");
    return start ? format("%.*s", (int)(strlen(start) - strlen("{\n\n}\n")), start + 2) : fixed;
}

ROWS(it_goes_after_in_a_project_that_includes_pytorch, form,
     {
         {"", "around"},
         {TORCH, "after"},
         {"#include \"ATen/ATen.h\"", "after"},
         {"#include \"b.h\"\n//// b.h\n#include <c10/cuda/CUDAGuard.h>", "after"},
         {"//// p/a.cu\n//// q/binding.cpp\n" TORCH, "after"},
         {"#include <torchlight/a.h>\n#include <torch.h>\n// " TORCH, "around"},
         {"int torch;\n//// b.cu\n#if 0\n" TORCH "#endif", "around"},
     })

ROWS(a_program_goes_by_its_own_includes, form,
     {
         {"int main() {}\n//// binding.cpp\n" TORCH, "around"},
         {TORCH "int main() {}", "after"},
     })

START_TEST(the_setting_decides_first) {
    sample_settings.launch_form = LAUNCH_FORM_AROUND;
    ck_assert_str_eq(form(TORCH), "around");
    sample_settings.launch_form = LAUNCH_FORM_AFTER;
    ck_assert_str_eq(form("int main() {}"), "after");
}
END_TEST

ROWS(the_check_stays_with_its_launch, written_after,
     {
         {"  k<<<1, 1>>>();", "  k<<<1, 1>>>();\n  CUFIX_LAUNCHED();"},
         {"if (x) k<<<1, 1>>>(); else g();",
          "if (x) { k<<<1, 1>>>(); CUFIX_LAUNCHED(); } else g();"},
         {"if (cuInit(0)) { k<<<1, 1>>>(); }",
          "if (cuInit(0)) { k<<<1, 1>>>(); CUFIX_LAUNCHED_WARN(); }"},
         {"k<<<1, 1>>>(); CUFIX_LAUNCHED();", "k<<<1, 1>>>(); CUFIX_LAUNCHED();"},
     })

Suite *pytorch_suite(void) {
    return SUITE_OF("pytorch", it_goes_after_in_a_project_that_includes_pytorch,
                    a_program_goes_by_its_own_includes, the_setting_decides_first,
                    the_check_stays_with_its_launch);
}
