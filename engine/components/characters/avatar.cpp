#include "components/characters/avatar.h"

#include "components/characters/avatar_keys.h"
#include "physics/motor.h"

namespace dw {
namespace {

using namespace types;

constexpr size_t kMaxHiddenNodes = 1024;
/// Metres. A humanoid that is given no scale is brought within these.
constexpr float kMinHeight = 1;
constexpr float kMaxHeight = 1.9F;

/// The indices of the meshes or lights whose nodes are shown.
template <class Thing>
std::vector<uint32_t> shown_of(const std::vector<Thing>& things, const std::vector<bool>& nodes) {
  std::vector<uint32_t> shown;
  for (uint32_t i = 0; i < things.size(); ++i) {
    if (nodes[things[i].node]) shown.push_back(i);
  }
  return shown;
}

/// What is not given makes a humanoid face ahead, at a human size, with its soles under the capsule.
void place(const AvatarKeys& written, Avatar& avatar) {
  const Model& model = avatar.model();
  const Humanoid* body =
      avatar.character->is_plain || !avatar.skeleton().humanoid ? nullptr : &*avatar.skeleton().humanoid;
  const float height = body && model.bounds.IsValid() ? model.bounds.mMax.GetY() - body->floor() : kMinHeight;
  const float scale = written.scale.value_or(height > 0 ? std::clamp(height, kMinHeight, kMaxHeight) / height : 1);
  const Quat turn = yaw_rotation(written.yaw.value_or(kPi)) *
                    (body && !written.yaw ? body->facing().Conjugated() : Quat::sIdentity());

  Vec3 offset(0, -kFeetOffset, 0);
  if (body) {
    const Vec3 hips = body->bone_frame(bone(Bone::Hips)).GetTranslation();
    offset -= turn * Vec3(hips.GetX(), body->floor(), hips.GetZ()) * scale;
  }
  avatar.placement = Transform{written.offset.value_or(offset), turn, Vec3::sReplicate(scale)}.matrix();

  const std::vector<bool> shown = NodeChoice{.hidden = written.hidden_nodes}.shown_in(model);
  avatar.meshes = shown_of(model.meshes, shown);
  avatar.lights = shown_of(model.lights, shown);
}

/// The same graph, on another humanoid.
std::shared_ptr<const Character> lend(const std::shared_ptr<const Character>& graph, const Character& to,
                                      AssetCache& cache) {
  const Digest key =
      sha256(concat("lent", std::bit_cast<uintptr_t>(graph.get()), ' ', std::bit_cast<uintptr_t>(to.skeleton.get()),
                    int{to.plants_feet}, int{to.looks_around}));
  return cache.obtain<Character>(key, [&] {
    // It holds the lender, so that no other can come to have that address.
    const auto made = std::make_shared<std::pair<Character, std::shared_ptr<const Character>>>(to, graph);
    made->first.layers = graph->layers;
    return std::shared_ptr<const Character>(made, &made->first);
  });
}

}  // namespace

Type<AvatarKeys> AvatarKeys::keys() {
  using Self = AvatarKeys;
  const auto begin = [](const Field& field, const std::shared_ptr<const ModelAsset>& read) {
    field.scope().named = {read->key};
    field.scope().shown = {};
  };
  return record<Self>(
      {required(
           key("model", &Self::model, own_model().checked(begin), "Model", "A VRM, or any glTF or FBX character.")),
       key("name", &Self::name, types::name(), "Name", "What players see it called, among the avatars."),
       keys_of(&Self::character, CharacterKeys::keys()),
       key("airborneAt", &Self::airborne_at, number({0, 1}), "Airborne pose",
           "Which pose, as a fraction of that clip."),
       key("scale", &Self::scale, number({0.0001, 1000}, "×").with("default", "1"), "Scale",
           "Of the model. Without it, a humanoid with more than the plain clips is made 1 to 1.9 m tall."),
       key("yaw", &Self::yaw, angle(kDegrees).with("default", "180"), "Turn",
           "Degrees that turn the model to face -Z. Such a humanoid is turned by itself."),
       key("offset", &Self::offset, vector({-100, 100}, "m").with("default", "[0, -0.76, 0]"), "Offset",
           "From the capsule's centre to the model's origin."),
       key("coatMaterial", &Self::coat_material, material_name(), "Coat material",
           "The model's material whose colour is multiplied by the coat's."),
       key("hide", &Self::hidden_nodes, list(node().titled("Node", ""), kMaxHiddenNodes), "Hidden nodes",
           "Not drawn, with their descendants.")});
}

Type<Avatar> AvatarKeys::listed_type() {
  const Type<AvatarKeys> written =
      record<AvatarKeys>(
          {required(key("id", &AvatarKeys::id, types::id(), "Id", "What a player's choice is kept as.")), keys()})
          .named("avatar")
          .titled("Avatar", "A body that players can choose. It is downloaded only when someone near has it.");
  return converted(written, [](const Field& field, AvatarKeys read) { return std::move(read).complete(field); });
}

Avatar AvatarKeys::complete(const Field& field) && {
  character.read(field);
  if (!field.ok()) return {};
  const Result<Humanoid>& humanoid = character.skeleton->humanoid;
  if (!humanoid && !field["graph"]["states"] && !(character.roles.idle && character.roles.walk))
    field["clips"].reject("expected \"idle\" and \"walk\", since the model is not a humanoid: " +
                          humanoid.error().message);
  character.roles.airborne_at = airborne_at;
  Avatar avatar{{id, name}, std::move(character).complete(field), Mat44::sIdentity(), coat_material};
  if (!field.ok()) return {};
  ReadScope& scope = field.scope();
  if (CharacterKeys::lacks_clips(field) && scope.graph)
    avatar.character = lend(scope.graph, *avatar.character, scope.cache);
  place(*this, avatar);
  if (avatar.meshes.empty()) field.reject("has no mesh left to draw");
  return avatar;
}

Result<Avatar> Avatar::of_upload(std::shared_ptr<const ModelAsset> asset, const std::shared_ptr<const Character>& graph,
                                 AssetCache& cache) {
  const std::shared_ptr<const Skeleton> skeleton = Skeleton::obtain(std::move(asset), cache);
  if (!skeleton->humanoid)
    return fail(ErrorCode::Invalid, "it is not a humanoid: ", skeleton->humanoid.error().message);
  Avatar avatar{{upload_id(skeleton->asset->source), ""}};
  avatar.character = cache.obtain<Character>(sha256(concat("upload", std::bit_cast<uintptr_t>(skeleton.get()))), [&] {
    return std::make_shared<const Character>(skeleton, default_graph({}, true), true, true);
  });
  if (graph) avatar.character = lend(graph, *avatar.character, cache);
  place({}, avatar);
  avatar.lights.clear();
  if (avatar.meshes.empty()) return fail(ErrorCode::Invalid, "it has no mesh to draw");
  return avatar;
}

}  // namespace dw
