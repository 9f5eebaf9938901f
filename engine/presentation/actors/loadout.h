#pragma once

#include <array>

#include "content/content.h"
#include "core/limits.h"
#include "presentation/records.h"

namespace dw {

/// A profile's attachments as indices into the rig's, so that frames look nothing up by name.
class ShownLoadout {
 public:
  ShownLoadout() = default;
  /// Leaves out what the rig lacks, and what would take the traveler past kMaxActorInstances. `rig` may be null.
  ShownLoadout(const ActorProfile& profile, const Rig* rig);

  std::span<const uint32_t> attachments() const { return std::span(indices_).first(count_); }

 private:
  std::array<uint32_t, kMaxEquippedSlots> indices_{};
  size_t count_ = 0;
};

}  // namespace dw
