#pragma once

// What an object can be besides scenery. Each role's `object` is an index into its place's objects.

#include <memory>

#include "content/route.h"
#include "content/story.h"
#include "core/ids.h"
#include "physics/collision.h"

namespace dw {

/// The collision of something that moves as one, with its descendants', in its own frame.
struct Solid {
  /// Never null, but it may hold nothing.
  std::shared_ptr<const CollisionSet> colliders;
  /// Metres from the object's position to its farthest collider.
  float radius = 0;
};

struct Platform {
  BodyKey key{};
  uint32_t object = 0;
  Route route;
  Solid solid;
};

struct Door {
  BodyKey key{};
  uint32_t object = 0;
  std::string name;
  /// When fully open: radians about the object's Y through `hinge`, and then `slide`. All are in its own frame.
  float swing = 0;
  Vec3 hinge = Vec3::sZero();
  Vec3 slide = Vec3::sZero();
  /// To open fully. At least 1.
  uint32_t ticks = 1;
  bool manual = true;
  float reach = kUsualReach;
  std::vector<Condition> conditions;
  Solid solid;
};

/// Its object's pieces are already turned to face -Z.
struct Npc {
  uint32_t object = 0;
  std::string name;
  /// Not eased. Without one it stands still.
  std::optional<Route> route;
  /// Clips of the model that is the object's first piece.
  std::optional<uint32_t> idle_clip;
  std::optional<uint32_t> walk_clip;
  /// Metres covered by one loop of the walk clip.
  float stride = 1.5F;
};

struct Prop {
  /// Unused in a template.
  uint32_t object = 0;
  std::string name;
  float mass_kg = 5;
  float friction = 0.6F;
  float bounce = 0.2F;
  float reach = kUsualReach;
  /// Of its pieces, in its own frame. Never empty.
  AABox bounds;
};

struct Trigger {
  uint32_t object = 0;
  /// In the object's frame, with its scale applied.
  Vec3 half_size = Vec3::sZero();
  std::vector<Condition> conditions;
  std::vector<Effect> effects;
  std::vector<Effect> emptied;
  bool once = false;
  /// Of this part of the place. Empty for none.
  std::string title;
};

struct Destination {
  std::string place;
  /// Of the feet, and in radians. The spawn's, where absent.
  std::optional<Float3> position;
  std::optional<float> yaw;

  bool operator==(const Destination&) const = default;
};

struct Portal {
  uint32_t object = 0;
  /// In the object's frame, with its scale applied.
  Vec3 half_size = Vec3::sZero();
  std::vector<Condition> conditions;
  Destination destination;
};

struct Interactive {
  uint32_t object = 0;
  /// In the order that they are tried. The object's own dialogue is last.
  std::vector<Interaction> interactions;
};

}  // namespace dw
