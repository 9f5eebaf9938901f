#include "editor/scene/draft_scene.h"

#include "physics/geometry.h"
#include "presentation/scene/planning/scene_plan.h"

namespace dw::editor {
namespace {

Object at_rest(const Content& content, const Object& object) {
  Object still{.id = object.id, .pose = object.pose, .visible = object.visible, .light = object.light};
  still.pieces = object.pieces;
  if (const std::optional lying = attachment_lying_for(content, object)) {
    still.pieces = lying->pieces;
    for (Piece& piece : still.pieces) piece.transform = lying->transform * piece.transform;
    still.light = lying->light;
    if (still.light) still.light = still.light->placed(lying->transform);
  }
  for (Piece& piece : still.pieces) piece.material.ripples = 0;
  return still;
}

std::shared_ptr<const Content> make_still_life(const Content& content, const Place& place) {
  Place still{.id = place.id, .environment = place.environment, .cells = place.cells, .collision = place.collision};
  still.objects.reserve(place.objects.size());
  for (const Object& object : place.objects) still.objects.push_back(at_rest(content, object));
  for (const Door& door : place.all<Door>()) {
    if (door.frame) still.objects[door.object].pieces.push_back(*door.frame);
  }
  still.components.edit<Text>() = place.all<Text>();
  still.components.edit<Poster>() = place.all<Poster>();
  still.components.edit<Particles>() = place.all<Particles>();
  still.components.edit<Terrain>() = place.all<Terrain>();
  return std::make_shared<const Content>(
      Content{.rig = content.rig,
              .cues = content.cues,
              .places = {{place.id, std::make_shared<const Place>(std::move(still))}}});
}

std::map<uint32_t, std::vector<Piece>> list_stand_ins(const Place& still) {
  /// Metres.
  constexpr float kThickness = 0.01F;
  std::map<uint32_t, std::vector<Piece>> looks;
  const auto add_box = [&](uint32_t object, const Mat44& frame, Vec3 size) {
    looks.try_emplace(object, still.objects[object].pieces)
        .first->second.push_back({.transform = frame.PreScaled(Vec3::sMax(size, Vec3::sReplicate(kThickness)))});
  };
  for (const Text& text : still.all<Text>()) add_box(text.object, text.transform, text.extent_of(text.content));
  for (const Poster& poster : still.all<Poster>()) add_box(poster.object, poster.transform, Vec3(1, 1, 0));
  for (const Terrain& terrain : still.all<Terrain>()) {
    const AABox& bounds = terrain.landscape->collision->bounds();
    add_box(terrain.object, terrain.transform.PreTranslated(bounds.GetCenter()), bounds.GetSize());
  }
  return looks;
}

CompiledPrefab find_source(const CompiledWorld& world, std::string_view id) {
  if (id.starts_with(kPrefabMark)) return *find_sorted(world.prefabs, id.substr(1));
  return {std::string(id), find_sorted(world.places, id)->bytes, find_sorted(world.content->places, id)->place};
}

/// Nothing for an object that is only a group.
std::optional<Marker::Kind> marker_kind(const Content& content, const Place& place, const Object& object) {
  if (place.find<Trigger>(object.id)) return Marker::Kind::Trigger;
  if (place.find<Portal>(object.id)) return Marker::Kind::Portal;
  if (!object.visible && !object.pieces.empty()) return Marker::Kind::Hidden;
  if (place.find<Scripted>(object.id)) return Marker::Kind::Script;
  if (place.find<Particles>(object.id)) return Marker::Kind::Particles;
  if (object.light) return Marker::Kind::Light;
  if (object.sound || place.find<MusicZone>(object.id) || place.find<VoiceZone>(object.id)) return Marker::Kind::Sound;
  const bool has_role =
      content.find_item(object.id) || place.find<Npc>(object.id) || place.find<Interactive>(object.id);
  return has_role ? std::optional(Marker::Kind::Role) : std::nullopt;
}

}  // namespace

bool has_place_or_prefab(const CompiledWorld& world, std::string_view id) {
  return id.starts_with(kPrefabMark) ? find_sorted(world.prefabs, id.substr(1)) != nullptr
                                     : world.content->find_place(id) != nullptr;
}

DraftScene::DraftScene(const CompiledWorld& world, std::string_view place_id, PerCell<CellView>& cells,
                       ContentCache& cache)
    : id_(place_id),
      content_(world.content),
      source_(find_source(world, place_id)),
      place_(source_.place.get()),
      layout_(source_.place, as_text(*source_.bytes)),
      still_life_(make_still_life(*content_, *place_)),
      stand_ins_(list_stand_ins(still_place())) {
  std::set<std::string_view> groups;
  for (const CellList::Entry& entry : place_->cells.loaded()) groups.insert_range(entry.cell->groups);
  const CellView own = view_of(0, static_cast<uint32_t>(place_->objects.size()), groups, cache);
  markers_ = {{.kind = Marker::Kind::Spawn}};
  markers_.append_range(own.markers);

  cells.forget_unused();
  std::vector<JoinedSet> surfaces;
  for (const auto& [cell, first] : place_->cells.loaded()) {
    const auto view = *cells.obtain(cell, [&]() -> Result<CellView> {
      return view_of(first, static_cast<uint32_t>(cell->objects.size()), groups, cache);
    });
    surfaces.push_back({view->surfaces, first});
    for (const auto& [kind, object] : view->markers) markers_.push_back({kind, first + object});
  }
  surfaces_ = join(*own.surfaces, std::move(surfaces));
}

size_t DraftScene::text_bytes() const {
  size_t bytes = source_.bytes->size();
  for (const CellList::Entry& entry : place_->cells.loaded()) bytes += entry.cell->text->size();
  return bytes;
}

std::span<const Piece> DraftScene::looks(uint32_t object) const {
  if (!still(object).visible) return {};
  const auto more = stand_ins_.find(object);
  return more == stand_ins_.end() ? still(object).pieces : more->second;
}

void DraftScene::add_surfaces(Colliders& colliders, uint32_t object, const Mat44& pose, uint32_t first) const {
  std::span<const Piece> pieces = looks(object);
  if (const Terrain* terrain = place_->components.find<Terrain>(object); terrain && !pieces.empty()) {
    colliders.add(*terrain, Solidity::Mesh, pose);
    pieces = pieces.first(pieces.size() - 1);
  }
  for (const Piece& piece : pieces) colliders.add(piece, object - first, Solidity::Mesh, pose);
}

CellView DraftScene::view_of(uint32_t first, uint32_t count, const std::set<std::string_view>& groups,
                             ContentCache& cache) const {
  // A model of only points and lines has no surface to click on.
  const auto has_surface = [](const Piece& piece) { return !piece.is_hollow(); };
  Colliders colliders;
  Objects unseen;
  for (uint32_t object = first; object < first + count; ++object) {
    add_surfaces(colliders, object, still(object).pose.matrix(), first);
    if (std::ranges::none_of(looks(object), has_surface)) unseen.push_back(object);
  }
  std::set<std::optional<uint32_t>> parents;
  for (uint32_t object = first; object < first + count && !unseen.empty(); ++object)
    parents.insert(layout_.parent(object));

  CellView view{colliders.build(cache).colliders, {}};
  for (const uint32_t object : unseen) {
    const Object& compiled = place_->object(object);
    const std::optional kind = marker_kind(*content_, *place_, compiled);
    if (kind || !(parents.contains(object) || groups.contains(compiled.id)))
      view.markers.push_back({kind.value_or(Marker::Kind::Group), object - first});
  }
  return view;
}

Mat44 DraftScene::pose_in(const Layout& edited, uint32_t object) const {
  const Mat44 pose = place_->object(object).pose.matrix();
  if (!edited.has_placed()) return pose;
  const Mat44 frame = layout_.frame(object);
  const Mat44 moved = edited.frame(object);
  return moved == frame ? pose : moved * inverse_frame(frame) * pose;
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

}  // namespace dw::editor
