#include "authoring/assets/importer.h"

#include "authoring/assets/pieces.h"

namespace dw {
namespace {

// The input's pieces:   name | bytes | name | bytes ...
// A refusal's:          used | message
// Any other answer's:   used | cooked | facts | packed | derived | derived ...
// `used` says of each file whether the asset names it.

constexpr size_t kPiecesBeforeDerived = 4;

Bytes import_file(std::span<const NamedFile> files, AssetKind kind, ImportJob job, size_t file) {
  std::set<size_t> named;
  Bytes packed;
  const Result<Import> read = [&]() -> Result<Import> {
    if (job == ImportJob::Convert)
      return packed = DW_TRY(convert_model(files[file].bytes, files.back().bytes)), Import();
    if (job == ImportJob::Loose) packed = DW_TRY(pack_upload(kind, files, file, named));
    return format_of(kind).import(job == ImportJob::Loose ? packed : files[file].bytes,
                                  job == ImportJob::Stored ? Age::Stored : Age::New);
  }();

  Bytes used(files.size());
  for (const size_t index : named) used[index] = 1;
  if (!read) return join_pieces(std::array<ByteView, 2>{used, as_bytes(read.error().message)});
  std::vector<ByteView> pieces{used, read->cooked, as_bytes(read->facts), packed};
  pieces.append_range(read->derived | std::views::values);
  return join_pieces(pieces);
}

}  // namespace

Path darkwind_beside_this() {
  std::error_code ignored;
  return std::filesystem::read_symlink(kThisProgram, ignored).replace_filename("darkwind");
}

Result<> ImporterSettings::check_uploads() const {
  if (limits.filters_system_calls || allows_unconfined) return {};
  return fail(ErrorCode::Unavailable, "uploads are refused, because this server's kernel cannot filter the ",
              "importer's system calls (seccomp). To take them all the same, from creators whom you trust, serve with ",
              "--unconfined-imports");
}

Result<Importer> Importer::open(const ImporterSettings& settings, std::span<const NamedFile> files) {
  std::vector<ByteView> pieces;
  for (const NamedFile& file : files) pieces.insert(pieces.end(), {as_bytes(file.name), file.bytes});
  return Importer(settings, files, DW_TRY(seal_input(join_pieces(pieces))));
}

Result<ImportOutcome> Importer::run(AssetKind kind, ImportJob job, size_t file, std::set<size_t>& used) const {
  const std::vector<std::string> arguments{std::string(kImportWorkerCommand), concat(std::to_underlying(job)),
                                           concat(file), std::string(type_of(kind).name)};
  const Bytes answer = format_of(kind).is_confined
                           ? import_file(files_, kind, job, file)
                           : DW_TRY(run_sandboxed(settings_.program, arguments, input_, settings_.limits));
  const std::vector<ByteView> pieces = split_pieces(answer);
  if (pieces.size() != 2 && pieces.size() < kPiecesBeforeDerived)
    return fail(ErrorCode::Unavailable, "the process that read it gave no answer");
  for (size_t index = 0; index < pieces[0].size(); ++index) {
    if (pieces[0][index] != 0) used.insert(index);
  }
  if (pieces.size() == 2) return fail(ErrorCode::Invalid, as_text(pieces[1]));

  ImportOutcome outcome{.asset = {CookedAsset::of(pieces[1], 0), std::string(as_text(pieces[2]))},
                        .packed = to_bytes(pieces[3])};
  for (const ByteView derived : std::span(pieces).subspan(kPiecesBeforeDerived)) {
    outcome.asset.cooked.derived.push_back(sha256(derived));
    outcome.derived.push_back(to_bytes(derived));
  }
  return outcome;
}

Result<Bytes> convert_in_sandbox(ByteView model, ByteView materials) {
  const std::array files{NamedFile{.bytes = model}, NamedFile{.bytes = materials}};
  std::set<size_t> used;
  return DW_TRY(DW_TRY(Importer::open({}, files)).run(AssetKind::Model, ImportJob::Convert, 0, used)).packed;
}

Result<ImportedAsset> import_in_sandbox(AssetKind kind, ByteView source, Age age) {
  const std::array files{NamedFile{.bytes = source}};
  const ImportJob job = age == Age::Stored ? ImportJob::Stored : ImportJob::SelfContained;
  std::set<size_t> used;
  ImportedAsset asset = DW_TRY(DW_TRY(Importer::open({}, files)).run(kind, job, 0, used)).asset;
  asset.cooked.source_bytes = source.size();
  return asset;
}

void run_import_worker(std::span<char* const, 5> arguments) {
  const std::vector<ByteView> pieces = split_pieces(enter_sandbox(arguments.last<2>()));
  std::vector<NamedFile> files;
  for (size_t i = 0; i + 1 < pieces.size(); i += 2) files.push_back({as_text(pieces[i]), pieces[i + 1]});

  const size_t file = std::strtoull(arguments[1], nullptr, 10);
  const AssetType* type = find_asset_type(arguments[2]);
  answer_and_exit(type && file < files.size()
                      ? import_file(files, type->kind, static_cast<ImportJob>(*arguments[0]), file)
                      : Bytes());
}

}  // namespace dw
