#pragma once

#include "core/text.h"
#include "support/worlds.h"

namespace dw {

/// A self-contained .gltf of one triangle. Each name gives a file with another hash.
inline std::string triangle_model(std::string_view name = "sail") {
  return concat(R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
                   "min": [0, 0, 0], "max": [1, 1, 0]}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}],
    "buffers": [{"byteLength": 36,
                 "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}],
    "nodes": [{"mesh": 0, "name": ")",
                name, "\"}]}");
}

/// The yard with one model, "sail", far from the spawn. `key` is "file" or "sha256".
inline std::string yard_with_sail(std::string_view key, std::string_view value) {
  return yard(R"({"id": "boat", "model": "sail", "position": [45, 0, 45]})",
              concat(R"("models": [{"id": "sail", ")", key, R"(": ")", value, "\"}]"));
}

/// The yard with one crate, far from the spawn. Each height gives another world.
inline std::string yard_with_crate(int height) {
  return yard(concat(R"({"id": "crate", "shape": "box", "position": [45, )", height, ", -45]}"));
}

}  // namespace dw
