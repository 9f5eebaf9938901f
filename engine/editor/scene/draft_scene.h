#pragma once

#include "content/compile.h"
#include "editor/scene/layout.h"

namespace dw::editor {

/// Stands for an object that has nothing to look at.
struct Marker {
  enum class Kind : uint8_t { Group, Light, Sound, Trigger, Portal, Hidden, Role, Script, Spawn };

  Kind kind = Kind::Group;
  /// Unused for the spawn.
  uint32_t object = 0;
};

/// One place of a valid draft, made ready to be looked at. It never changes.
class DraftScene {
 public:
  /// The world must have this place.
  DraftScene(const CompiledWorld& world, std::string_view place_id);

  const Content& content() const { return *content_; }
  const Place& place() const { return *place_; }
  const Layout& layout() const { return layout_; }

  /// The world with only this place, in which nothing has a role or moves.
  const std::shared_ptr<const Content>& still_life() const { return still_life_; }
  const Place& still_place() const { return *still_life_->places.front().place; }
  const Object& still(uint32_t object) const { return still_place().objects[object]; }
  /// What is drawn of an object, in the frame of its pose.
  std::span<const Piece> looks(uint32_t object) const;
  /// The true form of all that is drawn, solid or not.
  const CollisionSet& surfaces() const { return *surfaces_; }
  std::span<const Marker> markers() const { return markers_; }

  /// An object's pose, carried to where an edited copy of the layout has it.
  Mat44 pose_in(const Layout& edited, uint32_t object) const;
  /// Around the objects' looks, or their positions if they have none.
  AABox bounds_in(const Layout& edited, std::span<const uint32_t> objects) const;

 private:
  std::vector<Marker> list_markers() const;

  std::shared_ptr<const Content> content_;
  const Place* place_;
  Layout layout_;
  std::shared_ptr<const Content> still_life_;
  std::shared_ptr<const CollisionSet> surfaces_;
  std::vector<Marker> markers_;
};

/// In the piece's own frame. Invalid for a model that draws nothing.
AABox bounds_of(const Piece& piece);

/// Bits 0, 1 and 2 of `corner` choose the high side in X, Y and Z.
inline Vec3 corner_of(const AABox& box, uint32_t corner) {
  return {(corner & 1 ? box.mMax : box.mMin).GetX(), (corner & 2 ? box.mMax : box.mMin).GetY(),
          (corner & 4 ? box.mMax : box.mMin).GetZ()};
}

}  // namespace dw::editor
