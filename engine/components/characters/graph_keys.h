#pragma once

#include "animation/graph/graph.h"
#include "reflect/declare.h"

namespace dw {

/// The scope must have a skeleton. A clip that this cannot play is refused.
Type<std::vector<Layer>> graph_type();

}  // namespace dw
