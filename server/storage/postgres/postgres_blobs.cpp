#include "storage/postgres/postgres_blobs.h"

#include "base/gzip.h"
#include "core/limits.h"

namespace dw {
namespace {

std::unexpected<Error> damaged(std::string_view kind, const Digest& hash) {
  return fail(ErrorCode::Corrupt, "the database's copy of ", kind, ' ', hash.hex(), " is damaged");
}

class PostgresArchive final : public Archive {
 public:
  PostgresArchive(Postgres& database, std::string name, ArchiveLimits limits)
      : database_(database), name_(std::move(name)), limits_(limits) {}

  Result<> put(std::string_view document) override {
    DW_TRY(check_document_size(document));
    const Digest hash = sha256(document);
    // Only once any prune has ended is a document that is there sure to stay.
    DW_TRY(database_.transact([&] { return lock_postgres_archive(database_, name_); }));
    if (read(hash)) return {};
    return put_packed(std::array{DW_TRY(PackedDocument::of(document))});
  }

  Result<> put_packed(std::span<const PackedDocument> documents) override {
    return database_.transact([&]() -> Result<> {
      DW_TRY(lock_postgres_archive(database_, name_));
      ArchiveUsage used = DW_TRY(usage());
      for (const auto& [hash, packed] : documents) {
        if (!DW_TRY(contains(hash))) {
          DW_TRY(limits_.check_room(used, packed.size()));
          used = {used.count + 1, used.bytes + packed.size()};
        }
        DW_TRY(database_.run(
            "INSERT INTO documents VALUES (?1, ?2, ?3) ON CONFLICT (archive, hash) DO UPDATE SET packed = ?3",
            {name_, hash, ByteView(packed)}));
      }
      return {};
    });
  }

  Result<std::string> read(const Digest& hash) override { return std::string(as_text(DW_TRY(load(hash)).second)); }
  Result<PackedDocument> read_packed(const Digest& hash) override { return DW_TRY(load(hash)).first; }

  Result<bool> contains(const Digest& hash) override { return database_.finds(select_one("1"), {name_, hash}); }

  Result<std::vector<Digest>> list() override {
    return database_.rows("SELECT hash FROM documents WHERE archive = ? ORDER BY hash", {name_}, digest_column);
  }

  Result<ArchiveUsage> usage() override {
    const auto read_usage = [](const SqlRow& row) { return ArchiveUsage{row.number(0), row.number(1)}; };
    return *DW_TRY(
        database_.first("SELECT count(*), coalesce(sum(octet_length(packed)), 0) FROM documents WHERE archive = ?",
                        {name_}, read_usage));
  }

  ArchiveUsage capacity() override { return {limits_.max_snapshots, limits_.max_bytes}; }

  Result<uint64_t> bytes_of(const Digest& hash) override {
    return DW_TRY(database_.first(select_one("octet_length(packed)"), {name_, hash}, number_column)).value_or(0);
  }

  Result<> remove(const Digest& hash) override {
    return database_.transact(
        [&] { return database_.run("DELETE FROM documents WHERE archive = ? AND hash = ?", {name_, hash}); });
  }

 private:
  /// And what it unpacks to.
  Result<std::pair<PackedDocument, Bytes>> load(const Digest& hash) {
    std::optional<Bytes> packed = DW_TRY(database_.first(select_one("packed"), {name_, hash}, bytes_column));
    if (!packed) return unknown_document(hash);
    Result<Bytes> document = gunzip(*packed, kMaxDocumentBytes);
    if (!document || sha256(*document) != hash) return damaged("revision", hash);
    return std::pair(PackedDocument{hash, *std::move(packed)}, *std::move(document));
  }

  static std::string select_one(std::string_view column) {
    return concat("SELECT ", column, " FROM documents WHERE archive = ? AND hash = ?");
  }

  Postgres& database_;
  std::string name_;
  ArchiveLimits limits_;
};

class PostgresAssets final : public AssetStore {
 public:
  explicit PostgresAssets(Postgres& database) : database_(database) {}

  Result<> put(ByteView bytes) override {
    DW_TRY(check_asset_size(bytes));
    const Digest hash = sha256(bytes);
    if (read(hash)) return {};
    return database_.transact([&]() -> Result<> {
      // Sending a large model counts as being idle.
      DW_TRY(database_.take_time());
      return database_.run("INSERT INTO assets VALUES (?1, ?2) ON CONFLICT (hash) DO UPDATE SET bytes = ?2",
                           {hash, bytes});
    });
  }

  Result<Bytes> read(const Digest& hash) override {
    std::optional<Bytes> bytes =
        DW_TRY(database_.first("SELECT bytes FROM assets WHERE hash = ?", {hash}, bytes_column));
    if (!bytes) return unknown_asset(hash);
    if (sha256(*bytes) != hash) return damaged("model", hash);
    return *std::move(bytes);
  }

  Result<std::vector<Digest>> list() override { return database_.rows("SELECT hash FROM assets", {}, digest_column); }

 private:
  Postgres& database_;
};

class PostgresDerived final : public DerivedStore {
 public:
  explicit PostgresDerived(Postgres& database) : database_(database) {}

  Result<> put(const Digest& source, const Digest& version, ByteView bytes) override {
    return database_.run(
        "INSERT INTO cooked VALUES (?1, ?2, ?3) ON CONFLICT (source) DO UPDATE SET version = ?2, bytes = ?3",
        {source, version, bytes});
  }

  std::optional<Bytes> find(const Digest& source, const Digest& version) override {
    return database_.first("SELECT bytes FROM cooked WHERE source = ? AND version = ?", {source, version}, bytes_column)
        .value_or(std::nullopt);
  }

 private:
  Postgres& database_;
};

}  // namespace

std::unique_ptr<Archive> make_postgres_archive(Postgres& database, std::string name, ArchiveLimits limits) {
  return std::make_unique<PostgresArchive>(database, std::move(name), limits);
}

Result<> lock_postgres_archive(Postgres& database, std::string_view name) {
  return database.lock(concat("archive ", name));
}

std::unique_ptr<AssetStore> make_postgres_assets(Postgres& database) {
  return std::make_unique<PostgresAssets>(database);
}

std::unique_ptr<DerivedStore> make_postgres_derived(Postgres& database) {
  return std::make_unique<PostgresDerived>(database);
}

}  // namespace dw
