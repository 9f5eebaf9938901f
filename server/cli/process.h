#pragma once

#include "base/file_system.h"

namespace dw {

Path program_path();

/// Something that was installed with the program, under share/darkwind.
Path bundled_path(std::string_view name);

/// Each connection is an open file, and the usual allowance of 1,024 is less than one full room. Gives the
/// number that the system allows at most.
size_t allow_many_connections();

/// The first address of this machine that is not loopback; empty if it has none.
std::string machine_address(bool allows_ipv6);

/// Has large blocks go back to the system as they are freed. Otherwise, after the first, each thread that has handled a
/// large world keeps as much memory as that took.
void return_large_blocks();
/// Gives the heap's free pages back to the system. Otherwise each thread's arena keeps the most that it ever used.
void release_free_memory();

}  // namespace dw
