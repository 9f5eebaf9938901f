#pragma once

#include "components/looks/animation.h"
#include "components/looks/light.h"
#include "components/sounds/sound.h"
#include "core/ids.h"

namespace dw {

struct Object {
  std::string id;
  /// In the place, at rest, whatever groups it is in. Its scale and theirs are already in its pieces and its light.
  Pose pose;
  /// False if it or a group around it is invisible.
  bool visible = true;
  /// It is a platform, a door or an NPC, and so may be away from `pose`.
  bool moves = false;
  /// It has a script or `dynamic`, so that scripts can move, hide and recolour it.
  bool is_dynamic = false;
  /// A script can show it, although it is not `visible`.
  bool can_appear = false;
  std::vector<Piece> pieces;
  std::optional<Light> light;
  std::optional<Animation> animation;
  std::optional<Sound> sound;
  /// What walking on it sounds like, as it or a group around it says. Empty if none does.
  std::string footsteps;
  /// The nearest ancestor that is a platform, a door, animated or dynamic: an index into the place's objects.
  std::optional<uint32_t> carrier;
  /// Differs whenever its definition, its assets or its pose in the place do.
  uint64_t fingerprint = 0;
};

/// Collision in an object's own frame.
struct Solid {
  /// Never null, but it may hold nothing.
  std::shared_ptr<const CollisionSet> colliders;
  /// Metres from the object's position to its farthest collider.
  float radius = 0;
};

/// The object that a component is added to.
struct Owner {
  Object& object;
  const ObjectFrame& frame;
};

template <class Component>
struct Declaration;

/// Metres from the traveler's centre.
inline constexpr float kUsualReach = 2;

/// Derived from the id, so that a rider keeps its platform across revisions.
template <class Key>
Key key_of(std::string_view id) {
  const Digest digest = sha256(id);
  std::underlying_type_t<Key> key = 0;
  for (size_t i = 0; i < sizeof key; ++i) key = key << 8 | digest.bytes[i];
  return Key{key == 0 ? 1 : key};
}

inline BodyKey body_key(std::string_view id) { return key_of<BodyKey>(id); }

}  // namespace dw
