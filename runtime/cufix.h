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
#define CUFIX_VERSION 1

/* A project's own warning options are for its own code. The header's tests turn this off. */
#if defined(__GNUC__) && !defined(CUFIX_SHOW_WARNINGS)
#pragma GCC system_header
#endif

/* ---- The interface ---- */

#define CUFIX_CHECK(...) CUFIX_CALL_(CUFIX_FATAL_, #__VA_ARGS__, (__VA_ARGS__))
#define CUFIX_WARN(...) CUFIX_CALL_(0, #__VA_ARGS__, (__VA_ARGS__))

/* (call, format, ...): add a printf-style message. Its arguments are evaluated on success too. */
#define CUFIX_CHECK_MSG(...) CUFIX_CALL_MSG_(CUFIX_SITE_(CUFIX_FATAL_, #__VA_ARGS__), __VA_ARGS__)
#define CUFIX_WARN_MSG(...) CUFIX_CALL_MSG_(CUFIX_SITE_(0, #__VA_ARGS__), __VA_ARGS__)

/* C tells the library from the call's prefix. For an alias or a function of your own, name it:
 * runtime, driver, cublas, cudnn, cufft, curand, cusparse, cusolver, nccl, nvrtc or cutlass. */
#define CUFIX_CHECK_IN(library, ...) \
    CUFIX_CALL_(CUFIX_FATAL_ | CUFIX_IN_##library##_, #__VA_ARGS__, (__VA_ARGS__))
#define CUFIX_WARN_IN(library, ...) CUFIX_CALL_(CUFIX_IN_##library##_, #__VA_ARGS__, (__VA_ARGS__))

/* These peek at the last error before and after the launch. They neither clear it nor wait. */
#define CUFIX_LAUNCH(...) CUFIX_LAUNCH_(CUFIX_FATAL_, #__VA_ARGS__, (__VA_ARGS__))
#define CUFIX_LAUNCH_WARN(...) CUFIX_LAUNCH_(0, #__VA_ARGS__, (__VA_ARGS__))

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
    unsigned long thread;
} cufix_report;

/* Runs on the failing thread, perhaps on several at once. Inside it, use only the WARN forms. */
typedef void (*cufix_handler)(const cufix_report *report);

/* ---- What differs between compilers ---- */

#ifdef __cplusplus
extern "C++" {
#endif

#if defined(__GNUC__) && defined(__linux__)
/* Hidden, so that each shared library asks its own static cudart. Not static, because a C inline
 * function may not call a static one. */
#ifdef __cplusplus
#define CUFIX_FAST_ inline __attribute__((__visibility__("hidden")))
#define CUFIX_COLD_ inline __attribute__((__visibility__("hidden"), __cold__))
#else
#define CUFIX_FAST_ extern __inline__ __attribute__((__gnu_inline__, __always_inline__))
#define CUFIX_COLD_ __attribute__((__weak__, __visibility__("hidden"), __cold__))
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
    CUFIX_IS_LAUNCH_ = 0x40, CUFIX_IS_UNCHANGED_ = 0x80, CUFIX_SITES_ = 1024
    /* clang-format on */
};

#ifdef CUFIX_ON_ERROR
#define CUFIX_PASTE_(left, right) left##right
#define CUFIX_ON_ERROR_(choice) CUFIX_PASTE_(CUFIX_ON_ERROR_, choice)
#define CUFIX_FATAL_ CUFIX_ON_ERROR_(CUFIX_ON_ERROR)
#else
#define CUFIX_FATAL_ CUFIX_ON_ERROR_exit
#endif

/* Scalars, not a struct: they travel in registers, and are loaded on the failing path only. */
#define CUFIX_SITE_(how, statement) (how), __FILE__, __LINE__, __func__, statement
#define CUFIX_SITE_PARAMETERS_ \
    int how, const char *file, int line, const char *function, const char *statement
#define CUFIX_SITE_WITH_(more) how | (more), file, line, function, statement

/* One for the whole program. */
struct cufix_state_ {
    cufix_handler volatile handler;
    long exiting_thread, site_keys[CUFIX_SITES_], site_failures[CUFIX_SITES_];
};
#ifdef __cplusplus
extern "C" {
#endif
CUFIX_SHARED_ struct cufix_state_ cufix_shared_ = {0, 0, {0}, {0}};
#ifdef __cplusplus
}
#endif

/* Gives all later reports to `handler`, or to stderr if it is null. Returns the previous one. */
CUFIX_COLD_ cufix_handler cufix_set_handler(cufix_handler handler) {
    cufix_handler previous = cufix_shared_.handler;
    cufix_shared_.handler = handler;
    return previous;
}

typedef struct cufix_text_ {
    char bytes[2048];
    cufix_size_ used;
} cufix_text_;

/* Cuts what does not fit, and always leaves room for a last newline. */
CUFIX_PRINTF_(2) CUFIX_COLD_ void cufix_append_(cufix_text_ *text, const char *format, ...) {
    CUFIX_VA_(list) arguments;
    CUFIX_VA_(start)(arguments, format);
    CUFIX_LIBC_(vsnprintf)(text->bytes + text->used, sizeof text->bytes - 1 - text->used, format,
                           arguments);
    CUFIX_VA_(end)(arguments);
    text->used = CUFIX_LIBC_(strlen)(text->bytes);
}

CUFIX_COLD_ int cufix_starts_with_(const char *text, const char *prefix) {
    return CUFIX_LIBC_(strncmp)(text, prefix, CUFIX_LIBC_(strlen)(prefix)) == 0;
}

/* Sets report->library, from the call's prefix if nothing else has told it. */
CUFIX_COLD_ int cufix_find_library_(cufix_report *report, int library) {
    /* clang-format off */
    static const struct { char prefix[9], title[13]; } rows[] = {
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
            if (!cufix_starts_with_(callee, rows[library].prefix)) continue;
            rest = callee + CUFIX_LIBC_(strlen)(rows[library].prefix);
            if (*rest >= 'A' && *rest <= 'Z') break;
        }
    }
    report->library = rows[library].title;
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
    } rows[] = {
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
    cufix_size_ row;
    for (row = 0; row < sizeof rows / sizeof *rows && !name && !description; row++) {
        if (rows[row].library != library) continue;
        if (rows[row].name) name = rows[row].name(report->status);
        if (rows[row].description) description = rows[row].description(report->status);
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

/* Counts in a shared table, since an expression cannot hold a static. A full table shares slots. */
CUFIX_COLD_ unsigned cufix_count_(const cufix_report *report, int how) {
    unsigned hash =
        ((unsigned)report->line * 8191 + (unsigned)report->status) * 257 + (unsigned)how;
    unsigned tries, slot = 0;
    const char *at;
    for (at = report->file; *at; at++) hash = hash * 31 + (unsigned char)*at;
    for (at = report->statement; *at; at++) hash = hash * 31 + (unsigned char)*at;
    for (tries = 0; tries < CUFIX_SITES_; tries++) {
        long key = (long)(hash >> 1 | 1), owner;
        slot = (hash + tries) % CUFIX_SITES_;
        owner = CUFIX_CLAIM_(&cufix_shared_.site_keys[slot], key);
        if (owner == 0 || owner == key) break;
    }
    return (unsigned)CUFIX_INCREMENT_(&cufix_shared_.site_failures[slot]);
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

/* The driver logs a refused launch as "[time][thread][CUDA][E] reason" and then as "Returning 1
 * ... from cuLaunchKernel". Only such a pair at the end of this thread's entries is quoted. */
CUFIX_COLD_ void cufix_quote_driver_(cufix_text_ *text, unsigned long thread) {
    char entries[4096], *entry, *newline;
    const char *reason = "", *latest = "";
    cufix_size_ room = sizeof entries - 1;
    cufix_text_ tag = {"", 0};
    if (!cufix_cudaLogsDumpToMemory_ || cufix_cudaLogsDumpToMemory_(0, entries, &room, 0)) return;
    entries[room] = 0;
    cufix_append_(&tag, "][%lu][", thread);
    for (entry = entries; (newline = CUFIX_LIBC_(strstr)(entry, "\n")) != 0; entry = newline + 1) {
        *newline = 0;
        if (!CUFIX_LIBC_(strstr)(entry, tag.bytes) || !CUFIX_LIBC_(strstr)(entry, "] ")) continue;
        reason = latest;
        latest = CUFIX_LIBC_(strstr)(entry, "] ") + 2;
    }
    if (cufix_starts_with_(latest, "Returning 1 ") && CUFIX_LIBC_(strstr)(latest, "cuLaunch") &&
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
    cufix_append_(text, "\n  in %s, thread %#lx: %s", report->function, report->thread,
                  report->statement);
    if (*report->message) cufix_append_(text, "\n  message: %s", report->message);
    if (kind == CUFIX_FAULT_) {
        cufix_append_(text, "\n  note: a kernel faulted, perhaps an earlier one; run with "
                            "CUDA_LAUNCH_BLOCKING=1 to see the fault at its own launch");
    } else if (how & CUFIX_IS_UNCHANGED_) {
        cufix_append_(text, "\n  note: this error was pending before the launch, or the launch "
                            "raised it again");
    } else if (how & CUFIX_IS_LAUNCH_ && (report->status == 1 || report->status == 9)) {
        if (report->status == 1) cufix_quote_driver_(text, report->thread);
        cufix_append_(text, "\n  note: CUDA refuses a launch with an empty grid or block, or with "
                            "too many threads or too much shared memory");
    }
    if (report->occurrence > 1 && report->level == CUFIX_LEVEL_WARNING)
        cufix_append_(text, "\n  note: this has now happened here %u times", report->occurrence);
}

/* Two calls of exit race. So a later thread waits for the first, but not for ever, in case a
 * destructor joins it; and a failure inside the first thread's exit lets that exit go on. */
CUFIX_COLD_ void cufix_exit_once_(long thread) {
    long first = CUFIX_CLAIM_(&cufix_shared_.exiting_thread, thread);
    if (first == thread) return;
    if (first == 0) CUFIX_LIBC_(exit)(1);
    CUFIX_WAIT_(5);
    CUFIX_LIBC_(fflush)(0);
    CUFIX_LIBC_(_Exit)(1);
}

/* A _MSG form's text runs on into its format; the call ends before the first outer quote. */
CUFIX_COLD_ int cufix_call_length_(const char *statement) {
    int at, depth = 0, comma = 0;
    for (at = 0; statement[at]; at++) {
        depth += (statement[at] == '(') - (statement[at] == ')');
        if (depth == 0 && statement[at] == ',') comma = at;
        if (depth == 0 && statement[at] == '"' && comma) return comma;
    }
    return at;
}

/* Every failure on the host ends here. `message` and `thrower` may be null. */
CUFIX_COLD_ void cufix_fail_(CUFIX_SITE_PARAMETERS_, int status, const char *description,
                             const char *message, cufix_handler thrower) {
    cufix_report report = {CUFIX_LEVEL_WARNING, 0, "", "", "", "", "", "", 0, 0, "", "", 0};
    cufix_text_ call = {"", 0}, notes = {"", 0}, text = {"", 0};
    cufix_handler handler = cufix_shared_.handler;
    int library, action = CUFIX_ON_ERROR_warn, call_length = cufix_call_length_(statement);
    enum cufix_kind_ kind;
    cufix_append_(&call, "%.*s", call_length < 500 ? call_length : 500, statement);
    report.status = status, report.description = description, report.thread = CUFIX_THREAD_();
    report.file = file, report.line = line, report.function = function;
    report.statement = call.bytes, report.message = message ? message : "",
    report.text = text.bytes;
    library = cufix_find_library_(&report, how & CUFIX_IN_MASK_);
    kind = cufix_classify_(library, status);
    if (kind == CUFIX_NORMAL_ || (kind == CUFIX_UNLOADING_ && !(how & CUFIX_ON_ERROR_MASK_)))
        return;

    if (how & CUFIX_ON_ERROR_MASK_ &&
        (kind == CUFIX_FAULT_ || (kind == CUFIX_FAILURE_ && !(how & CUFIX_IS_UNCHANGED_))))
        action = thrower ? CUFIX_ON_ERROR_exit : cufix_on_error_(how, &notes);
    if (action != CUFIX_ON_ERROR_warn) report.level = CUFIX_LEVEL_ERROR;
    report.occurrence = cufix_count_(&report, how);
    if (action == CUFIX_ON_ERROR_warn && !cufix_is_due_(report.occurrence, how)) return;

    cufix_name_status_(&report, library);
    cufix_compose_(&text, &report, how, kind);
    cufix_append_(&text, "%s", notes.bytes);
    if (thrower && report.level == CUFIX_LEVEL_ERROR) handler = thrower;
    if (handler) {
        handler(&report);
    } else {
        text.bytes[text.used] = '\n';
        CUFIX_LIBC_(fputs)(text.bytes, CUFIX_STDERR_);
        CUFIX_LIBC_(fflush)(CUFIX_STDERR_);
    }
    if (action == CUFIX_ON_ERROR_abort) CUFIX_LIBC_(abort)();
    if (action == CUFIX_ON_ERROR_exit) cufix_exit_once_((long)report.thread);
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

#ifndef __cplusplus
/* ---- The sites, in C ---- */

CUFIX_COLD_ void cufix_failed_(CUFIX_SITE_PARAMETERS_, int status) {
    cufix_fail_(CUFIX_SITE_WITH_(0), status, "", 0, 0);
}

/* Any enumeration converts to long without a warning. */
CUFIX_FAST_ int cufix_check_(CUFIX_SITE_PARAMETERS_, long status) {
    if (status) cufix_failed_(CUFIX_SITE_WITH_(0), (int)status);
    return (int)status;
}

CUFIX_PRINTF_(7)
CUFIX_COLD_ int cufix_check_msg_(CUFIX_SITE_PARAMETERS_, long status, const char *format, ...) {
    if (status) {
        CUFIX_FORMAT_MESSAGE_;
        cufix_fail_(CUFIX_SITE_WITH_(0), (int)status, "", message, 0);
    }
    return (int)status;
}

/* C has no other way to carry a value past a comma. */
CUFIX_PER_THREAD_ long cufix_before_launch_;

CUFIX_FAST_ void cufix_launched_(CUFIX_SITE_PARAMETERS_, long after) {
    if (after)
        cufix_failed_(CUFIX_SITE_WITH_(CUFIX_LAUNCH_HOW_(cufix_before_launch_, after)), (int)after);
}

#define CUFIX_CALL_(how, statement, call) cufix_check_(CUFIX_SITE_(how, statement), call)
#define CUFIX_CALL_MSG_ cufix_check_msg_
#define CUFIX_LAUNCH_(how, statement, launch)            \
    (cufix_before_launch_ = CUFIX_PEEK_(), (void)launch, \
     cufix_launched_(CUFIX_SITE_(how, statement), CUFIX_PEEK_()))

#else
/* ---- The sites, in C++ ---- */

template <int Library> struct cufix_in_ {
    char one_byte_each[Library + 1];
};
inline const char *cufix_describe_(long, const void *) {
    return "";
}

#if __cplusplus >= 201103L || defined(_MSC_VER)
/* A status type is known by its name for success, unless a portability layer has taken that. */
#define CUFIX_KNOWN_BY_(success, library) \
    template <class Status>               \
    cufix_in_<library> cufix_library_of_(Status *, decltype(Status::success) * = 0)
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
template <class Status>
auto cufix_library_of_(Status *)
    -> decltype(cutlassGetStatusString(Status::kSuccess), cufix_in_<CUFIX_IN_cutlass_>());
template <class Status>
auto cufix_describe_(int, const Status *status) -> decltype(cutlassGetStatusString(*status)) {
    return cutlassGetStatusString(*status);
}
#define CUFIX_PEEKS_(before, after) \
    cufix_peeks_ {                  \
        before, after               \
    }
#else
cufix_in_<CUFIX_IN_UNSAID_> cufix_library_of_(const void *);
#define CUFIX_PEEKS_(before, after) \
    __extension__(cufix_peeks_) {   \
        before, after               \
    }
#endif

/* A type that is not CUDA's may be [[nodiscard]], as HIP's is; a reference to it is not. */
template <class Status, int Library> struct cufix_yield_ {
    typedef Status yielded;
};
template <class Status> struct cufix_yield_<Status, CUFIX_IN_hip_> {
    typedef const Status &yielded;
};
template <class Status> struct cufix_yield_<Status, CUFIX_IN_OTHER_> {
    typedef const Status &yielded;
};
template <class Status> struct cufix_traits_ {
    static const int library = sizeof(cufix_library_of_(static_cast<Status *>(0))) - 1;
    typedef typename cufix_yield_<Status, library>::yielded yielded;
};

/* cufix.hpp has the forms whose thrower is not null. */
struct cufix_no_throw_ {};
CUFIX_FAST_ cufix_handler cufix_thrower_(cufix_no_throw_) {
    return 0;
}

template <class Form, class Status>
CUFIX_ANYWHERE_ CUFIX_COLD_ void cufix_deliver_(CUFIX_SITE_PARAMETERS_, Status status,
                                                const char *message) {
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
    (void)how, (void)message;
    CUFIX_DEVICE_PRINTF_("%s:%d: warning: status %d in device code\n  in %s: %s\n", file, line,
                         static_cast<int>(status), function, statement);
#else
    const int library = cufix_traits_<Status>::library;
    if (!(how & CUFIX_IN_MASK_) || (library != CUFIX_IN_OTHER_ && library != CUFIX_IN_UNSAID_))
        how = (how & ~CUFIX_IN_MASK_) | library;
    cufix_fail_(CUFIX_SITE_WITH_(0), static_cast<int>(status), cufix_describe_(0, &status), message,
                cufix_thrower_(Form()));
#endif
}

/* Six arguments, so that a site pushes nothing on the stack. */
template <class Form, class Status>
CUFIX_ANYWHERE_ CUFIX_COLD_ void cufix_failed_(CUFIX_SITE_PARAMETERS_, Status status) {
    cufix_deliver_<Form>(CUFIX_SITE_WITH_(0), status, 0);
}

template <class Form, class Status>
CUFIX_ANYWHERE_ CUFIX_FAST_ typename cufix_traits_<Status>::yielded
cufix_check_(CUFIX_SITE_PARAMETERS_, const Status &status) {
    if (status != Status()) cufix_failed_<Form>(CUFIX_SITE_WITH_(0), status);
    return status;
}

template <class Form, class Status>
CUFIX_PRINTF_(7)
CUFIX_VARIADIC_ CUFIX_FAST_ typename cufix_traits_<Status>::yielded
    cufix_check_msg_(CUFIX_SITE_PARAMETERS_, const Status &status, const char *format, ...) {
    if (status == Status()) return status;
#ifdef __CUDA_ARCH__
    cufix_deliver_<Form>(CUFIX_SITE_WITH_(0), status, format);
#else
    CUFIX_FORMAT_MESSAGE_;
    cufix_deliver_<Form>(CUFIX_SITE_WITH_(0), status, message);
#endif
    return status;
}

#ifdef CUFIX_CLANG_GPU_
template <class Form, class Status, class... Ignored>
__attribute__((device)) typename cufix_traits_<Status>::yielded
cufix_check_msg_(CUFIX_SITE_PARAMETERS_, const Status &status, const char *, Ignored...) {
    return cufix_check_<Form>(CUFIX_SITE_WITH_(0), status);
}
#endif

/* Braces evaluate from left to right, which carries the first peek past the launch. */
struct cufix_peeks_ {
    int before, after;
};

template <class Form>
CUFIX_ANYWHERE_ CUFIX_FAST_ void cufix_launched_(CUFIX_SITE_PARAMETERS_, cufix_peeks_ peeks) {
    if (peeks.after)
        cufix_failed_<Form>(CUFIX_SITE_WITH_(CUFIX_LAUNCH_HOW_(peeks.before, peeks.after)),
                            peeks.after);
}

#define CUFIX_CALL_AS_(Form, how, statement, call) \
    cufix_check_<Form>(CUFIX_SITE_(how, statement), call)
#define CUFIX_LAUNCH_AS_(Form, how, statement, launch) \
    cufix_launched_<Form>(                             \
        CUFIX_SITE_(how, statement),                   \
        CUFIX_PEEKS_(static_cast<int>(CUFIX_PEEK_()),  \
                     (static_cast<void> launch, static_cast<int>(CUFIX_PEEK_()))))
#define CUFIX_CALL_(how, statement, call) CUFIX_CALL_AS_(cufix_no_throw_, how, statement, call)
#define CUFIX_CALL_MSG_ cufix_check_msg_<cufix_no_throw_>
#define CUFIX_LAUNCH_(how, statement, launch) \
    CUFIX_LAUNCH_AS_(cufix_no_throw_, how, statement, launch)
} /* extern "C++" */
#endif
#endif
