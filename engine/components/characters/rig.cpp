#include "components/characters/rig.h"

#include "components/characters/avatar_keys.h"
#include "components/looks/piece_bounds.h"

namespace dw {
namespace {

using namespace types;

// As they are written.
struct WrittenAttachment {
  Attachment attachment;
  Transform transform;
};

struct WrittenRig {
  AvatarKeys avatar;
  Rig rig;
};

/// Along the longest side of the pieces' bounds.
ItemVolume volume_of(const Attachment& attachment) {
  const AABox bounds = bounds_of(attachment.pieces);
  if (!bounds.IsValid()) return {};
  const Vec3 extent = bounds.GetExtent();
  const int longest = extent.GetHighestComponentIndex();
  const float radius = (extent[(longest + 1) % 3] + extent[(longest + 2) % 3]) / 2;
  Vec3 along = Vec3::sZero();
  along.SetComponent(longest, extent[longest] - radius);
  ItemVolume volume =
      ItemVolume{bounds.GetCenter() - along, bounds.GetCenter() + along, radius}.placed(attachment.transform);
  if (volume.to.LengthSq() < volume.from.LengthSq()) std::swap(volume.from, volume.to);
  return volume;
}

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
                       own(key("pushes", &Attachment::pushes_props, flag(), "Pushes props",
                               "Its volume shoves the props that it is swung or carried into.")),
                   })
          .named("attachment")
          .titled("Attachment", "Parts that follow a node of the traveler's model.");
  return converted(std::move(written), [](const Field&, Self read) {
    read.attachment.transform = read.transform.matrix();
    read.attachment.volume = volume_of(read.attachment);
    return read.attachment;
  });
}

Rig complete(const Field& field, WrittenRig written) {
  Rig& rig = written.rig;
  field.scope().graph = nullptr;
  static_cast<Avatar&>(rig) = std::move(written.avatar).complete(field);
  if (rig.coats.empty()) rig.coats.push_back(0xFFFFFF);
  rig.lends_graph = field.ok() && rig.skeleton().humanoid && (field["graph"] || field["clips"]["model"]);
  return rig;
}

}  // namespace

Type<Rig> Rig::type() {
  using Self = WrittenRig;
  const auto own = [](const Type<Rig>& key) { return keys_of(&Self::rig, key); };
  Type<Self> written =
      record<Self>(
          {
              keys_of(&Self::avatar, AvatarKeys::keys()),
              own(key(
                  "coats", &Rig::coats,
                  list(color().named("").titled("Coat", "One colour."), kMaxCoats).with("default", R"(["#ffffff"])"),
                  "Coats", "Colours that players choose from.")),
              own(key("attachments", &Rig::attachments,
                      list(attachment_type(), kMaxAttachments).checked(check_unique_ids<Attachment>), "Attachments",
                      "What can be carried.")),
          })
          .titled("Traveler", "How players look. Without it they are plain figures.");
  return converted(std::move(written), complete);
}

std::optional<Socket> Rig::find_socket(const Attachment& attachment, const Avatar& on) const {
  const Mat44 resize = Mat44::sScale(scale() / on.scale());
  if (&on.skeleton() == &skeleton()) return Socket{attachment.node, resize};
  const Result<Humanoid>& own = skeleton().humanoid;
  const Result<Humanoid>& other = on.skeleton().humanoid;
  const auto node = static_cast<int32_t>(attachment.node);
  std::optional<size_t> index = own && other ? own->bone_over(model(), node) : std::nullopt;
  if (!index) {
    const auto named = std::ranges::find(on.model().nodes, model().nodes[node].name, &ModelNode::name);
    if (named == on.model().nodes.end()) return std::nullopt;
    return Socket{static_cast<uint32_t>(named - on.model().nodes.begin()), resize};
  }
  while (!own->has(*index) || !other->has(*index)) index = parent_bone(*index);

  // It lies from the bone as it does on the traveler, with both in a T-pose.
  const auto at_bone = [&](const Humanoid& body) {
    return Mat44::sRotationTranslation(body.facing(), body.facing() * body.position(*index));
  };
  const uint32_t target = other->node(*index);
  return Socket{target, other->frame(static_cast<int32_t>(target)).Inversed() * at_bone(*other) * resize *
                            at_bone(*own).InversedRotationTranslation() * own->frame(node)};
}

const Attachment* Rig::find_attachment(std::string_view attachment_id) const {
  const auto found = std::ranges::find(attachments, attachment_id, &Attachment::id);
  return found == attachments.end() ? nullptr : &*found;
}

}  // namespace dw
