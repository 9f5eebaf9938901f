#include <utility>

#include "sandbox/instance.h"

namespace dw {

std::string Instance::source_of(Guest guest) {
  static constexpr uint8_t kGame[] = {
#embed "game.js"
  };
  static constexpr uint8_t kCompiler[] = {
#embed "compiler.js"
  };
  static constexpr uint8_t kTester[] = {
#embed "tester.js"
  };
  constexpr ByteView kSources[] = {kGame, kCompiler, kTester};
  return std::string(as_text(kSources[std::to_underlying(guest)]));
}

std::string_view script_types() {
  static constexpr uint8_t kTypes[] = {
#embed "guest/darkwind.d.ts"
  };
  return as_text(kTypes);
}

}  // namespace dw
