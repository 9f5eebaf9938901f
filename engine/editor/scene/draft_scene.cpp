#include "editor/scene/draft_scene.h"

#include "content/colliders.h"
#include "presentation/scene/scene_plan.h"

namespace dw::editor {
namespace {

Object at_rest(const Content& content, const Object& object) {
  Object still{.id = object.id, .pose = object.pose, .visible = object.visible, .light = object.light};
  still.pieces = object.pieces;
  if (const std::optional lying = attachment_lying_for(content, object)) {
    still.pieces = lying->pieces;
    for (Piece& piece : still.pieces) piece.transform = lying->transform * piece.transform;
    still.light = lying->light;
    if (still.light) still.light->offset = lying->transform * still.light->offset;
  }
  for (Piece& piece : still.pieces) piece.material.ripples = 0;
  return still;
}

std::shared_ptr<const Content> make_still_life(const Content& content, const Place& place) {
  Place still{.id = place.id, .environment = place.environment, .collision = place.collision};
  still.objects.reserve(place.objects.size());
  for (const Object& object : place.objects) still.objects.push_back(at_rest(content, object));
  return std::make_shared<const Content>(
      Content{.rig = content.rig, .places = {{place.id, std::make_shared<const Place>(std::move(still))}}});
}

std::shared_ptr<const CollisionSet> collect_surfaces(std::span<const Object> objects) {
  Colliders colliders;
  for (uint32_t index = 0; index < objects.size(); ++index) {
    const Object& object = objects[index];
    if (object.visible) colliders.add(object, index, Solidity::Mesh, object.pose.matrix());
  }
  return build_collision_set(colliders.list());
}

/// Nothing for an object that is only a group.
std::optional<Marker::Kind> marker_kind(const Content& content, const Place& place, const Object& object) {
  if (place.find<Trigger>(object.id)) return Marker::Kind::Trigger;
  if (place.find<Portal>(object.id)) return Marker::Kind::Portal;
  if (!object.visible && !object.pieces.empty()) return Marker::Kind::Hidden;
  if (place.find<Scripted>(object.id)) return Marker::Kind::Script;
  if (object.light) return Marker::Kind::Light;
  if (object.sound) return Marker::Kind::Sound;
  const bool has_role =
      content.find_item(object.id) || place.find<Npc>(object.id) || place.find<Interactive>(object.id);
  return has_role ? std::optional(Marker::Kind::Role) : std::nullopt;
}

}  // namespace

DraftScene::DraftScene(const CompiledWorld& world, std::string_view place_id)
    : content_(world.content),
      place_(content_->find_place(place_id)),
      layout_(world.document, place_id),
      still_life_(make_still_life(*content_, *place_)),
      surfaces_(collect_surfaces(still_place().objects)),
      markers_(list_markers()) {}

std::span<const Piece> DraftScene::looks(uint32_t object) const {
  return still(object).visible ? still(object).pieces : std::span<const Piece>();
}

std::vector<Marker> DraftScene::list_markers() const {
  std::vector<bool> is_parent(layout_.size());
  for (uint32_t object = 0; object < layout_.size(); ++object) {
    if (const std::optional parent = layout_.parent(object)) is_parent[*parent] = true;
  }
  // A model of only points and lines has no surface to click on.
  const auto has_surface = [](const Piece& piece) {
    return !piece.asset || !piece.asset->model.collision_indices.empty();
  };
  std::vector<Marker> markers = {{.kind = Marker::Kind::Spawn}};
  for (uint32_t object = 0; object < layout_.size(); ++object) {
    if (std::ranges::any_of(looks(object), has_surface)) continue;
    const std::optional kind = marker_kind(*content_, *place_, place_->objects[object]);
    if (kind || !is_parent[object]) markers.push_back({kind.value_or(Marker::Kind::Group), object});
  }
  return markers;
}

Mat44 DraftScene::pose_in(const Layout& edited, uint32_t object) const {
  const Mat44 pose = place_->objects[object].pose.matrix();
  const Mat44& frame = layout_.frame(object);
  return edited.frame(object) == frame ? pose : edited.frame(object) * inverse_frame(frame) * pose;
}

AABox DraftScene::bounds_in(const Layout& edited, std::span<const uint32_t> objects) const {
  AABox of_looks;
  AABox of_positions;
  for (const uint32_t object : objects) {
    const Mat44 pose = pose_in(edited, object);
    of_positions.Encapsulate(pose.GetTranslation());
    for (const Piece& piece : looks(object)) {
      const AABox bounds = bounds_of(piece);
      if (bounds.IsValid()) of_looks.Encapsulate(bounds.Transformed(pose * piece.transform));
    }
  }
  return of_looks.IsValid() ? of_looks : of_positions;
}

AABox bounds_of(const Piece& piece) { return piece.asset ? piece.asset->model.bounds : AABox(Vec3::sZero(), 0.5F); }

}  // namespace dw::editor
