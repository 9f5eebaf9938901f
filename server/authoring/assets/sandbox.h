#pragma once

#include <chrono>

#include "base/file_system.h"

namespace dw {

// Work on bytes that may be hostile, in a child process that can only compute and answer.

/// A sanitizer reserves terabytes of addresses, and makes system calls of its own.
#ifdef DW_SANITIZED
inline constexpr bool kCanConfine = false;
#else
inline constexpr bool kCanConfine = true;
#endif

/// Tries it. Without a filter a child still has its caps, and a crash still ends only the child.
bool can_filter_system_calls();

struct SandboxLimits {
  /// Of address space, its input included. The largest model within the importer's own limits must fit.
  size_t memory_bytes = size_t{2} << 30;
  std::chrono::milliseconds time{60'000};
  size_t answer_bytes = size_t{256} << 20;
  /// A child that then cannot load its filter ends before it reads anything.
  bool filters_system_calls = can_filter_system_calls();
};

/// A file in memory that nobody can change, which any number of children can read.
Result<Descriptor> seal_input(ByteView bytes);

/// Runs `program` with `input` as its only open file, and gives what it writes. It gets `arguments`, and then the
/// two for enter_sandbox(). A crash is ErrorCode::Invalid, and a passed limit is ErrorCode::Limit.
Result<Bytes> run_sandboxed(const Path& program, std::vector<std::string> arguments, const Descriptor& input,
                            const SandboxLimits& limits);

/// Ends every child, now and from now on, as ErrorCode::Unavailable. For a program that is stopping.
void stop_sandboxes();

/// For the child, before it reads anything: gives its input, caps its memory, and takes away every system call but
/// those for memory, for answering and for exiting.
ByteView enter_sandbox(std::span<const char* const, 2> arguments);
[[noreturn]] void answer_and_exit(ByteView answer);

}  // namespace dw
