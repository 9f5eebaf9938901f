#include "authoring/blame.h"

namespace dw {
namespace {

/// A value of a world. With no path, the whole entity.
struct Spot {
  EntityId entity;
  KeyPath path;
};

std::optional<json::value> value_of(const Spot& spot, const Outline& world) {
  const json::value* fields = world.find(spot.entity);
  return fields && spot.path.empty() ? world.assemble(spot.entity) : copy_of(value_at(fields, spot.path));
}

/// `is_there` says that the revision has the spot's entity, perhaps under another id.
Blame search(const Stores& stores, uint64_t revision, std::span<const Spot> spots, const std::vector<bool>& is_there) {
  Blame found(spots.size());
  if (spots.empty()) return found;
  std::vector<std::optional<json::value>> latest;
  std::vector<size_t> open;
  const DraftStamp* later = nullptr;
  size_t bytes = 0;
  const auto saves = stores.drafts.history(kMaxBlamedSaves, revision + 1).value_or(std::vector<DraftStamp>());
  for (const DraftStamp& save : saves) {
    const Result<std::string> text = stores.saved.read(save.hash);
    const Result<Outline> world = text.and_then(outline_text);
    if (!world) break;
    for (size_t i = 0; !later && i < spots.size(); ++i) {
      latest.push_back(value_of(spots[i], *world));
      if (!is_there[i] || world->find(spots[i].entity)) open.push_back(i);
    }
    std::erase_if(open, [&](size_t i) {
      if (later && value_of(spots[i], *world) != latest[i]) found[i] = *later;
      return found[i].has_value();
    });
    bytes += later ? text->size() : 0;
    if (open.empty() || bytes > kMaxBlamedBytes) break;
    later = &save;
  }
  return found;
}

}  // namespace

Blame blame(const Stores& stores, uint64_t revision, std::span<const Clash> clashes) {
  std::vector<Spot> spots;
  std::vector<bool> is_there;
  for (const Clash& clash : clashes) {
    const bool is_their_use = clash.user && clash.theirs;
    spots.push_back(is_their_use ? Spot{*clash.user, {}} : Spot{clash.entity, clash.path});
    // A renamed entity would put each of its keys down to whoever renamed it.
    is_there.push_back(clash.path != KeyPath{"id"} && (clash.theirs || !clash.path.empty()));
  }
  return search(stores, revision, spots, is_there);
}

Blame blame(const Stores& stores, uint64_t revision, std::span<const Change> changes) {
  std::vector<Spot> spots;
  for (const Change& change : changes) {
    spots.push_back({change.entity, {change.keys.empty() ? "id" : change.keys.front()}});
  }
  return search(stores, revision, spots, std::vector<bool>(spots.size()));
}

}  // namespace dw
