#pragma once

#include "authoring/byte_cache.h"
#include "content/compile.h"
#include "storage/stores.h"

namespace dw {

using SharedWorld = std::shared_ptr<const CompiledWorld>;

inline constexpr size_t kCookedModelCacheBytes = size_t{256} << 20;
/// Beyond the revisions that rooms are running or preparing.
inline constexpr size_t kRevisionCacheBytes = size_t{128} << 20;

/// Turns stored documents and models into compiled worlds, and remembers the recent ones.
/// Any thread may call it except a room's, since it may block.
class Library {
 public:
  explicit Library(Stores stores) : stores_(stores) {}

  /// Keeps a model durably, if it has this hash and can be imported.
  Result<> add_model(const Digest& hash, ByteView bytes);

  /// Every model that it names must have been added.
  Result<SharedWorld> compile(Document document);
  /// Null unless it is compiled already.
  SharedWorld recall(const Digest& document);

  /// Makes a revision durable, and its parts public.
  Result<> retain(Archive& archive, const SharedWorld& world);
  Result<SharedWorld> open_retained(Archive& archive, const Digest& document);

  /// A place, cooked model or glTF file of a retained revision. What only a draft names stays private.
  Result<SharedBytes> read_part(const Digest& hash);

 private:
  Result<CookedModel> cook(const Digest& source);
  Result<> index_parts(const CompiledWorld& world);

  Stores stores_;
  ByteCache<CookedModel> cooked_{kCookedModelCacheBytes};
  ByteCache<SharedWorld> recent_{kRevisionCacheBytes};

  std::mutex compile_mutex_;
  ContentCache content_cache_;

  /// Not the compiler's mutex, so that downloads of a running revision never wait for a compile.
  std::mutex alive_mutex_;
  WeakCache<CompiledWorld> alive_;
};

}  // namespace dw
