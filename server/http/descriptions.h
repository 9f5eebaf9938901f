#pragma once

#include "authoring/blame.h"
#include "reflect/field.h"
#include "room/room.h"

namespace dw {

// The JSON that several authoring routes have in common.

json::object describe(const DraftStamp& stamp);
json::object describe(const Change& change);
json::object describe(const Clash& clash);
json::value describe(Obstacle obstacle);
json::value describe(const ContentDiff* changes);
json::value describe(const Operation& operation);

/// Each with the save that it came `by`, where that is known.
template <class Thing>
json::array describe(std::span<const Thing> things, const Blame& blamed = {}) {
  json::array described;
  for (const Thing& thing : things) {
    json::object entry = describe(thing);
    if (described.size() < blamed.size() && blamed[described.size()]) entry["by"] = describe(*blamed[described.size()]);
    described.push_back(std::move(entry));
  }
  return described;
}

ApplyPolicy read_policy(const Field& body);

}  // namespace dw
