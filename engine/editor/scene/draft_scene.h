#pragma once

#include "components/looks/piece_bounds.h"
#include "content/colliders.h"
#include "content/compile.h"
#include "editor/scene/layout.h"

namespace dw::editor {

/// Stands for an object that has nothing to look at.
struct Marker {
  enum class Kind : uint8_t { Group, Light, Sound, Trigger, Portal, Hidden, Role, Script, Particles, Spawn };

  Kind kind = Kind::Group;
  /// Unused for the spawn.
  uint32_t object = 0;
};

/// Before a prefab's id, where that of a place is expected. No place's can hold one.
inline constexpr char kPrefabMark = '\t';

bool has_place_or_prefab(const CompiledWorld& world, std::string_view id);

/// What a scene needs of one cell. Objects count from the cell's first.
struct CellView {
  std::shared_ptr<const CollisionSet> surfaces;
  std::vector<Marker> markers;
};

/// One place or prefab of a valid draft, made ready to be looked at. It never changes.
class DraftScene {
 public:
  /// The world must have this place.
  DraftScene(const CompiledWorld& world, std::string_view place_id, PerCell<CellView>& cells, ContentCache& cache);

  const Content& content() const { return *content_; }
  /// As it was given.
  const std::string& id() const { return id_; }
  const Place& place() const { return *place_; }
  size_t text_bytes() const;
  const Layout& layout() const { return layout_; }

  /// The world with only this place, in which nothing has a role or moves.
  const std::shared_ptr<const Content>& still_life() const { return still_life_; }
  const Place& still_place() const { return *still_life_->places.front().place; }
  const Object& still(uint32_t object) const { return still_place().object(object); }
  /// What is drawn of an object, in the frame of its pose. A box stands for a poster, a text or a terrain.
  std::span<const Piece> looks(uint32_t object) const;
  /// Adds the true form of that, with objects counted from `first`.
  void add_surfaces(Colliders& colliders, uint32_t object, const Mat44& pose, uint32_t first = 0) const;
  /// The true form of all that is drawn, solid or not.
  const CollisionSet& surfaces() const { return *surfaces_; }
  std::span<const Marker> markers() const { return markers_; }

  /// An object's pose, carried to where an edited copy of the layout has it.
  Mat44 pose_in(const Layout& edited, uint32_t object) const;
  /// Around the objects' looks, or their positions if they have none.
  AABox bounds_in(const Layout& edited, std::span<const uint32_t> objects) const;

 private:
  /// Of a run of objects. `groups` are the ids of further parents, whose children are not in that run.
  CellView view_of(uint32_t first, uint32_t count, const std::set<std::string_view>& groups, ContentCache& cache) const;

  std::string id_;
  std::shared_ptr<const Content> content_;
  CompiledPrefab source_;
  const Place* place_;
  Layout layout_;
  std::shared_ptr<const Content> still_life_;
  /// Of the objects that have more than their pieces.
  std::map<uint32_t, std::vector<Piece>> stand_ins_;
  std::shared_ptr<const CollisionSet> surfaces_;
  std::vector<Marker> markers_;
};

/// Bits 0, 1 and 2 of `corner` choose the high side in X, Y and Z.
inline Vec3 corner_of(const AABox& box, uint32_t corner) {
  return {(corner & 1 ? box.mMax : box.mMin).GetX(), (corner & 2 ? box.mMax : box.mMin).GetY(),
          (corner & 4 ? box.mMax : box.mMin).GetZ()};
}

}  // namespace dw::editor
