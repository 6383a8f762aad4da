// How a command of the compile database is changed, so that it writes only into a scratch folder.
#include "build/compile.h"
#include "build_tree.h"
#include "suite.h"

#define OUTPUTS "-MD -MF /s/unit.d -o /s/unit.o "

static const char *rewritten(const char *line) {
    Command command = {tree_path("."), tree_path("a.cu"), words_of(line)};
    return line_of(compile_words(&test_arena, &command, "/s"));
}

START_TEST(moves_every_output) {
    ck_assert_str_eq(rewritten("nvcc -O2 -MD -MT a.o -MF a.d --keep --keep-dir=k -odir o -time t "
                               "-dc a.cu -o a.o -Werror all-warnings"),
                     " nvcc -O2 -dc a.cu -Werror all-warnings " OUTPUTS);
    ck_assert_str_eq(rewritten("clang -oa.o -MJ a.json -Wp,-MMD,a.d -save-temps=cwd "
                               "-ftime-trace=t --serialize-diagnostics d -Wp,-DA,-DB -c a.cu"),
                     " clang -Wp,-DA,-DB -c a.cu " OUTPUTS);
}
END_TEST

START_TEST(finds_outputs_in_response_files_and_forwarded_flags) {
    tree_write("a.rsp", "-I\"a b\" -o a.o");
    ck_assert_str_eq(rewritten("nvcc -optf a.rsp -Xcompiler=-fPIC,-MF -Xcompiler a.d -c a.cu"),
                     " nvcc -Ia b -Xcompiler -fPIC -c a.cu " OUTPUTS);
    ck_assert_str_eq(rewritten("nvcc -Xcompiler=-fPIC,-Wall -optf gone.rsp -objtemp -c a.cu"),
                     " nvcc -Xcompiler=-fPIC,-Wall -optf gone.rsp -objtemp -c a.cu " OUTPUTS);
}
END_TEST

START_TEST(neither_links_nor_runs) {
    ck_assert_str_eq(rewritten("nvcc -arch sm_90 b.cu ./a.cu c.o -lcublas -o app --run"),
                     " nvcc -arch sm_90 ./a.cu -lcublas -c " OUTPUTS);
    ck_assert_str_eq(rewritten("nvcc -ptx a.cu"), " nvcc -ptx a.cu " OUTPUTS);
}
END_TEST

Suite *compile_suite(void) {
    return SUITE_OF("compile", moves_every_output,
                    finds_outputs_in_response_files_and_forwarded_flags, neither_links_nor_runs);
}
