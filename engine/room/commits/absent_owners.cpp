#include "room/commits/absent_owners.h"

#include "simulation/rules/belongings.h"

namespace dw {

bool AbsentOwners::is_owing(PlayerId player) const {
  return !connections_.find(player) && !items_on_loan(*simulation_.content(), simulation_.state(), player).empty();
}

void AbsentOwners::watch(PlayerId player, Millis now) {
  if (!return_at_.contains(player) && is_owing(player)) return_at_[player] = now + kItemReturnMs;
}

void AbsentOwners::forget_the_rest() {
  std::erase_if(return_at_, [&](const auto& entry) { return !is_owing(entry.first); });
}

void AbsentOwners::watch_all(Millis now) {
  forget_the_rest();
  PlayerId last{};
  for (const auto& [holder, item] : simulation_.state().held_items()) {
    if (std::exchange(last, holder) != holder) watch(holder, now);
  }
}

void AbsentOwners::note_departure(PlayerId player, Millis now) {
  return_at_.erase(player);
  watch(player, now);
}

void AbsentOwners::note_changes(std::span<const Row> rows, Millis now) {
  bool any = false;
  for (const Row& row : rows) {
    const auto* item = std::get_if<ItemState>(&row.value);
    if (item) watch(item->holder, now);
    any = any || item;
  }
  if (any) forget_the_rest();
}

std::optional<Millis> AbsentOwners::next_return() const {
  return return_at_.empty() ? std::nullopt : std::optional(std::ranges::min(return_at_ | std::views::values));
}

void AbsentOwners::return_what_is_due(Transaction& change, Millis now) {
  forget_the_rest();
  for (const auto& [owner, time] : return_at_) {
    if (now < time) continue;
    for (const std::string& item : items_on_loan(*simulation_.content(), change.state(), owner))
      release_item(change, item, false);
  }
}

}  // namespace dw
