#pragma once

#include <filesystem>

#include <gtest/gtest.h>

namespace dw {

/// The folder beside the checkout, whose gltf/ holds real models and their expected.json.
/// It is found from build/bin, since a compiled-in path would keep checkouts from sharing the compiler's cache.
inline std::filesystem::path shared_folder() {
  return (std::filesystem::canonical("/proc/self/exe").parent_path() / "../../../shared").lexically_normal();
}

/// A sample by its path in that set, such as "kaykit/Knight.glb".
inline std::filesystem::path sample_model(std::string_view name) { return shared_folder() / "gltf" / name; }

/// Of the real sounds, images and kits beside them, such as "sky/dawn.hdr".
inline std::filesystem::path sample_art(std::string_view name) { return shared_folder() / "art" / name; }

}  // namespace dw

/// Begins a test that reads the sample models.
#define DW_NEEDS_SAMPLE_MODELS()                       \
  if (!std::filesystem::exists(::dw::shared_folder())) \
  GTEST_SKIP() << "no sample models: " << ::dw::shared_folder() << " is absent"
