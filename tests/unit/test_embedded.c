// The files inside the binary are those of the repository.
#include "base/embedded.h"
#include "base/file.h"
#include "suite.h"

static void assert_embedded(const char *name) {
    Text text = {0};
    const char *path = arena_printf(&test_arena, "%s/%s", CUFIX_SOURCE_DIR, name);
    ck_assert_pstr_eq(file_read(&test_arena, path, &text), NULL);
    ck_assert_msg(embedded_file(name) && text_is(text, embedded_file(name)), "%s differs", name);
}

START_TEST(holds_both_headers) {
    assert_embedded("runtime/cufix.h");
    assert_embedded("runtime/cufix.hpp");
}
END_TEST

START_TEST(knows_no_other_name) {
    ck_assert_ptr_null(embedded_file("cufix.h"));
    ck_assert_ptr_null(embedded_file(""));
}
END_TEST

Suite *embedded_suite(void) {
    return SUITE_OF("embedded", holds_both_headers, knows_no_other_name);
}
