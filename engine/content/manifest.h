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
  /// The cooked form itself, of a kind that comes with the manifest.
  Bytes held{};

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
  /// As Content's.
  bool has_scripts = false;
  std::map<std::string, std::string, std::less<>> prompts;

  static Result<Manifest> read(std::string_view text);
  /// Canonical JSON.
  std::string write() const;

  Digest cache_key(const ListedPlace& place) const;
};

/// From the cache, or else loaded and put there.
Result<std::shared_ptr<const Asset>> obtain_asset(std::string_view id, const ListedAsset& listed, ByteView cooked,
                                                  AssetCache& cache);

/// How much of a world to load. A room that runs on the client needs every place.
enum class Extent : uint8_t { OnePlace, EveryPlace };

/// Builds on a client, from a manifest and only the parts that it needs, the content that compile_world() built.
class ContentLoader {
 public:
  /// An empty `place_id` means the world's entry.
  static Result<ContentLoader> open(ByteView manifest, std::string_view place_id, ContentCache& cache,
                                    Extent extent = Extent::OnePlace);

  const std::string& place_id() const { return place_id_; }
  /// What is neither cached nor supplied yet.
  const std::vector<ContentPart>& missing() const { return missing_; }
  /// Refuses bytes that do not have this hash.
  Result<> supply(const Digest& hash, ByteView bytes);
  /// Once nothing is missing.
  Result<std::shared_ptr<const Content>> finish();

 private:
  ContentLoader(Manifest manifest, const Digest& hash, std::string place_id, ContentCache& cache)
      : manifest_(std::move(manifest)), hash_(hash), place_id_(std::move(place_id)), cache_(&cache) {}

  Result<> plan(Extent extent);
  void want(const std::shared_ptr<const void>& cached, const ContentPart& part);
  /// Whether another client of the cache has built this place since the plan was made.
  bool hold_if_built(const Digest& hash);
  Result<std::shared_ptr<const Place>> build_place(const ListedPlace& listed, ReadScope& scope);

  Manifest manifest_;
  Digest hash_;
  std::string place_id_;
  ContentCache* cache_;

  /// The cache key of each place that is wanted, by the hash of its text.
  std::map<Digest, Digest> places_;
  std::set<AssetName> assets_;
  std::vector<ContentPart> missing_;
  std::map<Digest, Bytes> supplied_;
  /// What the cache had, held so that it is still there at the end.
  std::vector<std::shared_ptr<const void>> held_;
};

}  // namespace dw
