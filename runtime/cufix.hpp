// clang-format off
// cufix.hpp: the throwing forms. They stand apart because <stdexcept> is slow to compile.
//
//   CUFIX_THROW(call)            CUFIX_THROW_MSG(call, format, ...)
//   CUFIX_LAUNCH_THROW(launch)   CUFIX_LAUNCHED_THROW()
//
// They throw where the fatal forms would exit, whatever CUFIX_ON_ERROR says, and leave the
// reporting to whoever catches. With exceptions turned off they are the fatal forms.
#ifndef CUFIX_HPP_VERSION_
#define CUFIX_HPP_VERSION_ 2

#include "cufix.h"
#if CUFIX_VERSION != CUFIX_HPP_VERSION_
#error "cufix.h and cufix.hpp are of different versions; `cufix header NAME` prints each"
#endif

#if defined(__GNUC__) && !defined(CUFIX_SHOW_WARNINGS)
#pragma GCC system_header
#endif

#define CUFIX_THROW(...) CUFIX_CALL_(CUFIX_FATAL_, CUFIX_THROWER_, "", #__VA_ARGS__, (__VA_ARGS__))
#define CUFIX_THROW_MSG(...) \
    CUFIX_CALL_MSG_(CUFIX_FATAL_, CUFIX_THROWER_, #__VA_ARGS__, __VA_ARGS__)

// These clear the last error before they throw, so that the program can catch and launch again.
#define CUFIX_LAUNCH_THROW(...) \
    CUFIX_LAUNCH_(CUFIX_FATAL_, CUFIX_LAUNCH_THROWER_, #__VA_ARGS__, (__VA_ARGS__))
#define CUFIX_LAUNCHED_THROW() CUFIX_LAUNCHED_(CUFIX_FATAL_, CUFIX_LAUNCH_THROWER_)

extern "C++" {
#include <stdexcept>

namespace cufix {

// what() is the whole report. The other strings are literals of the code that threw.
class CUFIX_VISIBLE_ error : public std::runtime_error {
  public:
    explicit error(const cufix_report &report)
        : std::runtime_error(report.text), library_(report.library), file_(report.file),
          function_(report.function), status_(report.status), line_(report.line) {}

    int status() const { return status_; }
    const char *library() const { return library_; }
    const char *file() const { return file_; }
    int line() const { return line_; }
    const char *function() const { return function_; }

  private:
    const char *library_, *file_, *function_;
    int status_, line_;
};

} // namespace cufix

#if defined(__cpp_exceptions) || defined(__EXCEPTIONS) || defined(_CPPUNWIND)
// Device code names this too, but never calls it.
#define CUFIX_THROWER_ cufix_throw_error_
CUFIX_ANYWHERE_ CUFIX_COLD_ void cufix_throw_error_(const cufix_report *report) {
#ifdef CUFIX_ON_DEVICE_
    (void)report;
#else
    throw cufix::error(*report);
#endif
}

#if defined(__CUDACC__) && !defined(CUFIX_ON_HIP_)
#define CUFIX_LAUNCH_THROWER_ cufix_throw_launch_error_
CUFIX_ANYWHERE_ CUFIX_COLD_ void cufix_throw_launch_error_(const cufix_report *report) {
#ifndef CUFIX_ON_DEVICE_
    (void)CUFIX_RUNTIME_(GetLastError);
#endif
    cufix_throw_error_(report);
}
#else
// Other compilers may not have seen the runtime's header yet, so the read stands at the site.
#define CUFIX_LAUNCH_THROWER_               \
    [](const cufix_report *cufix_report_) { \
        (void)CUFIX_RUNTIME_(GetLastError); \
        cufix_throw_error_(cufix_report_);  \
    }
#endif
#else
#define CUFIX_THROWER_ 0
#define CUFIX_LAUNCH_THROWER_ 0
#endif
} // extern "C++"
#endif
