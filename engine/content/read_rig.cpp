#include "content/read_rig.h"

#include "physics/motor.h"

namespace dw {
namespace {

constexpr size_t kMaxHiddenNodes = 1024;

uint32_t read_node(const Field& field, const Model& model) {
  return static_cast<uint32_t>(choose(field, "node", model.nodes, &ModelNode::name).value_or(0));
}

std::vector<uint32_t> read_shown_meshes(const Field& hide, const Model& model) {
  std::vector<bool> hidden(model.nodes.size());
  for (const Field& name : hide.elements(kMaxHiddenNodes)) {
    const uint32_t node = read_node(name, model);
    if (name.ok()) hidden[node] = true;
  }
  for (size_t i = 0; i < model.nodes.size(); ++i) {
    if (model.nodes[i].parent != kNone && hidden[model.nodes[i].parent]) hidden[i] = true;
  }
  std::vector<uint32_t> shown;
  for (uint32_t i = 0; i < model.meshes.size(); ++i) {
    if (!hidden[model.meshes[i].node]) shown.push_back(i);
  }
  return shown;
}

void add_attachment(Rig& rig, const Field& field, const Assets& assets) {
  field.with_keys({"id", "node", "position", "rotation", "scale", "parts", "light"});
  Attachment attachment{
      .id = field["id"].id(),
      .node = read_node(field["node"], rig.asset->model),
      .transform = read_transform(field).matrix(),
      .pieces = read_parts(field["parts"].required(), kMaxPartsPerAttachment, assets),
      .light = read_light(field["light"]),
  };
  if (rig.find_attachment(attachment.id)) field["id"].reject(concat(quote(attachment.id), " is used twice"));
  rig.attachments.push_back(std::move(attachment));
}

void read_animation(Rig& rig, const Field& field) {
  const Model& model = rig.asset->model;
  const Field clips = field["clips"].required().with_keys({"idle", "walk", "airborne"});
  rig.idle_clip = read_clip(clips["idle"], model);
  rig.walk_clip = read_clip(clips["walk"], model);
  if (clips["airborne"]) rig.airborne_clip = read_clip(clips["airborne"], model);
  const float fraction = field["airborneAt"].number({0, 1}, 0.5F);
  if (rig.airborne_clip && field.ok()) rig.airborne_time = fraction * model.clips[*rig.airborne_clip].duration;
  rig.stride = field["stride"].number(kStrides, rig.stride);
}

void read_coats(Rig& rig, const Field& field) {
  for (const Field& coat : field["coats"].elements(kMaxCoats)) rig.coats.push_back(coat.color());
  if (rig.coats.empty()) rig.coats.push_back(0xFFFFFF);
  if (const Field material = field["coatMaterial"]) {
    choose(material, "material", rig.asset->model.materials, std::identity());
    rig.coat_material = material.name();
  }
}

}  // namespace

std::optional<Rig> read_rig(const Field& field, const Assets& assets) {
  if (!field.with_keys({"model", "clips", "airborneAt", "stride", "scale", "yaw", "offset", "coats", "coatMaterial",
                        "hide", "attachments"})) {
    return std::nullopt;
  }
  Rig rig{.asset = read_model_reference(field["model"], assets)};
  if (!rig.asset) return std::nullopt;

  rig.placement =
      Transform{
          .translation = field["offset"].vector({-100, 100}, Vec3(0, -kFeetOffset, 0)),
          .rotation = yaw_rotation(JPH::DegreesToRadians(field["yaw"].number(kDegrees, 180))),
          .scale = Vec3::sReplicate(field["scale"].number({0.0001, 1000}, 1)),
      }
          .matrix();
  read_animation(rig, field);
  read_coats(rig, field);
  rig.meshes = read_shown_meshes(field["hide"], rig.asset->model);
  if (rig.meshes.empty()) field.reject("has no mesh left to draw");
  for (const Field& attachment : field["attachments"].elements(kMaxAttachments))
    add_attachment(rig, attachment, assets);
  return rig;
}

}  // namespace dw
