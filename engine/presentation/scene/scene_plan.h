#pragma once

#include "content/content.h"
#include "presentation/animation/animator.h"
#include "presentation/animation/palette.h"
#include "presentation/records.h"
#include "presentation/scene/textures.h"

namespace dw {

/// Sunlight casts shadows within this many metres of the camera's focus.
inline constexpr float kShadowRadius = 24;

inline constexpr Color kNoTint = 0xFFFFFF;

struct SceneModel {
  const ModelAsset* asset = nullptr;
  DerivedFile drawn() const {
    return asset->model.drawn.value_or(DerivedFile{asset->source, static_cast<uint32_t>(asset->source_bytes)});
  }
};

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
struct FixedLight : Light {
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
  std::vector<Light> lights;
  AABox bounds;
};

/// A model that clips move. Its rigid meshes are instances of moving batches, so only its skins and morphs take palette
/// matrices.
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
  /// Each in the frame of its node.
  std::vector<std::pair<uint32_t, Light>> lights{};
};

/// What each frame draws of an object, in that object's frame.
struct Looks {
  const Object* object = nullptr;
  Drawable drawable;
  /// Its first piece, if that plays clips: an index into the plan's animated_models.
  std::optional<uint32_t> animated{};
  /// If only a node of its model is animated, that is `drawable`, this is the rest, and that is what it turns about.
  std::optional<Drawable> still{};
  Vec3 pivot = Vec3::sZero();
  /// Its poster with its own image, and with each alternate.
  std::vector<Drawable> posters{};
  /// These may be null.
  const Poster* poster = nullptr;
  const Text* text = nullptr;
  const Particles* particles = nullptr;
  const MusicZone* music = nullptr;
  /// Of its particles: an index into the plan's.
  uint32_t sprite = 0;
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
  /// In the place's frame: how far an editor has dragged it from there.
  std::optional<Mat44> dragged{};
};

/// A place and its travelers, sorted into draws. It points into the content, which must outlive it.
struct ScenePlan {
  const Place* place = nullptr;
  /// Null when travelers are plain figures.
  const Rig* rig = nullptr;

  std::vector<SceneModel> catalog;
  std::vector<SceneTexture> textures;
  /// By the hash of its largest version.
  std::map<Digest, uint32_t> texture_indices;
  /// What particles are drawn with. The first is null, for a soft spot.
  std::vector<const ImageAsset*> sprites{nullptr};
  /// For each of the place's terrains, from its own frame to the place's.
  std::vector<Mat44> terrains;
  /// Of its models, once for each instance.
  uint64_t triangles = 0;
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
