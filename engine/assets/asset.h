#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>

#include "assets/weak_cache.h"
#include "core/bytes.h"
#include "core/error.h"
#include "physics/collision.h"
#include "reflect/types.h"

namespace dw {

// A file that a world names by its hash, such as a model. Its own bytes are stored once, under that hash, and the
// importer makes the rest from them: the *cooked* form, which is all that the engine gets, and the *derived* files that
// pages draw, such as smaller textures.

enum class AssetKind : uint8_t { Model, Script, Image, Sound, Heightmap };
inline constexpr size_t kAssetKindCount = 5;

/// An entry of one of a world's lists of assets.
struct AssetRef {
  /// Unique within its kind.
  std::string id;
  AssetKind kind = AssetKind::Model;
  /// Of the file.
  Digest hash;
  /// Of a script: where it lies in the world's folder, which is how others import it.
  std::string path{};
};

struct CookedAsset {
  SharedBytes bytes;
  Digest hash;
  /// The size of the file.
  uint64_t source_bytes = 0;
  std::vector<Digest> derived{};

  static CookedAsset of(ByteView bytes, uint64_t source_bytes) {
    return {share(to_bytes(bytes)), sha256(bytes), source_bytes};
  }
};

using AssetCooker = std::function<Result<CookedAsset>(const AssetRef&)>;

/// Its kind and its id.
using AssetName = std::pair<AssetKind, std::string>;

/// An asset that is ready for use. Each kind derives from it.
struct Asset {
  virtual ~Asset() = default;
  /// Of the file.
  Digest source;
  /// Of the file and its cooked form together.
  Digest key;
  uint64_t source_bytes = 0;
  uint64_t cooked_bytes = 0;
};

/// What assets share, for as long as some content holds it. That is all the eviction there is.
struct AssetCache {
  /// By the file and its cooked form.
  WeakCache<Asset> assets;
  /// By their triangles.
  WeakCache<TriangleMesh> meshes;
  /// What is made of them, such as a model cut down to one node, by all that went into it.
  WeakCache<void> made;

  /// Null if it is not among what was made. No key may stand for things of two types.
  template <class Made>
  std::shared_ptr<const Made> recall(const Digest& key) const {
    return std::static_pointer_cast<const Made>(made.recall(key));
  }

  /// What `make` gives may be null, and is then not kept.
  template <class Made, class Make>
  std::shared_ptr<const Made> obtain(const Digest& key, const Make& make) {
    if (auto known = recall<Made>(key)) return known;
    std::shared_ptr<const Made> value = make();
    if (value) made.remember(key, value);
    return value;
  }
};

struct TypeInfo;

/// How a client comes by the cooked forms of a kind.
enum class Delivery : uint8_t {
  /// It downloads those that its place names.
  WithPlace,
  /// The catalog holds them all, since a script may use any.
  WithCatalog,
  Never,
};

/// What the engine knows of one kind.
struct AssetType {
  AssetKind kind;
  /// What a reference to one is called, and a message calls one.
  std::string_view name;
  /// The key of their list, in a world and in a manifest.
  std::string_view list;
  size_t max_count;
  Delivery delivery;
  /// Of its files, in lower case. Where kinds share one, a file is taken for the first of them.
  std::span<const std::string_view> extensions;
  /// Of that list.
  TypeInfo (*describe)();
  /// Checks all of the cooked form, which may come from anywhere.
  Result<std::shared_ptr<Asset>> (*load)(ByteView cooked, AssetCache& cache);
};

/// In the order of AssetKind.
std::span<const AssetType> asset_types();
inline const AssetType& type_of(AssetKind kind) { return asset_types()[std::to_underlying(kind)]; }
/// Null if no kind has that name.
const AssetType* find_asset_type(std::string_view name);
/// By its extension. Null if no kind has that.
const AssetType* find_type_of_file(std::string_view file);
/// "kit/stairs.gltf.glb" is "stairs".
std::string_view stem_of_file(std::string_view file);

/// An asset as a world lists it.
struct AssetEntry {
  std::string id;
  std::optional<std::string> file;
  std::optional<Digest> hash;
  std::optional<std::string> path;
};

/// A list of one kind. `more` are the keys that only that kind has.
TypeInfo describe_asset_list(AssetKind kind, std::string_view title, std::string_view description,
                             std::string_view file_description, const Type<AssetEntry>& more);

Type<Digest> digest_type();

/// The entries of a world's lists of assets, kind after kind. What is not such an entry is left out.
std::vector<std::pair<AssetKind, json::object*>> asset_entries_in(json::value& world);

}  // namespace dw
