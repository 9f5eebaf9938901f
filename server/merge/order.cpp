#include "merge/order.h"

#include <algorithm>
#include <map>

namespace dw {
namespace {

/// For each id of `after` that `before` has too, its index in `before`.
std::vector<size_t> former_indices(IdOrder before, IdOrder after) {
  std::map<std::string_view, size_t> index_of;
  for (const std::string& id : before) index_of.emplace(id, index_of.size());
  std::vector<size_t> indices;
  for (const std::string& id : after) {
    if (const auto found = index_of.find(id); found != index_of.end()) indices.push_back(found->second);
  }
  return indices;
}

/// The most ids that can be said to have stayed put: a longest increasing subsequence, by patience sorting.
std::set<std::string_view> unmoved(IdOrder before, IdOrder after) {
  constexpr size_t kNoIndex = SIZE_MAX;
  std::vector<size_t> tails;
  std::vector<size_t> previous(before.size());
  for (const size_t index : former_indices(before, after)) {
    const auto tail = std::ranges::lower_bound(tails, index);
    previous[index] = tail == tails.begin() ? kNoIndex : *(tail - 1);
    (tail == tails.end() ? tails.emplace_back() : *tail) = index;
  }
  std::set<std::string_view> ids;
  for (size_t index = tails.empty() ? kNoIndex : tails.back(); index != kNoIndex; index = previous[index]) {
    ids.insert(before[index]);
  }
  return ids;
}

}  // namespace

bool is_reordered(IdOrder before, IdOrder after) { return !std::ranges::is_sorted(former_indices(before, after)); }

std::vector<std::string> merge_order(IdOrder base, IdOrder mine, IdOrder theirs, std::set<std::string> wanted) {
  const std::set<std::string_view> stayed = unmoved(base, mine);
  const std::set<std::string_view> in_theirs(theirs.begin(), theirs.end());

  // Their order places what I left alone. Each of those leads the ids that I put after it.
  std::vector<std::string> merged;
  std::map<std::string_view, std::vector<std::string>> followers;
  std::vector<std::string>* run = &merged;
  for (const std::string& id : mine) {
    if (stayed.contains(id) && in_theirs.contains(id) && wanted.contains(id)) {
      run = &followers[id];
    } else if (wanted.erase(id) > 0) {
      run->push_back(id);
    }
  }
  for (const std::string& id : theirs) {
    if (wanted.erase(id) == 0) continue;
    merged.push_back(id);
    merged.insert(merged.end(), followers[id].begin(), followers[id].end());
  }
  merged.insert(merged.end(), wanted.begin(), wanted.end());
  return merged;
}

}  // namespace dw
