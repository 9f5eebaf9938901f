#include "presentation/actors/loadout.h"

#include <algorithm>

#include "presentation/actors/rig_budget.h"

namespace dw {

ShownLoadout::ShownLoadout(const ActorProfile& profile, const Rig* rig) {
  if (!rig || !profile.attachments) return;
  size_t instances = count_instances(*rig);
  for (const std::string& id : *profile.attachments) {
    const Attachment* attachment = rig->find_attachment(id);
    if (!attachment || count_ == indices_.size()) continue;
    const auto index = static_cast<uint32_t>(attachment - rig->attachments.data());
    const size_t cost = count_instances(*attachment);
    if (instances + cost > kMaxActorInstances || std::ranges::contains(attachments(), index)) continue;
    instances += cost;
    indices_[count_++] = index;
  }
}

}  // namespace dw
