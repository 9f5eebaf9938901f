#pragma once

#include "content/content.h"

namespace dw {

/// The instances that count toward kMaxActorInstances: one for a primitive, one for each draw of a model.
size_t count_instances(const Rig& rig);
size_t count_instances(const Attachment& attachment);

/// Whether all that the rig names is in its model, and one traveler fits the budgets with anything that it may carry.
Result<> check_rig(const Content& content);

}  // namespace dw
