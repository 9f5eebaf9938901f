#pragma once

#include "components/lookups.h"
#include "content/cache.h"

namespace dw {

// What a client builds a revision's content from, beside the parts that it lists: the world without its places, and
// what every place must know of the others.

/// Something that a client downloads by its hash.
struct ContentPart {
  Digest hash;
  uint64_t bytes = 0;
};

struct ListedAsset {
  AssetKind kind = AssetKind::Model;
  ContentPart file;
  ContentPart cooked;

  Digest cache_key() const { return sha256(concat(type_of(kind).name, file.hash.hex(), cooked.hash.hex())); }
};

struct ListedPlace {
  std::string id;
  ContentPart text;
  std::set<AssetName> assets;
};

struct ListedPickup {
  std::string id;
  std::string place;
  /// As its object has it.
  json::value pickup;
};

struct Manifest {
  Digest document;
  /// The document, without its places and assets.
  json::value world;
  std::map<AssetName, ListedAsset> assets;
  /// Sorted by id.
  std::vector<ListedPlace> places;
  std::vector<ListedPickup> pickups;
  std::vector<Mechanism> mechanisms;

  static Result<Manifest> read(std::string_view text);
  /// Canonical JSON.
  std::string write() const;

  Digest cache_key(const ListedPlace& place) const;
};

/// From the cache, or else loaded and put there.
Result<std::shared_ptr<const Asset>> obtain_asset(std::string_view id, const ListedAsset& listed, ByteView cooked,
                                                  AssetCache& cache);

}  // namespace dw
