#include "import/images/basis.h"

#include <map>

#include "basis_module.h"
#include "core/check.h"
#include "import/binary.h"
#include "sandbox/native_traps.h"

/// Stands in for the JavaScript that the transcoder was built for. The only object that it ever gets is one byte array.
struct w2c_js {
  /// Embind calls a function through an invoker, whose first argument says which.
  struct Binding {
    u32 invoker = 0;
    u32 target = 0;
  };

  std::string_view text_at(u32 address) { return reinterpret_cast<const char*>(memory().data() + address); }
  std::span<uint8_t> memory() { return {w2c_basis_memory(&module)->data, w2c_basis_memory(&module)->size}; }

  w2c_basis module{};
  u32 file_class = 0;
  std::map<std::string, Binding, std::less<>> bindings;
  dw::ByteView input;
  /// The array is the input when this is empty.
  std::span<uint8_t> output;
  /// The part of the module's memory that the array is about to be copied to or from.
  u32 view_address = 0;
  u32 view_bytes = 0;
};

namespace dw {
namespace {

/// The transcoder's numbers for what it can give.
enum Format : u32 { Etc1 = 0, Etc2 = 1, Astc = 10, Rgba = 13 };
constexpr u32 kAnyHandle = 0;
constexpr u32 kDefaultChannel = UINT32_MAX;

class Transcoder {
 public:
  explicit Transcoder(ByteView ktx2) {
    wasm_rt_init();
    wasm2c_basis_instantiate(&js_.module, &js_);
    w2c_basis_start(&js_.module);
    invoke<void>("initializeBasis");
    js_.input = ktx2;
    is_sound_ = runs_to_its_end([&] { file_ = invoke<u32>("new", kAnyHandle); }) && call("isValid") != 0 &&
                call("startTranscoding") != 0;
  }
  Transcoder(const Transcoder&) = delete;
  ~Transcoder() { wasm2c_basis_free(&js_.module); }

  /// A method of its KTX2File. After a fault, each gives 0.
  u32 call(std::string_view method, std::convertible_to<u32> auto... arguments) {
    u32 result = 0;
    is_sound_ = is_sound_ && runs_to_its_end([&] { result = invoke<u32>(method, file_, u32{arguments}...); });
    return result;
  }

  Result<Bytes> transcode(u32 level, Format format) {
    Bytes output(call("getImageTranscodedSizeInBytes", level, 0U, 0U, format));
    js_.output = output;
    if (output.empty() ||
        call("transcodeImage", kAnyHandle, level, 0U, 0U, format, 0U, kDefaultChannel, kDefaultChannel) == 0)
      return fail(ErrorCode::Invalid, "the KTX2 texture is damaged (mipmap ", level, " cannot be decoded)");
    return output;
  }

 private:
  template <class Returned, class... Arguments>
  Returned invoke(std::string_view name, Arguments... arguments) {
    const auto bound = js_.bindings.find(name);
    DW_CHECK(bound != js_.bindings.end());
    const wasm_rt_funcref_t& invoker = w2c_basis_table(&js_.module)->data[bound->second.invoker];
    return reinterpret_cast<Returned (*)(void*, u32, Arguments...)>(invoker.func)(invoker.module_instance,
                                                                                  bound->second.target, arguments...);
  }

  w2c_js js_;
  u32 file_ = 0;
  bool is_sound_ = true;
};

}  // namespace

Result<> check_basis(ByteView ktx2) {
  Transcoder transcoder(ktx2);
  // Each is the quickest that still reads every block.
  const Format format = transcoder.call("isUASTC") != 0 ? Astc : transcoder.call("getHasAlpha") != 0 ? Etc2 : Etc1;
  for (u32 level = 0; level < std::max(transcoder.call("getLevels"), 1U); ++level)
    DW_TRY(transcoder.transcode(level, format));
  return {};
}

Result<Picture> decode_basis(ByteView ktx2) {
  Transcoder transcoder(ktx2);
  return Picture{transcoder.call("getWidth"), transcoder.call("getHeight"), DW_TRY(transcoder.transcode(0, Rgba))};
}

}  // namespace dw

// NOLINTBEGIN(readability-identifier-naming): wasm2c names the imports.
extern "C" {

void w2c_js_embind_register_class(w2c_js* js, u32 type, u32, u32, u32, u32, u32, u32, u32, u32, u32, u32 name, u32,
                                  u32) {
  if (js->text_at(name) == "KTX2File") js->file_class = type;
}

void w2c_js_embind_register_class_constructor(w2c_js* js, u32 type, u32, u32, u32, u32 invoker, u32 target) {
  if (type == js->file_class) js->bindings["new"] = {invoker, target};
}

void w2c_js_embind_register_class_function(w2c_js* js, u32 type, u32 name, u32, u32, u32, u32 invoker, u32 target, u32,
                                           u32) {
  if (type == js->file_class) js->bindings[std::string(js->text_at(name))] = {invoker, target};
}

void w2c_js_embind_register_function(w2c_js* js, u32 name, u32, u32, u32, u32 invoker, u32 target, u32) {
  js->bindings[std::string(js->text_at(name))] = {invoker, target};
}

/// `array.length`
f64 w2c_js_emval_as(w2c_js* js, u32, u32, u32) {
  return static_cast<f64>(js->output.empty() ? js->input.size() : js->output.size());
}

/// `new Uint8Array(memory, address, bytes)`. Each argument takes 8 bytes.
f64 w2c_js_emval_call(w2c_js* js, u32, u32, u32, u32 arguments) {
  js->view_address = dw::load<u32>(js->memory(), size_t{arguments} + 8);
  js->view_bytes = dw::load<u32>(js->memory(), size_t{arguments} + 16);
  return dw::kAnyHandle;
}

/// `view.set(input)` or `output.set(view)`
f64 w2c_js_emval_call_method(w2c_js* js, u32, u32, u32, u32, u32) {
  const size_t bytes = js->output.empty() ? js->input.size() : js->output.size();
  if (js->view_bytes != bytes || !dw::holds(js->memory(), js->view_address, bytes)) wasm_rt_trap(WASM_RT_TRAP_OOB);
  const std::span<uint8_t> view = js->memory().subspan(js->view_address, bytes);
  if (js->output.empty()) {
    std::ranges::copy(js->input, view.begin());
  } else {
    std::ranges::copy(view, js->output.begin());
  }
  return 0;
}
}
// NOLINTEND(readability-identifier-naming)
