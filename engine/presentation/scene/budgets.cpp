#include "presentation/scene/budgets.h"

#include <algorithm>
#include <map>
#include <set>

#include "presentation/animation/palette.h"
#include "presentation/scene/planning/scene_plan.h"

namespace dw {
namespace {

size_t draws_of(const ModelMesh& mesh) { return mesh.draws * placements_of(mesh).size(); }

/// Attachments that can be carried together: each in a slot of its own, for which some item offers it.
class SlotAssignment {
 public:
  explicit SlotAssignment(std::span<const Item> items) : items_(items) {}

  size_t size() const { return carried_.size(); }

  bool add(std::string_view attachment) {
    tried_.clear();
    return find_slot(attachment);
  }

 private:
  /// Takes a free slot, or one whose attachment can move to another.
  bool find_slot(std::string_view attachment) {
    for (const Item& item : items_) {
      if (!item.equipment || item.equipment->attachment != attachment) continue;
      const std::string_view slot = item.equipment->slot;
      if (!tried_.insert(slot).second) continue;
      if (carried_.contains(slot) && !find_slot(carried_[slot])) continue;
      carried_[slot] = attachment;
      return true;
    }
    return false;
  }

  std::span<const Item> items_;
  std::map<std::string_view, std::string_view> carried_;
  std::set<std::string_view> tried_;
};

/// Sets that can be carried together form a matroid, so taking the heaviest first gives the heaviest set.
Result<> check_loadout(const Rig& rig, std::span<const Item> items) {
  std::multimap<size_t, std::string_view, std::greater<>> by_weight;
  for (const Attachment& attachment : rig.attachments) by_weight.emplace(count_instances(attachment), attachment.id);

  SlotAssignment slots(items);
  size_t instances = 0;
  for (const auto& [weight, attachment] : by_weight) {
    if (slots.size() < kMaxEquippedSlots && slots.add(attachment)) instances += weight;
  }
  if (instances <= kMaxCarriedInstances) return {};
  return fail(ErrorCode::Limit, "its heaviest equipment takes ", instances, " instances; the limit is ",
              kMaxCarriedInstances);
}

Result<> check_attachments(const Rig& rig) {
  const Model& model = rig.model();
  const auto lacks_model = [](const Piece& piece) { return piece.shape == Shape::Model && !piece.asset; };
  for (const Attachment& attachment : rig.attachments) {
    if (attachment.node >= model.nodes.size() || std::ranges::any_of(attachment.pieces, lacks_model)) {
      return fail(ErrorCode::NotFound, "the node or a model of ", quote(attachment.id), " is not in the catalog");
    }
  }
  return {};
}

Result<> check_avatar(const Avatar& avatar) {
  if (avatar.meshes.empty()) return fail(ErrorCode::Invalid, "has no mesh to draw");
  for (const uint32_t mesh : avatar.meshes) {
    if (mesh >= avatar.model().meshes.size()) return fail(ErrorCode::NotFound, "mesh ", mesh, " is not in the catalog");
  }
  if (const size_t draws = count_draws(avatar); draws > kMaxBodyDraws)
    return fail(ErrorCode::Limit, "its model takes ", draws, " draws; the limit is ", kMaxBodyDraws);
  const size_t matrices = PaletteLayout(avatar.model(), avatar.meshes).placing_size();
  if (matrices > kMaxPaletteMatrices) {
    return fail(ErrorCode::Limit, "needs ", matrices, " palette matrices; the limit is ", kMaxPaletteMatrices);
  }
  return {};
}

}  // namespace

Result<> check_budgets(const Content& content) {
  CellPlans cells;
  return check_budgets(content, cells);
}

Result<> check_budgets(const Content& content, CellPlans& cells) {
  for (const PlaceEntry& entry : content.places) {
    if (entry.place) DW_TRY(plan_scene(content, *entry.place, cells));
  }
  return check_rig(content);
}

size_t count_draws(const Avatar& avatar) {
  size_t draws = 0;
  for (const uint32_t mesh : avatar.meshes) draws += draws_of(avatar.model().meshes[mesh]);
  return draws;
}

size_t count_instances(const Attachment& attachment) {
  size_t instances = 0;
  for (const Piece& piece : attachment.pieces) {
    if (piece.shape != Shape::Model) {
      ++instances;
      continue;
    }
    for (const ModelMesh& mesh : piece.asset->model.meshes) instances += draws_of(mesh);
  }
  return instances;
}

Result<> check_rig(const Content& content) {
  if (!content.rig) return {};
  DW_TRY(within({"traveler"}, "traveler", check_attachments(*content.rig)));
  DW_TRY(within({"traveler"}, "traveler", check_loadout(*content.rig, content.items)));
  DW_TRY(within({"traveler"}, "traveler", check_avatar(*content.rig)));
  for (const Avatar& avatar : content.avatars)
    DW_TRY(within({"avatars", avatar.id}, concat("avatar ", quote(avatar.id)), check_avatar(avatar)));
  return {};
}

}  // namespace dw
