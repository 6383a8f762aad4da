/* cufix.h: error checks for CUDA calls and kernel launches, in C and C++.
 *
 *   On failure            A call                 A launch
 *   report, then exit     CUFIX_CHECK(call)      CUFIX_LAUNCH(kernel<<<grid, block>>>(args))
 *   report and go on      CUFIX_WARN(call)       CUFIX_LAUNCH_WARN(...)
 *   throw (cufix.hpp)     CUFIX_THROW(call)      CUFIX_LAUNCH_THROW(...)
 *
 * Each is one expression that evaluates its argument once. The call forms yield the status.
 * CUFIX_ON_ERROR=warn|exit|abort, in the environment or else as a -D option, says what CHECK and
 * LAUNCH do. cufix_set_handler sends the reports somewhere other than stderr.
 *
 * This file needs no CUDA header and adds nothing to link. Names that end in _ are private.
 * `cufix header` prints the current version of it. */
#ifndef CUFIX_VERSION
#define CUFIX_VERSION 2

/* A project's own warning options are for its own code. The header's tests turn this off. */
#if defined(__GNUC__) && !defined(CUFIX_SHOW_WARNINGS)
#pragma GCC system_header
#endif

/* ---- The interface ---- */

#define CUFIX_CHECK(...) CUFIX_CALL_(CUFIX_FATAL_, #__VA_ARGS__, (__VA_ARGS__))
#define CUFIX_WARN(...) CUFIX_CALL_(0, #__VA_ARGS__, (__VA_ARGS__))

/* (call, format, ...): add a printf-style message. Its arguments are evaluated on success too. */
#define CUFIX_CHECK_MSG(...) CUFIX_CALL_MSG_(CUFIX_FATAL_, #__VA_ARGS__, __VA_ARGS__)
#define CUFIX_WARN_MSG(...) CUFIX_CALL_MSG_(0, #__VA_ARGS__, __VA_ARGS__)

/* C tells the library from the call's prefix. For an alias or a function of your own, name it:
 * runtime, driver, cublas, cudnn, cufft, curand, cusparse, cusolver, nccl, nvrtc or cutlass. */
#define CUFIX_CHECK_IN(library, ...) \
    CUFIX_CALL_(CUFIX_FATAL_ | CUFIX_IN_##library##_, #__VA_ARGS__, (__VA_ARGS__))
#define CUFIX_WARN_IN(library, ...) CUFIX_CALL_(CUFIX_IN_##library##_, #__VA_ARGS__, (__VA_ARGS__))

/* These peek at the last error before and after the launch. They neither clear it nor wait. */
#define CUFIX_LAUNCH(...) CUFIX_LAUNCH_(CUFIX_FATAL_, #__VA_ARGS__, (__VA_ARGS__))
#define CUFIX_LAUNCH_WARN(...) CUFIX_LAUNCH_(0, #__VA_ARGS__, (__VA_ARGS__))

/* These check the launch before them, by one peek. */
#define CUFIX_LAUNCHED() CUFIX_LAUNCHED_(CUFIX_FATAL_)
#define CUFIX_LAUNCHED_WARN() CUFIX_LAUNCHED_(0)

typedef enum cufix_level { CUFIX_LEVEL_WARNING, CUFIX_LEVEL_ERROR } cufix_level;

/* No string is null; one that is not known is empty. They last until the handler returns. */
typedef struct cufix_report {
    cufix_level level; /* after an error the program ends, unless the handler throws or jumps */
    int status;
    const char *library, *name, *description;
    const char *file, *function, *statement;
    int line;
    unsigned occurrence; /* how often this site has failed with this status */
    const char *message; /* from a _MSG form */
    const char *text;    /* the whole report as stderr would get it, less the last newline */
    unsigned long thread_id;
} cufix_report;

/* Runs on the failing thread, perhaps on several at once. Inside it, use only the WARN forms. */
typedef void (*cufix_handler)(const cufix_report *report);

/* ---- What differs between compilers ---- */
/* NOLINTBEGIN(*-macro-parentheses,*-isolate-declaration,*-enum-initial-value,cert-int09-c) */

#ifdef __cplusplus
extern "C++" {
#endif

#if defined(__GNUC__) && defined(__linux__)
/* Hidden, so that each shared library asks its own static cudart. Not static, because a C inline
 * function may not call a static one. */
#ifdef __cplusplus
#define CUFIX_FUNCTION_ inline __attribute__((__visibility__("hidden")))
#define CUFIX_FAST_ CUFIX_FUNCTION_ __attribute__((__always_inline__))
#else
#define CUFIX_FUNCTION_ __attribute__((__weak__, __visibility__("hidden")))
#define CUFIX_FAST_ extern __inline__ __attribute__((__gnu_inline__, __always_inline__))
#endif
#ifdef __clang__
#define CUFIX_COLD_ CUFIX_FUNCTION_ __attribute__((__cold__))
#else /* Optimizing the failing path would be two thirds of this file's compile time. */
#define CUFIX_COLD_ CUFIX_FUNCTION_ __attribute__((__cold__, __optimize__("O0")))
#endif
#define CUFIX_VISIBLE_ __attribute__((__visibility__("default")))
#define CUFIX_SHARED_ __attribute__((__weak__)) CUFIX_VISIBLE_
#define CUFIX_PER_THREAD_ __attribute__((__weak__, __visibility__("hidden"))) __thread
#define CUFIX_PRINTF_(at) __attribute__((__format__(__printf__, at, at + 1)))
#define CUFIX_CLAIM_(slot, owner) __sync_val_compare_and_swap(slot, 0, owner)
#define CUFIX_INCREMENT_(slot) __sync_add_and_fetch(slot, 1)
/* cufix_NAME_ is null unless the program links the library for reasons of its own. */
#define CUFIX_OPTIONAL_(result, name, parameters) \
    static result cufix_##name##_ parameters __attribute__((__weakref__(#name)))
/* The C library under private names: a system header would bring in hundreds of public ones, and
 * would fix the feature macros before the including file has set them. */
#define CUFIX_LIBC_(name) cufix_##name##_
#define CUFIX_IMPORT_(result, name, parameters) \
    extern CUFIX_VISIBLE_ result cufix_##name##_ parameters __asm__(#name)
#define CUFIX_VA_(name) __builtin_va_##name
typedef __SIZE_TYPE__ cufix_size_;
CUFIX_IMPORT_(int, vsnprintf, (char *, cufix_size_, const char *, __builtin_va_list));
CUFIX_IMPORT_(int, strncmp, (const char *, const char *, cufix_size_));
CUFIX_IMPORT_(char *, strstr, (const char *, const char *));
CUFIX_IMPORT_(cufix_size_, strlen, (const char *));
CUFIX_IMPORT_(char *, getenv, (const char *));
CUFIX_IMPORT_(int, fputs, (const char *, void *));
CUFIX_IMPORT_(int, fflush, (void *));
CUFIX_IMPORT_(void, exit, (int));
CUFIX_IMPORT_(void, _Exit, (int));
CUFIX_IMPORT_(void, abort, (void));
CUFIX_IMPORT_(unsigned, sleep, (unsigned));
CUFIX_IMPORT_(unsigned long, pthread_self, (void));
extern CUFIX_VISIBLE_ void *cufix_stderr_ __asm__("stderr");
#define CUFIX_STDERR_ cufix_stderr_
#define CUFIX_THREAD_() cufix_pthread_self_()
#define CUFIX_WAIT_(seconds) cufix_sleep_(seconds)
#else
/* Without weak references, only a file that nvcc compiles gets names, and only the runtime's. */
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#ifdef _MSC_VER
#include <intrin.h>
#pragma warning(push)
#pragma warning(disable : 4505 4996) /* an unused static function; getenv */
#define CUFIX_SHARED_ __declspec(selectany)
#define CUFIX_PER_THREAD_ static __declspec(thread)
#define CUFIX_CLAIM_(slot, owner) _InterlockedCompareExchange(slot, owner, 0)
#define CUFIX_INCREMENT_(slot) _InterlockedIncrement(slot)
#else
#define CUFIX_SHARED_ __attribute__((__weak__))
#define CUFIX_PER_THREAD_ __attribute__((__weak__)) __thread
#define CUFIX_CLAIM_(slot, owner) __sync_val_compare_and_swap(slot, 0, owner)
#define CUFIX_INCREMENT_(slot) __sync_add_and_fetch(slot, 1)
#endif
#define CUFIX_NO_WEAK_REFERENCES_
#define CUFIX_FUNCTION_ static __inline
#define CUFIX_FAST_ static __inline
#define CUFIX_COLD_ static __inline
#define CUFIX_VISIBLE_
#define CUFIX_PRINTF_(at)
#define CUFIX_OPTIONAL_(result, name, parameters) static result(*cufix_##name##_) parameters
#define CUFIX_LIBC_(name) name
#define CUFIX_VA_(name) va_##name
typedef size_t cufix_size_;
#define CUFIX_STDERR_ stderr
#define CUFIX_THREAD_() ((unsigned long)(size_t)&errno) /* each thread has its own */
#define CUFIX_WAIT_(seconds) for (time_t since = time(0); time(0) - since < (seconds);)
#endif

#if defined(__HIP__) || defined(__HIP_PLATFORM_AMD__) || defined(__HIP_PLATFORM_HCC__)
#define CUFIX_PEEK_ hipPeekAtLastError
#define CUFIX_IN_LAUNCHER_ CUFIX_IN_hip_
#else
#define CUFIX_PEEK_ cudaPeekAtLastError
#define CUFIX_IN_LAUNCHER_ CUFIX_IN_runtime_
#endif

#if defined(__clang__) && (defined(__CUDA__) || defined(__HIP__))
#define CUFIX_CLANG_GPU_
#define CUFIX_ANYWHERE_ __attribute__((host, device))
#define CUFIX_VARIADIC_ /* clang allows no "..." in device code, which gets an overload */
#define CUFIX_DEVICE_PRINTF_ __builtin_printf
#elif defined(__CUDACC__)
#define CUFIX_ANYWHERE_ __host__ __device__
#define CUFIX_VARIADIC_ __host__ __device__
#define CUFIX_DEVICE_PRINTF_ printf
#else
#define CUFIX_ANYWHERE_
#define CUFIX_VARIADIC_
#endif

/* ---- From a failed status to a report ---- */

/* A site passes one constant, `how`: its library, what to do on failure, and what it wraps. */
enum {
    /* clang-format off */
    CUFIX_IN_UNSAID_, CUFIX_IN_runtime_, CUFIX_IN_driver_, CUFIX_IN_hip_, CUFIX_IN_cublas_,
    CUFIX_IN_cudnn_, CUFIX_IN_cufft_, CUFIX_IN_curand_, CUFIX_IN_cusparse_, CUFIX_IN_cusolver_,
    CUFIX_IN_nccl_, CUFIX_IN_nvrtc_, CUFIX_IN_cutlass_, CUFIX_IN_OTHER_, CUFIX_IN_MASK_ = 0xf,
    CUFIX_ON_ERROR_warn = 0x10, CUFIX_ON_ERROR_exit = 0x20, CUFIX_ON_ERROR_abort = 0x30,
    CUFIX_ON_ERROR_MASK_ = 0x30, /* none of the three: a WARN form */
    CUFIX_IS_LAUNCH_ = 0x40, CUFIX_IS_UNCHANGED_ = 0x80, CUFIX_THROWS_ = 0x100,
    CUFIX_IS_TRAILING_ = 0x200
    /* clang-format on */
};

#ifdef CUFIX_ON_ERROR
#define CUFIX_PASTE_(left, right) left##right
#define CUFIX_ON_ERROR_(choice) CUFIX_PASTE_(CUFIX_ON_ERROR_, choice)
#define CUFIX_FATAL_ CUFIX_ON_ERROR_(CUFIX_ON_ERROR)
#else
#define CUFIX_FATAL_ CUFIX_ON_ERROR_exit
#endif

/* A site is three pointers, which only its failing path loads. Its text is "LINE: statement". */
#define CUFIX_QUOTE_(token) #token
#define CUFIX_QUOTE_VALUE_(macro) CUFIX_QUOTE_(macro)
#define CUFIX_HERE_(statement) __FILE__, __func__, CUFIX_QUOTE_VALUE_(__LINE__) ": " statement
#define CUFIX_SITE_PARAMETERS_ const char *file, const char *function, const char *site_text
#define CUFIX_SITE_ file, function, site_text

#define CUFIX_COUNTED_SITES_ 512

/* One for the whole program. */
struct cufix_state_ {
    cufix_handler volatile handler;
    long exiting_thread, site_keys[CUFIX_COUNTED_SITES_], site_failures[CUFIX_COUNTED_SITES_];
};
#ifdef __cplusplus
extern "C" {
#endif
CUFIX_SHARED_ struct cufix_state_ cufix_shared_ = {0, 0, {0}, {0}};
#ifdef __cplusplus
}
#endif

/* Gives all later reports to `handler`, or to stderr if it is null. Returns the previous one. */
CUFIX_FUNCTION_ cufix_handler cufix_set_handler(cufix_handler handler) {
    cufix_handler previous = cufix_shared_.handler;
    cufix_shared_.handler = handler;
    return previous;
}

typedef struct cufix_text_ {
    char characters[2048];
    cufix_size_ used;
} cufix_text_;

/* Cuts what does not fit, and always leaves room for a last newline. */
CUFIX_PRINTF_(2) CUFIX_COLD_ void cufix_append_(cufix_text_ *text, const char *format, ...) {
    CUFIX_VA_(list) arguments;
    CUFIX_VA_(start)(arguments, format);
    CUFIX_LIBC_(vsnprintf)(text->characters + text->used, sizeof text->characters - 1 - text->used,
                           format, arguments);
    CUFIX_VA_(end)(arguments);
    text->used = CUFIX_LIBC_(strlen)(text->characters);
}

CUFIX_COLD_ int cufix_starts_with_(const char *text, const char *prefix) {
    return CUFIX_LIBC_(strncmp)(text, prefix, CUFIX_LIBC_(strlen)(prefix)) == 0;
}

/* Sets report->library, from the call's prefix if nothing else has told it. */
CUFIX_COLD_ int cufix_find_library_(cufix_report *report, int library) {
    /* clang-format off */
    static const struct { char prefix[9], title[13]; } libraries[] = {
        {"", ""}, {"cuda", "CUDA runtime"}, {"cu", "CUDA driver"}, {"hip", "HIP"},
        {"cublas", "cuBLAS"}, {"cudnn", "cuDNN"}, {"cufft", "cuFFT"}, {"curand", "cuRAND"},
        {"cusparse", "cuSPARSE"}, {"cusolver", "cuSOLVER"}, {"nccl", "NCCL"}, {"nvrtc", "NVRTC"},
        {"cutlass", "CUTLASS"}, {"", ""}};
    /* clang-format on */
    const char *callee = report->statement;
    while (*callee == '(' || *callee == ':' || *callee == ' ') callee++;
    if (library == CUFIX_IN_UNSAID_) {
        for (library = CUFIX_IN_runtime_; library < CUFIX_IN_OTHER_; library++) {
            const char *rest;
            if (!cufix_starts_with_(callee, libraries[library].prefix)) continue;
            rest = callee + CUFIX_LIBC_(strlen)(libraries[library].prefix);
            if (*rest >= 'A' && *rest <= 'Z') break;
        }
    }
    report->library = libraries[library].title;
    return library;
}

CUFIX_OPTIONAL_(const char *, cudaGetErrorName, (int));
CUFIX_OPTIONAL_(const char *, cudaGetErrorString, (int));
CUFIX_OPTIONAL_(int, cudaLogsDumpToMemory, (unsigned *, char *, cufix_size_ *, unsigned));
CUFIX_OPTIONAL_(int, cuGetErrorName, (int, const char **));
CUFIX_OPTIONAL_(int, cuGetErrorString, (int, const char **));
CUFIX_OPTIONAL_(const char *, hipGetErrorName, (int));
CUFIX_OPTIONAL_(const char *, hipGetErrorString, (int));
CUFIX_OPTIONAL_(const char *, cublasGetStatusName, (int));
CUFIX_OPTIONAL_(const char *, cublasGetStatusString, (int));
CUFIX_OPTIONAL_(const char *, cublasLtGetStatusName, (int));
CUFIX_OPTIONAL_(const char *, cublasLtGetStatusString, (int));
CUFIX_OPTIONAL_(const char *, cudnnGetErrorString, (int));
CUFIX_OPTIONAL_(const char *, cusparseGetErrorName, (int));
CUFIX_OPTIONAL_(const char *, cusparseGetErrorString, (int));
CUFIX_OPTIONAL_(const char *, ncclGetErrorString, (int));
CUFIX_OPTIONAL_(const char *, nvrtcGetErrorString, (int));

/* Sets the name and the description, where the library has them and is linked. */
CUFIX_COLD_ void cufix_name_status_(cufix_report *report, int library) {
    /* In each library the first row that is linked answers. A source may spell HIP's calls as
     * CUDA's, and cuBLASLt can be linked without cuBLAS. */
    const struct {
        int library;
        const char *(*name)(int), *(*description)(int);
    } namers[] = {
        {CUFIX_IN_runtime_, cufix_cudaGetErrorName_, cufix_cudaGetErrorString_},
        {CUFIX_IN_runtime_, cufix_hipGetErrorName_, cufix_hipGetErrorString_},
        {CUFIX_IN_hip_, cufix_hipGetErrorName_, cufix_hipGetErrorString_},
        {CUFIX_IN_cublas_, cufix_cublasGetStatusName_, cufix_cublasGetStatusString_},
        {CUFIX_IN_cublas_, cufix_cublasLtGetStatusName_, cufix_cublasLtGetStatusString_},
        {CUFIX_IN_cudnn_, cufix_cudnnGetErrorString_, 0},
        {CUFIX_IN_cusparse_, cufix_cusparseGetErrorName_, cufix_cusparseGetErrorString_},
        {CUFIX_IN_nccl_, 0, cufix_ncclGetErrorString_},
        {CUFIX_IN_nvrtc_, cufix_nvrtcGetErrorString_, 0},
    };
    const char *name = 0, *description = 0;
    cufix_size_ at;
    for (at = 0; at < sizeof namers / sizeof *namers && !name && !description; at++) {
        if (namers[at].library != library) continue;
        if (namers[at].name) name = namers[at].name(report->status);
        if (namers[at].description) description = namers[at].description(report->status);
    }
    if (library == CUFIX_IN_driver_ && cufix_cuGetErrorName_ && cufix_cuGetErrorString_) {
        cufix_cuGetErrorName_(report->status, &name);
        cufix_cuGetErrorString_(report->status, &description);
    }
#if defined(CUFIX_NO_WEAK_REFERENCES_) && defined(__CUDACC__)
    if (library == CUFIX_IN_runtime_) {
        name = cudaGetErrorName((cudaError_t)report->status);
        description = cudaGetErrorString((cudaError_t)report->status);
    }
#endif
    if (name) report->name = name;
    if (description) report->description = description;
}

enum cufix_kind_ { CUFIX_FAILURE_, CUFIX_NORMAL_, CUFIX_HARMLESS_, CUFIX_UNLOADING_, CUFIX_FAULT_ };

/* The runtime (since CUDA 10.1), the driver and HIP number these alike. */
CUFIX_COLD_ enum cufix_kind_ cufix_classify_(int library, int status) {
    if (library == CUFIX_IN_nccl_ && status == 7) return CUFIX_NORMAL_; /* in progress */
    if (library > CUFIX_IN_hip_) return CUFIX_FAILURE_;
    switch (status) {
    case 4: return CUFIX_UNLOADING_;
    case 704: /* peer access already enabled */
    case 705: /* peer access not enabled */ return CUFIX_NORMAL_;
    case 600: /* not ready */
    case 708: /* device flags already set */
    case 712: /* host memory already registered */ return CUFIX_HARMLESS_;
    case 700: /* illegal address */
    case 702: /* timeout */
    case 710: /* assertion */
    case 721: /* tensor memory leak */ return CUFIX_FAULT_;
    default: /* stack, instruction, alignment, address space, program counter, unspecified */
        return status >= 714 && status <= 719 ? CUFIX_FAULT_ : CUFIX_FAILURE_;
    }
}

/* A bad configuration, no code for this device, or too few registers. */
CUFIX_COLD_ int cufix_is_refusal_(int status) {
    return status == 1 || status == 9 || status == 98 || status == 209 || status == 701;
}

/* An expression cannot hold a static, so sites share a table. With no room left, each time is the
 * first. */
CUFIX_COLD_ unsigned cufix_count_(const cufix_report *report, int how) {
    unsigned tries, digest = (unsigned)report->line;
    const char *at;
    digest = (digest * 8191 + (unsigned)report->status) * 8191 + (unsigned)how;
    for (at = report->file; *at; at++) digest = digest * 31 + (unsigned char)*at;
    for (at = report->statement; *at; at++) digest = digest * 31 + (unsigned char)*at;
    for (tries = 0; tries < CUFIX_COUNTED_SITES_; tries++) {
        unsigned slot = (digest + tries) % CUFIX_COUNTED_SITES_;
        long key = (long)(digest % 0x7fffffff + 1);
        long owner = CUFIX_CLAIM_(&cufix_shared_.site_keys[slot], key);
        if (owner == 0 || owner == key)
            return (unsigned)CUFIX_INCREMENT_(&cufix_shared_.site_failures[slot]);
    }
    return 1;
}

/* A warning is due the 1st, 10th, 100th... time, and one about an unchanged error only once. */
CUFIX_COLD_ int cufix_is_due_(unsigned occurrence, int how) {
    while (!(how & CUFIX_IS_UNCHANGED_) && occurrence && occurrence % 10 == 0) occurrence /= 10;
    return occurrence == 1;
}

/* What CHECK and LAUNCH do: the environment's choice, else the site's. */
CUFIX_COLD_ int cufix_on_error_(int how, cufix_text_ *notes) {
    const char *choice = CUFIX_LIBC_(getenv)("CUFIX_ON_ERROR");
    if (!choice || !*choice) return how & CUFIX_ON_ERROR_MASK_;
    if (!CUFIX_LIBC_(strncmp)(choice, "warn", sizeof "warn")) return CUFIX_ON_ERROR_warn;
    if (!CUFIX_LIBC_(strncmp)(choice, "exit", sizeof "exit")) return CUFIX_ON_ERROR_exit;
    if (!CUFIX_LIBC_(strncmp)(choice, "abort", sizeof "abort")) return CUFIX_ON_ERROR_abort;
    cufix_append_(notes, "\n  note: CUFIX_ON_ERROR=%.40s is ignored; use warn, exit or abort",
                  choice);
    return how & CUFIX_ON_ERROR_MASK_;
}

/* The driver logs a refused launch as "[time][thread][CUDA][E] reason" and then as "Returning
 * STATUS ... from cuLaunchKernel". Only such a pair at the end of this thread's entries is quoted.
 */
CUFIX_COLD_ void cufix_quote_driver_(cufix_text_ *text, const cufix_report *report) {
    char entries[4096], *entry, *newline;
    const char *reason = "", *latest = "";
    cufix_size_ room = sizeof entries - 1;
    cufix_text_ tag = {"", 0}, refusal = {"", 0};
    if (!cufix_cudaLogsDumpToMemory_ || cufix_cudaLogsDumpToMemory_(0, entries, &room, 0)) return;
    entries[room] = 0;
    cufix_append_(&tag, "][%lu][", report->thread_id);
    cufix_append_(&refusal, "Returning %d ", report->status);
    for (entry = entries; (newline = CUFIX_LIBC_(strstr)(entry, "\n")) != 0; entry = newline + 1) {
        *newline = 0;
        if (!CUFIX_LIBC_(strstr)(entry, tag.characters) || !CUFIX_LIBC_(strstr)(entry, "] "))
            continue;
        reason = latest;
        latest = CUFIX_LIBC_(strstr)(entry, "] ") + 2;
    }
    if (cufix_starts_with_(latest, refusal.characters) && CUFIX_LIBC_(strstr)(latest, "cuLaunch") &&
        *reason && !cufix_starts_with_(reason, "Returning "))
        cufix_append_(text, "\n  driver: %.300s", reason);
}

CUFIX_COLD_ void cufix_compose_(cufix_text_ *text, const cufix_report *report, int how,
                                enum cufix_kind_ kind) {
    cufix_append_(text, "%s:%d: %s: %s%sstatus %d", report->file, report->line,
                  report->level == CUFIX_LEVEL_ERROR ? "error" : "warning", report->library,
                  *report->library ? " " : "", report->status);
    if (*report->name) cufix_append_(text, " (%s)", report->name);
    if (*report->description) cufix_append_(text, ": %s", report->description);
    cufix_append_(text, "\n  in %s, thread %#lx: %s", report->function, report->thread_id,
                  report->statement);
    if (*report->message) cufix_append_(text, "\n  message: %s", report->message);
    if (kind == CUFIX_FAULT_) {
        cufix_append_(text, "\n  note: a kernel faulted, perhaps an earlier one; run with "
                            "CUDA_LAUNCH_BLOCKING=1 to see the fault at its own launch");
    } else if (how & CUFIX_IS_UNCHANGED_) {
        cufix_append_(text, "\n  note: this error was pending before the launch, or the launch "
                            "raised it again");
    } else if (how & CUFIX_IS_LAUNCH_) {
        cufix_quote_driver_(text, report);
        if (report->status == 1 || report->status == 9) /* invalid value, or configuration */
            cufix_append_(text,
                          "\n  note: CUDA refuses a launch with an empty grid or block, or with "
                          "too many threads or too much shared memory");
    }
    if (report->occurrence > 1 && report->level == CUFIX_LEVEL_WARNING)
        cufix_append_(text, "\n  note: this has now happened here %u times", report->occurrence);
}

/* Two calls of exit race. So a later thread waits for the first, but not for ever, in case a
 * destructor joins it; and a failure inside the first thread's exit lets that exit go on. */
CUFIX_COLD_ void cufix_exit_once_(long thread_id) {
    long first = CUFIX_CLAIM_(&cufix_shared_.exiting_thread, thread_id);
    if (first == thread_id) return;
    if (first == 0) CUFIX_LIBC_(exit)(1);
    CUFIX_WAIT_(5);
    CUFIX_LIBC_(fflush)(0);
    CUFIX_LIBC_(_Exit)(1);
}

/* Sets the line, and copies the statement. A _MSG form's text runs on into its format, so the
 * statement ends at the comma before the first quote outside parentheses. */
CUFIX_COLD_ void cufix_read_site_(cufix_report *report, cufix_text_ *statement, const char *text) {
    int at, unclosed = 0, comma = 0;
    for (; *text >= '0' && *text <= '9'; text++) report->line = report->line * 10 + (*text - '0');
    text = CUFIX_LIBC_(strstr)(text, ": ") + 2;
    for (at = 0; text[at] && at < 500; at++) {
        unclosed += (text[at] == '(') - (text[at] == ')');
        if (!unclosed && text[at] == ',') comma = at;
        if (!unclosed && text[at] == '"' && comma) break;
    }
    cufix_append_(statement, "%.*s", text[at] == '"' && comma ? comma : at, text);
    report->statement = statement->characters;
}

/* Every failure on the host ends here. `thrower` is null unless the form throws. */
CUFIX_COLD_ void cufix_fail_(int status, int how, CUFIX_SITE_PARAMETERS_, const char *description,
                             const char *message, cufix_handler thrower) {
    cufix_report report = {CUFIX_LEVEL_WARNING, 0, "", "", "", "", "", "", 0, 0, "", "", 0};
    cufix_text_ statement = {"", 0}, notes = {"", 0}, text = {"", 0};
    cufix_handler handler = cufix_shared_.handler;
    int library, action = CUFIX_ON_ERROR_warn;
    enum cufix_kind_ kind;
    report.status = status;
    report.description = description;
    report.file = file;
    report.function = function;
    report.message = message;
    report.text = text.characters;
    report.thread_id = CUFIX_THREAD_();
    cufix_read_site_(&report, &statement, site_text);
    library = cufix_find_library_(&report, how & CUFIX_IN_MASK_);
    kind = cufix_classify_(library, status);
    if (kind == CUFIX_NORMAL_ || (kind == CUFIX_UNLOADING_ && !(how & CUFIX_ON_ERROR_MASK_)))
        return;

    if (how & CUFIX_IS_TRAILING_ && !cufix_is_refusal_(status)) how |= CUFIX_IS_UNCHANGED_;
    if (how & CUFIX_ON_ERROR_MASK_ &&
        (kind == CUFIX_FAULT_ || (kind == CUFIX_FAILURE_ && !(how & CUFIX_IS_UNCHANGED_))))
        action = thrower ? CUFIX_ON_ERROR_exit : cufix_on_error_(how, &notes);
    if (action != CUFIX_ON_ERROR_warn) report.level = CUFIX_LEVEL_ERROR;
    report.occurrence = cufix_count_(&report, how);
    if (action == CUFIX_ON_ERROR_warn && !cufix_is_due_(report.occurrence, how)) return;

    cufix_name_status_(&report, library);
    cufix_compose_(&text, &report, how, kind);
    cufix_append_(&text, "%s", notes.characters);
    if (thrower && report.level == CUFIX_LEVEL_ERROR) handler = thrower;
    if (handler) {
        handler(&report);
    } else {
        text.characters[text.used] = '\n';
        CUFIX_LIBC_(fputs)(text.characters, CUFIX_STDERR_);
        CUFIX_LIBC_(fflush)(CUFIX_STDERR_);
    }
    if (action == CUFIX_ON_ERROR_abort) CUFIX_LIBC_(abort)();
    if (action == CUFIX_ON_ERROR_exit) cufix_exit_once_((long)report.thread_id);
}

/* Declares `message`, from the arguments after `format`. */
#define CUFIX_FORMAT_MESSAGE_                                           \
    char message[512];                                                  \
    CUFIX_VA_(list) arguments;                                          \
    CUFIX_VA_(start)(arguments, format);                                \
    CUFIX_LIBC_(vsnprintf)(message, sizeof message, format, arguments); \
    CUFIX_VA_(end)(arguments)

#define CUFIX_LAUNCH_HOW_(before, after) \
    (CUFIX_IN_LAUNCHER_ | CUFIX_IS_LAUNCH_ | ((before) == (after) ? CUFIX_IS_UNCHANGED_ : 0))

#define CUFIX_LAUNCHED_(how)                                                            \
    (void)CUFIX_CALL_(how | CUFIX_IN_LAUNCHER_ | CUFIX_IS_LAUNCH_ | CUFIX_IS_TRAILING_, \
                      "the launch before this check", CUFIX_PEEK_())

#ifndef __cplusplus
/* ---- The sites, in C ---- */

CUFIX_COLD_ void cufix_failed_(int status, int how, CUFIX_SITE_PARAMETERS_) {
    cufix_fail_(status, how, CUFIX_SITE_, "", "", 0);
}

/* Any enumeration converts to long without a warning. */
CUFIX_FAST_ int cufix_check_(long status, int how, CUFIX_SITE_PARAMETERS_) {
    if (status) cufix_failed_((int)status, how, CUFIX_SITE_);
    return (int)status;
}

CUFIX_PRINTF_(6)
CUFIX_FUNCTION_
int cufix_check_msg_(int how, CUFIX_SITE_PARAMETERS_, long status, const char *format, ...) {
    if (status) {
        CUFIX_FORMAT_MESSAGE_;
        cufix_fail_((int)status, how, CUFIX_SITE_, "", message, 0);
    }
    return (int)status;
}

/* C has no other way to carry a value past a comma. */
CUFIX_PER_THREAD_ long cufix_before_launch_;

CUFIX_FAST_ void cufix_launched_(long after, int how, CUFIX_SITE_PARAMETERS_) {
    cufix_check_(after, how | CUFIX_LAUNCH_HOW_(cufix_before_launch_, after), CUFIX_SITE_);
}

#define CUFIX_CALL_(how, statement, call) cufix_check_(call, how, CUFIX_HERE_(statement))
#define CUFIX_CALL_MSG_(how, statement, ...) \
    cufix_check_msg_(how, CUFIX_HERE_(statement), __VA_ARGS__)
#define CUFIX_LAUNCH_(how, statement, launch)            \
    (cufix_before_launch_ = CUFIX_PEEK_(), (void)launch, \
     cufix_launched_(CUFIX_PEEK_(), how, CUFIX_HERE_(statement)))

#else
/* ---- The sites, in C++ ---- */

/* The overloads of cufix_library_of_ are never called: the size of the result is the answer. */
template <int CufixLibrary> struct cufix_in_ {
    char one_byte_each[CufixLibrary + 1];
};
CUFIX_COLD_ const char *cufix_describe_(long, const void *) {
    return "";
}

#if __cplusplus >= 201103L || defined(_MSC_VER)
/* A status type is known by its name for success, unless a portability layer has taken that. */
#define CUFIX_KNOWN_BY_(success, library) \
    template <class CufixStatus>          \
    cufix_in_<library> cufix_library_of_(CufixStatus *, decltype(CufixStatus::success) * = 0)
cufix_in_<CUFIX_IN_OTHER_> cufix_library_of_(const void *);
#ifndef cudaSuccess
CUFIX_KNOWN_BY_(cudaSuccess, CUFIX_IN_runtime_);
#endif
#ifndef CUDA_SUCCESS
CUFIX_KNOWN_BY_(CUDA_SUCCESS, CUFIX_IN_driver_);
#endif
#ifndef hipSuccess
CUFIX_KNOWN_BY_(hipSuccess, CUFIX_IN_hip_);
#endif
#ifndef CUBLAS_STATUS_SUCCESS
CUFIX_KNOWN_BY_(CUBLAS_STATUS_SUCCESS, CUFIX_IN_cublas_);
#endif
#ifndef CUDNN_STATUS_SUCCESS
CUFIX_KNOWN_BY_(CUDNN_STATUS_SUCCESS, CUFIX_IN_cudnn_);
#endif
#ifndef CUFFT_SUCCESS
CUFIX_KNOWN_BY_(CUFFT_SUCCESS, CUFIX_IN_cufft_);
#endif
#ifndef CURAND_STATUS_SUCCESS
CUFIX_KNOWN_BY_(CURAND_STATUS_SUCCESS, CUFIX_IN_curand_);
#endif
#ifndef CUSPARSE_STATUS_SUCCESS
CUFIX_KNOWN_BY_(CUSPARSE_STATUS_SUCCESS, CUFIX_IN_cusparse_);
#endif
#ifndef CUSOLVER_STATUS_SUCCESS
CUFIX_KNOWN_BY_(CUSOLVER_STATUS_SUCCESS, CUFIX_IN_cusolver_);
#endif
#ifndef ncclSuccess
CUFIX_KNOWN_BY_(ncclSuccess, CUFIX_IN_nccl_);
#endif
#ifndef NVRTC_SUCCESS
CUFIX_KNOWN_BY_(NVRTC_SUCCESS, CUFIX_IN_nvrtc_);
#endif
template <class CufixStatus>
auto cufix_library_of_(CufixStatus *)
    -> decltype(cutlassGetStatusString(CufixStatus::kSuccess), cufix_in_<CUFIX_IN_cutlass_>());
template <class CufixStatus>
auto cufix_describe_(int, const CufixStatus *status) -> decltype(cutlassGetStatusString(*status)) {
    return cutlassGetStatusString(*status);
}
#define CUFIX_PEEKS_ cufix_peeks_
#else
cufix_in_<CUFIX_IN_UNSAID_> cufix_library_of_(const void *);
#define CUFIX_PEEKS_ __extension__(cufix_peeks_) /* C++98: a compound literal */
#endif

/* A type that is not CUDA's may be [[nodiscard]], as HIP's is; a reference to it is not. */
template <class CufixStatus, int CufixLibrary> struct cufix_yield_ {
    typedef CufixStatus yielded;
};
template <class CufixStatus> struct cufix_yield_<CufixStatus, CUFIX_IN_hip_> {
    typedef const CufixStatus &yielded;
};
template <class CufixStatus> struct cufix_yield_<CufixStatus, CUFIX_IN_OTHER_> {
    typedef const CufixStatus &yielded;
};
template <class CufixStatus> struct cufix_traits_ {
    static const int library = sizeof(cufix_library_of_(static_cast<CufixStatus *>(0))) - 1;
    typedef typename cufix_yield_<CufixStatus, library>::yielded yielded;
};

/* cufix.hpp has the overload for the forms that throw. */
template <int CufixThrows> struct cufix_form_ {};
CUFIX_COLD_ cufix_handler cufix_thrower_(cufix_form_<0>, int) {
    return 0;
}

/* On the device, a project's `#define printf` would name a host function. */
#pragma push_macro("printf")
#undef printf
template <int CufixThrows, class CufixStatus>
CUFIX_ANYWHERE_ CUFIX_COLD_ void cufix_deliver_(CufixStatus status, int how, CUFIX_SITE_PARAMETERS_,
                                                const char *message) {
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
    (void)how, (void)message;
    CUFIX_DEVICE_PRINTF_("%s:%s gave status %d in device code, in %s\n", file, site_text,
                         static_cast<int>(status), function);
#else
    const int library = cufix_traits_<CufixStatus>::library;
    if (!(how & CUFIX_IN_MASK_) || (library != CUFIX_IN_OTHER_ && library != CUFIX_IN_UNSAID_))
        how = (how & ~CUFIX_IN_MASK_) | library;
    cufix_fail_(static_cast<int>(status), how, CUFIX_SITE_, cufix_describe_(0, &status), message,
                cufix_thrower_(cufix_form_<CufixThrows>(), how));
#endif
}
#pragma pop_macro("printf")

/* Whatever can be a template argument is one, so that a site has less to load. */
template <int CufixHow, class CufixStatus>
CUFIX_ANYWHERE_ CUFIX_COLD_ void cufix_failed_(CufixStatus status, CUFIX_SITE_PARAMETERS_) {
    cufix_deliver_<CufixHow & CUFIX_THROWS_>(status, CufixHow, CUFIX_SITE_, "");
}

template <int CufixHow, class CufixStatus>
CUFIX_ANYWHERE_ CUFIX_FAST_ typename cufix_traits_<CufixStatus>::yielded
cufix_check_(const CufixStatus &status, CUFIX_SITE_PARAMETERS_) {
    if (status != CufixStatus()) cufix_failed_<CufixHow>(status, CUFIX_SITE_);
    return status;
}

template <int CufixHow, class CufixStatus>
CUFIX_PRINTF_(5)
CUFIX_VARIADIC_ CUFIX_FUNCTION_ typename cufix_traits_<CufixStatus>::yielded
    cufix_check_msg_(CUFIX_SITE_PARAMETERS_, const CufixStatus &status, const char *format, ...) {
    if (status == CufixStatus()) return status;
#ifdef __CUDA_ARCH__
    const char *message = format;
#else
    CUFIX_FORMAT_MESSAGE_;
#endif
    cufix_deliver_<CufixHow & CUFIX_THROWS_>(status, CufixHow, CUFIX_SITE_, message);
    return status;
}

#ifdef CUFIX_CLANG_GPU_
template <int CufixHow, class CufixStatus, class... CufixIgnored>
__attribute__((device)) typename cufix_traits_<CufixStatus>::yielded
cufix_check_msg_(CUFIX_SITE_PARAMETERS_, const CufixStatus &status, const char *, CufixIgnored...) {
    return cufix_check_<CufixHow>(status, CUFIX_SITE_);
}
#endif

/* Braces evaluate from left to right, which carries the first peek past the launch. */
struct cufix_peeks_ {
    int before, after;
};

template <int CufixHow>
CUFIX_ANYWHERE_ CUFIX_COLD_ void cufix_launch_failed_(int after, int before,
                                                      CUFIX_SITE_PARAMETERS_) {
    cufix_deliver_<CufixHow & CUFIX_THROWS_>(after, CufixHow | CUFIX_LAUNCH_HOW_(before, after),
                                             CUFIX_SITE_, "");
}

template <int CufixHow>
CUFIX_ANYWHERE_ CUFIX_FAST_ void cufix_launched_(const cufix_peeks_ &peeks,
                                                 CUFIX_SITE_PARAMETERS_) {
    if (peeks.after) cufix_launch_failed_<CufixHow>(peeks.after, peeks.before, CUFIX_SITE_);
}

#define CUFIX_CALL_(how, statement, call) cufix_check_<how>(call, CUFIX_HERE_(statement))
#define CUFIX_CALL_MSG_(how, statement, ...) \
    cufix_check_msg_<how>(CUFIX_HERE_(statement), __VA_ARGS__)
#define CUFIX_LAUNCH_(how, statement, launch)                                      \
    cufix_launched_<how>(                                                          \
        CUFIX_PEEKS_{static_cast<int>(CUFIX_PEEK_()),                              \
                     (static_cast<void> launch, static_cast<int>(CUFIX_PEEK_()))}, \
        CUFIX_HERE_(statement))
} /* extern "C++" */
#endif

#ifdef _MSC_VER
#pragma warning(pop)
#endif
/* NOLINTEND(*-macro-parentheses,*-isolate-declaration,*-enum-initial-value,cert-int09-c) */
#endif
