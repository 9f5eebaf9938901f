#include "authoring/blame.h"

#include "merge/folding.h"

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
  std::set<std::string> ids;
  for (const Spot& spot : spots) ids.insert(spot.entity.id);
  std::vector<size_t> open(std::from_range, std::views::iota(size_t{0}, spots.size()));
  const auto saves = stores.drafts.history(kMaxBlamedSaves, revision + 1).value_or(std::vector<DraftStamp>());
  const Result<std::string> latest = saves.empty() ? std::string() : stores.saved.read(saves.front().hash);
  for (size_t earlier = 1, bytes = 0; latest && earlier < saves.size() && !open.empty() && bytes <= kMaxBlamedBytes;
       ++earlier) {
    const Result<std::string> text = stores.saved.read(saves[earlier].hash);
    Result<Folding> both =
        text.and_then([&](std::string_view own) { return Folding::of({{{"", *latest}, {"", own}}}, ids); });
    if (!both) break;
    std::erase_if(open, [&](size_t i) {
      if (is_there[i] && !both->outline(0).find(spots[i].entity)) return true;
      if (value_of(spots[i], both->outline(0)) != value_of(spots[i], both->outline(1))) found[i] = saves[earlier - 1];
      return found[i].has_value();
    });
    bytes += text->size();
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
