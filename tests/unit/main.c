// Runs the one suite that the build names in SUITE.
#include <check.h>
#include <stdlib.h>

Suite *SUITE(void);

int main(void) {
    SRunner *runner = srunner_create(SUITE());
    srunner_run_all(runner, CK_ENV);
    int passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
