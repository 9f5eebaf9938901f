#pragma once

#include <optional>

#include "core/bytes.h"
#include "reflect/json.h"

namespace dw::gltf {

/// A .glb or .gltf taken apart.
struct Container {
  json::value root;
  bool is_glb = false;
  /// A view into the file's bytes.
  std::optional<ByteView> binary;
};

/// Whether it begins as a .glb does.
bool is_glb(ByteView file);

/// The JSON is read as strictly as a browser reads it. Any other kind of file is refused, by name if it is a known one.
Result<Container> open_container(ByteView file);

Bytes write_glb(const json::value& root, ByteView binary);

}  // namespace dw::gltf
