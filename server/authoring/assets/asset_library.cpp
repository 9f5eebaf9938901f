#include "authoring/assets/asset_library.h"

#include "authoring/assets/pieces.h"

namespace dw {
namespace {

/// One file may be listed as two kinds.
Digest of_kind(AssetKind kind, const Digest& hash) { return sha256(concat(type_of(kind).name, hash.hex())); }

}  // namespace

Result<> AssetLibrary::add(AssetKind kind, const Digest& hash, ByteView bytes) {
  if (const Digest actual = sha256(bytes); actual != hash) {
    return fail(ErrorCode::Invalid, "these bytes have the SHA-256 ", actual.hex(), ", not ", hash.hex());
  }
  DW_TRY(settings_.check_uploads());
  return keep(kind, hash, bytes, DW_TRY(import(kind, ImportJob::SelfContained, bytes)));
}

Result<UploadReport> AssetLibrary::add_upload(std::span<const NamedFile> files, std::span<const FoundAsset> wanted) {
  if (files.empty()) return fail(ErrorCode::Invalid, "there are no files to import");
  DW_TRY(settings_.check_uploads());
  UploadReport report;
  for (size_t file = 0; file < files.size(); ++file) report.unused.insert(file);
  const Importer importer = DW_TRY(Importer::open(settings_, files));
  const auto deadline = std::chrono::steady_clock::now() + kMaxUploadTime;
  for (const FoundAsset& asset : wanted) {
    report.unused.erase(asset.file);
    const bool is_late = std::chrono::steady_clock::now() > deadline;
    report.assets[asset.file] = {asset.kind,
                                 is_late ? fail(ErrorCode::Limit, "the files before it took too long; import it again")
                                         : add_loose(importer, asset, report.unused)};
  }
  return report;
}

Result<ImportedAsset> AssetLibrary::find(AssetKind kind, const Digest& source) {
  const auto finding = finding_.lock(source.hex());
  if (auto recent = recent_.find(of_kind(kind, source))) return *std::move(recent);

  // Read even when its import is cached, so that no revision goes live with a file that players cannot fetch.
  const Bytes bytes = DW_TRY(stores_.assets.read(source));
  std::optional<ImportedAsset> asset = read_cached(kind, source);
  if (!asset) {
    asset = DW_TRY(import(kind, ImportJob::Stored, bytes));
    write_cached(kind, source, *asset);
  }
  return remember(kind, source, bytes.size(), *std::move(asset));
}

Result<Digest> AssetLibrary::add_loose(const Importer& importer, const FoundAsset& asset, std::set<size_t>& unused) {
  const ImportOutcome outcome = DW_TRY(importer.run(asset.kind, ImportJob::Loose, asset.file));
  const Digest hash = sha256(outcome.packed.bytes);
  DW_TRY(keep(asset.kind, hash, outcome.packed.bytes, outcome.asset));
  for (const size_t used : outcome.packed.used) unused.erase(used);
  return hash;
}

Result<ImportedAsset> AssetLibrary::import(AssetKind kind, ImportJob job, ByteView bytes) const {
  const std::array files{NamedFile{.bytes = bytes}};
  const Importer importer = DW_TRY(Importer::open(settings_, files));
  return DW_TRY(importer.run(kind, job, 0)).asset;
}

Result<> AssetLibrary::keep(AssetKind kind, const Digest& source, ByteView bytes, const ImportedAsset& asset) {
  DW_TRY(stores_.assets.put(bytes));
  write_cached(kind, source, asset);
  remember(kind, source, bytes.size(), asset);
  return {};
}

std::optional<ImportedAsset> AssetLibrary::read_cached(AssetKind kind, const Digest& source) const {
  const Bytes cached = stores_.cooked.find(source, of_kind(kind, settings_.version)).value_or(Bytes());
  const std::vector<ByteView> pieces = split_pieces(cached);
  if (pieces.size() != 2) return std::nullopt;
  return ImportedAsset::from_pieces(pieces[0], pieces[1]);
}

void AssetLibrary::write_cached(AssetKind kind, const Digest& source, const ImportedAsset& asset) const {
  const Bytes joined = join_pieces(std::array{ByteView(*asset.cooked.bytes), as_bytes(asset.facts)});
  // Without it, the next start imports the file again.
  std::ignore = stores_.cooked.put(source, of_kind(kind, settings_.version), joined);
}

ImportedAsset AssetLibrary::remember(AssetKind kind, const Digest& source, size_t source_bytes, ImportedAsset asset) {
  asset.cooked.source_bytes = source_bytes;
  return recent_.put(of_kind(kind, source), asset, asset.cooked.bytes->size() + asset.facts.size());
}

}  // namespace dw
