#pragma once

#include "content/content.h"
#include "presentation/animation/palette.h"
#include "presentation/records.h"
#include "presentation/scene/planning/fixed_set.h"
#include "presentation/scene/planning/levels.h"
#include "presentation/scene/planning/textures.h"

namespace dw {

struct SceneModel {
  const ModelAsset* asset = nullptr;
  DerivedFile drawn() const {
    return asset->model.drawn.value_or(DerivedFile{asset->source, static_cast<uint32_t>(asset->source_bytes)});
  }
};

/// What the instances of one draw have in common.
struct Batch {
  /// Equal for equal ones, whatever plan they are in.
  uint64_t key = 0;
  Shape shape = Shape::Box;
  /// A primitive's. It is white, and each instance has its colour.
  Material material{};
  /// For Shape::Model: that, its index in the catalog, and the mesh's node in its file.
  const ModelAsset* asset = nullptr;
  uint32_t model = 0;
  uint32_t source_node = 0;
  bool mirrored = false;
  /// Around its stored vertices. W is the radius.
  Vec4 sphere = Vec4::sZero();
  Levels levels{};
};

/// A model that is drawn through the palette.
struct PaletteBatch {
  uint32_t model = 0;
  PaletteLayout layout;
  /// The most instances that a frame gives it.
  uint32_t capacity = 0;
  std::string tinted_material;
  /// Its palette and its bounds at rest, in model space.
  std::vector<Mat44> rest{};
  AABox bounds{};
  Levels levels{};
};

/// What counts toward the limits of budgets.h.
struct SceneCounts {
  uint64_t instances = 0;
  uint64_t triangles = 0;
  uint64_t model_lights = 0;
};

/// A cell, sorted into draws. It points into the cell, and serves every scene that has that.
struct CellPlan {
  std::vector<Batch> batches;
  /// Theirs, close together, since each scene looks all of them up.
  std::vector<uint64_t> keys;
  FixedSet fixed;
  SceneCounts counts;
};

using CellPlans = PerCell<CellPlan>;

struct PlannedSet {
  std::shared_ptr<const FixedSet> set;
  /// For each batch that it was planned with, the index among the scene's.
  std::vector<uint32_t> batches;
};

/// Instances that move as one, in their owner's frame.
struct Drawable {
  struct Instance {
    Mat44 transform;
    uint32_t batch = 0;
    Color tint = kNoTint;
  };

  /// Of batches.
  std::vector<Instance> rigid;
  /// Of palette batches.
  std::vector<Instance> skinned;
  std::vector<Light> lights;
  AABox bounds;
};

/// A model that clips move. Its rigid meshes are instances of batches, so only its skins and morphs take palette
/// matrices.
struct AnimatedModel {
  struct RigidMesh {
    /// From the stored vertices to the node's frame.
    Mat44 transform;
    uint32_t node = 0;
    uint32_t batch = 0;
  };

  const Model* model = nullptr;
  /// From model space to its owner's frame.
  Mat44 placement = Mat44::sIdentity();
  /// It has one of these: an NPC's graph, or a loop.
  std::shared_ptr<const Character> character{};
  const Clip* loop = nullptr;
  std::vector<RigidMesh> meshes{};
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

struct PlannedAvatar {
  const Avatar* avatar = nullptr;
  /// An index into the plan's.
  uint32_t palette = 0;
  /// For each of the rig's attachments.
  std::vector<std::optional<Socket>> sockets;
  /// At rest, in the motor's frame.
  AABox bounds;
};

/// A place and its travelers, sorted into draws. It points into the content, which must outlive it.
struct ScenePlan {
  const Place* place = nullptr;
  const Content* content = nullptr;
  /// The rig, and then the content's. Empty when travelers are plain figures.
  std::vector<PlannedAvatar> avatars;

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
  std::vector<Batch> batches;
  /// Of the place's own objects, and of each of its cells.
  PlannedSet fixed;
  std::vector<PlannedSet> cells;
  /// The avatars' come first.
  std::vector<PaletteBatch> palettes;

  std::vector<FrameObject> objects;
  /// One for each of the place's.
  std::vector<Looks> props;
  std::vector<Looks> templates;
  std::vector<AnimatedModel> animated_models;
  /// One for each of the rig's, in its node's frame.
  std::vector<Drawable> attachments;
  /// One for each coat, in the motor's frame. Empty if no traveler could be shown as one.
  std::vector<Drawable> figures;

  PlacedInstance instance_of(uint32_t batch, const Mat44& matrix, Color tint) const {
    return {matrix, placed_sphere(batches[batch].sphere, matrix), rigid_extra(static_cast<float>(tint), matrix), batch};
  }
};

/// What a pickup with no looks of its own shows: its attachment, upright and at the size that it has in the hand.
std::optional<Attachment> attachment_lying_for(const Content& content, const Object& object);

/// Fails when the place and the rig do not fit the budgets.
Result<ScenePlan> plan_scene(const Content& content, const Place& place, CellPlans& cells);

/// The Scene of frame.fbs.
Bytes encode_scene(const ScenePlan& plan, Generation generation);

}  // namespace dw
