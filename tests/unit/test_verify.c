// Which fixes the verifier keeps, with the system's C compiler as the project's.
#include "base/file.h"
#include "build/verify.h"
#include "build_tree.h"
#include "suite.h"

#include <sys/stat.h>
#include <unistd.h>

#define GOOD "extern int fixed;\n"
#define BAD "#error broken by the fix\n"

typedef struct {
    const char *name, *old, *added; // the fixed text is the old one and what is added
    VerifyOutcome outcome;
    const char *reason; // a part of it
    int fails_at;       // the write that fails, from 1
    int writes;
} Case;

static volatile sig_atomic_t interrupted;

static const char *text_for(const Case *file, bool fixed) {
    return arena_printf(&test_arena, "%s%s", file->old, fixed ? file->added : "");
}

static const char *write_case(void *context, size_t index, bool fixed) {
    Case *file = (Case *)context + index;
    ck_assert_int_eq(fixed, ++file->writes % 2);
    if (file->writes == file->fails_at) return "the disk is full";
    tree_write(file->name, text_for(file, fixed));
    return NULL;
}

static const char *text_at(const char *name) {
    Text text = {0};
    ck_assert_pstr_eq(file_read(&test_arena, tree_path(name), &text), NULL);
    return text.bytes;
}

static void verify(Case *cases, size_t count, Database *database) {
    VerifyFile *files = arena_new(&test_arena, VerifyFile, count);
    for (size_t i = 0; i < count; i++) {
        tree_write(cases[i].name, cases[i].old);
        files[i].path = tree_path(cases[i].name);
    }
    ck_assert_int_eq(mkdir(tree_path("scratch"), 0700), 0);
    ck_assert_int_eq(setenv("TMPDIR", tree_path("scratch"), 1), 0);
    verify_fixes(&test_arena,
                 &(VerifyRequest){database, files, count, 2, write_case, cases, &interrupted});
    ck_assert_msg(rmdir(tree_path("scratch")) == 0, "scratch files were left");
    for (size_t i = 0; i < count; i++) {
        VerifyOutcome outcome = cases[i].outcome;
        ck_assert_msg(files[i].outcome == outcome, "%s: outcome %d, %s", cases[i].name,
                      files[i].outcome, files[i].reason);
        assert_holds(files[i].reason, cases[i].reason);
        bool fixed = outcome != VERIFY_RESTORED && outcome != VERIFY_NOT_WRITTEN;
        ck_assert_str_eq(text_at(cases[i].name), text_for(&cases[i], fixed));
    }
}

#define CASE(name_, old_, added_, outcome_, reason_) \
    {.name = (name_), .old = (old_), .added = (added_), .outcome = (outcome_), .reason = (reason_)}
#define VERIFY(cases, ...) verify(cases, COUNT_OF(cases), TREE_DATABASE(__VA_ARGS__))

static void write_program(const char *name, const char *commands) {
    tree_write(name, arena_printf(&test_arena, "#!/bin/sh\n%s\n", commands));
    ck_assert_int_eq(chmod(tree_path(name), 0700), 0);
}

START_TEST(a_sound_run_compiles_each_unit_once) {
    write_program("counting", "printf x >> ../count; exec cc \"$@\"");
    Case cases[] = {CASE("a.c", "#include \"sp ace$.h\"\n", GOOD, VERIFY_BUILDS, ""),
                    CASE("sp ace$.h", "", GOOD, VERIFY_BUILDS, "")};
    tree_write("b.c", cases[0].old);
    VERIFY(cases, "../counting -c ../b.c", "../counting -c ../a.c");
    ck_assert_str_eq(text_at("count"), "x");
    ck_assert_int_eq(cases[0].writes, 1);
}
END_TEST

START_TEST(restores_only_what_the_fix_broke) {
    Case cases[] = {CASE("a.c", "", GOOD, VERIFY_BUILDS, ""),
                    CASE("b.c", "", BAD, VERIFY_RESTORED, "broken by the fix"),
                    CASE("c.c", "#error old\n", GOOD, VERIFY_UNVERIFIED, "did not build before"),
                    CASE("d.c", "", GOOD, VERIFY_UNVERIFIED, "no unit"),
                    CASE("e.c", "", GOOD, VERIFY_NOT_WRITTEN, "no-such-compiler: No such file")};
    VERIFY(cases, "cc -c ../a.c", "cc -c ../b.c", "cc -c ../c.c", "no-such-compiler -c ../e.c");
}
END_TEST

START_TEST(blames_the_header_and_not_its_includers) {
    const char *includes = "#include \"good.h\"\n#define NAME \"bad.h\"\n#include NAME\n";
    Case cases[] = {CASE("bad.h", "", BAD, VERIFY_RESTORED, "bad.h"),
                    CASE("good.h", "", GOOD, VERIFY_BUILDS, ""),
                    CASE("a.c", includes, GOOD, VERIFY_BUILDS, ""),
                    CASE("b.c", includes, GOOD, VERIFY_BUILDS, "")};
    VERIFY(cases, "cc -c ../a.c", "cc -c ../b.c");
}
END_TEST

START_TEST(compiles_each_entry_of_a_file) {
    Case cases[] = {CASE("a.c", "", "#ifdef B\n" BAD "#endif\n", VERIFY_RESTORED, "broken")};
    VERIFY(cases, "cc -c ../a.c", "cc -DB -c ../a.c");
}
END_TEST

START_TEST(looks_for_a_unit_that_really_reads_the_header) {
    tree_write("a.c", "#if 0\n#include \"bad.h\"\n#include \"unread.h\"\n#endif\n");
    tree_write("b.c", "#include \"bad.h\"\n#error old\n");
    tree_write("c.c", "#include \"bad.h\"\n");
    Case cases[] = {CASE("bad.h", "", BAD, VERIFY_RESTORED, "broken"),
                    CASE("unread.h", "", BAD, VERIFY_UNVERIFIED, "skip the line")};
    VERIFY(cases, "cc -c ../a.c", "cc -c ../b.c", "cc -c ../c.c");
}
END_TEST

START_TEST(tries_a_header_in_each_language) {
    tree_write("a.cpp", "#include \"both.h\"\n");
    tree_write("b.c", "#include \"both.h\"\n");
    Case cases[] = {CASE("both.h", "", "namespace n {}\n", VERIFY_RESTORED, "both.h")};
    VERIFY(cases, "c++ -c ../a.cpp", "cc -c ../b.c");
}
END_TEST

START_TEST(takes_back_a_fix_that_counted_on_a_restored_one) {
    Case cases[] = {
        CASE("a.c", "#include \"shared.h\"\n", "Added a;\n", VERIFY_RESTORED, "Added"),
        CASE("shared.h", "", "typedef int Added;\n#ifdef B\n" BAD "#endif\n", VERIFY_RESTORED, "")};
    tree_write("b.cpp", cases[0].old);
    VERIFY(cases, "cc -c ../a.c", "c++ -DB -c ../b.cpp");
}
END_TEST

START_TEST(reports_writes_that_fail) {
    Case cases[] = {CASE("a.c", "", GOOD, VERIFY_NOT_WRITTEN, "disk is full"),
                    CASE("b.c", "", BAD, VERIFY_STUCK, "disk is full")};
    cases[0].fails_at = 1;
    cases[1].fails_at = 2;
    VERIFY(cases, "cc -c ../a.c", "cc -c ../b.c");
}
END_TEST

START_TEST(a_failure_of_the_machine_keeps_no_fix) {
    write_program("full", "echo 'cc1: error writing to a.s: No space left on device'; exit 1");
    write_program("killed", "kill -KILL $$");
    tree_write("c.c", "#include \"c.h\"\n");
    const char *quoted = "int x = y; // out of memory\n";
    Case cases[] = {CASE("a.c", "", BAD, VERIFY_NOT_WRITTEN, "No space left"),
                    CASE("b.c", "", BAD, VERIFY_NOT_WRITTEN, "Killed"),
                    CASE("c.h", "", BAD, VERIFY_NOT_WRITTEN, "No space left"),
                    CASE("d.c", "", GOOD, VERIFY_BUILDS, ""),
                    CASE("e.c", quoted, GOOD, VERIFY_UNVERIFIED, "did not build before")};
    VERIFY(cases, "../full -c ../a.c", "../killed -c ../b.c", "../full -c ../c.c", "cc -c ../d.c",
           "cc -c ../e.c");
}
END_TEST

static void interrupt(int number) {
    interrupted = number;
}

START_TEST(an_interrupt_stops_the_compiler_and_takes_everything_back) {
    ck_assert(signal(SIGUSR1, interrupt) != SIG_ERR);
    write_program("endless", "kill -USR1 $PPID; sleep 600; touch ../finished");
    Case cases[] = {CASE("a.c", "", GOOD, VERIFY_NOT_WRITTEN, "interrupted"),
                    CASE("b.c", "", GOOD, VERIFY_NOT_WRITTEN, "interrupted")};
    VERIFY(cases, "../endless -c ../a.c", "cc -c ../b.c");
    ck_assert(!file_exists(tree_path("finished")));
}
END_TEST

Suite *verify_suite(void) {
    return SUITE_OF("verify", a_sound_run_compiles_each_unit_once, restores_only_what_the_fix_broke,
                    blames_the_header_and_not_its_includers, compiles_each_entry_of_a_file,
                    looks_for_a_unit_that_really_reads_the_header, tries_a_header_in_each_language,
                    takes_back_a_fix_that_counted_on_a_restored_one, reports_writes_that_fail,
                    a_failure_of_the_machine_keeps_no_fix,
                    an_interrupt_stops_the_compiler_and_takes_everything_back);
}
