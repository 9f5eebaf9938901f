#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "assets/anatomy.h"
#include "assets/texture.h"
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
inline constexpr size_t kMaxModelLights = 256;
/// Of one mesh.
inline constexpr size_t kMaxMorphTargets = 1024;
inline constexpr size_t kMaxMeshLevels = 4;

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

/// A coarser form of a mesh, over the same vertices.
struct MeshLevel {
  uint32_t triangles = 0;
  /// How far it strays from the mesh, in the units of the stored vertices.
  float error = 0;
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
  /// The index in the glTF file of the first node that draws the same vertices.
  uint32_t geometry = 0;
  /// Its run of the model's collision triangles, which follows that of the mesh before.
  uint32_t collision_triangles = 0;
  /// At rest, of its morph targets. Empty unless a clip or its face changes them.
  std::vector<float> weights{};
  /// The farthest that those clips move a stored vertex.
  float morph_reach = 0;
  /// Each coarser than the one before.
  std::vector<MeshLevel> levels{};
  /// The morph target that each weight is of. Empty if it has a weight for all.
  std::vector<uint32_t> targets{};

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
inline Interpolation last_of(Interpolation) { return Interpolation::CubicSpline; }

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

/// Keys of a mesh's morph weights.
struct MorphChannel {
  /// An index into the model's meshes.
  uint32_t mesh = 0;
  Interpolation interpolation = Interpolation::Linear;
  std::vector<float> times;
  /// As a channel's values, each of which is all of the mesh's weights.
  std::vector<float> weights;
};

struct Clip {
  std::optional<std::string> name;
  /// The last key's time in seconds, counted from zero. It may be zero.
  float duration = 0;
  std::vector<Channel> channels;
  std::vector<MorphChannel> morphs{};
};

/// It shines along its node's -Z.
struct ModelLight {
  enum class Kind : uint8_t { Point, Spot, Directional };
  friend Kind last_of(Kind) { return Kind::Directional; }

  uint32_t node = 0;
  Kind kind = Kind::Point;
  Color color = 0xFFFFFF;
  /// Candela, or lux for a directional one.
  float intensity = 1;
  /// Metres. Zero for as far as it is seen.
  float range = 0;
  /// Of a spot: radians from its axis.
  float inner_angle = 0;
  float outer_angle = 0;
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

  std::vector<ModelLight> lights{};
  /// The file with its levels of detail, and without its images: its textures name these by index. Nothing if it has
  /// neither.
  std::optional<DerivedFile> drawn{};
  std::vector<Texture> textures{};
  /// Of its vertices and indices, on a graphics card.
  uint64_t geometry_bytes = 0;
  Anatomy anatomy{};
};

/// Whether the model keeps the promises above and the limits, with finite numbers and unit rotations.
Result<> check_model(const Model& model);

/// The cooked form, which players download. It is derived from the file and never stored.
/// Rotation keys are rounded to 16 bits; all else is exact.
Bytes encode_model(const Model& model);

/// Checks every index and number, so that code using the model need not.
Result<Model> decode_model(ByteView cooked);

}  // namespace dw
