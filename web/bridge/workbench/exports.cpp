// The class that wasm.d.ts declares. Embind hands a Uint8Array over as a std::string of its bytes.

#include <emscripten/bind.h>

#include "conversions.h"
#include "workbench/framing.h"
#include "workbench/portrait.h"
#include "workbench/regrouping.h"

namespace dw::workbench {
namespace {

Digest digest_from(const std::string& hex) { return Digest::from_hex(hex).value_or(Digest{}); }
std::vector<std::string> ids_from(const Js& ids) { return emscripten::vecFromJSArray<std::string>(ids); }

Js placements_to_js(std::span<const Placement> placements) {
  return array_of(placements, [](const Placement& placement) { return to_js(placement); });
}

Js or_error(const Result<Js>& result) { return result ? *result : to_js(result.error()); }

Result<Objects> find(const Atelier& atelier, const std::vector<std::string>& ids) {
  if (!atelier.workbench()) return fail(ErrorCode::NotFound, "nothing is in view; mend the world's fault first");
  return atelier.workbench()->find(ids);
}

// Drafts and scenes.

Js read(Atelier& atelier, const std::string& draft) {
  return array_of(atelier.validator().read(draft), [](const Digest& source) { return source.hex(); });
}

void supply(Atelier& atelier, const std::string& source, const std::string& cooked) {
  atelier.validator().supply(digest_from(source), as_bytes(cooked));
}

void refuse(Atelier& atelier, const std::string& source, const std::string& cause) {
  atelier.validator().supply(digest_from(source), fail(ErrorCode::Invalid, cause));
}

Js show(Atelier& atelier, const std::string& place) {
  const std::optional<Fault> fault = atelier.show(place);
  return fault ? to_js(*fault) : Js::null();
}

Js stage(Atelier& atelier) { return to_js(atelier.stage()); }
Js active_scene(Atelier& atelier) { return to_js(atelier.easel().active_scene()); }

Js show_visitors(Atelier& atelier, const Js& travelers, Millis now) {
  std::vector<Visitor> visitors;
  for (const Js& traveler : travelers) visitors.push_back(visitor_from(traveler));
  return or_error(atelier.easel().show_visitors(visitors, now).transform(Js::null));
}

Js take_picture(Atelier& atelier, const Js& lens, const Js& overlays, const Js& space, Millis now) {
  if (!atelier.workbench()) return Js::null();
  return to_js(atelier.take_picture(lens_from(lens), overlays_from(overlays), space_from(space), now),
               *atelier.workbench());
}

Js portrait(Atelier&, const std::string& source, const std::string& cooked) {
  return or_error(portray(digest_from(source), as_bytes(cooked)).transform([](const Portrait& made) {
    return object_of({{"scene", to_js(made.scene)}, {"frame", to_js(made.frame)}});
  }));
}

// Edits.

void select(Atelier& atelier, const Js& ids) {
  if (Workbench* workbench = atelier.edit()) workbench->select(ids_from(ids));
}

void drag(Atelier& atelier, const Js& gesture) {
  if (Workbench* workbench = atelier.edit()) workbench->drag(gesture_from(gesture));
}

void cancel_drag(Atelier& atelier) {
  if (Workbench* workbench = atelier.edit()) workbench->cancel_drag();
}

Js drop(Atelier& atelier) {
  Workbench* workbench = atelier.edit();
  return workbench ? placements_to_js(workbench->drop()) : Js::array();
}

// Questions.

Js pick(const Atelier& atelier, const Js& lens, const Js& pixel, const Js& opposite) {
  if (!atelier.workbench()) return Js::array();
  const Exhibit& exhibit = *atelier.workbench()->exhibit();
  Objects picked;
  if (!opposite.isNull()) {
    picked = pick_within(exhibit, lens_from(lens), pixel_from(pixel), pixel_from(opposite));
  } else if (const std::optional object = pick_at(exhibit, lens_from(lens), pixel_from(pixel))) {
    picked = {*object};
  }
  return array_of(picked, [&](uint32_t object) { return exhibit.place().objects[object].id; });
}

Js landing(const Atelier& atelier, const Js& lens, const Js& pixel) {
  if (!atelier.workbench()) return lens["focus"];
  return to_js(tidy_point(landing_at(*atelier.workbench()->exhibit(), lens_from(lens), pixel_from(pixel))));
}

Js footing(const Atelier& atelier, const Js& lens, const Js& pixel) {
  if (!atelier.workbench()) return lens["focus"];
  return to_js(tidy_point(footing_at(*atelier.workbench()->exhibit(), lens_from(lens), pixel_from(pixel))));
}

Js opening_view(const Atelier& atelier, const Js& lens) {
  return atelier.workbench() ? to_js(first_view(*atelier.workbench()->exhibit(), lens_from(lens))) : lens;
}

Js view_of(const Atelier& atelier, const Js& lens, const Js& ids) {
  const Result<Objects> objects = find(atelier, ids_from(ids));
  if (!objects || objects->empty()) return opening_view(atelier, lens);
  return to_js(framing(lens_from(lens), atelier.workbench()->bounds_of(*objects)));
}

Js base_of(const Atelier& atelier, const Js& ids) {
  return or_error(find(atelier, ids_from(ids)).transform([&](const Objects& objects) {
    return to_js(atelier.workbench()->base_of(objects));
  }));
}

Js under(const Atelier&, const Js& objects, const Js& parent) {
  return or_error([&]() -> Result<Js> {
    const std::vector<Placement> holder = placements_from(parent);
    std::vector<Placement> placements;
    for (const Js& object : objects) placements.push_back(DW_TRY(placement_under(placements_from(object), holder)));
    return placements_to_js(placements);
  }());
}

}  // namespace

EMSCRIPTEN_BINDINGS(workbench) {
  emscripten::class_<Atelier>("Atelier")
      .constructor<>()
      .function("read", &read)
      .function("supply", &supply)
      .function("refuse", &refuse)
      .function("show", &show)
      .function("stage", &stage)
      .function("finishStaging", &Atelier::finish_staging)
      .function("activeScene", &active_scene)
      .function("showVisitors", &show_visitors)
      .function("takePicture", &take_picture)
      .function("portrait", &portrait)
      .function("select", &select)
      .function("drag", &drag)
      .function("cancelDrag", &cancel_drag)
      .function("drop", &drop)
      .function("pick", &pick)
      .function("landing", &landing)
      .function("footing", &footing)
      .function("viewOf", &view_of)
      .function("baseOf", &base_of)
      .function("placementsUnder", &under);
}

}  // namespace dw::workbench
