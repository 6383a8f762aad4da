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

#define CUFIX_THROW(...) CUFIX_CALL_AS_(cufix_throw_, CUFIX_FATAL_, #__VA_ARGS__, (__VA_ARGS__))
#define CUFIX_THROW_MSG(...) \
    cufix_check_msg_<cufix_throw_>(CUFIX_SITE_(CUFIX_FATAL_, #__VA_ARGS__), __VA_ARGS__)

// Clears the last error before it throws, so that the program can catch and launch again.
#define CUFIX_LAUNCH_THROW(...) \
    CUFIX_LAUNCH_AS_(cufix_clear_and_throw_, CUFIX_FATAL_, #__VA_ARGS__, (__VA_ARGS__))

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

#if defined(__cpp_exceptions) || defined(__EXCEPTIONS) || defined(_CPPUNWIND)
#ifndef __CUDACC__
CUFIX_OPTIONAL_(int, cudaGetLastError, (void));
CUFIX_OPTIONAL_(int, hipGetLastError, (void));
#endif

CUFIX_COLD_ void cufix_throw_report_(const cufix_report *report) {
    throw cufix::error(*report);
}

CUFIX_COLD_ void cufix_clear_and_throw_report_(const cufix_report *report) {
#ifdef __CUDACC__
    (void)cudaGetLastError();
#else
    int (*clear)(void) =
        CUFIX_IN_LAUNCHER_ == CUFIX_IN_hip_ ? cufix_hipGetLastError_ : cufix_cudaGetLastError_;
    if (clear) clear();
#endif
    throw cufix::error(*report);
}

struct cufix_throw_ {};
struct cufix_clear_and_throw_ {};
CUFIX_FAST_ cufix_handler cufix_thrower_(cufix_throw_) {
    return cufix_throw_report_;
}
CUFIX_FAST_ cufix_handler cufix_thrower_(cufix_clear_and_throw_) {
    return cufix_clear_and_throw_report_;
}
#else
typedef cufix_no_throw_ cufix_throw_, cufix_clear_and_throw_;
#endif
} // extern "C++"
#endif
