#pragma once

#include "components/lookups.h"
#include "content/content.h"

namespace dw {

inline constexpr int kWorldFormat = 1;

/// The whole world format. Reading by it gives all of a Content but its places, what they declare, and its hashes.
const Type<Content>& world_type();

/// The type of one of the world's own keys.
const TypeInfo& world_key_type(std::string_view name);

/// The assets that a value names, in order, of the kinds that come with a place. It need not be valid.
std::set<AssetName> assets_named_in(const TypeInfo& type, const json::value& value);

}  // namespace dw
