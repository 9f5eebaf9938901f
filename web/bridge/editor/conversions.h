#pragma once

// Between the session's values and those of wasm.d.ts.

#include <emscripten/val.h>

#include "editor/viewport.h"

namespace dw::editor {

using Js = emscripten::val;

Vec3 vector_from(const Js& triple);
Pixel pixel_from(const Js& pixel);
ViewCamera camera_from(const Js& camera);
Space space_from(const Js& space);
Gesture gesture_from(const Js& gesture);
Overlays overlays_from(const Js& names);
std::vector<Placement> placements_from(const Js& placements);
ListedTraveler traveler_from(const Js& traveler);
RehearsalRequest rehearsal_from(const Js& request);

/// An array of its own, since a view of the wasm's memory cannot be kept or sent.
template <class Number>
Js copy_of(std::span<const Number> numbers) {
  return Js(emscripten::typed_memory_view(numbers.size(), numbers.data())).call<Js>("slice");
}

Js to_js(const Error& error);
Js to_js(const Triple& triple);
Js to_js(const Placement& placement);
Js to_js(const Fault& fault);
Js to_js(const Script& script);
Js to_js(const RehearsalReport& report);
/// Only where it stands and what it looks at.
Js to_js(const ViewCamera& camera);
Js to_js(const Picture& picture, const EditSession& session);
/// Null for no bytes.
Js to_js(ByteView bytes);

template <class Range, class Convert>
Js array_of(const Range& range, Convert convert) {
  Js array = Js::array();
  for (const auto& element : range) array.call<void>("push", convert(element));
  return array;
}

Js object_of(std::initializer_list<std::pair<const char*, Js>> members);

}  // namespace dw::editor
