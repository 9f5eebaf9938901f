#include "editor/scene/thumbnail.h"

#include "editor/tools/framing.h"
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

/// Its vertices frame a model tightly. Points and lines have none here, and are covered by the ends of its bounds.
std::vector<Vec3> outermost_points(const Model& model, const Mat44& transform) {
  AABox of_triangles;
  std::vector<Vec3> points;
  for (const Float3& position : model.collision_positions) {
    of_triangles.Encapsulate(Vec3(position));
    points.push_back(transform * Vec3(position));
  }
  if (of_triangles.Contains(model.bounds)) return points;
  for (uint32_t corner = 0; corner < 8; ++corner) points.push_back(transform * corner_of(model.bounds, corner));
  return points;
}

}  // namespace

Result<Thumbnail> portray(const Digest& source, ByteView cooked) {
  const auto asset = std::make_shared<ModelAsset>();
  asset->source = source;
  asset->model = DW_TRY(decode_model(cooked));
  const AABox& bounds = asset->model.bounds;
  const float size = bounds.IsValid() ? bounds.GetSize().Length() : 0;
  if (size == 0) return fail(ErrorCode::Invalid, "the model has nothing to draw");
  const Mat44 centred = Mat44::sScale(kSitterSize / size).PreTranslated(-bounds.GetCenter());

  const auto studio = std::make_shared<const Place>(Place{
      .id = "studio",
      .environment = kStudio,
      .objects = {{.id = "sitter", .pieces = {{.shape = Shape::Model, .asset = asset, .transform = centred}}}},
      .collision = build_collision_set({}),
  });
  const auto content = std::make_shared<const Content>(Content{.places = {{studio->id, studio}}});
  const ViewCamera camera = framing({.position = kToCamera, .vertical_fov_degrees = kCameraFovDegrees},
                                    outermost_points(asset->model, centred), kMargin);

  Presenter presenter;
  Bytes scene = DW_TRY(presenter.stage(kOnlyGeneration, content, studio->id));
  DW_TRY(presenter.activate(kOnlyGeneration));
  const FreeView view{.position = camera.position, .focus = camera.focus, .aspect = 1};
  return Thumbnail{std::move(scene), to_bytes(presenter.frame(LivePlace(*content, *studio), view, 0))};
}

}  // namespace dw::editor
