#pragma once

#include "content/content.h"
#include "reflect/field.h"

namespace dw {

/// Checks that all that an otherwise valid world names, such as a flag or a door, exists.
/// It reads the document, not the compiled places, so it finds the path of a fault in a place from the cache too.
void check_references(const Field& world, const Content& content);

}  // namespace dw
