// The recipes of docs/runtime.md, on a real device.
#include "cufix.hpp"
#include "harness.h"

#include <cstdio>
#include <string>
#include <thread>
#include <vector>

extern "C" int upload_nothing(void);

// Stands in for CUTLASS, which is no dependency: the two things that the header looks for.
namespace cutlass {
enum class Status { kSuccess, kErrorMisalignedOperand };
static const char *cutlassGetStatusString(Status status) {
    return status == Status::kSuccess ? "fine" : "the operand is not aligned";
}
template <class Element, int Alignment> Status can_implement(const void *operand) {
    bool aligned = reinterpret_cast<size_t>(operand) % (Alignment * sizeof(Element)) == 0;
    return aligned ? Status::kSuccess : Status::kErrorMisalignedOperand;
}
} // namespace cutlass

template <class Element, int Value> __global__ void fill(Element *out) {
    *out = Value;
}

static const size_t too_much = size_t(1) << 50;
static int *memory;

struct Entry {
    cufix_level level;
    std::string file, function, name;
    unsigned long thread;
};
static std::vector<Entry> logged;

static void log_report(const cufix_report *report) {
    logged.push_back(
        {report->level, report->file, report->function, report->name, report->thread_id});
    printf("logger, level %d: %s\n", report->level, report->text);
}

static int filled() {
    int value = 0;
    CUFIX_CHECK(cudaMemcpy(&value, memory, sizeof value, cudaMemcpyDeviceToHost));
    return value;
}

TEST(log_and_keep_the_status) {
    cudaError_t status = cudaSuccess, *out = &status;
    // report: warning: CUDA runtime status 2 (cudaErrorMemoryAllocation): out of memory
    // with: in log_and_keep_the_status, thread 0x
    // with: : cudaMalloc(&memory, too_much)
    *out = CUFIX_WARN(cudaMalloc(&memory, too_much));
    REQUIRE(status == cudaErrorMemoryAllocation);
    REQUIRE(CUFIX_WARN(cudaMalloc(&memory, 4)) == cudaSuccess);
}

TEST(add_a_message) {
    // report: warning: CUDA runtime status 101 (cudaErrorInvalidDevice)
    // with: message: rank 7 of the cluster
    // without: %d
    CUFIX_WARN_MSG(cudaSetDevice(4096), "rank %d of %s", 7, "the cluster");
    // report: error: CUDA runtime status 2
    // with: message: 1125899906842624 bytes
    CUFIX_CHECK_MSG(cudaMalloc(&memory, too_much), "%zu bytes", too_much);
    // exit: 1
}

TEST(throw_from_a_call) {
    const int line = __LINE__ + 2;
    try {
        CUFIX_THROW_MSG(cudaMalloc(&memory, too_much), "for %s", "the weights");
        REQUIRE(!"reached");
    } catch (const cufix::error &error) {
        REQUIRE(error.status() == cudaErrorMemoryAllocation && error.line() == line);
        REQUIRE(std::string(error.file()) == __FILE__);
        REQUIRE(std::string(error.function()) == __func__);
        REQUIRE(std::string(error.library()) == "CUDA runtime");
        // prints: message: for the weights
        puts(error.what());
    }
}

TEST(throw_from_a_launch_and_go_on) {
    CUFIX_THROW(cudaMalloc(&memory, 4));
    int caught = 0;
    for (int threads : {4096, 2048, 1024}) {
        try {
            CUFIX_LAUNCH_THROW(fill<int, 5><<<1, threads>>>(memory));
        } catch (const std::runtime_error &) {
            caught++;
        }
    }
    REQUIRE(caught == 2 && cudaPeekAtLastError() == cudaSuccess && filled() == 5);
}

TEST(throw_after_a_launch_and_go_on) {
    CUFIX_THROW(cudaMalloc(&memory, 4));
    int caught = 0;
    for (int threads : {4096, 2048, 1024}) {
        try {
            fill<int, 7><<<1, threads>>>(memory);
            CUFIX_LAUNCHED_THROW();
        } catch (const cufix::error &) {
            caught++;
        }
    }
    REQUIRE(caught == 2 && cudaPeekAtLastError() == cudaSuccess && filled() == 7);
}

TEST(all_six_forms_under_braceless_ifs) {
    CUFIX_CHECK(cudaMalloc(&memory, 4));
    const int expected[] = {1, 2, 3, 0x04040404, 0x05050505, 0x06060606};
    for (int form = 0; form < 6; form++) {
        if (form == 0)
            CUFIX_LAUNCH(fill<int, 1><<<1, 1>>>(memory));
        else if (form == 1)
            CUFIX_LAUNCH_WARN(fill<int, 2><<<1, 1>>>(memory));
        else if (form == 2)
            CUFIX_LAUNCH_THROW(fill<int, 3><<<1, 1>>>(memory));
        else if (form == 3)
            CUFIX_CHECK(cudaMemset(memory, 4, 4));
        else if (form == 4)
            CUFIX_WARN(cudaMemset(memory, 5, 4));
        else
            CUFIX_THROW(cudaMemset(memory, 6, 4));
        REQUIRE(filled() == expected[form]);
    }
}

TEST(the_logger_is_told_the_level) {
    cufix_set_handler(log_report);
    // prints: logger, level 0:
    CUFIX_WARN(cudaSetDevice(4096));
    // prints: logger, level 1:
    CUFIX_CHECK(cudaSetDevice(4096));
    // exit: 1
}

TEST(a_library_raises_its_own_error) {
    struct DeviceError {
        std::string function;
    };
    cufix_set_handler([](const cufix_report *report) { throw DeviceError{report->function}; });
    for (int attempt = 0; attempt < 2; attempt++) {
        try {
            CUFIX_CHECK(cudaMalloc(&memory, too_much));
            REQUIRE(!"reached");
        } catch (const DeviceError &error) {
            REQUIRE(error.function == __func__);
        }
    }
}

TEST(one_handler_across_c_and_cpp) {
    cufix_set_handler(log_report);
    REQUIRE(upload_nothing() == cudaErrorInvalidValue);
    CUFIX_WARN(cudaSetDevice(4096));
    REQUIRE(logged.size() == 2 && logged[0].function == "upload_nothing");
    REQUIRE(logged[0].name == "cudaErrorInvalidValue" && logged[1].file == __FILE__);
}

TEST(each_report_names_its_thread) {
    cufix_set_handler(log_report);
    std::thread worker([] { CUFIX_WARN(cudaSetDevice(4096)); });
    const unsigned long worker_id = worker.native_handle();
    worker.join();
    CUFIX_WARN(cudaSetDevice(4096));
    REQUIRE(logged.size() == 2 && logged[0].thread == worker_id);
    REQUIRE(logged[1].thread == pthread_self());
}

TEST(one_macro_for_cutlass_and_the_runtime) {
    CUFIX_CHECK(cudaMalloc(&memory, 64));
    CUFIX_CHECK(cutlass::can_implement<int, 4>(memory));
    // report: error: CUTLASS status 1: the operand is not aligned
    CUFIX_CHECK(cutlass::can_implement<int, 4>(memory + 1));
    // exit: 1
}
