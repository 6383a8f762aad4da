// Runs the one suite that the linker gives the name selected_suite.
#include <check.h>
#include <stdlib.h>

Suite *selected_suite(void);

int main(void) {
    SRunner *runner = srunner_create(selected_suite());
    srunner_run_all(runner, CK_ENV);
    int passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
