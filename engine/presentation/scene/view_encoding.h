#pragma once

#include <cstring>
#include <span>

#include "core/math.h"
#include "presentation/frame_generated.h"

namespace dw {

inline view::Vec3 to_view(Vec3 vector) { return {vector.GetX(), vector.GetY(), vector.GetZ()}; }

/// Writes runs of values that are each 16 floats as one vector of those.
template <class Value, class Runs>
flatbuffers::Offset<flatbuffers::Vector<float>> write_sixteens(flatbuffers::FlatBufferBuilder& builder,
                                                               const Runs& runs) {
  static_assert(sizeof(Value) == 16 * sizeof(float) && FLATBUFFERS_LITTLEENDIAN);
  size_t count = 0;
  for (const std::span<const Value> run : runs) count += run.size();
  float* floats = nullptr;
  const auto vector = builder.CreateUninitializedVector(16 * count, &floats);
  for (const std::span<const Value> run : runs) {
    if (!run.empty()) std::memcpy(floats, run.data(), run.size_bytes());
    floats += 16 * run.size();
  }
  return vector;
}

/// A Mat44 is already column-major.
inline flatbuffers::Offset<flatbuffers::Vector<float>> write_matrices(flatbuffers::FlatBufferBuilder& builder,
                                                                      std::span<const Mat44> matrices) {
  return write_sixteens<Mat44>(builder, std::array{matrices});
}

inline flatbuffers::Offset<flatbuffers::Vector<float>> write_matrix(flatbuffers::FlatBufferBuilder& builder,
                                                                    const Mat44& matrix) {
  return write_matrices(builder, {&matrix, 1});
}

}  // namespace dw
