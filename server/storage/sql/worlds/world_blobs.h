#pragma once

#include "storage/sql/sql.h"
#include "storage/stores.h"

namespace dw {

// All worlds share the stores of assets and documents, and a public document gives away its scripts' hashes. So a
// hash is no permission between worlds: each sees only what has been stored for it.

class BlobOwner {
 public:
  BlobOwner(Sql& sql, WorldKey world) : sql_(sql), world_(std::move(world)) {}

  Result<> grant(std::span<const Digest> hashes);
  /// What no world was granted is from before there were several, and so is the first's.
  Result<bool> owns(const Digest& hash);
  /// Those of them that it owns.
  Result<std::vector<Digest>> among(std::vector<Digest> hashes);

 private:
  Sql& sql_;
  WorldKey world_;
};

std::unique_ptr<AssetStore> make_owned_assets(AssetStore& all, BlobOwner owner);
/// Its usage and capacity are the site's.
std::unique_ptr<Archive> make_owned_archive(Archive& all, BlobOwner owner);

}  // namespace dw
