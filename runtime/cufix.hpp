// cufix.hpp: the throwing forms. They stand apart because <stdexcept> is slow to compile.
//
//   CUFIX_THROW(call)   CUFIX_THROW_MSG(call, format, ...)   CUFIX_LAUNCH_THROW(launch)
//
// They throw where CUFIX_CHECK and CUFIX_LAUNCH would exit, whatever CUFIX_ON_ERROR says, and leave
// the reporting to whoever catches. With exceptions turned off they are those two.
#ifndef CUFIX_HPP_
#define CUFIX_HPP_

#include "cufix.h"

#if defined(__GNUC__) && !defined(CUFIX_SHOW_WARNINGS)
#pragma GCC system_header
#endif

#if defined(__cpp_exceptions) || defined(__EXCEPTIONS) || defined(_CPPUNWIND)
#define CUFIX_THROWING_ (CUFIX_FATAL_ | CUFIX_THROWS_)
#else
#define CUFIX_THROWING_ CUFIX_FATAL_
#define CUFIX_NO_EXCEPTIONS_
#endif

#define CUFIX_THROW(...) CUFIX_CALL_(CUFIX_THROWING_, #__VA_ARGS__, (__VA_ARGS__))
#define CUFIX_THROW_MSG(...) CUFIX_CALL_MSG_(CUFIX_THROWING_, #__VA_ARGS__, __VA_ARGS__)

// Clears the last error before it throws, so that the program can catch and launch again.
#define CUFIX_LAUNCH_THROW(...) CUFIX_LAUNCH_(CUFIX_THROWING_, #__VA_ARGS__, (__VA_ARGS__))
#define CUFIX_LAUNCHED_THROW() CUFIX_LAUNCHED_(CUFIX_THROWING_)

extern "C++" {
#include <stdexcept>

namespace cufix {

// what() is the whole report. The other strings are literals of the code that threw.
class CUFIX_VISIBLE_ error : public std::runtime_error {
  public:
    explicit error(const cufix_report &report)
        : std::runtime_error(report.text), library_(report.library), file_(report.file),
          function_(report.function), status_(report.status), line_(report.line) {}

    // clang-format off
    int status() const { return status_; }
    const char *library() const { return library_; }
    const char *file() const { return file_; }
    int line() const { return line_; }
    const char *function() const { return function_; }
    // clang-format on

  private:
    const char *library_, *file_, *function_;
    int status_, line_;
};

} // namespace cufix

#ifndef CUFIX_NO_EXCEPTIONS_
#ifndef __CUDACC__
CUFIX_OPTIONAL_(int, cudaGetLastError, (void));
CUFIX_OPTIONAL_(int, hipGetLastError, (void));
#endif

CUFIX_COLD_ void cufix_throw_(const cufix_report *report) {
    throw cufix::error(*report);
}

CUFIX_COLD_ void cufix_clear_and_throw_(const cufix_report *report) {
#ifdef __CUDACC__
    (void)cudaGetLastError();
#else
    int (*clear_error)(void) =
        CUFIX_IN_LAUNCHER_ == CUFIX_IN_hip_ ? cufix_hipGetLastError_ : cufix_cudaGetLastError_;
    if (clear_error) clear_error();
#endif
    cufix_throw_(report);
}

CUFIX_COLD_ cufix_handler cufix_thrower_(cufix_form_<CUFIX_THROWS_>, int how) {
    return how & CUFIX_IS_LAUNCH_ ? cufix_clear_and_throw_ : cufix_throw_;
}
#endif
} // extern "C++"
#endif
