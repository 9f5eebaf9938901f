// The page's worker defines `darkwindSandbox()`, which gives `{module, game}` once it has fetched them.

#include <utility>

#include <emscripten.h>

#include "core/check.h"
#include "sandbox/instance.h"

// clang-format off
EM_JS(bool, sandbox_is_available, (), { return !!globalThis.darkwindSandbox?.(); });

EM_JS(size_t, sandbox_copy_game, (char* destination), {
  const { game } = darkwindSandbox();
  if (destination) HEAPU8.set(game, destination);
  return game.length;
});

EM_JS(void, sandbox_open, (void* id), {
  const host = { ask: (at, length) => _sandbox_ask(id, at, length), take: (at) => _sandbox_take(id, at) };
  (Module.sandboxes ||= new Map()).set(id, new WebAssembly.Instance(darkwindSandbox().module, { host }).exports);
});

EM_JS(void, sandbox_close, (void* id), { Module.sandboxes.delete(id); });

EM_JS(int, sandbox_prepare, (void* id, uint32_t pages, double now), {
  return Module.sandboxes.get(id).prepare(pages, now);
});

EM_JS(int, sandbox_call, (void* id, int entry, uint32_t argument), {
  try {
    return Module.sandboxes.get(id)[['boot', 'run', 'explain'][entry]](argument);
  } catch {
    return -1;
  }
});

EM_JS(int32_t, sandbox_fuel, (void* id), { return Module.sandboxes.get(id).fuel.value; });
EM_JS(void, sandbox_set_fuel, (void* id, int32_t fuel), { Module.sandboxes.get(id).fuel.value = fuel; });

EM_JS(bool, sandbox_copy, (void* id, uint32_t offset, const uint8_t* own, size_t size, bool inward), {
  const { buffer } = Module.sandboxes.get(id).memory;
  if ((offset >>> 0) + size > buffer.byteLength) return false;
  const theirs = new Uint8Array(buffer, offset, size);
  if (inward) theirs.set(HEAPU8.subarray(own, own + size));
  else HEAPU8.set(theirs, own);
  return true;
});
// clang-format on

namespace dw {
namespace {

class BrowserInstance final : public Instance {
 public:
  explicit BrowserInstance(Imports& imports) : id_(&imports) { sandbox_open(id_); }
  BrowserInstance(const BrowserInstance&) = delete;
  ~BrowserInstance() override { sandbox_close(id_); }

  bool prepare(uint32_t pages, double milliseconds) override { return sandbox_prepare(id_, pages, milliseconds) == 0; }

  std::optional<uint32_t> call(Entry entry, uint32_t argument) override {
    const int result = sandbox_call(id_, std::to_underlying(entry), argument);
    return result < 0 ? std::nullopt : std::optional<uint32_t>(result);
  }

  int32_t fuel() override { return sandbox_fuel(id_); }
  void set_fuel(int32_t fuel) override { sandbox_set_fuel(id_, fuel); }

  bool read(uint32_t offset, std::span<uint8_t> bytes) override {
    return sandbox_copy(id_, offset, bytes.data(), bytes.size(), false);
  }
  bool write(uint32_t offset, ByteView bytes) override {
    return sandbox_copy(id_, offset, bytes.data(), bytes.size(), true);
  }

 private:
  Imports* id_;
};

}  // namespace

bool Instance::is_available() { return sandbox_is_available(); }

std::unique_ptr<Instance> Instance::create(Imports& imports) { return std::make_unique<BrowserInstance>(imports); }

std::string Instance::source_of(Guest guest) {
  DW_CHECK(guest == Guest::Game);
  std::string source(sandbox_copy_game(nullptr), '\0');
  sandbox_copy_game(source.data());
  return source;
}

extern "C" {

EMSCRIPTEN_KEEPALIVE uint32_t sandbox_ask(Instance::Imports* imports, uint32_t request, uint32_t length) {
  return imports->ask(request, length);
}

EMSCRIPTEN_KEEPALIVE void sandbox_take(Instance::Imports* imports, uint32_t destination) { imports->take(destination); }
}

}  // namespace dw
