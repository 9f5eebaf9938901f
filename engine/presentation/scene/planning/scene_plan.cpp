#include "presentation/scene/planning/scene_plan.h"

#include <algorithm>
#include <map>

#include "core/profile.h"
#include "physics/motor.h"
#include "presentation/scene/budgets.h"
#include "presentation/scene/detail.h"
#include "presentation/scene/planning/batcher.h"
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

void add_light(Drawable& drawable, const std::optional<Light>& light, const Mat44& transform) {
  if (light) drawable.lights.push_back(light->placed(transform));
}

/// An object, with where its components are.
struct Subject {
  const Object& object;
  const Components& components;
  uint32_t index = 0;

  template <class Kind>
  const Kind* find() const {
    return components.find<Kind>(index);
  }
};

Piece with_model(Piece piece, std::shared_ptr<const ModelAsset> asset) {
  piece.asset = std::move(asset);
  return piece;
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
  Planner(const Content& content, const Place& place)
      : content_(content), plan_{.place = &place, .content = &content}, batcher_(plan_) {}

  Result<ScenePlan> plan(CellPlans& cells) && {
    if (content_.rig) DW_TRY(add_rig(*content_.rig));
    if (needs_figures()) DW_TRY(add_figures());
    const Place& place = *plan_.place;
    for (uint32_t index = 0; index < place.objects.size(); ++index) DW_TRY(add_object(index));
    for (const Prop& prop : place.all<Prop>()) plan_.props.push_back(DW_TRY(add_looks(subject(prop.object), 1)));
    for (const Template& source : place.templates) {
      plan_.templates.push_back(DW_TRY(add_looks({source.object, source.components}, source.limit)));
    }
    for (const Terrain& terrain : place.all<Terrain>()) DW_TRY(add_terrain(terrain));
    plan_.fixed = {std::make_shared<const FixedSet>(batcher_.take_fixed()),
                   {std::from_range, std::views::iota(0U, static_cast<uint32_t>(plan_.batches.size()))}};
    for (const CellList::Entry& entry : place.cells.loaded()) {
      const auto cell = DW_TRY(cells.obtain(entry.cell, [&] { return Batcher::plan_cell(*entry.cell); }));
      plan_.cells.push_back({{cell, &cell->fixed}, DW_TRY(batcher_.add_cell(*cell))});
    }
    if (const std::optional<Panorama>& sky = place.environment.panorama) {
      batcher_.list_image(sky->image.get());
      batcher_.list_texture(sky->image->daylight->light_map, AssetKind::Image, sky->image->source);
    }
    fit_budgets(plan_.textures);
    DW_TRY(check_count(lights_, kMaxSceneLights, "lights"));
    DW_TRY(check_count(sounds_, kMaxSceneSounds, "sounds"));
    DW_TRY(check_palette());
    return std::move(plan_);
  }

 private:
  /// The rig and all that it may carry are listed whoever is in view, so the renderer never drops them.
  Result<> add_rig(const Rig& rig) {
    add_avatar(rig, rig);
    for (const Avatar& avatar : content_.avatars) add_avatar(avatar, rig);
    const std::vector<Mat44> sockets = rest_pose(rig.model());
    for (const Attachment& attachment : rig.attachments) {
      const bool mirrored = is_mirrored(rig.placement * sockets[attachment.node]);
      plan_.attachments.push_back(DW_TRY(batcher_.add_carried(attachment.pieces, attachment.transform, mirrored)));
      add_light(plan_.attachments.back(), attachment.light, attachment.transform);
    }
    return {};
  }

  void add_avatar(const Avatar& avatar, const Rig& rig) {
    PaletteBatch& batch = plan_.palettes.emplace_back(batcher_.plan_palette(avatar.asset(), avatar.meshes));
    batch.tinted_material = avatar.coat_material;
    const AABox bounds =
        batch.bounds.IsValid() ? batch.bounds.Transformed(avatar.placement) : AABox(Vec3::sZero(), kFeetOffset);
    PlannedAvatar& planned = plan_.avatars.emplace_back(
        PlannedAvatar{&avatar, static_cast<uint32_t>(plan_.palettes.size() - 1), {}, bounds});
    for (const Attachment& attachment : rig.attachments) planned.sockets.push_back(rig.find_socket(attachment, avatar));
  }

  bool needs_figures() const {
    return !content_.rig || !content_.avatar_choices.empty() || !content_.avatars.empty() || content_.takes_uploads ||
           plan_.palettes.front().layout.size() * (kMaxShownTravelers - 1) > kDetails[0].crowd_matrices;
  }

  Result<> add_figures() {
    for (const Color coat : kFigureCoats) {
      plan_.figures.push_back(DW_TRY(batcher_.add_moving(figure_pieces(coat), Mat44::sIdentity())));
    }
    return {};
  }

  Subject subject(uint32_t index) const { return {plan_.place->objects[index], plan_.place->components, index}; }

  Result<> add_terrain(const Terrain& terrain) {
    const Object& object = plan_.place->objects[terrain.object];
    plan_.terrains.push_back(object.pose.matrix() * terrain.transform);
    for (const TerrainLayer& layer : terrain.landscape->plan.layers) {
      for (const ImageAsset* image : layer.material.maps()) batcher_.list_image(image);
    }
    if (!object.visible) return {};
    for (const Plant& plant : terrain.landscape->plants) DW_TRY(add_still(terrain.piece_of(plant), terrain.object));
    return {};
  }

  Result<> add_object(uint32_t index) {
    const Place& place = *plan_.place;
    const Object& object = place.objects[index];
    if (!(object.visible || object.can_appear) || slots_.contains(index) || find_index<Prop>(place, index)) return {};

    FrameObject placed{.index = index,
                       .is_body = find_index<Platform>(place, index) || find_index<Door>(place, index),
                       .npc = find_index<Npc>(place, index)};
    const Subject own = subject(index);
    if (const Door* door = own.find<Door>(); door && door->frame && object.visible)
      DW_TRY(add_still(*door->frame, index));
    if (placed.is_body || object.sound || own.find<Particles>() || can_slide(place, object))
      placed.key = body_key(object.id);
    if (object.carrier) {
      DW_TRY(add_object(*object.carrier));
      placed.carrier = slots_.at(*object.carrier);
    }
    if (placed.is_body || placed.npc || placed.carrier || object.animation || object.is_dynamic ||
        content_.find_item(object.id)) {
      placed.looks = DW_TRY(add_looks(own, 1));
    } else {
      placed.looks = DW_TRY(add_fixed(own));
      const Looks& left = placed.looks;
      if (left.drawable.skinned.empty() && !object.sound && !left.text && !left.particles && !left.music) return {};
    }
    slots_.emplace(index, static_cast<uint32_t>(plan_.objects.size()));
    plan_.objects.push_back(std::move(placed));
    return {};
  }

  Result<> add_still(const Piece& piece, uint32_t index) {
    std::ignore =
        DW_TRY(batcher_.add_fixed({&piece, 1}, plan_.place->objects[index], index, Batcher::Skins::InBindPose));
    return {};
  }

  /// Returns what is left for each frame to do.
  Result<Looks> add_fixed(const Subject& own) {
    const Object& object = own.object;
    Looks looks = list_effects(own);
    looks.drawable = DW_TRY(batcher_.add_fixed(object.pieces, object, own.index, Batcher::Skins::InPalette));
    if (object.light) batcher_.add_fixed_light(*object.light, object, own.index);
    if (const Poster* poster = own.find<Poster>()) DW_TRY(add_still(poster->showing(poster->image), own.index));
    DW_TRY(reserve(looks, 1));
    return looks;
  }

  /// What only a frame can show of an object, whether or not it moves.
  Looks list_effects(const Subject& own) {
    Looks looks{.object = &own.object,
                .text = own.find<Text>(),
                .particles = own.find<Particles>(),
                .music = own.find<MusicZone>()};
    const ImageAsset* image = looks.particles ? looks.particles->image.get() : nullptr;
    looks.sprite = static_cast<uint32_t>(std::ranges::find(plan_.sprites, image) - plan_.sprites.begin());
    if (looks.sprite == plan_.sprites.size()) plan_.sprites.push_back(image);
    batcher_.list_image(image);
    return looks;
  }

  Result<> add_posters(const Poster& poster, Looks& looks) {
    looks.poster = &poster;
    looks.posters.push_back(DW_TRY(batcher_.add_moving(std::array{poster.showing(poster.image)}, Mat44::sIdentity())));
    for (const auto& [id, image] : poster.alternates)
      looks.posters.push_back(DW_TRY(batcher_.add_moving(std::array{poster.showing(image)}, Mat44::sIdentity())));
    return {};
  }

  /// For an object that moves, of which a frame shows at most `copies`.
  Result<Looks> add_looks(const Subject& own, uint32_t copies) {
    const Object& object = own.object;
    if (!object.visible && !object.can_appear) return Looks{.object = &object};
    Looks looks = list_effects(own);
    if (const Poster* poster = own.find<Poster>()) DW_TRY(add_posters(*poster, looks));

    std::span<const Piece> pieces = object.pieces;
    std::vector<Piece> loose;
    if (object.animation && object.animation->node) {
      const auto& [moving, rest, origin] = *object.animation->node;
      std::vector<Piece> still = object.pieces;
      still.front().asset = rest;
      looks.still = DW_TRY(batcher_.add_moving(still, Mat44::sIdentity()));
      looks.pivot = pieces.front().transform * origin;
      pieces = loose = {with_model(pieces.front(), moving)};
    }
    const Npc* npc = own.find<Npc>();
    const auto character = npc && loose.empty() ? npc->character : nullptr;
    if (const std::optional<uint32_t> loop = object.animation ? object.animation->clip : std::nullopt;
        character || loop) {
      looks.animated = static_cast<uint32_t>(plan_.animated_models.size());
      AnimatedModel& animated = plan_.animated_models.emplace_back(DW_TRY(batcher_.add_animated(pieces.front())));
      animated.character = character;
      if (!character) animated.loop = &animated.model->clips[*loop];
      pieces = pieces.subspan(1);
    }
    const std::optional<Attachment> attachment = attachment_lying_for(content_, object);
    const Mat44 scale = attachment ? attachment->transform : Mat44::sIdentity();
    looks.drawable = DW_TRY(batcher_.add_moving(attachment ? attachment->pieces : pieces, scale));
    add_light(looks.still ? *looks.still : looks.drawable, attachment ? attachment->light : object.light, scale);
    DW_TRY(batcher_.count_copies(object.pieces, copies - 1));
    DW_TRY(reserve(looks, copies));
    return looks;
  }

  Result<> reserve(const Looks& looks, uint32_t copies) {
    const auto make_room = [&](const Drawable& drawable) {
      for (const Drawable::Instance& instance : drawable.skinned) plan_.palettes[instance.batch].capacity += copies;
    };
    make_room(looks.drawable);
    if (looks.still) make_room(*looks.still);
    if (looks.object->light) lights_ += copies;
    if (looks.object->sound) sounds_ += copies;
    if (!looks.animated) return {};

    const AnimatedModel& animated = plan_.animated_models[*looks.animated];
    if (animated.palette_batch) plan_.palettes[*animated.palette_batch].capacity += copies;
    animated_nodes_ += animated.model->nodes.size() * copies;
    return check_count(animated_nodes_, kMaxAnimatedNodes, "nodes in models that play clips");
  }

  Result<> check_palette() const {
    uint64_t scene = 0;
    for (const PaletteBatch& batch : plan_.palettes) scene += uint64_t{batch.capacity} * batch.layout.joint_count();
    const size_t traveler = content_.rig ? plan_.palettes.front().layout.placing_size() : 0;
    if (scene + traveler > kMaxPaletteMatrices) {
      return fail(ErrorCode::Limit, "its skinned models take ", scene, " palette matrices and a traveler ", traveler,
                  "; together they may take ", kMaxPaletteMatrices);
    }
    return {};
  }

  const Content& content_;
  ScenePlan plan_;
  Batcher batcher_;
  /// From an index into the place's objects to one into the plan's.
  std::map<uint32_t, uint32_t> slots_;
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

  const Mat44 hand = rig.placement * rest_pose(rig.model())[held->node] * held->transform;
  Attachment lying = *held;
  lying.transform = Mat44::sScale(axis_lengths(hand));
  return lying;
}

Result<ScenePlan> plan_scene(const Content& content, const Place& place, CellPlans& cells) {
  DW_ZONE();
  cells.forget_unused();
  DW_TRY(check_rig(content));
  return within({"places", place.id}, concat("place ", quote(place.id)), Planner(content, place).plan(cells));
}

}  // namespace dw
