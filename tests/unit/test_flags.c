// The translation of nvcc's, gcc's and clang's flags.
#include "build_tree.h"
#include "suite.h"

static Flags read_flags(Dialect dialect, const char *line) {
    Flags flags = {0};
    flags_add(&test_arena, &flags, dialect, tree_path("build"), words_of(line));
    return flags;
}

static const char *nvcc(const char *line) {
    return line_of(read_flags(DIALECT_NVCC, line).passed);
}

static const char *gcc(const char *line) {
    return line_of(read_flags(DIALECT_GCC, line).passed);
}

static const char *whole(const char *line, Language language, const char *toolkit) {
    Flags flags = read_flags(DIALECT_NVCC, line);
    return line_of(flags_for_clang(&test_arena, &flags, language, toolkit, "/clang"));
}

START_TEST(splits_as_a_shell_does) {
    Strings words = words_of(" -I\"a b\"\r\n'c \\d' e\\ f \"\\\"\\g\" '' \"open");
    ck_assert_uint_eq(words.count, 6);
    ck_assert_str_eq(line_of(words), " -Ia b c \\d e f \"\\g  open ");
}
END_TEST

START_TEST(makes_folders_absolute_in_every_spelling) {
    ck_assert_str_eq(nvcc("-I../a -I b -I=/c --include-path=/d,/e -isystem=/f -isystem /g "
                          "--system-include /h"),
                     " -IROOT/a -IROOT/build/b -I/c -I/d -I/e -isystem/f -isystem/g -isystem/h ");
    ck_assert_str_eq(gcc("-I/a,b -isystem/c -iquote . -idirafter /d --sysroot /e"),
                     " -I/a,b -isystem/c -iquoteROOT/build -idirafter/d --sysroot=/e ");
}
END_TEST

START_TEST(splits_only_nvcc_lists) {
    ck_assert_str_eq(nvcc("-DA=1,B -D 'L=1\\,2' '-DS=\"a,b\"' '-DF(a,b)=a' --undefine-macro=C"),
                     " -DA=1 -DB -DL=1,2 -DS=\"a,b\" -DF(a,b)=a -UC ");
    ck_assert_str_eq(gcc("-DA=1,B"), " -DA=1,B ");
}
END_TEST

START_TEST(reads_what_is_forwarded) {
    ck_assert_str_eq(
        nvcc("-Xcompiler=-fPIC,-DA -Xcompiler '-Wall -I/a' --compiler-options -fno-rtti "
             "-Xcompiler -isystem -Xcompiler /b"),
        " -DA -I/a -fno-rtti -isystem/b ");
    ck_assert_str_eq(gcc("-Wp,-DA,-UB -Xpreprocessor -DC"), " -DA -UB -DC ");
    ck_assert_str_eq(nvcc("-Xptxas -DA -Xlinker -I/a -Xcudafe -DB -o -DC -MT -DD"), " ");
}
END_TEST

START_TEST(reads_response_files_in_place) {
    tree_write("build/a.rsp", "-I\"/sp ace\" -isystem=/a\n--options-file b.rsp");
    tree_write("build/b.rsp", "-DB");
    ck_assert_str_eq(nvcc("-DA --options-file a.rsp -optf=b.rsp,missing.rsp -DC"),
                     " -DA -I/sp ace -isystem/a -DB -DB -DC ");
    ck_assert_str_eq(gcc("@b.rsp"), " -DB ");
}
END_TEST

START_TEST(ends_on_a_response_file_that_names_itself) {
    tree_write("build/a.rsp", "@a.rsp @a.rsp -Xcompiler @a.rsp");
    ck_assert_str_eq(nvcc("@a.rsp --options-file /dev/zero -DA"), " -DA ");
}
END_TEST

START_TEST(includes_text_and_never_a_precompiled_header) {
    tree_write("build/pch.h", "");
    ck_assert_str_eq(gcc("-Xclang -include-pch -Xclang p.pch -Xclang -include -Xclang pch.h"),
                     " -Xclang -include -Xclang ROOT/build/pch.h ");
    ck_assert_str_eq(nvcc("--pre-include cstdint"), " -Xclang -include -Xclang cstdint ");
}
END_TEST

START_TEST(drops_everything_that_is_not_listed) {
    const char *line = "-c a.cu -o a.o -MD -MF a.d -Wp,-MD,b.d -MJ a.json -save-temps -ftime-trace "
                       "-fplugin=p.so -Xclang -load -Xclang p.so -fpass-plugin=p.so -B tools "
                       "-ccbin g++ --config a.cfg -fmodules -fmodules-cache-path=c -ivfsoverlay v "
                       "--serialize-diagnostics d -Werror -ferror-limit=1 -D__NVCC__ -D1 -D= "
                       "--generate-code=arch=compute_80,code=[compute_80,sm_80] -arch sm_90 -D";
    ck_assert_str_eq(nvcc(line), " ");
    ck_assert_str_eq(gcc(line), " ");
}
END_TEST

START_TEST(reads_the_language_and_its_extensions) {
    ck_assert_int_eq(read_flags(DIALECT_NVCC, "-x cu").language, LANGUAGE_CUDA);
    ck_assert_int_eq(read_flags(DIALECT_GCC, "-xc++").language, LANGUAGE_CXX);
    ck_assert_int_eq(read_flags(DIALECT_GCC, "-x assembler").language, LANGUAGE_UNKNOWN);
    ck_assert_str_eq(nvcc("--expt-relaxed-constexpr --expt-extended-lambda"),
                     " -D__CUDACC_RELAXED_CONSTEXPR__ -D__CUDACC_EXTENDED_LAMBDA__ ");
    assert_holds(whole("-rdc=true", LANGUAGE_CUDA, NULL), " -fgpu-rdc ");
    assert_holds(whole("-dc", LANGUAGE_CUDA, NULL), " -fgpu-rdc ");
    assert_lacks(whole("-rdc false", LANGUAGE_CUDA, NULL), "rdc");
    assert_lacks(whole("-rdc=true", LANGUAGE_CXX, NULL), "rdc");
}
END_TEST

START_TEST(keeps_a_standard_only_for_its_language) {
    assert_holds(whole("--std c++20", LANGUAGE_CUDA, NULL), " -xcuda -std=c++20 ");
    assert_holds(whole("-std=c++20", LANGUAGE_C, NULL), " -xc -std=gnu17 ");
    assert_holds(whole("-std=c99", LANGUAGE_CXX, NULL), " -xc++ -std=gnu++17 ");
}
END_TEST

START_TEST(puts_the_toolkit_after_the_projects_folders) {
    const char *line = whole("-I/a", LANGUAGE_CUDA, "/cuda");
    assert_holds(line, " -resource-dir=/clang --cuda-host-only ");
    assert_holds(line, " -I/a --cuda-path=/cuda -isystem/cuda/include -isystem/cuda/include/cccl ");
    assert_lacks(whole("", LANGUAGE_CXX, "/usr"), " -isystem/usr/include ");
}
END_TEST

Suite *flags_suite(void) {
    return SUITE_OF(
        "flags", splits_as_a_shell_does, makes_folders_absolute_in_every_spelling,
        splits_only_nvcc_lists, reads_what_is_forwarded, reads_response_files_in_place,
        ends_on_a_response_file_that_names_itself, includes_text_and_never_a_precompiled_header,
        drops_everything_that_is_not_listed, reads_the_language_and_its_extensions,
        keeps_a_standard_only_for_its_language, puts_the_toolkit_after_the_projects_folders);
}
