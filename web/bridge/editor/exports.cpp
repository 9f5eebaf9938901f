// The class that wasm.d.ts declares. Embind hands a Uint8Array over as a std::string of its bytes.

#include <emscripten/bind.h>

#include "conversions.h"
#include "editor/scene/thumbnail.h"
#include "editor/tools/framing.h"
#include "editor/tools/placement.h"
#include "presentation/scene/planning/scene_cost.h"

namespace dw::editor {
namespace {

Digest digest_from(const std::string& hex) { return Digest::from_hex(hex).value_or(Digest{}); }
std::vector<std::string> ids_from(const Js& ids) { return emscripten::vecFromJSArray<std::string>(ids); }

Js placements_to_js(std::span<const Placement> placements) {
  return array_of(placements, [](const Placement& placement) { return to_js(placement); });
}

Js or_error(const Result<Js>& result) { return result ? *result : to_js(result.error()); }

Result<Objects> find(const Viewport& viewport, const std::vector<std::string>& ids) {
  if (!viewport.session()) return fail(ErrorCode::NotFound, "nothing is in view; mend the world's fault first");
  return viewport.session()->find(ids);
}

// Drafts and scenes.

Js listed_after(const Viewport& viewport, const Js& touched) {
  const KeptCells kept = viewport.cells_kept_by(ids_from(touched));
  return array_of(kept.listed(),
                  [](const auto& entry) { return Js::array(std::vector{Js(entry.first), Js::array(entry.second)}); });
}

Js read(Viewport& viewport, const std::string& draft, const Js& touched) {
  KeptCells kept = touched.isNull() ? KeptCells() : viewport.cells_kept_by(ids_from(touched));
  return array_of(viewport.validator().read(draft, std::move(kept)), [](const AssetRef& asset) {
    return Js::array(std::vector{asset.hash.hex(), std::string(type_of(asset.kind).name)});
  });
}

void supply(Viewport& viewport, const std::string& kind, const std::string& source, const std::string& cooked,
            uint32_t bytes) {
  viewport.validator().supply(find_asset_type(kind)->kind, digest_from(source), as_bytes(cooked), bytes);
}

void refuse(Viewport& viewport, const std::string& kind, const std::string& source, const std::string& cause) {
  viewport.validator().supply(find_asset_type(kind)->kind, digest_from(source), fail(ErrorCode::Invalid, cause));
}

Js show(Viewport& viewport, const std::string& place) {
  const std::optional<Fault> fault = viewport.show(place);
  return fault ? to_js(*fault) : Js::null();
}

Js declarations(Viewport& viewport) {
  return array_of(viewport.validator().scripts(), [](const Script& script) { return to_js(script); });
}

Js stage(Viewport& viewport) { return to_js(viewport.stage()); }
Js active_scene(Viewport& viewport) { return to_js(viewport.preview().active_scene()); }

Js show_travelers(Viewport& viewport, const Js& travelers, Millis now) {
  std::vector<ListedTraveler> listed;
  for (const Js& traveler : travelers) listed.push_back(traveler_from(traveler));
  return or_error(viewport.preview().show_travelers(listed, now).transform(Js::null));
}

void set_display(Viewport& viewport, uint8_t quality, float height_pixels) {
  viewport.preview().set_display({Quality{quality}, height_pixels});
}

Js take_picture(Viewport& viewport, const Js& camera, const Js& overlays, const Js& space, Millis now) {
  if (!viewport.session()) return Js::null();
  Js picture = to_js(viewport.take_picture(camera_from(camera), overlays_from(overlays), space_from(space), now),
                     *viewport.session());
  const std::optional<RehearsalReport> rehearsal = viewport.preview().rehearsal();
  picture.set("rehearsal", rehearsal ? to_js(*rehearsal) : Js::null());
  return picture;
}

void rehearse(Viewport& viewport, const Js& request, Millis now) {
  viewport.preview().rehearse(request.isNull() ? std::nullopt : std::optional(rehearsal_from(request)), now);
}

Js portrait(Viewport&, const std::string& kind, const std::string& source, const std::string& cooked) {
  return or_error(
      portray(find_asset_type(kind)->kind, digest_from(source), as_bytes(cooked)).transform([](const Thumbnail& made) {
        return object_of({{"scene", to_js(made.scene)}, {"frame", to_js(made.frame)}});
      }));
}

// Edits.

void select(Viewport& viewport, const Js& ids) {
  if (EditSession* session = viewport.edit()) session->select(ids_from(ids));
}

void drag(Viewport& viewport, const Js& gesture) {
  if (EditSession* session = viewport.edit()) session->drag(gesture_from(gesture));
}

void cancel_drag(Viewport& viewport) {
  if (EditSession* session = viewport.edit()) session->cancel_drag();
}

Js drop(Viewport& viewport) {
  EditSession* session = viewport.edit();
  return session ? placements_to_js(session->drop()) : Js::array();
}

void move_brush(Viewport& viewport, const Js& brush, const Js& camera, const Js& pixel, bool is_pressed) {
  if (!viewport.session()) return;
  const auto* tool = std::ranges::find(Stroke::kToolNames, brush["tool"].as<std::string>());
  const Stroke settings{static_cast<Stroke::Tool>(tool - Stroke::kToolNames),
                        brush["radius"].as<float>(),
                        brush["strength"].as<float>(),
                        brush["layer"].as<std::string>(),
                        {}};
  viewport.sculpt().move(*viewport.session()->scene(), brush["terrain"].as<std::string>(), settings,
                         camera_from(camera), pixel_from(pixel), is_pressed);
}

Js lift_brush(Viewport& viewport) {
  return array_of(viewport.sculpt().lift(), [](const Float3& point) { return to_js(tidy_point(Vec3(point))); });
}

void put_brush_away(Viewport& viewport) { viewport.sculpt().put_away(); }

// Questions.

Js cost(Viewport& viewport) {
  if (!viewport.session()) return Js::null();
  const DraftScene& scene = *viewport.session()->scene();
  const Result<ScenePlan> plan = plan_scene(scene.content(), scene.place(), viewport.preview().cell_plans());
  if (!plan) return Js::null();
  const auto number = [](uint64_t value) { return Js(static_cast<double>(value)); };
  const auto on = [&](DeviceTier tier) {
    const SceneCost measured = measure_cost(scene.content(), *plan, tier);
    return object_of({{"modelDownload", number(measured.model_download + scene.text_bytes())},
                      {"textureDownload", number(measured.texture_download)},
                      {"soundDownload", number(measured.sound_download)},
                      {"textureMemory", number(measured.texture_memory)},
                      {"textureBudget", number(kTextureBudgets[std::to_underlying(tier)].bytes)},
                      {"geometryMemory", number(measured.geometry_memory)},
                      {"reducedTextures", number(measured.reduced_textures)}});
  };
  return object_of({{"phone", on(DeviceTier::Phone)},
                    {"desktop", on(DeviceTier::Desktop)},
                    {"textures", number(plan->textures.size())},
                    {"triangles", number(plan->triangles)}});
}

Js pick(const Viewport& viewport, const Js& camera, const Js& pixel, const Js& opposite) {
  if (!viewport.session()) return Js::array();
  const DraftScene& scene = *viewport.session()->scene();
  Objects picked;
  if (!opposite.isNull()) {
    picked = pick_within(scene, camera_from(camera), pixel_from(pixel), pixel_from(opposite));
  } else if (const std::optional object = pick_at(scene, camera_from(camera), pixel_from(pixel))) {
    picked = {*object};
  }
  return array_of(picked, [&](uint32_t object) { return scene.place().object(object).id; });
}

Js landing(const Viewport& viewport, const Js& camera, const Js& pixel) {
  if (!viewport.session()) return camera["focus"];
  return to_js(tidy_point(landing_at(*viewport.session()->scene(), camera_from(camera), pixel_from(pixel))));
}

Js footing(const Viewport& viewport, const Js& camera, const Js& pixel) {
  if (!viewport.session()) return camera["focus"];
  return to_js(tidy_point(footing_at(*viewport.session()->scene(), camera_from(camera), pixel_from(pixel))));
}

Js opening_view(const Viewport& viewport, const Js& camera) {
  return viewport.session() ? to_js(first_view(*viewport.session()->scene(), camera_from(camera))) : camera;
}

Js view_of(const Viewport& viewport, const Js& camera, const Js& ids) {
  const Result<Objects> objects = find(viewport, ids_from(ids));
  if (!objects || objects->empty()) return opening_view(viewport, camera);
  return to_js(framing(camera_from(camera), viewport.session()->bounds_of(*objects)));
}

Js base_of(const Viewport& viewport, const Js& ids) {
  return or_error(find(viewport, ids_from(ids)).transform([&](const Objects& objects) {
    return to_js(viewport.session()->base_of(objects));
  }));
}

Js under(const Viewport&, const Js& objects, const Js& parent) {
  return or_error([&]() -> Result<Js> {
    const std::vector<Placement> holder = placements_from(parent);
    std::vector<Placement> placements;
    for (const Js& object : objects) placements.push_back(DW_TRY(placement_under(placements_from(object), holder)));
    return placements_to_js(placements);
  }());
}

}  // namespace

EMSCRIPTEN_BINDINGS(session) {
  emscripten::class_<Viewport>("Viewport")
      .constructor<>()
      .function("listedAfter", &listed_after)
      .function("read", &read)
      .function("supply", &supply)
      .function("refuse", &refuse)
      .function("show", &show)
      .function("declarations", &declarations)
      .function("stage", &stage)
      .function("finishStaging", &Viewport::finish_staging)
      .function("activeScene", &active_scene)
      .function("showTravelers", &show_travelers)
      .function("rehearse", &rehearse)
      .function("setDisplay", &set_display)
      .function("takePicture", &take_picture)
      .function("portrait", &portrait)
      .function("select", &select)
      .function("drag", &drag)
      .function("cancelDrag", &cancel_drag)
      .function("drop", &drop)
      .function("moveBrush", &move_brush)
      .function("liftBrush", &lift_brush)
      .function("putBrushAway", &put_brush_away)
      .function("cost", &cost)
      .function("pick", &pick)
      .function("landing", &landing)
      .function("footing", &footing)
      .function("viewOf", &view_of)
      .function("baseOf", &base_of)
      .function("placementsUnder", &under);
}

}  // namespace dw::editor
