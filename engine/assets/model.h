#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "core/bytes.h"
#include "core/error.h"
#include "core/math.h"

namespace dw {

// Each limit is on the sum over one model.

inline constexpr size_t kMaxModelNodes = 32'768;
/// Counting every node and instance that draws a mesh.
inline constexpr size_t kMaxModelTriangles = 1'000'000;
inline constexpr size_t kMaxModelDraws = 32'768;
inline constexpr size_t kMaxModelInstances = 65'536;
inline constexpr size_t kMaxModelMaterials = 16'384;
/// A node counts once for each skin that lists it.
inline constexpr size_t kMaxModelJoints = 4096;
inline constexpr size_t kMaxModelClips = 1024;
inline constexpr size_t kMaxModelChannels = 131'072;
inline constexpr size_t kMaxModelKeys = 2'000'000;

/// From the model's origin, in its own units. Products of three such lengths still fit in a float.
inline constexpr float kMaxModelExtent = 1e9F;

inline constexpr int32_t kNone = -1;

struct ModelNode {
  /// As in the file; "#N" for the unnamed node at glTF index N.
  std::string name;
  /// Its index in the glTF file, which is how the renderer finds its geometry.
  uint32_t source_index = 0;
  /// Always an earlier node, or kNone.
  int32_t parent = kNone;
  Transform rest;
};

/// A node that draws a mesh.
struct ModelMesh {
  uint32_t node = 0;
  int32_t skin = kNone;
  /// Of one copy.
  uint32_t triangles = 0;
  /// One for each glTF primitive.
  uint32_t draws = 0;
  /// Of the vertices as stored, before any node or joint moves them.
  AABox bounds;
  /// EXT_mesh_gpu_instancing: transforms below the node. Empty means that the mesh is drawn once.
  std::vector<Mat44> instances;

  size_t copies() const { return instances.empty() ? 1 : instances.size(); }
};

struct Joint {
  uint32_t node = 0;
  Mat44 inverse_bind = Mat44::sIdentity();
  /// Of the stored vertices that it has weight on; invalid when there are none.
  AABox bounds;
};

struct Skin {
  std::vector<Joint> joints;
};

enum class ChannelPath : uint8_t { Translation, Rotation, Scale };
enum class Interpolation : uint8_t { Step, Linear, CubicSpline };

struct Channel {
  uint32_t node = 0;
  ChannelPath path = ChannelPath::Translation;
  Interpolation interpolation = Interpolation::Linear;
  /// Seconds: at least one, never decreasing.
  std::vector<float> times;
  /// One for each time, or three for a cubic spline: in-tangent, value, out-tangent. W is 0 unless it is a rotation.
  std::vector<Vec4> values;

  size_t values_per_key() const { return interpolation == Interpolation::CubicSpline ? 3 : 1; }
  size_t numbers_per_value() const { return path == ChannelPath::Rotation ? 4 : 3; }
};

struct Clip {
  std::optional<std::string> name;
  /// The last key's time in seconds, counted from zero. It may be zero.
  float duration = 0;
  std::vector<Channel> channels;
};

/// What the engine needs of a glTF file. Materials, textures and drawn vertices stay in the file, for the renderer.
struct Model {
  std::vector<ModelNode> nodes;
  std::vector<ModelMesh> meshes;
  std::vector<Skin> skins;
  std::vector<Clip> clips;
  std::vector<std::string> materials;

  /// Tight, in model space, at rest.
  AABox bounds;
  /// The triangles in model space at rest, welded.
  std::vector<Float3> collision_positions;
  std::vector<uint32_t> collision_indices;
};

/// Whether the model keeps the promises above and the limits in model_limits.h, with finite numbers and unit rotations.
Result<> check_model(const Model& model);

/// The cooked form, which players download. It is derived from the file and never stored.
/// Rotation keys are rounded to 16 bits; all else is exact.
Bytes encode_model(const Model& model);

/// Checks every index and number, so that code using the model need not.
Result<Model> decode_model(ByteView cooked);

}  // namespace dw
