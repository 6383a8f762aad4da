// Reading whole files, and refusing what is not one.
#include "base/file.h"
#include "suite.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

// A new file with the bytes, filled up with NULs to the size.
static char *make_file(Text bytes, off_t size) {
    char *path = arena_printf(&test_arena, "/tmp/cufix-test-XXXXXX");
    int descriptor = mkstemp(path);
    ck_assert_int_eq(write(descriptor, bytes.bytes, bytes.length), (ssize_t)bytes.length);
    ck_assert_int_eq(ftruncate(descriptor, size), 0);
    close(descriptor);
    return path;
}

static const char *read_and_remove(const char *path, Text *text) {
    const char *error = file_read(&test_arena, path, text);
    ck_assert_int_eq(unlink(path), 0);
    return error;
}

START_TEST(reads_every_byte_and_adds_a_nul) {
    const char *path = make_file((Text){"a\r\n\0\xFF", 5}, 5);
    ck_assert(file_exists(path));
    Text text = {0};
    ck_assert_pstr_eq(read_and_remove(path, &text), NULL);
    ck_assert_uint_eq(text.length, 5);
    ck_assert_mem_eq(text.bytes, "a\r\n\0\xFF", 6);
}
END_TEST

START_TEST(names_the_cause_for_a_missing_file) {
    Text text = {0};
    ck_assert(!file_exists(CUFIX_SOURCE_DIR "/missing.cu"));
    ck_assert_pstr_eq(file_read(&test_arena, CUFIX_SOURCE_DIR "/missing.cu", &text),
                      strerror(ENOENT));
}
END_TEST

START_TEST(refuses_a_folder_and_a_fifo) {
    Text text = {0};
    ck_assert(!file_exists(CUFIX_SOURCE_DIR));
    ck_assert_pstr_eq(file_read(&test_arena, CUFIX_SOURCE_DIR, &text), "it is not a regular file");
    const char *path = make_file(text_of(""), 0);
    ck_assert(unlink(path) == 0 && mkfifo(path, 0600) == 0);
    ck_assert(!file_exists(path));
    ck_assert_pstr_eq(read_and_remove(path, &text), "it is not a regular file");
}
END_TEST

START_TEST(reads_up_to_the_limit_and_no_further) {
    Text text = {0};
    ck_assert_pstr_eq(read_and_remove(make_file(text_of(""), FILE_SIZE_LIMIT), &text), NULL);
    ck_assert_uint_eq(text.length, FILE_SIZE_LIMIT);
    const char *error = read_and_remove(make_file(text_of(""), FILE_SIZE_LIMIT + 1), &text);
    ck_assert(error && strstr(error, "larger than the limit"));
}
END_TEST

Suite *file_suite(void) {
    return SUITE_OF("file", reads_every_byte_and_adds_a_nul, names_the_cause_for_a_missing_file,
                    refuses_a_folder_and_a_fifo, reads_up_to_the_limit_and_no_further);
}
