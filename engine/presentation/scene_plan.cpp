#include "presentation/scene_plan.h"

#include <algorithm>

#include "physics/motor.h"
#include "presentation/batcher.h"
#include "presentation/budgets.h"
#include "presentation/rig_budget.h"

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

class Planner {
 public:
  Planner(const Content& content, const Place& place) : content_(content), plan_{.place = &place}, batcher_(plan_) {}

  Result<ScenePlan> plan() && {
    DW_TRY(content_.rig ? add_rig(*content_.rig) : add_figures());
    const Place& place = *plan_.place;
    std::vector<BodyKey> platforms(place.objects.size());
    for (const Platform& platform : place.platforms) platforms[platform.object] = platform.key;
    for (size_t index = 0; index < place.objects.size(); ++index) {
      if (place.objects[index].visible) DW_TRY(add_object(place.objects[index], platforms[index]));
    }
    if (plan_.fixed_lights.size() > kMaxSceneLights) {
      return fail(ErrorCode::Limit, "has ", plan_.fixed_lights.size(), " lights; the limit is ", kMaxSceneLights);
    }
    reserve_objects();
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
    sockets_ = rest_pose(rig.asset->model);
    for (Mat44& socket : sockets_) socket = rig.placement * socket;
    for (const Attachment& attachment : rig.attachments) {
      const bool mirrored = is_mirrored(sockets_[attachment.node]);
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

  Result<> add_object(const Object& object, BodyKey platform) {
    const Item* item = content_.find_item(object.id);
    if (item || platform != BodyKey{}) {
      plan_.objects.push_back({&object, platform, DW_TRY(add_moving(object, item))});
      return {};
    }
    Drawable skinned = DW_TRY(batcher_.add_fixed(object.pieces, object.pose.matrix()));
    if (!skinned.skinned.empty()) plan_.objects.push_back({&object, platform, std::move(skinned)});
    if (object.light) plan_.fixed_lights.push_back(*moved(object.light, object.pose.matrix()));
    return {};
  }

  Result<Drawable> add_moving(const Object& object, const Item* item) {
    const bool is_bare = object.pieces.empty() && !object.light;
    const Attachment* attachment = is_bare && item && item->equipment && plan_.rig
                                       ? plan_.rig->find_attachment(item->equipment->attachment)
                                       : nullptr;
    const Mat44 scale = attachment ? carried_scale(*attachment) : Mat44::sIdentity();
    Drawable drawable = DW_TRY(batcher_.add_moving(attachment ? attachment->pieces : object.pieces, scale));
    drawable.light = moved(attachment ? attachment->light : object.light, scale);
    return drawable;
  }

  /// A pickup lies upright, at the size that it has in the hand.
  Mat44 carried_scale(const Attachment& attachment) const {
    const Mat44 carried = sockets_[attachment.node] * attachment.transform;
    return Mat44::sScale(Vec3(carried.GetAxisX().Length(), carried.GetAxisY().Length(), carried.GetAxisZ().Length()));
  }

  void reserve_objects() {
    for (const FrameObject& object : plan_.objects) {
      for (const Drawable::Instance& instance : object.drawable.rigid) ++plan_.moving[instance.batch].capacity;
      for (const Drawable::Instance& instance : object.drawable.skinned) ++plan_.palettes[instance.batch].capacity;
    }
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
  /// The rig's nodes at rest, in the motor's frame.
  std::vector<Mat44> sockets_;
};

}  // namespace

Result<ScenePlan> plan_scene(const Content& content, const Place& place) {
  DW_TRY(check_rig(content));
  return within(concat("place ", quote(place.id)), Planner(content, place).plan());
}

}  // namespace dw
