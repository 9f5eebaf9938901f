#include "presentation/scene/scene_plan.h"

#include <algorithm>
#include <map>

#include "core/profile.h"
#include "physics/motor.h"
#include "presentation/scene/batcher.h"
#include "presentation/scene/budgets.h"
#include "simulation/state/queries.h"

namespace dw {
namespace {

constexpr Color kFigureCoats[] = {0xB5533C, 0x3F7D8C, 0x6F8F45, 0xC79A3B};

/// A robe, a head, and a visor that shows where it faces.
std::array<Piece, 3> figure_pieces(Color coat) {
  const auto piece = [](Shape shape, Color color, Vec3 position, Vec3 size) {
    return Piece{shape, nullptr, {.color = color}, Mat44::sTranslation(position).PreScaled(size)};
  };
  return {
      piece(Shape::Cone, coat, Vec3(0, 0.68F - kFeetOffset, 0), Vec3(0.6F, 1.36F, 0.6F)),
      piece(Shape::Sphere, 0xE8D9C0, Vec3(0, 0.56F, 0), Vec3::sReplicate(0.4F)),
      piece(Shape::Box, 0x2B2A33, Vec3(0, 0.59F, -0.16F), Vec3(0.24F, 0.07F, 0.1F)),
  };
}

std::optional<PointLight> moved(std::optional<PointLight> light, const Mat44& transform) {
  if (light) light->offset = transform * light->offset;
  return light;
}

Result<> check_count(size_t count, size_t limit, std::string_view what) {
  if (count <= limit) return {};
  return fail(ErrorCode::Limit, "has ", count, " ", what, "; the limit is ", limit);
}

/// The index of the object's component among the place's of that kind, if it has one.
template <class Kind>
std::optional<uint32_t> find_index(const Place& place, uint32_t object) {
  const Kind* found = place.components.find<Kind>(object);
  return found ? std::optional(static_cast<uint32_t>(found - place.all<Kind>().data())) : std::nullopt;
}

class Planner {
 public:
  Planner(const Content& content, const Place& place) : content_(content), plan_{.place = &place}, batcher_(plan_) {}

  Result<ScenePlan> plan() && {
    DW_TRY(content_.rig ? add_rig(*content_.rig) : add_figures());
    batcher_.set_tinted(content_.has_scripts);
    const Place& place = *plan_.place;
    for (uint32_t index = 0; index < place.objects.size(); ++index) DW_TRY(add_object(index));
    for (const Prop& prop : place.all<Prop>()) plan_.props.push_back(DW_TRY(add_looks(place.objects[prop.object], 1)));
    for (const Template& source : place.templates) {
      plan_.templates.push_back(DW_TRY(add_looks(source.object, source.limit, source.find<Npc>())));
    }
    DW_TRY(check_count(lights_ + plan_.fixed_lights.size(), kMaxSceneLights, "lights"));
    DW_TRY(check_count(sounds_, kMaxSceneSounds, "sounds"));
    DW_TRY(reserve_palette());
    reserve_travelers();
    return std::move(plan_);
  }

 private:
  /// The rig and all that it may carry are listed whoever is in view, so the renderer never drops them.
  Result<> add_rig(const Rig& rig) {
    plan_.rig = &rig;
    plan_.palettes.push_back({.model = batcher_.list_model(*rig.asset),
                              .layout = PaletteLayout(rig.asset->model, rig.meshes),
                              .tinted_material = rig.coat_material});
    const std::vector<Mat44> sockets = rest_pose(rig.asset->model);
    for (const Attachment& attachment : rig.attachments) {
      const bool mirrored = is_mirrored(rig.placement * sockets[attachment.node]);
      plan_.attachments.push_back(DW_TRY(batcher_.add_carried(attachment.pieces, attachment.transform, mirrored)));
      plan_.attachments.back().light = moved(attachment.light, attachment.transform);
    }
    return {};
  }

  Result<> add_figures() {
    for (const Color coat : kFigureCoats) {
      plan_.figures.push_back(DW_TRY(batcher_.add_moving(figure_pieces(coat), Mat44::sIdentity())));
    }
    return {};
  }

  Result<> add_object(uint32_t index) {
    const Place& place = *plan_.place;
    const Object& object = place.objects[index];
    if (!(object.visible || object.can_appear) || slots_.contains(index) || find_index<Prop>(place, index)) return {};

    FrameObject placed{.index = index,
                       .is_body = find_index<Platform>(place, index) || find_index<Door>(place, index),
                       .npc = find_index<Npc>(place, index)};
    if (placed.is_body || object.sound || can_slide(place, object)) placed.key = body_key(object.id);
    if (object.carrier) {
      DW_TRY(add_object(*object.carrier));
      placed.carrier = slots_.at(*object.carrier);
    }
    if (placed.is_body || placed.npc || placed.carrier || object.animation || object.is_dynamic ||
        content_.find_item(object.id)) {
      placed.looks = DW_TRY(add_looks(object, 1, placed.npc ? &place.all<Npc>()[*placed.npc] : nullptr));
    } else {
      placed.looks = DW_TRY(add_fixed(index));
      if (placed.looks.drawable.skinned.empty() && !object.sound) return {};
    }
    slots_.emplace(index, static_cast<uint32_t>(plan_.objects.size()));
    plan_.objects.push_back(std::move(placed));
    return {};
  }

  /// Returns what is left for each frame to do.
  Result<Looks> add_fixed(uint32_t index) {
    const Object& object = plan_.place->objects[index];
    Looks looks{.object = &object, .drawable = DW_TRY(batcher_.add_fixed(object, index))};
    if (object.light) plan_.fixed_lights.push_back({*moved(object.light, object.pose.matrix()), index});
    DW_TRY(reserve(looks, 1));
    return looks;
  }

  /// For an object that moves, of which a frame shows at most `copies`.
  Result<Looks> add_looks(const Object& object, uint32_t copies, const Npc* npc = nullptr) {
    Looks looks{.object = &object};
    if (!object.visible && !object.can_appear) return looks;

    std::span<const Piece> pieces = object.pieces;
    std::optional<uint32_t> idle = object.animation ? object.animation->clip : std::nullopt;
    if (npc && npc->idle_clip) idle = npc->idle_clip;
    if (const std::optional<uint32_t> walk = npc ? npc->walk_clip : std::nullopt; idle || walk) {
      looks.animated = static_cast<uint32_t>(plan_.animated_models.size());
      AnimatedModel& animated = plan_.animated_models.emplace_back(DW_TRY(batcher_.add_animated(pieces.front())));
      animated.clips.idle = idle;
      animated.clips.walk = walk;
      pieces = pieces.subspan(1);
    }
    const std::optional<Attachment> attachment = attachment_lying_for(content_, object);
    const Mat44 scale = attachment ? attachment->transform : Mat44::sIdentity();
    looks.drawable = DW_TRY(batcher_.add_moving(attachment ? attachment->pieces : pieces, scale));
    looks.drawable.light = moved(attachment ? attachment->light : object.light, scale);
    DW_TRY(batcher_.count_copies(object.pieces, copies - 1));
    DW_TRY(reserve(looks, copies));
    return looks;
  }

  Result<> reserve(const Looks& looks, uint32_t copies) {
    for (const Drawable::Instance& instance : looks.drawable.rigid) plan_.moving[instance.batch].capacity += copies;
    for (const Drawable::Instance& instance : looks.drawable.skinned) plan_.palettes[instance.batch].capacity += copies;
    if (looks.drawable.light) lights_ += copies;
    if (looks.object->sound) sounds_ += copies;
    if (!looks.animated) return {};

    const AnimatedModel& animated = plan_.animated_models[*looks.animated];
    for (const AnimatedModel::RigidMesh& rigid : animated.meshes) plan_.moving[rigid.batch].capacity += copies;
    if (animated.palette_batch) plan_.palettes[*animated.palette_batch].capacity += copies;
    animated_nodes_ += animated.clips.model->nodes.size() * copies;
    return check_count(animated_nodes_, kMaxAnimatedNodes, "nodes in models that play clips");
  }

  /// Travelers get the matrices that the scene's skins leave.
  Result<> reserve_palette() {
    uint64_t scene = 0;
    for (const PaletteBatch& batch : plan_.palettes) scene += uint64_t{batch.capacity} * batch.layout.size();
    const size_t traveler = plan_.rig ? plan_.palettes.front().layout.size() : 0;
    if (scene + traveler > kMaxPaletteMatrices) {
      return fail(ErrorCode::Limit, "its skinned models take ", scene, " palette matrices and a traveler ", traveler,
                  "; together they may take ", kMaxPaletteMatrices);
    }
    const uint64_t fitting = traveler > 0 ? (kMaxPaletteMatrices - scene) / traveler : kMaxShownTravelers;
    plan_.traveler_capacity = static_cast<uint32_t>(std::min<uint64_t>(fitting, kMaxShownTravelers));
    if (plan_.rig) plan_.palettes.front().capacity = plan_.traveler_capacity;
    return {};
  }

  void reserve_travelers() {
    std::vector<uint32_t> each(plan_.moving.size());
    for (const Drawable& drawable : plan_.rig ? plan_.attachments : plan_.figures) {
      for (const Drawable::Instance& instance : drawable.rigid) {
        // A traveler is one figure, but may carry several attachments.
        each[instance.batch] = plan_.rig ? std::min<uint32_t>(each[instance.batch] + 1, kMaxActorInstances) : 1;
      }
    }
    for (size_t batch = 0; batch < each.size(); ++batch) {
      plan_.moving[batch].capacity += each[batch] * plan_.traveler_capacity;
    }
  }

  const Content& content_;
  ScenePlan plan_;
  Batcher batcher_;
  /// From an index into the place's objects to one into the plan's.
  std::map<uint32_t, uint32_t> slots_;
  /// Those that move.
  size_t lights_ = 0;
  size_t sounds_ = 0;
  size_t animated_nodes_ = 0;
};

}  // namespace

std::optional<Attachment> attachment_lying_for(const Content& content, const Object& object) {
  if (!object.pieces.empty() || object.light || !content.rig) return std::nullopt;
  const Rig& rig = *content.rig;
  const Item* item = content.find_item(object.id);
  const Attachment* held = item && item->equipment ? rig.find_attachment(item->equipment->attachment) : nullptr;
  if (!held) return std::nullopt;

  const Mat44 hand = rig.placement * rest_pose(rig.asset->model)[held->node] * held->transform;
  Attachment lying = *held;
  lying.transform = Mat44::sScale(axis_lengths(hand));
  return lying;
}

Result<ScenePlan> plan_scene(const Content& content, const Place& place) {
  DW_ZONE();
  DW_TRY(check_rig(content));
  return within({"places", place.id}, concat("place ", quote(place.id)), Planner(content, place).plan());
}

}  // namespace dw
