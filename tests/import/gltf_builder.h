#pragma once

#include <boost/json/parse.hpp>

#include "import/binary.h"
#include "import/gltf/reading/container.h"
#include "import/models/import.h"
#include "support/results.h"

namespace dw {

template <class Number>
Bytes raw(const std::vector<Number>& numbers) {
  return to_bytes({reinterpret_cast<const uint8_t*>(numbers.data()), numbers.size() * sizeof(Number)});
}

/// Builds a small GLB. It starts as one node with a triangle, (0, 0, 0), (1, 0, 0), (0, 1, 0), which is accessor 0.
class GltfBuilder {
 public:
  GltfBuilder() {
    root = json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "bufferViews": [], "accessors": []})");
    floats("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0});
  }

  /// Sets the value at a JSON pointer, making whatever leads to it.
  GltfBuilder& set(std::string_view pointer, std::string_view text) {
    root.set_at_pointer(pointer, json::parse(text));
    return *this;
  }

  /// Sets a value in the first primitive.
  GltfBuilder& primitive(std::string_view pointer, std::string_view text) {
    return set(concat("/meshes/0/primitives/0", pointer), text);
  }

  /// These three give the new entry's index, as JSON.
  std::string view(ByteView bytes) {
    pad_to_word(binary, 0);
    const json::object range{{"buffer", 0}, {"byteOffset", binary.size()}, {"byteLength", bytes.size()}};
    binary.insert(binary.end(), bytes.begin(), bytes.end());
    set("/buffers/0/byteLength", concat(binary.size()));
    return add("bufferViews", range);
  }

  template <class Number>
  std::string accessor(std::string_view type, const std::vector<Number>& numbers, bool normalized = false) {
    const size_t width = type == "SCALAR" ? 1 : type == "MAT4" ? 16 : type.back() - '0';
    const int component = sizeof(Number) < 4 ? 5118 + 2 * int{sizeof(Number)} + std::is_unsigned_v<Number>
                                             : 5126 - std::is_unsigned_v<Number>;
    return add("accessors", json::object{{"bufferView", std::stoi(view(raw(numbers)))},
                                         {"componentType", component},
                                         {"normalized", normalized},
                                         {"type", type},
                                         {"count", numbers.size() / width}});
  }

  std::string floats(std::string_view type, const std::vector<float>& numbers) { return accessor(type, numbers); }

  Bytes glb() const { return gltf::write_glb(root, binary); }
  Result<Model> import() const { return import_model(glb()); }

  json::value root;
  Bytes binary;

 private:
  std::string add(std::string_view list, const json::object& entry) {
    json::array& entries = root.at(list).as_array();
    entries.push_back(entry);
    return concat(entries.size() - 1);
  }
};

/// The start of a PNG, as far as its size.
inline Bytes png(uint32_t width, uint32_t height) {
  using namespace std::string_view_literals;
  const Bytes size = raw<uint32_t>({std::byteswap(width), std::byteswap(height)});
  return to_bytes(as_bytes(concat("\x89PNG\r\n\x1A\n\0\0\0\rIHDR"sv, as_text(size))));
}

// NOLINTNEXTLINE(readability-identifier-naming)
MATCHER_P2(Spans, low, high, "") {
  *result_listener << "it is from " << arg.mMin << " to " << arg.mMax;
  return arg.mMin.IsClose(low, 1e-7F) && arg.mMax.IsClose(high, 1e-7F);
}

}  // namespace dw
