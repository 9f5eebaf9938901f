#pragma once

#include "import/gltf/reading/buffers.h"

namespace dw::gltf {

using Floats = std::span<const float>;

enum class Component : uint32_t { Int8 = 5120, Uint8, Int16, Uint16, Uint32 = 5125, Float };

/// How an accessor's numbers are stored.
struct Format {
  Component component = Component::Float;
  bool normalized = false;
  /// Numbers in an element: 3 for VEC3.
  size_t width = 1;

  size_t element_bytes() const;
  /// What a stored number means.
  float to_float(float stored) const;
};

/// Reads accessors of any layout as plain arrays. After a fault, an array is empty.
class Accessors {
 public:
  /// Checks the layout of every accessor, also of those that only the renderer reads.
  Accessors(const Field& root, Buffers& buffers);

  /// `width` finite numbers for each element. They last as long as this object.
  Floats floats(const Field& index, size_t width);
  std::vector<uint32_t> indices(const Field& index);

  Format format(const Field& index) const;
  /// Makes numbers that were decoded elsewhere last as long as this object.
  Floats keep(const Field& where, std::vector<float> numbers);

  Buffers& buffers() { return buffers_; }

 private:
  struct Elements {
    ByteView bytes;
    size_t stride = 0;
    size_t count = 0;
  };

  struct Accessor {
    Format format;
    /// Without bytes, every element is zero.
    Elements dense;
    Component sparse_component = Component::Uint32;
    Elements sparse_indices;
    Elements sparse_values;
    std::optional<Floats> floats;
  };

  Accessor read_accessor(const Field& field);
  Elements locate(const Field& source, size_t count, size_t element_bytes) const;
  template <class Number>
  std::vector<Number> unpack(const Field& where, const Accessor& accessor);

  Buffers& buffers_;
  std::vector<Accessor> accessors_;
  std::deque<std::vector<float>> kept_;
};

}  // namespace dw::gltf
