#include "authoring/assets/asset_library.h"

#include "authoring/assets/pieces.h"

namespace dw {
namespace {

/// One file may be listed as two kinds.
Digest of_kind(AssetKind kind, const Digest& hash) { return sha256(concat(type_of(kind).name, hash.hex())); }

/// A derived file is stored under its own hash, so models that share an image share its versions.
Digest key_of_derived(const Digest& hash) { return sha256("derived" + hash.hex()); }

}  // namespace

Result<> AssetLibrary::add(AssetKind kind, const Digest& hash, ByteView bytes) {
  if (const Digest actual = sha256(bytes); actual != hash) {
    return fail(ErrorCode::Invalid, "these bytes have the SHA-256 ", actual.hex(), ", not ", hash.hex());
  }
  DW_TRY(settings_.check_uploads());
  return keep(kind, hash, bytes, DW_TRY(import(kind, ImportJob::SelfContained, bytes)));
}

Result<UploadReport> AssetLibrary::add_upload(std::span<const NamedFile> files, std::span<const FoundAsset> wanted) {
  return add_files(files, wanted, Textures::AreAssetsToo);
}

Result<UploadReport> AssetLibrary::add_drop(std::span<const NamedFile> files) {
  return add_files(files, find_assets(files), Textures::AreTheirModels);
}

Result<UploadReport> AssetLibrary::add_files(std::span<const NamedFile> files, std::span<const FoundAsset> wanted,
                                             Textures textures) {
  if (files.empty()) return fail(ErrorCode::Invalid, "there are no files to import");
  DW_TRY(settings_.check_uploads());
  const Importer importer = DW_TRY(Importer::open(settings_, files));
  const auto deadline = std::chrono::steady_clock::now() + kMaxUploadTime;
  UploadReport report;
  std::set<size_t> used;
  for (const FoundAsset& asset : wanted) {
    if (textures == Textures::AreTheirModels && used.contains(asset.file)) continue;
    const bool is_late = std::chrono::steady_clock::now() > deadline;
    report.assets[asset.file] = {asset.kind,
                                 is_late ? fail(ErrorCode::Limit, "the files before it took too long; import it again")
                                         : add_loose(importer, asset, used)};
  }
  for (size_t file = 0; file < files.size(); ++file) {
    if (!used.contains(file) && !report.assets.contains(file)) report.unused.insert(file);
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
    const ImportOutcome outcome = DW_TRY(import(kind, ImportJob::Stored, bytes));
    write_cached(kind, source, outcome);
    asset = outcome.asset;
  }
  return remember(kind, source, bytes.size(), *std::move(asset));
}

Result<Bytes> AssetLibrary::read_derived(AssetKind kind, const Digest& source, const Digest& derived) {
  const auto unknown =
      fail(ErrorCode::NotFound, "the ", type_of(kind).name, ' ', source.hex(), " has no file ", derived.hex());
  if (!std::ranges::contains(DW_TRY(find(kind, source)).cooked.derived, derived)) return unknown;
  const auto finding = finding_.lock(source.hex());
  if (std::optional<Bytes> cached = stores_.cooked.find(key_of_derived(derived), derived)) return *std::move(cached);

  ImportOutcome outcome = DW_TRY(import(kind, ImportJob::Stored, DW_TRY(stores_.assets.read(source))));
  write_cached(kind, source, outcome);
  for (auto [hash, bytes] : std::views::zip(outcome.asset.cooked.derived, outcome.derived)) {
    if (hash == derived) return std::move(bytes);
  }
  return unknown;
}

Result<Digest> AssetLibrary::add_loose(const Importer& importer, const FoundAsset& asset, std::set<size_t>& used) {
  const ImportOutcome outcome = DW_TRY(importer.run(asset.kind, ImportJob::Loose, asset.file, used));
  const Digest hash = sha256(outcome.packed);
  DW_TRY(keep(asset.kind, hash, outcome.packed, outcome));
  return hash;
}

Result<ImportOutcome> AssetLibrary::import(AssetKind kind, ImportJob job, ByteView bytes) const {
  const std::array files{NamedFile{.bytes = bytes}};
  std::set<size_t> used;
  return DW_TRY(Importer::open(settings_, files)).run(kind, job, 0, used);
}

Result<> AssetLibrary::keep(AssetKind kind, const Digest& source, ByteView bytes, const ImportOutcome& outcome) {
  if (bytes.size() > kMaxAssetBytes) return fail(ErrorCode::Limit, "it is larger than ", kMaxAssetBytes >> 20, " MiB");
  DW_TRY(stores_.assets.put(bytes));
  write_cached(kind, source, outcome);
  remember(kind, source, bytes.size(), outcome.asset);
  return {};
}

// The pieces of a cached import:   cooked | facts | a derived file's hash | another ...

std::optional<ImportedAsset> AssetLibrary::read_cached(AssetKind kind, const Digest& source) const {
  const Bytes cached = stores_.cooked.find(source, of_kind(kind, settings_.version)).value_or(Bytes());
  const std::vector<ByteView> pieces = split_pieces(cached);
  if (pieces.size() < 2) return std::nullopt;
  ImportedAsset asset{CookedAsset::of(pieces[0], 0), std::string(as_text(pieces[1]))};
  for (const ByteView hash : std::span(pieces).subspan(2)) {
    if (hash.size() != sizeof(Digest)) return std::nullopt;
    std::ranges::copy(hash, asset.cooked.derived.emplace_back().bytes.begin());
  }
  return asset;
}

// What cannot be written is imported again when it is next wanted.
void AssetLibrary::write_cached(AssetKind kind, const Digest& source, const ImportOutcome& outcome) const {
  const ImportedAsset& asset = outcome.asset;
  std::vector<ByteView> pieces{*asset.cooked.bytes, as_bytes(asset.facts)};
  for (const auto& [hash, bytes] : std::views::zip(asset.cooked.derived, outcome.derived)) {
    if (!stores_.cooked.find(key_of_derived(hash), hash))
      std::ignore = stores_.cooked.put(key_of_derived(hash), hash, bytes);
    pieces.emplace_back(hash.bytes);
  }
  std::ignore = stores_.cooked.put(source, of_kind(kind, settings_.version), join_pieces(pieces));
}

ImportedAsset AssetLibrary::remember(AssetKind kind, const Digest& source, size_t source_bytes, ImportedAsset asset) {
  asset.cooked.source_bytes = source_bytes;
  return recent_.put(of_kind(kind, source), asset, asset.cooked.bytes->size() + asset.facts.size());
}

}  // namespace dw
