#include "components/looks/rig.h"

#include "components/lookups.h"
#include "physics/motor.h"

namespace dw {
namespace {

using namespace types;

constexpr size_t kMaxHiddenNodes = 1024;

// As they are written.
struct WrittenAttachment {
  Attachment attachment;
  Transform transform;
};

struct WrittenRig {
  Rig rig;
  float airborne_at = 0.5F;
  float scale = 1;
  float yaw = kPi;
  Vec3 offset = Vec3(0, -kFeetOffset, 0);
  std::vector<uint32_t> hidden_nodes;
};

Type<Attachment> attachment_type() {
  using Self = WrittenAttachment;
  const auto own = [](const Type<Attachment>& key) { return keys_of(&Self::attachment, key); };
  Type<Self> written =
      record<Self>({
                       own(required(key("id", &Attachment::id, id(), "Id", "What equipment calls it."))),
                       own(required(key("node", &Attachment::node, node(), "Node", "The node that it follows."))),
                       keys_of(&Self::transform, position_key("In that node's frame.")),
                       keys_of(&Self::transform, rotation_and_scale_keys()),
                       own(required(key("parts", &Attachment::pieces, parts_type(kMaxPartsPerAttachment), "Parts",
                                        "Its shapes and models."))),
                       own(key("light", &Attachment::light, Light::type())),
                   })
          .named("attachment")
          .titled("Attachment", "Parts that follow a node of the traveler's model.");
  return converted(std::move(written), [](const Field&, Self read) {
    read.attachment.transform = read.transform.matrix();
    return read.attachment;
  });
}

/// The indices of the meshes or lights whose nodes are shown.
template <class Thing>
std::vector<uint32_t> shown_of(const std::vector<Thing>& things, const std::vector<bool>& nodes) {
  std::vector<uint32_t> shown;
  for (uint32_t i = 0; i < things.size(); ++i) {
    if (nodes[things[i].node]) shown.push_back(i);
  }
  return shown;
}

Rig complete(const Field& field, WrittenRig written) {
  Rig& rig = written.rig;
  const Model& model = rig.asset->model;
  rig.placement = Transform{written.offset, yaw_rotation(written.yaw), Vec3::sReplicate(written.scale)}.matrix();
  if (rig.airborne_clip) rig.airborne_time = written.airborne_at * model.clips[*rig.airborne_clip].duration;
  if (rig.coats.empty()) rig.coats.push_back(0xFFFFFF);
  const std::vector<bool> shown = NodeChoice{.hidden = written.hidden_nodes}.shown_in(model);
  rig.meshes = shown_of(model.meshes, shown);
  rig.lights = shown_of(model.lights, shown);
  if (rig.meshes.empty()) field.reject("has no mesh left to draw");
  return rig;
}

}  // namespace

Type<Rig> Rig::type() {
  using Self = WrittenRig;
  const auto own = [](const Type<Rig>& key) { return keys_of(&Self::rig, key); };
  Type<Self> written =
      record<Self>(
          {
              own(required(key("model", &Rig::asset, own_model(), "Model", "Any glTF character."))),
              own(required(group<Rig>(
                  "clips", "Clips", "Of that model.",
                  {
                      required(key("idle", &Rig::idle_clip, clip(), "Idle", "Loops while it stands.")),
                      required(key("walk", &Rig::walk_clip, clip(), "Walk", "Loops while it walks.")),
                      key("airborne", &Rig::airborne_clip, clip(), "Airborne", "One of its poses is held in the air."),
                  }))),
              key("airborneAt", &Self::airborne_at, number({0, 1}), "Airborne pose",
                  "Which pose, as a fraction of that clip."),
              own(key("stride", &Rig::stride, types::stride())),
              key("scale", &Self::scale, number({0.0001, 1000}, "×"), "Scale", "Of the model."),
              key("yaw", &Self::yaw, angle(kDegrees), "Turn", "Degrees that turn the model to face -Z."),
              key("offset", &Self::offset, vector({-100, 100}, "m"), "Offset",
                  "From the capsule's centre to the model's origin."),
              own(key(
                  "coats", &Rig::coats,
                  list(color().named("").titled("Coat", "One colour."), kMaxCoats).with("default", R"(["#ffffff"])"),
                  "Coats", "Colours that players choose from.")),
              own(key("coatMaterial", &Rig::coat_material, material_name(), "Coat material",
                      "The model's material whose colour is multiplied by the coat's.")),
              key("hide", &Self::hidden_nodes, list(node().titled("Node", ""), kMaxHiddenNodes), "Hidden nodes",
                  "Not drawn, with their descendants."),
              own(key("attachments", &Rig::attachments,
                      list(attachment_type(), kMaxAttachments).checked(check_unique_ids<Attachment>), "Attachments",
                      "What can be carried.")),
          })
          .titled("Traveler", "How players look. Without it they are plain figures.");
  return converted(std::move(written), complete);
}

const Attachment* Rig::find_attachment(std::string_view attachment_id) const {
  const auto found = std::ranges::find(attachments, attachment_id, &Attachment::id);
  return found == attachments.end() ? nullptr : &*found;
}

}  // namespace dw
