/* Stands in for Microsoft's C headers, so that clang's MSVC mode can compile without them. */
#pragma once
#include <stdarg.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif
typedef long long time_t;
typedef struct file FILE;
extern int errno;
extern FILE *stderr;
int vsnprintf(char *, size_t, const char *, va_list);
int fputs(const char *, FILE *);
int fflush(FILE *);
int strcmp(const char *, const char *);
char *strrchr(const char *, int);
size_t strspn(const char *, const char *);
size_t strcspn(const char *, const char *);
char *strstr(const char *, const char *);
size_t strlen(const char *);
char *getenv(const char *);
void exit(int);
void _Exit(int);
void abort(void);
time_t time(time_t *);
#ifdef __cplusplus
}
#endif
