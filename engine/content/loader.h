#pragma once

#include "content/cells/vicinity.h"
#include "content/manifest.h"

namespace dw {

/// How much of a world to load. A room that runs on the client needs every place. Only the one asked for, if it exists,
/// comes with cells, unless the world has scripts: they can ask about any spot, so then all cells come.
enum class Extent : uint8_t { OnePlace, EveryPlace };

struct LoadRequest {
  /// Empty for the world's entry.
  std::string place{};
  Extent extent = Extent::OnePlace;
  Vicinity vicinity{};
};

/// Builds on a client, from a manifest and only the parts that it needs, the content that compile_world() built.
class ContentLoader {
 public:
  /// With `expected`, the manifest must have that hash.
  static Result<ContentLoader> open(ByteView manifest, LoadRequest request, ContentCache& cache,
                                    const std::optional<Digest>& expected = {});
  /// For other cells of a revision that was loaded before.
  static Result<ContentLoader> reopen(const Content& loaded, LoadRequest request, ContentCache& cache);

  const std::string& place_id() const { return request_.place; }
  /// What is neither cached nor supplied yet. Parts name further ones, which appear once all of these have come.
  const std::vector<ContentPart>& missing() const { return missing_; }
  /// Refuses bytes that do not have this hash.
  Result<> supply(const Digest& hash, ByteView bytes);

  /// Once nothing is missing: compiles at most so many cells ahead of finish(). Says whether that was the last.
  Result<bool> build_cells(size_t count);
  /// Once nothing is missing.
  Result<std::shared_ptr<const Content>> finish();

 private:
  struct WantedCell {
    Digest hash;
    /// Null until it is compiled.
    std::shared_ptr<const Cell> cell;
  };

  struct WantedPlace {
    const ListedPlace* listed = nullptr;
    /// In the cache.
    Digest key{};
    std::vector<const ListedScenery*> districts{};
    std::vector<WantedCell> cells{};
    std::vector<CellBounds> awaited{};
  };

  /// What is being downloaded.
  enum class Round : uint8_t { Lists, Texts, CellAssets };

  ContentLoader(std::shared_ptr<const Manifest> manifest, const Digest& hash, LoadRequest request, ContentCache& cache)
      : manifest_(std::move(manifest)), hash_(hash), request_(std::move(request)), cache_(&cache) {}

  Result<> begin();
  /// Whether another client of the cache has finished the same content, which is then this one's too.
  bool recall_finished();
  /// Goes on to later rounds, for as long as nothing is missing.
  Result<> proceed();
  Result<> want_texts();
  Result<> choose_cells(WantedPlace& place);
  Result<> want_assets(const std::set<AssetName>& names);
  Result<> note_assets_of(const Digest& cell);
  void want(const std::shared_ptr<const void>& cached, const ContentPart& part);
  /// Empty if it was not.
  ByteView supplied(const Digest& hash) const;

  template <class List>
  std::shared_ptr<const List> recall_list(const ContentPart& part) const;
  template <class List>
  Result<std::shared_ptr<const List>> obtain_list(const ContentPart& part);
  Result<> obtain_assets(const std::set<AssetName>& names);
  Result<> build_cell(WantedCell& wanted);
  Result<std::shared_ptr<const Place>> build_place(const WantedPlace& wanted);

  std::shared_ptr<const Manifest> manifest_;
  Digest hash_;
  LoadRequest request_;
  ContentCache* cache_;

  /// In the cache. Nothing for content that depends on where its client stands, or on whom it sees.
  std::optional<Digest> key_;
  std::shared_ptr<const Content> finished_;

  Round round_ = Round::Lists;
  std::vector<WantedPlace> places_;
  std::shared_ptr<const Catalog> catalog_;
  /// By their hashes, the cells that are to be compiled, with the assets that they name once that is known.
  std::map<Digest, std::set<AssetName>> uncompiled_;
  std::set<AssetName> wanted_assets_;
  Assets assets_;

  std::vector<ContentPart> missing_;
  std::map<Digest, SharedBytes> supplied_;
  /// What the cache had, held so that it is still there at the end.
  std::vector<std::shared_ptr<const void>> held_;
  /// As Content's.
  std::vector<std::shared_ptr<const void>> lists_;
};

}  // namespace dw
