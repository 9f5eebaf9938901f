#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

namespace dw {

/// Distinct ids, in a list's order.
using IdOrder = std::span<const std::string>;

/// Whether the ids that both have are in another order.
bool is_reordered(IdOrder before, IdOrder after);

/// Exactly the `wanted` ids: in their order, but with those that I added or moved after what they follow in mine.
std::vector<std::string> merge_order(IdOrder base, IdOrder mine, IdOrder theirs, std::set<std::string> wanted);

}  // namespace dw
