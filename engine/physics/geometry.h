#pragma once

// How meshes and collision sets are stored. Other layers know them by name, through collision.h; only the server's
// prop solver and the editor read them.

#include <boost/container/small_vector.hpp>

#include "physics/bounds_tree.h"
#include "physics/height_grid.h"
#include "physics/shapes.h"

namespace dw {

class TriangleMesh {
 public:
  TriangleMesh(std::span<const Float3> positions, std::span<const uint32_t> indices);
  explicit TriangleMesh(std::shared_ptr<const HeightField> field) : grid_(std::move(field)) {}

  /// Null unless it is one.
  const HeightField* height_field() const { return grid_ ? &grid_->field() : nullptr; }

  /// Invalid when no triangle was kept.
  const AABox& bounds() const { return grid_ ? grid_->bounds() : tree_.bounds(); }

  size_t triangle_count() const { return grid_ ? grid_->triangle_count() : corners_.size(); }

  /// Whichever way one looks along an axis from this point of the mesh's own frame, one sees the back of a face.
  bool encloses(Vec3 point) const;

  /// Calls `visit(triangle)` for those near a region of the mesh's own frame, each moved by `placement`.
  template <typename Visit>
  void for_each_in(const physics::Region& region, const Mat44& placement, Visit&& visit) const {
    const auto place = [&](Vec3 a, Vec3 b, Vec3 c) {
      visit(physics::Triangle::from_corners(placement * a, placement * b, placement * c));
    };
    if (grid_) return grid_->for_each_in(region, place);
    tree_.for_each_in(region, [&](uint32_t index) {
      const auto& [a, b, c] = corners_[index];
      place(Vec3(a), Vec3(b), Vec3(c));
    });
  }

 private:
  std::vector<std::array<Float3, 3>> corners_;
  physics::BoundsTree tree_;
  /// Instead of those.
  std::optional<physics::HeightGrid> grid_;
};

class CollisionSet {
 public:
  explicit CollisionSet(std::span<const Collider> colliders);
  CollisionSet(const CollisionSet& whole, std::vector<uint32_t> absent);
  CollisionSet(const CollisionSet& own, std::vector<JoinedSet> others);

  bool leaves_out_the_same(const CollisionSet& other) const { return absent_ == other.absent_; }

  /// No part of the set is farther than this from the origin of its frame, in metres.
  float reach() const { return reach_; }

  std::optional<uint32_t> find_enclosing_object(Vec3 point) const;
  std::optional<Vec3> find_height_field_above(Vec3 point) const;

  /// Calls `visit(shape, object)` for the boxes and triangles near a region of the set's own frame, each moved by the
  /// rigid `placement`.
  template <typename Visit>
  void for_each_in(const physics::Region& region, const Mat44& placement, Visit&& visit) const {
    for_each_part_in(region, [&](const Parts& parts, uint32_t index, uint32_t object) {
      if (index < parts.boxes.size()) {
        const physics::Box& box = parts.boxes[index].box;
        visit(physics::Box{.frame = placement * box.frame, .half_size = box.half_size}, object);
        return;
      }
      const PlacedMesh& placed = parts.meshes[index - parts.boxes.size()];
      placed.collider.mesh->for_each_in(region.transformed(placed.to_mesh), placement * placed.collider.transform,
                                        [&](const physics::Triangle& triangle) { visit(triangle, object); });
    });
  }

 private:
  struct PlacedBox {
    physics::Box box;
    uint32_t object;
  };

  struct PlacedMesh {
    Collider collider;
    Mat44 to_mesh;
  };

  struct Parts {
    std::vector<PlacedBox> boxes;
    std::vector<PlacedMesh> meshes;
    /// Over the boxes, then the meshes.
    physics::BoundsTree tree;

    uint32_t object_of(uint32_t index) const {
      return index < boxes.size() ? boxes[index].object : meshes[index - boxes.size()].collider.object;
    }
  };

  struct Others {
    std::vector<JoinedSet> sets;
    physics::BoundsTree tree;
  };

  /// Calls `visit(parts, index, object)` for each box and mesh whose bounds meet the region.
  template <typename Visit>
  void for_each_part_in(const physics::Region& region, Visit&& visit) const {
    boost::container::small_vector<uint32_t, 16> near;
    if (others_) {
      others_->tree.for_each_in(region, [&](uint32_t other) { near.push_back(other); });
      std::ranges::sort(near);
    }
    for (size_t turn = 0; turn <= near.size(); ++turn) {
      const JoinedSet* other = turn == 0 ? nullptr : &others_->sets[near[turn - 1]];
      const Parts& parts = other ? *other->set->parts_ : *parts_;
      parts.tree.for_each_in(region, [&](uint32_t index) {
        const uint32_t object = parts.object_of(index) + (other ? other->first_object : 0);
        if (!is_absent(object)) visit(parts, index, object);
      });
    }
  }

  bool is_absent(uint32_t object) const { return !absent_.empty() && std::ranges::binary_search(absent_, object); }

  std::shared_ptr<const Parts> parts_;
  /// May be null.
  std::shared_ptr<const Others> others_;
  /// Sorted.
  std::vector<uint32_t> absent_;
  float reach_ = 0;
};

}  // namespace dw
