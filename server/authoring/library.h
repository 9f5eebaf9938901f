#pragma once

#include "authoring/assets/asset_library.h"
#include "authoring/assets/cooking.h"
#include "storage/stores.h"

namespace dw {

using SharedWorld = std::shared_ptr<const CompiledWorld>;

/// Beyond the revisions that rooms are running or preparing.
inline constexpr size_t kRevisionCacheBytes = size_t{128} << 20;

/// The hashes of its places, and of its assets' files and cooked forms. Scripts are no parts, since a part's hash is
/// the permission to fetch it, and any player can read the document.
std::vector<Digest> parts_of(const CompiledWorld& world);

/// What has been built because no compiled world had it already.
struct CompileCounts {
  uint64_t places = 0;
  uint64_t cells = 0;
  uint64_t assets = 0;
};

/// Turns stored documents and assets into compiled worlds, and remembers the recent ones.
/// Any thread may call it except a room's, since it may block.
class Library {
 public:
  explicit Library(const Stores& stores, ImporterSettings importer = {})
      : stores_(stores), assets_(stores, std::move(importer)) {}

  AssetLibrary& assets() { return assets_; }

  /// Every asset that it names must have been added.
  Result<SharedWorld> compile(Document document);
  /// The same of what a creator has sent, which may name only that world's assets.
  Result<SharedWorld> compile_for(const Stores& world, Document document);
  /// Null unless it is compiled already.
  SharedWorld recall(const Digest& document);
  /// This never waits for a compile.
  CompileCounts compiled();

  /// Makes a revision durable, and its parts public.
  Result<> retain(Archive& archive, const SharedWorld& world);
  Result<SharedWorld> open_retained(Archive& archive, const Digest& document);

  /// A place, or an asset's file or cooked form, of a retained revision. What only a draft names stays private.
  Result<SharedBytes> read_part(const Digest& hash);
  /// The same of any world.
  Result<SharedBytes> read_part(const CompiledWorld& world, const Digest& hash);

 private:
  std::pair<ContentCache, PerCell<CellPlan>> copy_caches();
  Result<SharedWorld> find_retained_with(const Digest& part);
  bool is_indexed(const Digest& document);
  Result<> index_parts(const SharedWorld& world);

  Stores stores_;
  AssetLibrary assets_;
  ByteCache<SharedWorld> recent_{kRevisionCacheBytes};

  /// By document. Different ones compile side by side, so that a small world never waits for a large one.
  NamedLocks compiling_;

  /// Never held during a compile.
  std::mutex alive_mutex_;
  ContentCache content_cache_;
  PerCell<CellPlan> cell_plans_;
  WeakCache<CompiledWorld> alive_;
  /// Those of them whose parts are public.
  std::map<Digest, std::weak_ptr<const CompiledWorld>> indexed_;
};

}  // namespace dw
