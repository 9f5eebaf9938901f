#include "editor/scene/thumbnail.h"

#include "components/looks/signs.h"
#include "components/terrain/terrain.h"
#include "editor/tools/framing.h"
#include "editor/validator.h"
#include "physics/geometry.h"
#include "presentation/camera.h"
#include "presentation/presenter.h"
#include "simulation/motion/live_place.h"

namespace dw::editor {
namespace {

constexpr Generation kOnlyGeneration = 1;
/// Metres across that every model is made: large, so that the sun's shadow map resolves it.
constexpr float kSitterSize = 12;
constexpr float kMargin = 1.1F;

/// From the right of a model's front, which in glTF is +Z.
const Vec3 kToCamera(0.6F, 0.45F, 1);

const Environment kStudio{
    .sky = 0x565C7C,
    .horizon = 0x565C7C,
    .fog_near = 1000,
    .fog_far = 2000,
    .ambient_sky = 0xFFFFFF,
    .ambient_ground = 0x8C8478,
    .ambient_intensity = 1.5F,
    .sun_direction = Vec3(-0.25F, 0.75F, 0.6F).Normalized(),
    .sun_intensity = 2.2F,
};

std::vector<Vec3> corners_of(const AABox& box) {
  return {std::from_range,
          std::views::iota(0U, 8U) | std::views::transform([&](uint32_t corner) { return corner_of(box, corner); })};
}

/// Its vertices frame a model tightly. Points and lines have none here, and are covered by the ends of its bounds.
std::vector<Vec3> outermost_points(const Model& model, const Mat44& transform) {
  AABox of_triangles;
  std::vector<Vec3> points;
  for (const Float3& position : model.collision_positions) {
    of_triangles.Encapsulate(Vec3(position));
    points.push_back(transform * Vec3(position));
  }
  if (of_triangles.Contains(model.bounds)) return points;
  for (const Vec3 corner : corners_of(model.bounds)) points.push_back(transform * corner);
  return points;
}

Result<Thumbnail> photograph(Place studio, Vec3 to_camera, std::span<const Vec3> sitter, float margin) {
  studio.environment = kStudio;
  const auto place = std::make_shared<const Place>(std::move(studio));
  const auto content = std::make_shared<const Content>(Content{.places = {{place->id, place}}});
  const ViewCamera camera = framing({.position = to_camera, .vertical_fov_degrees = kCameraFovDegrees}, sitter, margin);

  Presenter presenter;
  presenter.set_display({.quality = Quality::Low});
  Bytes scene = DW_TRY(presenter.stage(kOnlyGeneration, content, place->id));
  DW_TRY(presenter.activate(kOnlyGeneration));
  const FreeView view{.position = camera.position, .focus = camera.focus, .aspect = 1};
  return Thumbnail{std::move(scene), to_bytes(presenter.frame(LivePlace(*content, *place), view, 0))};
}

/// A place with one object, which has these keys and calls the asset "it".
Result<Place> set_up(AssetKind kind, const Digest& source, ByteView cooked, std::string_view keys) {
  Validator validator;
  validator.read(concat(R"({"format": 1, "id": "studio", "title": "Studio", "release": "1", "entry": "studio", ")",
                        type_of(kind).list, R"(": [{"id": "it", "sha256": ")", source.hex(),
                        R"("}], "places": [{"id": "studio", "objects": [{"id": "sitter", )", keys, "}]}]}"));
  validator.supply(kind, source, cooked);
  CellPlans none;
  return *DW_TRY(validator.judge(none)).content->find_place("studio");
}

Result<Thumbnail> portray_image(const Digest& source, ByteView cooked) {
  Place studio =
      DW_TRY(set_up(AssetKind::Image, source, cooked, R"("poster": {"image": "it", "width": 8, "glow": 0.3})"));
  const AABox sheet =
      AABox(Vec3(-0.5F, -0.5F, 0), Vec3(0.5F, 0.5F, 0)).Transformed(studio.all<Poster>().front().transform);
  return photograph(std::move(studio), Vec3::sAxisZ(), corners_of(sheet), 1);
}

Result<Thumbnail> portray_heightmap(const Digest& source, ByteView cooked) {
  Place studio = DW_TRY(set_up(AssetKind::Heightmap, source, cooked,
                               R"("terrain": {"heightmap": "it", "size": [12, 3, 12], "cells": 64})"));
  const AABox land = studio.all<Terrain>().front().landscape->collision->bounds();
  return photograph(std::move(studio), Vec3(0.4F, 1, 1), corners_of(land), 1);
}

Result<Thumbnail> portray_model(const Digest& source, ByteView cooked) {
  const auto asset = std::make_shared<ModelAsset>();
  asset->source = source;
  asset->model = DW_TRY(decode_model(cooked));
  const AABox& bounds = asset->model.bounds;
  const float size = bounds.IsValid() ? bounds.GetSize().Length() : 0;
  if (size == 0) return fail(ErrorCode::Invalid, "the model has nothing to draw");
  const Mat44 centred = Mat44::sScale(kSitterSize / size).PreTranslated(-bounds.GetCenter());

  Place studio{.id = "studio",
               .objects = {{.id = "sitter", .pieces = {{.shape = Shape::Model, .asset = asset, .transform = centred}}}},
               .collision = build_collision_set({})};
  return photograph(std::move(studio), kToCamera, outermost_points(asset->model, centred), kMargin);
}

}  // namespace

Result<Thumbnail> portray(AssetKind kind, const Digest& source, ByteView cooked) {
  if (kind == AssetKind::Image) return portray_image(source, cooked);
  if (kind == AssetKind::Heightmap) return portray_heightmap(source, cooked);
  return portray_model(source, cooked);
}

}  // namespace dw::editor
