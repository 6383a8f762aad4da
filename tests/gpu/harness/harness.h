/* Named tests inside one program, in C or C++. Each runs in a process of its own, as
 * `program NAME`, and judge.cmake holds that process against the comments in the test. */
#ifndef HARNESS_H
#define HARNESS_H

#ifdef __cplusplus
extern "C" {
#endif
void harness_add(const char *name, void (*body)(void));
void harness_fail(const char *file, int line, const char *condition);
#ifdef __cplusplus
}
#endif

#define TEST(name)                                              \
    static void name(void);                                     \
    __attribute__((constructor)) static void add_##name(void) { \
        harness_add(#name, name);                               \
    }                                                           \
    static void name(void)

/* Ends the process with a status that no test expects. */
#define REQUIRE(condition) ((condition) ? (void)0 : harness_fail(__FILE__, __LINE__, #condition))

#endif
