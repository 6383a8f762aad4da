/* clang-format off */
/* cufix.h: error checks for CUDA calls and kernel launches, in C and C++.
 *
 *   On failure          A call              Around a launch             After a launch
 *   report, then exit   CUFIX_CHECK(call)   CUFIX_LAUNCH(launch)        CUFIX_LAUNCHED()
 *   report and go on    CUFIX_WARN(call)    CUFIX_LAUNCH_WARN(launch)   CUFIX_LAUNCHED_WARN()
 *   throw (cufix.hpp)   CUFIX_THROW(call)   CUFIX_LAUNCH_THROW(launch)  CUFIX_LAUNCHED_THROW()
 *
 * Each is one expression that evaluates its argument once. The call forms yield the status.
 * CUFIX_ON_ERROR=warn|exit|abort, in the environment or else as a -D option, says what the first
 * row does. cufix_set_handler sends the reports somewhere other than stderr.
 *
 * This file needs no CUDA header and adds nothing to link. `cufix header` prints its current
 * version. Names that end in _ are private. Two versions may meet in one link, so a function whose
 * contract changes gets a new name. */
#ifndef CUFIX_VERSION
#define CUFIX_VERSION 2

/* A project's own warning options are for its own code. The header's tests turn this off. */
#if defined(__GNUC__) && !defined(CUFIX_SHOW_WARNINGS)
#pragma GCC system_header
#endif
#ifdef CUFIX_HPP_
#error "cufix.hpp is older than cufix.h; update it with `cufix header cufix.hpp`"
#endif

/* ---- The interface ---- */

#define CUFIX_CHECK(...) CUFIX_CALL_(CUFIX_FATAL_, 0, "", #__VA_ARGS__, (__VA_ARGS__))
#define CUFIX_WARN(...) CUFIX_CALL_(0, 0, "", #__VA_ARGS__, (__VA_ARGS__))

/* (call, format, ...): add a printf-style message. Its arguments are evaluated on success too. */
#define CUFIX_CHECK_MSG(...) CUFIX_CALL_MSG_(CUFIX_FATAL_, 0, #__VA_ARGS__, __VA_ARGS__)
#define CUFIX_WARN_MSG(...) CUFIX_CALL_MSG_(0, 0, #__VA_ARGS__, __VA_ARGS__)

/* C tells the library from the call's prefix. For an alias or a function of your own, name it by
 * its word in cufix_library_with_ below. Any other word is reported as it stands. */
#define CUFIX_CHECK_IN(word, ...) CUFIX_CALL_(CUFIX_FATAL_, 0, #word, #__VA_ARGS__, (__VA_ARGS__))
#define CUFIX_WARN_IN(word, ...) CUFIX_CALL_(0, 0, #word, #__VA_ARGS__, (__VA_ARGS__))

/* These peek at the last error before and after the launch. They neither clear it nor wait. */
#define CUFIX_LAUNCH(...) CUFIX_LAUNCH_(CUFIX_FATAL_, 0, #__VA_ARGS__, (__VA_ARGS__))
#define CUFIX_LAUNCH_WARN(...) CUFIX_LAUNCH_(0, 0, #__VA_ARGS__, (__VA_ARGS__))

/* These stand after a launch, and check it by one peek. */
#define CUFIX_LAUNCHED() CUFIX_LAUNCHED_(CUFIX_FATAL_, 0)
#define CUFIX_LAUNCHED_WARN() CUFIX_LAUNCHED_(0, 0)

typedef enum cufix_level { CUFIX_LEVEL_WARNING, CUFIX_LEVEL_ERROR } cufix_level;

/* No string is null; one that is not known is empty. They last until the handler returns. */
typedef struct cufix_report {
    cufix_level level; /* after an error the program ends, unless the handler throws or jumps */
    int status;
    const char *library, *name, *description, *file, *function, *statement;
    int line;
    unsigned occurrence; /* how often this site has failed with this status */
    const char *message; /* from a _MSG form */
    const char *text;    /* the whole report as stderr would get it, less the last newline */
    unsigned long thread_id;
} cufix_report;

/* Runs on the failing thread, perhaps on several at once. Inside it, use only the WARN forms. */
typedef void (*cufix_handler)(const cufix_report *report);

/* ---- What differs between systems and compilers ---- */
/* NOLINTBEGIN(*-macro-parentheses,*-isolate-declaration) */

#ifdef __cplusplus
extern "C++" {
#define CUFIX_C_LINKAGE_(...) extern "C" { __VA_ARGS__ }
#else
#define CUFIX_C_LINKAGE_(...) __VA_ARGS__
#endif

#ifdef _MSC_VER
#include <intrin.h>
#pragma warning(push)
#pragma warning(disable : 4505 4996) /* an unused static function; getenv */
#define CUFIX_SHARED_ __declspec(selectany)
#define CUFIX_PER_THREAD_ static __declspec(thread)
#define CUFIX_CLAIM_(slot, owner) _InterlockedCompareExchange(slot, owner, 0)
#define CUFIX_INCREMENT_(slot) _InterlockedIncrement(slot)
#define CUFIX_SIGNATURE_ __FUNCSIG__
#else
#define CUFIX_SHARED_ __attribute__((__weak__)) CUFIX_VISIBLE_
#define CUFIX_PER_THREAD_ __attribute__((__weak__)) CUFIX_HIDDEN_ __thread
#define CUFIX_CLAIM_(slot, owner) __sync_val_compare_and_swap(slot, 0, owner)
#define CUFIX_INCREMENT_(slot) __sync_add_and_fetch(slot, 1)
#define CUFIX_SIGNATURE_ __PRETTY_FUNCTION__
#endif

#if defined(__GNUC__) && defined(__linux__)
#define CUFIX_VISIBLE_ __attribute__((__visibility__("default")))
#define CUFIX_HIDDEN_ __attribute__((__visibility__("hidden")))
#define CUFIX_PRINTF_(at) __attribute__((__format__(__printf__, at, at + 1)))

/* Hidden, so that each shared library asks its own static cudart. Not static, because a C inline
 * function may not call a static one. */
#ifdef __cplusplus
#define CUFIX_FUNCTION_ inline CUFIX_HIDDEN_
#define CUFIX_FAST_ CUFIX_FUNCTION_ __attribute__((__always_inline__))
#else
#define CUFIX_FUNCTION_ __attribute__((__weak__)) CUFIX_HIDDEN_
#define CUFIX_FAST_ extern __inline__ __attribute__((__gnu_inline__, __always_inline__))
#endif
#ifdef __clang__
#define CUFIX_COLD_ CUFIX_FUNCTION_ __attribute__((__cold__))
#else /* Optimizing the failing path would be two thirds of this file's compile time. */
#define CUFIX_COLD_ CUFIX_FUNCTION_ __attribute__((__cold__, __optimize__("O0")))
#endif

/* The C library under private names: a system header would bring in hundreds of public ones, and
 * would fix the feature macros before the including file has set them. */
#define CUFIX_BUILTIN_(name) __builtin_##name
#define CUFIX_LIBC_(name) cufix_##name##_
#define CUFIX_IMPORT_(result, name, parameters) \
    extern CUFIX_VISIBLE_ result cufix_##name##_ parameters __asm__(#name)
typedef __SIZE_TYPE__ cufix_size_;
CUFIX_IMPORT_(char *, getenv, (const char *));
CUFIX_IMPORT_(int, fputs, (const char *, void *));
CUFIX_IMPORT_(int, fflush, (void *));
CUFIX_IMPORT_(void, exit, (int));
CUFIX_IMPORT_(void, _Exit, (int));
CUFIX_IMPORT_(unsigned, sleep, (unsigned));
CUFIX_IMPORT_(unsigned long, pthread_self, (void));
extern CUFIX_VISIBLE_ void *cufix_stderr_ __asm__("stderr");
#define CUFIX_THREAD_() cufix_pthread_self_()
#define CUFIX_WAIT_(seconds) cufix_sleep_(seconds)
#else
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#define CUFIX_VISIBLE_
#define CUFIX_HIDDEN_
#define CUFIX_PRINTF_(at)
#define CUFIX_FUNCTION_ static __inline
#define CUFIX_FAST_ static __inline
#define CUFIX_COLD_ static __inline
#define CUFIX_BUILTIN_(name) name
#define CUFIX_LIBC_(name) name
typedef size_t cufix_size_;
#define CUFIX_THREAD_() ((unsigned long)(size_t)&errno) /* each thread has its own */
#define CUFIX_WAIT_(seconds) for (time_t since = time(0); time(0) - since < (seconds);)
#endif

/* CUFIX_RUNTIME_(PeekAtLastError) calls that function of the runtime that launches kernels here. */
#if defined(__HIP__) || defined(__HIP_PLATFORM_AMD__) || defined(__HIP_PLATFORM_HCC__)
#define CUFIX_ON_HIP_
#define CUFIX_RUNTIME_(name) hip##name()
#elif defined(__MUSACC__) || defined(__MUSA__)
#define CUFIX_RUNTIME_(name) musa##name()
#elif defined(cudaGetLastError) && !defined(cudaPeekAtLastError) && !defined(__CUDACC__)
#define CUFIX_RUNTIME_(name) 0 /* a port with no peek: a read would take the program's error */
#else
#define CUFIX_RUNTIME_(name) cuda##name()
#endif
#if defined(CUFIX_ON_HIP_) || defined(__HIPCC__) || defined(hipLaunchKernelGGL)
#define CUFIX_STATEMENT_(...) __extension__({ __VA_ARGS__; }) /* hipLaunchKernelGGL is one */
#else
#define CUFIX_STATEMENT_(...) (__VA_ARGS__)
#endif

#if defined(__clang__) && (defined(__CUDA__) || defined(__HIP__))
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

/* Some porting headers define __CUDA_ARCH__ for the host too. */
#if defined(__HIP_DEVICE_COMPILE__) || (defined(__CUDA_ARCH__) && defined(__CUDACC__))
#define CUFIX_ON_DEVICE_
#endif

/* ---- Text, and what the libraries say of a status ---- */

typedef struct cufix_text_ { char characters[2048]; cufix_size_ used; } cufix_text_;

/* Cuts what does not fit, and always leaves room for a last newline. */
CUFIX_PRINTF_(2) CUFIX_COLD_ void cufix_append_(cufix_text_ *text, const char *format, ...) {
    cufix_size_ room = sizeof text->characters - 1 - text->used;
    CUFIX_BUILTIN_(va_list) arguments;
    CUFIX_BUILTIN_(va_start)(arguments, format);
    CUFIX_BUILTIN_(vsnprintf)(text->characters + text->used, room, format, arguments);
    CUFIX_BUILTIN_(va_end)(arguments);
    text->used = CUFIX_BUILTIN_(strlen)(text->characters);
}

#define CUFIX_EQUAL_(left, right) (CUFIX_BUILTIN_(strcmp)(left, right) == 0)
#define CUFIX_FIND_(text, part) CUFIX_BUILTIN_(strstr)(text, part)

typedef void (*cufix_function_)(void);
#if defined(__GNUC__) && defined(__linux__)
/* cufix_NAME_ is null unless the program links that function for reasons of its own. */
#define CUFIX_OPTIONAL_(result, name, parameters) \
    static result cufix_##name##_ parameters __attribute__((__weakref__(#name)))
CUFIX_OPTIONAL_(void *, dlsym, (void *, const char *));
CUFIX_OPTIONAL_(int, dladdr1, (const void *, void **, void **, int));

/* dlsym does not see a static cudart. Only a file that has included the runtime's header refers
 * to it, since elsewhere its names may be those of a loader's pointers. */
__attribute__((__weak__)) CUFIX_HIDDEN_ cufix_function_ cufix_find_in_cudart_(const char *symbol)
    __asm__("cufix_find_in_cudart_");
#ifdef __CUDA_RUNTIME_API_H__
CUFIX_OPTIONAL_(void, cudaGetErrorName, (void));
CUFIX_OPTIONAL_(void, cudaGetErrorString, (void));
CUFIX_OPTIONAL_(void, cudaLogsDumpToMemory, (void));
__attribute__((__weak__)) CUFIX_HIDDEN_ cufix_function_ cufix_find_in_cudart_(const char *symbol) {
    if (CUFIX_EQUAL_(symbol, "cudaGetErrorName")) return CUFIX_LIBC_(cudaGetErrorName);
    if (CUFIX_EQUAL_(symbol, "cudaGetErrorString")) return CUFIX_LIBC_(cudaGetErrorString);
    return CUFIX_EQUAL_(symbol, "cudaLogsDumpToMemory") ? CUFIX_LIBC_(cudaLogsDumpToMemory) : 0;
}
#endif

/* Null unless the program has a function of that name. A loader's pointer is no function. */
CUFIX_COLD_ cufix_function_ cufix_find_function_(const char *symbol) {
    const int with_symbol = 1, function_type = 2; /* RTLD_DL_SYMENT, STT_FUNC */
    const int st_info = sizeof(void *) == 8 ? 4 : 12; /* where an ELF symbol has its type */
    void *dl_info[4], *elf_symbol = 0;
    union { void *address; cufix_function_ function; } found;

    found.function = (cufix_size_)cufix_find_in_cudart_ ? cufix_find_in_cudart_(symbol) : 0;
    if (found.function || !cufix_dlsym_ || !cufix_dladdr1_) return found.function;

    found.address = cufix_dlsym_(0, symbol);
    if (found.address) cufix_dladdr1_(found.address, dl_info, &elf_symbol, with_symbol);
    if (!elf_symbol || (((char *)elf_symbol)[st_info] & 0xf) != function_type) return 0;
    return found.function;
}
#else
CUFIX_COLD_ cufix_function_ cufix_find_function_(const char *symbol) {
#if defined(__CUDACC__) && !defined(CUFIX_ON_HIP_)
    if (CUFIX_EQUAL_(symbol, "cudaGetErrorName")) return (cufix_function_)cudaGetErrorName;
    if (CUFIX_EQUAL_(symbol, "cudaGetErrorString")) return (cufix_function_)cudaGetErrorString;
#endif
    return (void)symbol, (cufix_function_)0;
}
#endif

typedef struct cufix_library_ {
    /* The keys are its word for the _IN forms, its prefixes with a *, and its status types. */
    const char *title, *keys, *name_function, *description_function;
} cufix_library_;

/* The library with the key that is made of `length` bytes of `start` and `suffix`, or null. */
CUFIX_COLD_ const cufix_library_ *cufix_library_with_(const char *start, cufix_size_ length,
                                                      const char *suffix) {
    /* A row with no keys stands in for the one above, where that is not linked. HIP comes first,
     * because hipify gives its type's name to the next two. */
    static const cufix_library_ libraries[] = {
        {"HIP", " hip hip* hipError_t ", "hipGetErrorName", "hipGetErrorString"},
        {"CUDA driver", " driver cu* CUresult cudaError_enum ",
         "cuGetErrorName", "cuGetErrorString"},
        {"CUDA runtime", " runtime cuda* cudaError_t cudaError ",
         "cudaGetErrorName", "cudaGetErrorString"},
        {"", "", "hipGetErrorName", "hipGetErrorString"},
        {"cuBLAS", " cublas cublas* cublasStatus_t ",
         "cublasGetStatusName", "cublasGetStatusString"},
        {"", "", "cublasLtGetStatusName", "cublasLtGetStatusString"},
        {"cuDNN", " cudnn cudnn* cudnnStatus_t ", "cudnnGetErrorString", ""},
        {"cuSPARSE", " cusparse cusparse* cusparseStatus_t ",
         "cusparseGetErrorName", "cusparseGetErrorString"},
        {"", "", "cusparseLtGetErrorName", "cusparseLtGetErrorString"},
        {"cuTENSOR", " cutensor cutensor* cutensorStatus_t ", "cutensorGetErrorString", ""},
        {"NVML", " nvml nvml* nvmlReturn_t nvmlReturn_enum ", "", "nvmlErrorString"},
        {"NCCL", " nccl nccl* ncclResult_t ", "", "ncclGetErrorString"},
        {"NVRTC", " nvrtc nvrtc* nvrtcResult ", "nvrtcGetErrorString", ""},
        {"cuFFT", " cufft cufft* cufftResult cufftResult_t ", "", ""},
        {"cuRAND", " curand curand* curandStatus_t curandStatus ", "", ""},
        {"cuSOLVER", " cusolver cusolver* cusolverStatus_t ", "", ""},
        {"NPP", " npp npp* nppi* npps* NppStatus ", "", ""},
        {"nvJPEG", " nvjpeg nvjpeg* nvjpegStatus_t ", "", ""},
        {"nvJitLink", " nvjitlink nvJitLink* nvJitLinkResult ", "", ""},
        {"CUPTI", " cupti cupti* CUptiResult ", "", ""},
        {"CUTLASS", " cutlass cutlass* cutlass::Status ", "", ""}};
    cufix_text_ key = {"", 0};
    cufix_size_ at;
    cufix_append_(&key, " %.*s%s ", (int)length, start, suffix);
    for (at = 0; at < sizeof libraries / sizeof *libraries; at++)
        if (CUFIX_FIND_(libraries[at].keys, key.characters)) return &libraries[at];
    return 0;
}

/* By the status type, else by the form's word, else in C by the call's prefix. `signature` is
 * null in C, and else ends in "= cudaError]", or under MSVC in "<enum cudaError>(void)". */
CUFIX_COLD_ const cufix_library_ *cufix_identify_(const char *signature, const char *word,
                                                  const char *statement) {
    const char *start = signature ? CUFIX_BUILTIN_(strrchr)(signature, ' ') + 1 : "";
    cufix_size_ length = CUFIX_BUILTIN_(strcspn)(start, "]>");
    const cufix_library_ *library = cufix_library_with_(start, length, "");
    if (library) return library;
    if (*word || signature) return cufix_library_with_(word, CUFIX_BUILTIN_(strlen)(word), "");

    start = statement + CUFIX_BUILTIN_(strspn)(statement, "(: ");
    for (length = CUFIX_BUILTIN_(strcspn)(start, "( "); length && !library; length--)
        if (start[length] >= 'A' && start[length] <= 'Z')
            library = cufix_library_with_(start, length, "*");
    return library;
}

/* What the function `symbol` says of the status, or "". The driver's answer through a pointer. */
CUFIX_COLD_ const char *cufix_ask_(const cufix_library_ *library, const char *symbol, int status) {
    cufix_function_ function = *symbol ? cufix_find_function_(symbol) : 0;
    const char *answer = 0;
    if (function && CUFIX_EQUAL_(library->title, "CUDA driver"))
        ((int (*)(int, const char **))function)(status, &answer);
    else if (function)
        answer = ((const char *(*)(int))function)(status);
    return answer ? answer : "";
}

CUFIX_COLD_ void cufix_add_texts_(cufix_report *report, const cufix_library_ *library) {
    for (; *library->name_function || *library->description_function; library++) {
        report->name = cufix_ask_(library, library->name_function, report->status);
        report->description = cufix_ask_(library, library->description_function, report->status);
        if (*report->name || *library[1].keys) break;
    }
}

enum cufix_kind_ {
    CUFIX_FAILURE_, CUFIX_REFUSAL_, CUFIX_FAULT_, CUFIX_NORMAL_, CUFIX_HARMLESS_, CUFIX_UNLOADING_
};

CUFIX_COLD_ enum cufix_kind_ cufix_kind_of_(const char *title, int status) {
    if (CUFIX_EQUAL_(title, "NCCL") && status == 7) return CUFIX_NORMAL_; /* in progress */
    if (CUFIX_EQUAL_(title, "NPP") && status > 0) return CUFIX_HARMLESS_; /* its errors are < 0 */
    if (!CUFIX_FIND_(title, "CUDA ") && !CUFIX_EQUAL_(title, "HIP")) return CUFIX_FAILURE_;

    /* The runtime (since CUDA 10.1), the driver and HIP number these alike. */
    switch (status) {
    case 4: return CUFIX_UNLOADING_;
    case 704: case 705: return CUFIX_NORMAL_; /* peer access already enabled, or not enabled */
    case 600: case 708: case 712: /* not ready, flags already set, memory already registered */
        return CUFIX_HARMLESS_;
    case 1: case 9: case 701: case 912: /* a bad grid, block or cluster; too few registers */
    case 98: case 200: case 209: case 218: case 221: case 222: case 223: /* no code that fits */
        return CUFIX_REFUSAL_;
    case 226: case 700: case 702: case 710: case 714: case 715: case 716: case 717: case 718:
    case 719: case 721: case 810: case 911: /* "the process must be terminated and relaunched" */
        return CUFIX_FAULT_;
    default: return CUFIX_FAILURE_;
    }
}

/* ---- From a failed status to a report ---- */

/* The bits of `how`, by which a site says what to do on failure and what it wraps. */
enum {
    CUFIX_ON_ERROR_warn = 0x10, CUFIX_ON_ERROR_exit = 0x20, CUFIX_ON_ERROR_abort = 0x30,
    CUFIX_ON_ERROR_MASK_ = 0x30, /* none of the three: a WARN form */
    CUFIX_IS_LAUNCH_ = 0x40, CUFIX_IS_UNCHANGED_ = 0x80, /* the error may be older than it */
    CUFIX_IS_TRAILING_ = 0x100 /* there was no peek before the launch */
};

#ifdef CUFIX_ON_ERROR
#define CUFIX_PASTE_(left, right) left##right
#define CUFIX_ON_ERROR_(choice) CUFIX_PASTE_(CUFIX_ON_ERROR_, choice)
#define CUFIX_FATAL_ CUFIX_ON_ERROR_(CUFIX_ON_ERROR)
#else
#define CUFIX_FATAL_ CUFIX_ON_ERROR_exit
#endif

/* What every site passes on. `thrower` is null unless the form throws. */
#define CUFIX_SITE_PARAMETERS_ int how, cufix_handler thrower, const char *word, \
    const char *statement, const char *file, int line, const char *function
#define CUFIX_SITE_ how, thrower, word, statement, file, line, function

/* One for the whole program. */
#define CUFIX_COUNTED_SITES_ 512
struct cufix_state_ {
    cufix_handler volatile handler;
    long exiting_thread, site_keys[CUFIX_COUNTED_SITES_], site_failures[CUFIX_COUNTED_SITES_];
};
CUFIX_C_LINKAGE_(CUFIX_SHARED_ struct cufix_state_ cufix_shared_ = {0, 0, {0}, {0}};)
CUFIX_PER_THREAD_ long cufix_before_launch_; /* the last error before the latest launch */

/* Gives all later reports to `handler`, or to stderr if it is null. Returns the previous one. */
CUFIX_FUNCTION_ cufix_handler cufix_set_handler(cufix_handler handler) {
    cufix_handler previous = cufix_shared_.handler;
    cufix_shared_.handler = handler;
    return previous;
}

/* An expression cannot hold a static, so sites share a table. When it is full, all count as 1. */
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

/* What a fatal form does: the environment's choice, else the site's. */
CUFIX_COLD_ int cufix_on_error_(int how, cufix_text_ *text) {
    const char *word = CUFIX_LIBC_(getenv)("CUFIX_ON_ERROR");
    if (!word || !*word) return how & CUFIX_ON_ERROR_MASK_;
    if (CUFIX_EQUAL_(word, "warn")) return CUFIX_ON_ERROR_warn;
    if (CUFIX_EQUAL_(word, "exit")) return CUFIX_ON_ERROR_exit;
    if (CUFIX_EQUAL_(word, "abort")) return CUFIX_ON_ERROR_abort;

    cufix_append_(text, "\n  note: CUFIX_ON_ERROR=%.40s is ignored; use warn, exit or abort", word);
    return how & CUFIX_ON_ERROR_MASK_;
}

/* The driver logs a refused launch as "[time][thread][CUDA][E] reason" and then as "Returning
 * STATUS ... from cuLaunch...". Only such a pair at the end of this thread's entries is quoted. */
CUFIX_COLD_ void cufix_quote_driver_(cufix_text_ *text, const cufix_report *report) {
    typedef int (*cufix_dump_)(unsigned *, char *, cufix_size_ *, unsigned);
    cufix_dump_ dump_log = (cufix_dump_)cufix_find_function_("cudaLogsDumpToMemory");
    char entries[4096], *entry, *newline;
    const char *reason = "", *latest = "";
    cufix_size_ room = sizeof entries - 1;
    cufix_text_ tag = {"", 0}, refusal = {"", 0};
    if (!dump_log || dump_log(0, entries, &room, 0)) return;

    entries[room] = 0;
    cufix_append_(&tag, "][%lu][", report->thread_id);
    for (entry = entries; (newline = CUFIX_FIND_(entry, "\n")) != 0; entry = newline + 1) {
        *newline = 0;
        if (!CUFIX_FIND_(entry, tag.characters) || !CUFIX_FIND_(entry, "] ")) continue;
        reason = latest;
        latest = CUFIX_FIND_(entry, "] ") + 2;
    }

    cufix_append_(&refusal, "Returning %d ", report->status);
    if (CUFIX_FIND_(latest, refusal.characters) != latest) return;
    if (CUFIX_FIND_(latest, "cuLaunch") && *reason && CUFIX_FIND_(reason, "Returning ") != reason)
        cufix_append_(text, "\n  driver: %.300s", reason);
}

CUFIX_COLD_ void cufix_write_text_(cufix_text_ *text, const cufix_report *report, int how,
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
        cufix_append_(text, "\n  note: this error lasts, and may come from an earlier kernel; run "
                            "with CUDA_LAUNCH_BLOCKING=1 to see a fault at its own launch");
    } else if (how & CUFIX_IS_UNCHANGED_) {
        cufix_append_(text, "\n  note: this error was pending before the launch, or the launch "
                            "raised it%s", how & CUFIX_IS_TRAILING_ ? "" : " again");
    } else if (how & CUFIX_IS_LAUNCH_) {
        cufix_quote_driver_(text, report);
        if (report->status == 1 || report->status == 9) /* invalid value, or configuration */
            cufix_append_(text, "\n  note: CUDA refuses a launch with an empty grid or block, or "
                                "with too many threads or too much shared memory");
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

/* A _MSG form's text runs on into its format: `call(a, b), "%d", n`. So the statement ends at the
 * comma before the first quote outside parentheses. */
CUFIX_COLD_ int cufix_statement_length_(const char *text) {
    int at, unclosed = 0, comma = 0;
    for (at = 0; text[at] && at < 500; at++) {
        unclosed += (text[at] == '(') - (text[at] == ')');
        if (!unclosed && text[at] == ',') comma = at;
        if (!unclosed && text[at] == '"' && comma) return comma;
    }
    return at;
}

/* Every failure on the host ends here. */
CUFIX_COLD_ void cufix_handle_failure_(int status, CUFIX_SITE_PARAMETERS_, const char *signature,
                                       const char *description, const char *message) {
    const cufix_library_ *library = cufix_identify_(signature, word, statement);
    const enum cufix_kind_ kind = cufix_kind_of_(library ? library->title : "", status);
    const int is_fatal_form = how & CUFIX_ON_ERROR_MASK_;
    cufix_text_ call = {"", 0}, notes = {"", 0}, text = {"", 0};
    cufix_report report = {CUFIX_LEVEL_WARNING, status, library ? library->title : word, "",
                           description, file, function, call.characters, line, 0, message,
                           text.characters, CUFIX_THREAD_()};
    cufix_handler handler = cufix_shared_.handler;
    int is_older, is_own_failure, action = CUFIX_ON_ERROR_warn;
    if (kind == CUFIX_NORMAL_ || (kind == CUFIX_UNLOADING_ && !is_fatal_form)) return;

    is_older = how & CUFIX_IS_TRAILING_ ? kind != CUFIX_REFUSAL_ : status == cufix_before_launch_;
    if (how & CUFIX_IS_LAUNCH_ && is_older) how |= CUFIX_IS_UNCHANGED_;
    is_own_failure = kind <= CUFIX_REFUSAL_ && !(how & CUFIX_IS_UNCHANGED_);
    if (is_fatal_form && (is_own_failure || kind == CUFIX_FAULT_))
        action = thrower ? CUFIX_ON_ERROR_exit : cufix_on_error_(how, &notes);
    if (action != CUFIX_ON_ERROR_warn) report.level = CUFIX_LEVEL_ERROR;

    cufix_append_(&call, "%.*s", cufix_statement_length_(statement), statement);
    report.occurrence = cufix_count_(&report, how);
    if (action == CUFIX_ON_ERROR_warn && !cufix_is_due_(report.occurrence, how)) return;

    if (library) cufix_add_texts_(&report, library);
    cufix_write_text_(&text, &report, how, kind);
    cufix_append_(&text, "%s", notes.characters);
    if (thrower && report.level == CUFIX_LEVEL_ERROR) handler = thrower;
    if (handler) {
        handler(&report);
    } else {
        text.characters[text.used] = '\n';
        CUFIX_LIBC_(fputs)(text.characters, CUFIX_LIBC_(stderr));
        CUFIX_LIBC_(fflush)(CUFIX_LIBC_(stderr));
    }

    if (action == CUFIX_ON_ERROR_abort) CUFIX_BUILTIN_(abort)();
    if (action == CUFIX_ON_ERROR_exit) cufix_exit_once_((long)report.thread_id);
}

/* ---- The sites ---- */

#ifndef __cplusplus
#define CUFIX_GENERIC_
#define CUFIX_STATUS_ long /* any enumeration converts to it without a warning */
#define CUFIX_YIELD_ int
#define CUFIX_TYPE_AND_DESCRIPTION_ 0, ""
#else
#define CUFIX_GENERIC_ template <class CufixStatus>
#define CUFIX_STATUS_ const CufixStatus &
#define CUFIX_TYPE_AND_DESCRIPTION_ cufix_signature_<CufixStatus>(), cufix_describe_(0, &status)
CUFIX_GENERIC_ CUFIX_FUNCTION_ const char *cufix_signature_() { return CUFIX_SIGNATURE_; }
CUFIX_COLD_ const char *cufix_describe_(long, const void *) { return ""; }

#if __cplusplus >= 201103L || defined(_MSC_VER)
CUFIX_GENERIC_ auto cufix_describe_(int, const CufixStatus *status)
    -> decltype(cutlassGetStatusString(*status)) { return cutlassGetStatusString(*status); }

/* HIP's status, or a scoped one other than CUTLASS's, may be [[nodiscard]]. A reference is not. */
#define CUFIX_YIELD_ decltype(cufix_yield_(CufixStatus(), 0))
CUFIX_GENERIC_ CUFIX_ANYWHERE_ const CufixStatus &cufix_yield_(CufixStatus, long);
#ifndef CUFIX_ON_HIP_
CUFIX_GENERIC_ CUFIX_ANYWHERE_ auto cufix_yield_(CufixStatus status, int)
    -> decltype((void)+status, CufixStatus());
CUFIX_GENERIC_ CUFIX_ANYWHERE_ auto cufix_yield_(CufixStatus status, int)
    -> decltype(cutlassGetStatusString(status), CufixStatus());
#endif
#else
#define CUFIX_YIELD_ CufixStatus
#endif
#endif

/* On the device, a project's `#define printf` would name a host function. */
#pragma push_macro("printf")
#undef printf
CUFIX_GENERIC_ CUFIX_ANYWHERE_ CUFIX_COLD_
void cufix_dispatch_(CUFIX_STATUS_ status, CUFIX_SITE_PARAMETERS_, const char *message) {
#ifdef CUFIX_ON_DEVICE_
    (void)how, (void)thrower, (void)word, (void)message;
    CUFIX_DEVICE_PRINTF_("%s:%d: %s gave status %d in device code, in %s\n", file, line, statement,
                         (int)status, function);
#else
    cufix_handle_failure_((int)status, CUFIX_SITE_, CUFIX_TYPE_AND_DESCRIPTION_, message);
#endif
}
#pragma pop_macro("printf")

CUFIX_GENERIC_ CUFIX_ANYWHERE_ CUFIX_FAST_
CUFIX_YIELD_ cufix_check_(CUFIX_STATUS_ status, CUFIX_SITE_PARAMETERS_) {
    if ((int)status) cufix_dispatch_(status, CUFIX_SITE_, "");
    return (CUFIX_YIELD_)status;
}

CUFIX_GENERIC_ CUFIX_PRINTF_(9) CUFIX_VARIADIC_ CUFIX_FUNCTION_ CUFIX_YIELD_
cufix_check_message_(CUFIX_SITE_PARAMETERS_, CUFIX_STATUS_ status, const char *format, ...) {
    if ((int)status) {
#ifdef CUFIX_ON_DEVICE_
        const char *message = format;
#else
        char message[512];
        CUFIX_BUILTIN_(va_list) arguments;
        CUFIX_BUILTIN_(va_start)(arguments, format);
        CUFIX_BUILTIN_(vsnprintf)(message, sizeof message, format, arguments);
        CUFIX_BUILTIN_(va_end)(arguments);
#endif
        cufix_dispatch_(status, CUFIX_SITE_, message);
    }
    return (CUFIX_YIELD_)status;
}

#if defined(__clang__) && (defined(__CUDA__) || defined(__HIP__))
template <class CufixStatus, class... CufixIgnored> __attribute__((device)) CUFIX_YIELD_
cufix_check_message_(CUFIX_SITE_PARAMETERS_, CUFIX_STATUS_ status, CufixIgnored...) {
    return cufix_check_(status, CUFIX_SITE_);
}
#endif

#ifdef CUFIX_ON_DEVICE_
CUFIX_ANYWHERE_ CUFIX_FAST_ void cufix_remember_(long) {}
#else
CUFIX_ANYWHERE_ CUFIX_FAST_ void cufix_remember_(long peek) { cufix_before_launch_ = peek; }
#endif

#define CUFIX_CALL_(how, thrower, word, statement, call) \
    cufix_check_(call, how, thrower, word, statement, __FILE__, __LINE__, __func__)
#define CUFIX_CALL_MSG_(how, thrower, statement, ...) \
    cufix_check_message_(how, thrower, "", statement, __FILE__, __LINE__, __func__, __VA_ARGS__)
#define CUFIX_AFTER_(how, thrower, statement) (void)CUFIX_CALL_( \
    how | CUFIX_IS_LAUNCH_, thrower, "runtime", statement, CUFIX_RUNTIME_(PeekAtLastError))
#define CUFIX_LAUNCH_(how, thrower, statement, launch)       \
    (cufix_remember_((long)CUFIX_RUNTIME_(PeekAtLastError)), \
     (void)CUFIX_STATEMENT_ launch, CUFIX_AFTER_(how, thrower, statement))
#define CUFIX_LAUNCHED_(how, thrower) \
    (CUFIX_AFTER_(how | CUFIX_IS_TRAILING_, thrower, "the launch before this check"))

#ifdef __cplusplus
} /* extern "C++" */
#endif
#ifdef _MSC_VER
#pragma warning(pop)
#endif
/* NOLINTEND(*-macro-parentheses,*-isolate-declaration) */
#endif
