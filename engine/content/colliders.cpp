#include "content/colliders.h"

#include <algorithm>
#include <cmath>

namespace dw {
namespace {

constexpr uint32_t kRoundSegments = 16;
constexpr uint32_t kSphereRings = 8;

struct Ring {
  float radius;
  float height;
};

/// The surface swept by turning an outline about the Y axis.
std::shared_ptr<const TriangleMesh> lathe(const std::vector<Ring>& outline, uint32_t segments) {
  std::vector<Float3> positions;
  for (const Ring& ring : outline) {
    for (uint32_t i = 0; i < segments; ++i) {
      const float angle = 2 * kPi * (static_cast<float>(i) + 0.5F) / static_cast<float>(segments);
      positions.emplace_back(ring.radius * JPH::Sin(angle), ring.height, ring.radius * JPH::Cos(angle));
    }
  }
  std::vector<uint32_t> indices;
  for (uint32_t here = 0; here + segments < positions.size(); ++here) {
    const uint32_t next = here - here % segments + (here + 1) % segments;
    indices.insert(indices.end(), {here, next, next + segments, here, next + segments, here + segments});
  }
  return build_triangle_mesh(positions, indices);
}

std::shared_ptr<const TriangleMesh> prism(float radius, uint32_t segments) {
  return lathe({{0, -0.5F}, {radius, -0.5F}, {radius, 0.5F}, {0, 0.5F}}, segments);
}

std::shared_ptr<const TriangleMesh> sphere() {
  std::vector<Ring> outline = {{0, -0.5F}};
  for (uint32_t i = 1; i < kSphereRings; ++i) {
    const float angle = kPi * static_cast<float>(i) / kSphereRings;
    outline.push_back({0.5F * JPH::Sin(angle), -0.5F * JPH::Cos(angle)});
  }
  outline.push_back({0, 0.5F});
  return lathe(outline, kRoundSegments);
}

const std::shared_ptr<const TriangleMesh>& primitive_mesh(Shape shape) {
  static const std::shared_ptr<const TriangleMesh> meshes[] = {
      prism(std::sqrt(0.5F), 4),
      sphere(),
      prism(0.5F, kRoundSegments),
      lathe({{0, -0.5F}, {0.5F, -0.5F}, {0, 0.5F}}, kRoundSegments),
  };
  return meshes[static_cast<size_t>(shape)];
}

/// A turned part of an unevenly scaled object is no longer a box.
bool is_sheared(const Mat44& transform) {
  const Vec3 x = transform.GetAxisX().Normalized();
  const Vec3 y = transform.GetAxisY().Normalized();
  const Vec3 z = transform.GetAxisZ().Normalized();
  return Vec3(x.Dot(y), y.Dot(z), z.Dot(x)).Abs().ReduceMax() > 1e-4F;
}

Collider box_collider(const Mat44& transform) {
  return {.mesh = is_sheared(transform) ? primitive_mesh(Shape::Box) : nullptr, .transform = transform};
}

float farthest_corner(const Mat44& box) {
  float farthest = 0;
  for (int corner = 0; corner < 8; ++corner) {
    const auto side = [&](int bit) { return (corner & bit) != 0 ? 0.5F : -0.5F; };
    farthest = std::max(farthest, (box * Vec3(side(1), side(2), side(4))).Length());
  }
  return farthest;
}

/// A set keeps its meshes alive, so while the cache holds it their addresses name them.
Digest hash_of(const std::vector<Collider>& colliders) {
  struct Record {
    uint64_t mesh;
    Float3 columns[4];
    uint64_t object;
  };
  static_assert(sizeof(Record) == 64, "padding would be hashed");
  std::vector<Record> records;
  records.reserve(colliders.size());
  for (const auto& [mesh, transform, object] : colliders) {
    Record& record = records.emplace_back(Record{.mesh = reinterpret_cast<uintptr_t>(mesh.get()), .object = object});
    for (uint32_t i = 0; i < 4; ++i) record.columns[i] = to_float3(transform.GetColumn3(i));
  }
  return hash_of_memory(records);
}

Collider piece_collider(const Piece& piece, Solidity solidity, const Mat44& transform) {
  if (piece.shape != Shape::Model) {
    if (piece.shape == Shape::Box || solidity == Solidity::Box) return box_collider(transform);
    return {.mesh = primitive_mesh(piece.shape), .transform = transform};
  }
  if (solidity == Solidity::Mesh) return {.mesh = piece.asset->collision, .transform = transform};
  return box_collider(piece.box_under(transform));
}

}  // namespace

void Colliders::add(const Object& object, uint32_t object_index, Solidity solidity, const Mat44& frame) {
  for (const Piece& piece : object.pieces) add(piece, object_index, solidity, frame);
}

void Colliders::add(const Piece& piece, uint32_t object_index, Solidity solidity, const Mat44& frame) {
  if (solidity == Solidity::None || piece.is_hollow()) return;
  const Mat44 transform = frame * piece.transform;
  colliders_.push_back(piece_collider(piece, solidity, transform));
  colliders_.back().object = object_index;
  radius_ = std::max(radius_, farthest_corner(piece.box_under(transform)));
}

void Colliders::add(const Terrain& terrain, Solidity solidity, const Mat44& frame) {
  const Landscape& land = *terrain.landscape;
  if (solidity != Solidity::None) colliders_.push_back({land.collision, frame * terrain.transform, terrain.object});
  for (const Plant& plant : land.plants) {
    const Solidity own = land.plan.plants[plant.kind].solidity;
    if (own != Solidity::None) add(terrain.piece_of(plant), terrain.object, own, frame);
  }
}

Solid Colliders::build(ContentCache& cache) const {
  const Digest key = hash_of(colliders_);
  std::shared_ptr<const CollisionSet> set = cache.collision.recall(key);
  if (!set) set = cache.collision.remember(key, build_collision_set(colliders_));
  return {std::move(set), radius_};
}

}  // namespace dw
