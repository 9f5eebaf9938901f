#include "sandbox/native_traps.h"

namespace dw {

constinit thread_local std::jmp_buf* on_trap = nullptr;

extern "C" void dw_sandbox_trap(wasm_rt_trap_t) { std::longjmp(*on_trap, 1); }

}  // namespace dw
