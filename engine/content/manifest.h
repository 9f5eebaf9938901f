#pragma once

#include "components/lookups.h"
#include "content/cache.h"

namespace dw {

// What a client builds a revision's content from. The manifest names the catalog, the places and their districts by
// hash, and those name the rest, so an edit changes one short path through them.

/// Something that a client downloads by its hash.
struct ContentPart {
  Digest hash;
  uint64_t bytes = 0;
};

struct ListedAsset {
  AssetKind kind = AssetKind::Model;
  ContentPart file;
  ContentPart cooked;
  /// The cooked form itself, of a kind that comes with the catalog.
  Bytes held{};
  /// As Asset's.
  Digest key = sha256(concat(type_of(kind).name, file.hash.hex(), cooked.hash.hex()));
};

/// A cell, or a district.
struct ListedScenery {
  ContentPart text;
  CellBounds bounds;
};

/// The list of some neighbouring cells.
struct District {
  std::vector<ListedScenery> cells;

  static Result<District> read(std::string_view text);
  /// Canonical JSON, as all of these write. Bounds grow to whole metres.
  std::string write() const;
  CellBounds bounds() const;
};

struct ListedPlace {
  std::string id;
  /// These two leave out its cells.
  ContentPart text;
  std::set<AssetName> assets;
  Vec3 spawn = Vec3::sZero();
  std::vector<ListedScenery> districts{};
};

/// All of a world's assets, but for its scripts.
struct Catalog {
  std::map<AssetName, ListedAsset> assets;
  /// Of its text.
  Digest hash{};

  static Result<Catalog> read(std::string_view text);
  std::string write() const;

  Digest cache_key(const ListedPlace& place) const;
  /// Whether a cell was compiled with the assets that its names mean here.
  bool fits(const Cell& cell) const;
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
  ContentPart catalog;
  /// Sorted by id.
  std::vector<ListedPlace> places;
  /// What every place must know of the others.
  std::vector<ListedPickup> pickups;
  std::vector<Mechanism> mechanisms;
  /// As Content's.
  bool has_scripts = false;
  std::map<std::string, std::string, std::less<>> prompts;

  static Result<Manifest> read(std::string_view text);
  std::string write() const;
};

/// From the cache, or else loaded and put there.
Result<std::shared_ptr<const Asset>> obtain_asset(std::string_view id, const ListedAsset& listed, ByteView cooked,
                                                  AssetCache& cache);

}  // namespace dw
