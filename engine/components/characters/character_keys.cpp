#include "components/characters/character_keys.h"

#include "animation/humanoid/shared_clips.h"
#include "components/characters/graph_keys.h"
#include "core/text.h"

namespace dw {
namespace {

using namespace types;

constexpr size_t kMaxMaskNames = 16;
/// Metres, for the plain three clips.
constexpr float kPlainStride = 1.5F;
/// In place of a node, for a bone that was found wrongly.
constexpr std::string_view kNoNode = "none";

struct Role {
  std::string_view key;
  std::optional<ClipRef> ClipRoles::* clip;
  Prose title;
  Prose description;
};

/// The plain three come first.
constexpr Role kRoles[] = {
    {"idle", &ClipRoles::idle, "Idle", "Loops while it stands."},
    {"walk", &ClipRoles::walk, "Walk", "Loops while it walks."},
    {"airborne", &ClipRoles::airborne, "Airborne", "One of its poses is held in the air, unless it has a fall."},
    {"run", &ClipRoles::run, "Run", "Takes over from the walk by 3.2 m/s."},
    {"back", &ClipRoles::back, "Back", "Loops while it goes backward, as in first person."},
    {"left", &ClipRoles::left, "Left", "Loops while it steps sideways."},
    {"right", &ClipRoles::right, "Right", "Loops while it steps sideways."},
    {"jump", &ClipRoles::jump, "Jump", "Plays once as it rises."},
    {"fall", &ClipRoles::fall, "Fall", "Loops while it falls."},
    {"land", &ClipRoles::land, "Land", "Plays once as it lands on the spot."},
    {"climb", &ClipRoles::climb, "Climb", "Loops on a ladder."},
    {"carry", &ClipRoles::carry, "Carry", "For the upper body, while it holds a prop."},
    {"sit", &ClipRoles::sit, "Sit", "Loops on a seat."},
};

/// The object's model as it shows it, with the bones that the importer found, and those that `bones` corrects.
void read_skeleton(const Field& bones, CharacterKeys& read) {
  ReadScope& scope = bones.scope();
  if (!scope.model || !bones.ok()) return bones ? bones.reject("needs the object to have a \"model\"") : void();
  const std::shared_ptr<const ModelAsset> asset = cut_for(bones, scope.model, scope.shown);
  std::vector<int32_t> nodes = asset->model.anatomy.bones;
  if (bones.with_keys(bone_names())) nodes.resize(kBoneCount, kNone);
  for (size_t index = 0; index < kBoneCount && bones; ++index) {
    const Field name = bones[bone_names()[index]];
    if (!name) continue;
    const std::vector<ModelNode>& all = asset->model.nodes;
    const bool is_none = name.name() == kNoNode && !std::ranges::contains(all, kNoNode, &ModelNode::name);
    nodes[index] = is_none ? kNone : static_cast<int32_t>(choose(name, "node", all, &ModelNode::name).value_or(0));
  }
  if (!bones.ok()) return;
  read.skeleton = scope.skeleton = Skeleton::obtain(asset, scope.cache, nodes);
}

Type<CharacterKeys> bones_key() {
  Type<CharacterKeys> bones;
  for (const std::string_view name : bone_names()) {
    TypeInfo info = node().info;
    info.title = name;
    info.description = "The node that is this bone, or \"none\".";
    info.keywords["x-bone"] = name;
    bones.info.add_key({name, std::make_shared<const TypeInfo>(std::move(info))});
  }
  return unread_key<CharacterKeys>("bones", std::move(bones).named("bones").with("default", "{}"), "Bones",
                                   "A humanoid's nodes, where they were not found by themselves, or wrongly.");
}

Type<CharacterKeys> clips_type() {
  Type<CharacterKeys> clips = record<CharacterKeys>(
      {unread_key<CharacterKeys>("model", asset<ModelAsset>(), "Model", "Another humanoid, whose clips these are.")});
  for (const Role& role : kRoles)
    clips.info.embed(unread_key<CharacterKeys>(role.key, clip(), role.title, role.description).info, {});
  clips.info.embed(
      key("shared", &CharacterKeys::shares, flag(), "Shared clips",
          "They take the other roles of a humanoid. Off by default if it names only idle, walk and airborne.")
          .info,
      {});
  return std::move(clips).named("clips").with("default", "{}");
}

void read_roles(const Field& clips, CharacterKeys& read) {
  const std::shared_ptr<const ModelAsset> model = clips["model"] ? asset<ModelAsset>().read(clips["model"]) : nullptr;
  for (const Role& role : kRoles) {
    const Field name = clips[role.key];
    if (!name) continue;
    read.roles.*role.clip = read_clip(name, model);
    if (clips.ok()) check_fit(name, *(read.roles.*role.clip));
  }
}

}  // namespace

ClipRef read_clip(const Field& name, const std::shared_ptr<const ModelAsset>& model) {
  static const Type<uint32_t> type = clip();
  ReadScope& scope = name.scope();
  const bool is_own = !model || model == scope.model;
  const std::shared_ptr<const ModelAsset> own = scope.model;
  if (!is_own) scope.model = model;
  const uint32_t index = name ? type.read(name) : 0;
  if (!name && scope.model && scope.model->model.clips.empty()) name.reject("its model has no clips");
  scope.model = own;
  if (is_own && !scope.skeleton) name.reject("needs a \"model\"");
  if (!name.ok()) return {};
  return {is_own ? scope.skeleton : Skeleton::obtain(model, scope.cache), index};
}

void check_fit(const Field& field, const ClipRef& clip) {
  const Skeleton* own = field.scope().skeleton.get();
  if (!own) return field.reject("needs the object to have a \"model\"");
  if (clip.fits(*own)) return;
  const bool is_ours = !own->humanoid;
  field.reject(concat(is_ours ? "this model" : "the clip's model",
                      " is not a humanoid, so the clip cannot be retargeted: ",
                      (is_ours ? own : clip.source.get())->humanoid.error().message));
}

Type<ClipKeys> ClipKeys::keys() {
  return record<ClipKeys>({key("model", &ClipKeys::model, asset<ModelAsset>(), "Model",
                               "Another model, or a .vrma, whose clip it is. Without a clip, its first."),
                           unread_key<ClipKeys>("clip", types::clip(), "Clip", "By its name or its index."),
                           key("shared", &ClipKeys::shared, choice<uint32_t>("shared clip", shared_clip_names()),
                               "Shared clip", "In place of those two: one that every humanoid has.")})
      .with("not", R"({"required": ["shared"], "anyOf": [{"required": ["clip"]}, {"required": ["model"]}]})")
      .checked([](const Field& field, ClipKeys& read) {
        if (read.shared && (field["clip"] || read.model))
          field["shared"].reject("cannot stand beside \"clip\" or \"model\"");
        if (read.shared) read.clip = ClipRef{nullptr, *read.shared};
        if (field["clip"] || read.model) read.clip = read_clip(field["clip"], read.model);
      });
}

Type<Overlay> overlay_keys() {
  Type<std::string> part = name().with("examples", R"(["spine", "leftUpperArm", "rightUpperArm", "head"])");
  return record<Overlay>(
      {key("mask", &Overlay::mask, list(std::move(part).titled("Part", ""), kMaxMaskNames), "Mask",
           "Only these bones or nodes play it, with their descendants. \"spine\" is the upper body."),
       key("additive", &Overlay::is_additive, flag(), "Additive",
           "Adds how the clip differs from its own first frame, instead of replacing the pose."),
       key("weight", &Overlay::weight, number({0, 1}), "Weight", "How much of it is shown.")});
}

void check_mask(const Field& mask, const Skeleton& skeleton) {
  for (const Field& part : mask.elements(kMaxMaskNames)) {
    if (skeleton.find_node(part.name()) || (skeleton.humanoid && std::ranges::contains(bone_names(), part.name())))
      continue;
    std::vector<std::string_view> names(std::from_range,
                                        skeleton.model().nodes | std::views::transform(&ModelNode::name));
    if (skeleton.humanoid) names.insert_range(names.begin(), bone_names());
    part.choice("bone or node", names);
  }
}

Type<CharacterKeys> CharacterKeys::keys() {
  using Self = CharacterKeys;
  return record<Self>({
      unread_key<Self>("clips", clips_type(), "Clips",
                       "For the default graph. A humanoid needs none: it has the shared ones."),
      keys_of(&Self::roles, key("stride", &ClipRoles::stride, types::stride())),
      unread_key<Self>("graph", graph_type()),
      key("feet", &Self::plants_feet, flag(), "Plant feet",
          "Sets a humanoid's feet on the ground. On by default, unless it has only the plain clips."),
      key("gaze", &Self::looks_around, flag(), "Look around",
          "Turns a humanoid's head to whoever is near. The same default."),
      bones_key(),
  });
}

void CharacterKeys::read(const Field& owner) {
  static const Type<CharacterKeys> clips = clips_type();
  static const Type<std::vector<Layer>> layers = graph_type();
  owner.scope().skeleton = nullptr;
  read_skeleton(owner["bones"], *this);
  if (owner["clips"]) clips.read(owner["clips"], *this);
  read_roles(owner["clips"], *this);
  if (!owner["graph"] || !owner.ok()) return;
  if (!skeleton) return owner["graph"].reject("needs the object to have a \"model\"");
  graph = layers.read(owner["graph"]);
}

bool CharacterKeys::lacks_clips(const Field& owner) {
  return !owner["graph"] && std::ranges::none_of(kRoles, [&](const Role& role) { return !!owner["clips"][role.key]; });
}

std::shared_ptr<const Character> CharacterKeys::complete(const Field& owner) && {
  if (!owner.ok() || !skeleton) return nullptr;
  const auto is_given = [&](const Role& role) { return (roles.*role.clip).has_value(); };
  const bool is_plain = !graph && !shares.value_or(false) && !owner["clips"]["model"] &&
                        std::ranges::any_of(std::span(kRoles).first(3), is_given) &&
                        std::ranges::none_of(std::span(kRoles).subspan(3), is_given);
  const bool is_humanoid = skeleton->humanoid.has_value();
  for (const Field& asked : {owner["clips"]["shared"], owner["feet"], owner["gaze"]}) {
    if (asked.flag(false) && !is_humanoid)
      asked.reject("the model is not a humanoid: " + skeleton->humanoid.error().message);
  }
  if (is_plain && !roles.stride) roles.stride = kPlainStride;

  ReadScope& scope = owner.scope();
  std::string inputs =
      concat("character", std::bit_cast<uintptr_t>(skeleton.get()), roles.idle ? roles.idle->index : UINT32_MAX);
  for (const std::string_view key : {"clips", "stride", "airborneAt", "graph", "feet", "gaze"})
    inputs += owner[key] ? canonical_json(owner[key].value()) : "-";
  for (const Digest& asset : scope.named) inputs += asset.hex();
  return scope.cache.obtain<Character>(sha256(inputs), [&] {
    const bool is_full = is_humanoid && !is_plain;
    std::vector<Layer> layers = graph.value_or(std::vector<Layer>(1));
    if (layers.front().states.empty())
      layers.insert_range(layers.erase(layers.begin()), default_graph(roles, is_full && shares.value_or(true)));
    return std::make_shared<const Character>(skeleton, std::move(layers), is_humanoid && plants_feet.value_or(is_full),
                                             is_humanoid && looks_around.value_or(is_full), is_plain);
  });
}

}  // namespace dw
