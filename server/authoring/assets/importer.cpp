#include "authoring/assets/importer.h"

#include "authoring/assets/pieces.h"

namespace dw {
namespace {

// The input's pieces:   name | bytes | name | bytes ...
// A refusal's:          message
// Any other answer's:   cooked | facts | packed | for each file, whether it was used

Result<Bytes> import_file(std::span<const NamedFile> files, const AssetFormat& format, ImportJob job, size_t file) {
  PackedUpload packed;
  if (job == ImportJob::Loose) packed = DW_TRY(format.pack_upload(files, file));
  const ByteView source = job == ImportJob::Loose ? packed.bytes : files[file].bytes;
  const Import read = DW_TRY(format.import(source, job == ImportJob::Stored ? Age::Stored : Age::New));

  Bytes used(files.size());
  for (const size_t index : packed.used) used[index] = 1;
  return join_pieces(std::array<ByteView, 4>{read.cooked, as_bytes(read.facts), packed.bytes, used});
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

Result<ImportOutcome> Importer::run(AssetKind kind, ImportJob job, size_t file) const {
  const AssetFormat& format = format_of(kind);
  const Bytes answer =
      DW_TRY(format.is_confined ? import_file(files_, format, job, file)
                                : run_sandboxed(settings_.program,
                                                {std::string(kImportWorkerCommand), concat(std::to_underlying(job)),
                                                 concat(file), std::string(type_of(kind).name)},
                                                input_, settings_.limits));
  const std::vector<ByteView> pieces = split_pieces(answer);
  if (pieces.size() == 1) return fail(ErrorCode::Invalid, as_text(pieces[0]));
  if (pieces.size() != 4) return fail(ErrorCode::Unavailable, "the process that read it gave no answer");

  ImportOutcome outcome{.asset = ImportedAsset::from_pieces(pieces[0], pieces[1]),
                        .packed = {.bytes = to_bytes(pieces[2])}};
  for (size_t index = 0; index < pieces[3].size(); ++index) {
    if (pieces[3][index] != 0) outcome.packed.used.insert(index);
  }
  return outcome;
}

void run_import_worker(std::span<char* const, 5> arguments) {
  const std::vector<ByteView> pieces = split_pieces(enter_sandbox(arguments.last<2>()));
  std::vector<NamedFile> files;
  for (size_t i = 0; i + 1 < pieces.size(); i += 2) files.push_back({as_text(pieces[i]), pieces[i + 1]});

  const size_t file = std::strtoull(arguments[1], nullptr, 10);
  const AssetType* type = find_asset_type(arguments[2]);
  const Result<Bytes> answer = type && file < files.size() ? import_file(files, format_of(type->kind),
                                                                         static_cast<ImportJob>(*arguments[0]), file)
                                                           : fail(ErrorCode::Invalid, "there is no such file");
  answer_and_exit(answer ? *answer : join_pieces(std::array{as_bytes(answer.error().message)}));
}

}  // namespace dw
