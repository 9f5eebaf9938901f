#pragma once

#include "content/content.h"
#include "presentation/animation/animator.h"
#include "presentation/animation/palette.h"
#include "presentation/records.h"

namespace dw {

/// Sunlight casts shadows within this many metres of the camera's focus.
inline constexpr float kShadowRadius = 24;

inline constexpr Color kNoTint = 0xFFFFFF;

/// What one instanced draw has in common.
struct BatchKey {
  Shape shape = Shape::Box;
  Material material;
  uint32_t model = 0;
  uint32_t source_node = 0;
  bool mirrored = false;
  /// Scripts can recolour its instances. A primitive's material is then white, and its colour is in each instance.
  bool is_tinted = false;

  auto operator<=>(const BatchKey&) const = default;
};

struct FixedBatch {
  BatchKey key;
  std::vector<Mat44> matrices;
  /// Whose each matrix is: indices into the place's objects.
  std::vector<uint32_t> objects;
};

/// In the place's frame.
struct FixedLight : PointLight {
  uint32_t object = 0;
};

struct MovingBatch {
  BatchKey key;
  uint32_t capacity = 0;
};

/// A model that is drawn through the palette.
struct PaletteBatch {
  uint32_t model = 0;
  PaletteLayout layout;
  uint32_t capacity = 0;
  std::string tinted_material;
  /// A scene model's palette, in model space. Travelers have none.
  std::vector<Mat44> rest;
};

/// Instances that move as one, in their owner's frame.
struct Drawable {
  struct Instance {
    Mat44 transform;
    uint32_t batch = 0;
    Color tint = kNoTint;
  };

  /// Of moving batches.
  std::vector<Instance> rigid;
  /// Of palette batches.
  std::vector<Instance> skinned;
  std::optional<PointLight> light;
  AABox bounds;
};

/// A model that clips move. Its rigid meshes are instances of moving batches, so only its skins take palette matrices.
struct AnimatedModel {
  struct RigidMesh {
    /// From the stored vertices, which `bounds` holds, to the node's frame.
    Mat44 transform;
    AABox bounds;
    uint32_t node = 0;
    uint32_t batch = 0;
  };

  ClipSet clips;
  std::vector<RigidMesh> meshes;
  std::optional<uint32_t> palette_batch;
};

/// What each frame draws of an object, in that object's frame.
struct Looks {
  const Object* object = nullptr;
  Drawable drawable;
  /// Its first piece, if that plays clips: an index into the plan's animated_models.
  std::optional<uint32_t> animated;
};

/// An authored object, other than a prop, that each frame places anew.
struct FrameObject {
  Looks looks;
  /// Among the place's objects.
  uint32_t index = 0;
  /// Of its id, if it is or can become a body, or makes a sound.
  BodyKey key{};
  bool is_body = false;
  /// An index into the place's NPCs.
  std::optional<uint32_t> npc;
  /// An earlier one of the plan's objects.
  std::optional<uint32_t> carrier;
};

/// A place and its travelers, sorted into draws. It points into the content, which must outlive it.
struct ScenePlan {
  const Place* place = nullptr;
  /// Null when travelers are plain figures.
  const Rig* rig = nullptr;

  std::vector<Digest> catalog;
  std::vector<FixedBatch> fixed;
  std::vector<MovingBatch> moving;
  /// With a rig, the first one draws the travelers.
  std::vector<PaletteBatch> palettes;

  std::vector<FrameObject> objects;
  /// One for each of the place's.
  std::vector<Looks> props;
  std::vector<Looks> templates;
  std::vector<AnimatedModel> animated_models;
  std::vector<FixedLight> fixed_lights;
  /// One for each of the rig's, in its node's frame.
  std::vector<Drawable> attachments;
  /// Without a rig: one for each coat, in the motor's frame.
  std::vector<Drawable> figures;
  /// How many travelers a frame can show, the player's own among them.
  uint32_t traveler_capacity = 0;
};

/// What a pickup with no looks of its own shows: its attachment, upright and at the size that it has in the hand.
std::optional<Attachment> attachment_lying_for(const Content& content, const Object& object);

/// Fails when the place and the rig do not fit the budgets.
Result<ScenePlan> plan_scene(const Content& content, const Place& place);

/// The Scene of frame.fbs.
Bytes encode_scene(const ScenePlan& plan, Generation generation);

}  // namespace dw
