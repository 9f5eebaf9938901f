#pragma once

#include <cstring>
#include <span>

#include "core/math.h"
#include "presentation/frame_generated.h"

namespace dw {

inline view::Vec3 to_view(Vec3 vector) { return {vector.GetX(), vector.GetY(), vector.GetZ()}; }

/// Writes runs of matrices as one vector of floats. A Mat44 is already 16 of them, column-major.
template <class Runs>
flatbuffers::Offset<flatbuffers::Vector<float>> write_matrices(flatbuffers::FlatBufferBuilder& builder,
                                                               const Runs& runs) {
  static_assert(sizeof(Mat44) == 16 * sizeof(float) && FLATBUFFERS_LITTLEENDIAN);
  size_t count = 0;
  for (const std::span<const Mat44> run : runs) count += run.size();
  float* floats = nullptr;
  const auto vector = builder.CreateUninitializedVector(16 * count, &floats);
  for (const std::span<const Mat44> run : runs) {
    if (!run.empty()) std::memcpy(floats, run.data(), run.size_bytes());
    floats += 16 * run.size();
  }
  return vector;
}

}  // namespace dw
