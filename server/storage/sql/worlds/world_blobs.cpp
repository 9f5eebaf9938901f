#include "storage/sql/worlds/world_blobs.h"

#include <map>

namespace dw {
namespace {

class OwnedAssets final : public AssetStore {
 public:
  OwnedAssets(AssetStore& all, BlobOwner owner) : all_(all), owner_(std::move(owner)) {}

  Result<> put(ByteView bytes) override {
    DW_TRY(owner_.grant(std::array{sha256(bytes)}));
    return all_.put(bytes);
  }

  Result<Bytes> read(const Digest& hash) override {
    if (!DW_TRY(owner_.owns(hash))) return unknown_asset(hash);
    return all_.read(hash);
  }

  Result<std::vector<Digest>> list() override { return owner_.among(DW_TRY(all_.list())); }

 private:
  AssetStore& all_;
  BlobOwner owner_;
};

class OwnedArchive final : public Archive {
 public:
  OwnedArchive(Archive& all, BlobOwner owner) : all_(all), owner_(std::move(owner)) {}

  Result<> put(std::string_view document) override {
    DW_TRY(owner_.grant(std::array{sha256(document)}));
    return all_.put(document);
  }

  Result<std::string> read(const Digest& hash) override {
    if (!DW_TRY(owner_.owns(hash))) return unknown_document(hash);
    return all_.read(hash);
  }

  Result<> put_packed(std::span<const PackedDocument> documents) override {
    DW_TRY(owner_.grant(documents | std::views::transform(&PackedDocument::hash) | std::ranges::to<std::vector>()));
    return all_.put_packed(documents);
  }

  Result<PackedDocument> read_packed(const Digest& hash) override {
    if (!DW_TRY(owner_.owns(hash))) return unknown_document(hash);
    return all_.read_packed(hash);
  }

  Result<bool> contains(const Digest& hash) override { return DW_TRY(all_.contains(hash)) ? owner_.owns(hash) : false; }
  Result<std::vector<Digest>> list() override { return owner_.among(DW_TRY(all_.list())); }
  Result<ArchiveUsage> usage() override { return all_.usage(); }
  ArchiveUsage capacity() override { return all_.capacity(); }
  Result<uint64_t> bytes_of(const Digest& hash) override { return all_.bytes_of(hash); }
  Result<> remove(const Digest& hash) override { return all_.remove(hash); }

 private:
  Archive& all_;
  BlobOwner owner_;
};

}  // namespace

Result<> BlobOwner::grant(std::span<const Digest> hashes) {
  std::vector<SqlValue> values;
  for (const Digest& hash : hashes) values.insert(values.end(), {hash, world_});
  if (hashes.size() == 1 &&
      DW_TRY(sql_.finds("SELECT 1 FROM world_blobs WHERE hash = ? AND world = ?", {hashes[0], world_})))
    return {};
  return sql_.transact([&] { return sql_.insert_rows("world_blobs", 2, values, "ON CONFLICT DO NOTHING"); });
}

Result<bool> BlobOwner::owns(const Digest& hash) { return !DW_TRY(among({hash})).empty(); }

Result<std::vector<Digest>> BlobOwner::among(std::vector<Digest> hashes) {
  constexpr size_t kHashesInAStatement = 1024;
  std::map<Digest, bool> granted;
  for (size_t first = 0; first < hashes.size(); first += kHashesInAStatement) {
    DW_TRY(sql_.run_in("SELECT hash, world FROM world_blobs WHERE hash IN", {},
                       std::span(hashes).subspan(first, std::min(kHashesInAStatement, hashes.size() - first)),
                       [&](const SqlRow& row) { granted[row.digest(0)] |= row.text(1) == world_; }));
  }
  std::erase_if(hashes, [&](const Digest& hash) { return granted.contains(hash) ? !granted[hash] : !world_.empty(); });
  return hashes;
}

std::unique_ptr<AssetStore> make_owned_assets(AssetStore& all, BlobOwner owner) {
  return std::make_unique<OwnedAssets>(all, std::move(owner));
}

std::unique_ptr<Archive> make_owned_archive(Archive& all, BlobOwner owner) {
  return std::make_unique<OwnedArchive>(all, std::move(owner));
}

}  // namespace dw
