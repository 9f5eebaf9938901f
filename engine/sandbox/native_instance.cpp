#include <cstring>
#include <utility>

#include <sys/mman.h>

#include "quickjs.h"
#include "sandbox/instance.h"
#include "sandbox/native_traps.h"

namespace dw {
namespace {

class NativeInstance final : public Instance {
 public:
  explicit NativeInstance(Imports& imports) {
    wasm_rt_init();
    wasm2c_sandbox_instantiate(&module_, reinterpret_cast<w2c_host*>(&imports));
  }
  NativeInstance(const NativeInstance&) = delete;
  ~NativeInstance() override { wasm2c_sandbox_free(&module_); }

  bool prepare(uint32_t pages, double milliseconds) override {
    return w2c_sandbox_prepare(&module_, pages, milliseconds) == 0;
  }

  std::optional<uint32_t> call(Entry entry, uint32_t argument) override {
    static constexpr decltype(&w2c_sandbox_run) kEntries[] = {w2c_sandbox_boot, w2c_sandbox_run, w2c_sandbox_explain};
    uint32_t result = 0;
    // A trap passes only generated C, since the imports never call back.
    if (!runs_to_its_end([&] { result = kEntries[std::to_underlying(entry)](&module_, argument); }))
      return std::nullopt;
    return result;
  }

  int32_t fuel() override { return static_cast<int32_t>(*w2c_sandbox_fuel(&module_)); }
  void set_fuel(int32_t fuel) override { *w2c_sandbox_fuel(&module_) = static_cast<uint32_t>(fuel); }

  bool read(uint32_t offset, std::span<uint8_t> bytes) override {
    if (offset + bytes.size() > memory().size) return false;
    std::ranges::copy_n(memory().data + offset, std::ssize(bytes), bytes.begin());
    return true;
  }

  bool write(uint32_t offset, ByteView bytes) override {
    if (offset + bytes.size() > memory().size) return false;
    std::ranges::copy(bytes, memory().data + offset);
    return true;
  }

  void release_from(uint32_t offset) override {
    if (offset < memory().size) madvise(memory().data + offset, memory().size - offset, MADV_DONTNEED);
  }

 private:
  wasm_rt_memory_t& memory() { return *w2c_sandbox_memory(&module_); }

  w2c_sandbox module_{};
};

}  // namespace

bool Instance::is_available() { return true; }

std::unique_ptr<Instance> Instance::create(Imports& imports) { return std::make_unique<NativeInstance>(imports); }

extern "C" {

u32 w2c_host_ask(w2c_host* host, u32 request, u32 length) {
  return reinterpret_cast<Instance::Imports*>(host)->ask(request, length);
}

void w2c_host_take(w2c_host* host, u32 destination) { reinterpret_cast<Instance::Imports*>(host)->take(destination); }
}

}  // namespace dw
