#pragma once

#include <csetjmp>
#include <cstdint>
#include <utility>

#include <wasm-rt.h>

namespace dw {

/// Of the innermost call, since a test's sandbox calls a game's.
extern constinit thread_local std::jmp_buf* on_trap;

/// Calls into a module that wasm2c compiled, and says whether it returned. A trap jumps back to here, so nothing on the
/// way may need destroying.
template <class Call>
bool runs_to_its_end(Call call) {
  std::jmp_buf here;
  std::jmp_buf* const outer = std::exchange(on_trap, &here);
  const uint32_t depth = wasm_rt_call_stack_depth;
  if (setjmp(here) != 0) {
    on_trap = outer;
    wasm_rt_call_stack_depth = depth;
    return false;
  }
  call();
  on_trap = outer;
  return true;
}

}  // namespace dw
