// libFuzzer's entry points. DW_FUZZ_TARGET chooses the target, and its seeds are written to DW_FUZZ_CORPUS.

#include <algorithm>
#include <fstream>

#include "core/hash.h"
#include "targets.h"

namespace {

const dw::FuzzTarget* target = nullptr;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer names these.

extern "C" int LLVMFuzzerInitialize(int*, char***) {
  const char* name = std::getenv("DW_FUZZ_TARGET");
  const auto found = std::ranges::find(dw::fuzz_targets(), name ? name : "", &dw::FuzzTarget::name);
  if (found == dw::fuzz_targets().end()) {
    std::fputs("DW_FUZZ_TARGET names no target\n", stderr);
    std::exit(1);
  }
  target = &*found;
  if (const char* corpus = std::getenv("DW_FUZZ_CORPUS")) {
    for (const dw::Bytes& seed : target->seeds()) {
      std::ofstream(std::filesystem::path(corpus) / dw::sha256(seed).hex(), std::ios::binary) << dw::as_text(seed);
    }
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  target->run({data, size});
  return 0;
}

// NOLINTEND(readability-identifier-naming)
