#pragma once

#include "content/content.h"
#include "reflect/json.h"

namespace dw {

/// Object::fingerprint, the same on every target. The definition must be from canonical text, whose keys are in order.
uint64_t fingerprint_of(const json::value& definition, const Object& object, const Mat44& stretch);

}  // namespace dw
