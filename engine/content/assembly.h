#pragma once

#include "content/compile.h"
#include "content/read_pieces.h"

namespace dw {

// The steps from JSON to Content that a server, which has the document, shares with a client, which has a manifest.

inline constexpr int kManifestFormat = 1;

/// A model as the manifest lists it.
struct ModelListing {
  std::string id;
  Digest source;
  Digest cooked;
};

/// The ids of the models that a place or the traveler names, sorted.
std::vector<std::string> models_used_by(const json::value& value);

Digest asset_key(const ModelListing& model);
/// `models` is sorted by id.
Digest place_key(const Digest& place_text, const std::vector<std::string>& used,
                 const std::vector<ModelListing>& models);

/// From the cache, or else decoded and put there.
Result<std::shared_ptr<const Asset>> obtain_asset(const ModelListing& model, ByteView cooked, ContentCache& cache);

/// Everything but places, items and hashes.
Content read_header(const Field& world, const Assets& assets);

template <class Value>
std::shared_ptr<const Value> recall(const std::map<Digest, std::weak_ptr<const Value>>& cache, const Digest& key) {
  const auto found = cache.find(key);
  return found == cache.end() ? nullptr : found->second.lock();
}

/// Dropping what nobody uses keeps a cache as small as the content alive.
template <class Value>
void remember(std::map<Digest, std::weak_ptr<const Value>>& cache, const Digest& key,
              const std::shared_ptr<const Value>& value) {
  std::erase_if(cache, [](const auto& entry) { return entry.second.expired(); });
  cache[key] = value;
}

}  // namespace dw
