#include "assets/anatomy.h"

#include <string>

#include "core/text.h"

namespace dw {

std::span<const std::string_view, kBoneCount> bone_names() {
  static const auto texts = [] {
    std::vector<std::string> all{"hips", "spine", "chest", "upperChest", "neck", "head"};
    for (const char* side : {"left", "right"}) {
      for (const char* part : {"UpperLeg", "LowerLeg", "Foot", "Toes", "Shoulder", "UpperArm", "LowerArm", "Hand",
                               "ThumbMetacarpal", "ThumbProximal", "ThumbDistal"})
        all.push_back(concat(side, part));
      for (const char* finger : {"Index", "Middle", "Ring", "Little"}) {
        for (const char* joint : {"Proximal", "Intermediate", "Distal"}) all.push_back(concat(side, finger, joint));
      }
    }
    return all;
  }();
  static const std::vector<std::string_view> names(texts.begin(), texts.end());
  return std::span<const std::string_view, kBoneCount>(names);
}

size_t parent_bone(size_t index) {
  const Side side = index >= bone(Bone::UpperLeg, Side::Right) ? Side::Right : Side::Left;
  if (index == bone(Bone::Hips) || index == bone(Bone::UpperLeg, side)) return bone(Bone::Hips);
  if (index == bone(Bone::Shoulder, side)) return bone(Bone::UpperChest);
  const bool begins_finger = index >= bone(Bone::Thumb, side) && (index - bone(Bone::Thumb, side)) % 3 == 0;
  return begins_finger ? bone(Bone::Hand, side) : index - 1;
}

bool is_required_bone(size_t index) {
  using enum Bone;
  const auto which = static_cast<Bone>(index >= bone(UpperLeg, Side::Right) ? index - kBonesPerSide : index);
  return std::ranges::contains(std::array{Hips, Spine, Head, UpperLeg, LowerLeg, Foot, UpperArm, LowerArm, Hand},
                               which);
}

}  // namespace dw
