#pragma once

#include "content/content.h"
#include "reflect/json.h"

namespace dw {

/// The ids of the objects, templates and items that an edit touches. Each list is sorted.
struct ContentDiff {
  std::vector<std::string> created;
  std::vector<std::string> updated;
  std::vector<std::string> removed;
};

/// Every place of both must be loaded. Places and cells that they share cost nothing.
ContentDiff diff_content(const Content& before, const Content& after);

/// Object::fingerprint, the same on every target. The definition must be from canonical text, whose keys are in order.
uint64_t fingerprint_of(const json::value& definition, const Object& object, const Mat44& stretch,
                        std::span<const Digest> assets);

}  // namespace dw
