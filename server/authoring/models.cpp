#include "authoring/models.h"

#include <algorithm>

#include "authoring/pieces.h"

namespace dw {

Result<> Models::add(const Digest& hash, ByteView bytes) {
  if (const Digest actual = sha256(bytes); actual != hash) {
    return fail(ErrorCode::Invalid, "these bytes have the SHA-256 ", actual.hex(), ", not ", hash.hex());
  }
  DW_TRY(settings_.check_uploads());
  const ImportedModel model = DW_TRY(import(ImportJob::SelfContained, bytes));
  return keep(hash, bytes, model);
}

Result<UploadReport> Models::add_upload(std::span<const NamedFile> files) {
  if (files.empty()) return fail(ErrorCode::Invalid, "there are no files to import");
  std::vector<std::string_view> names(files.size());
  std::ranges::transform(files, names.begin(), &NamedFile::name);
  return add_upload(files, find_models(names));
}

Result<UploadReport> Models::add_upload(std::span<const NamedFile> files, std::span<const size_t> models) {
  DW_TRY(settings_.check_uploads());
  UploadReport report;
  for (size_t file = 0; file < files.size(); ++file) report.unused.insert(file);

  const Importer importer = DW_TRY(Importer::open(settings_, files));
  const auto deadline = std::chrono::steady_clock::now() + kMaxUploadTime;
  for (const size_t file : models) {
    report.unused.erase(file);
    const bool is_late = std::chrono::steady_clock::now() > deadline;
    report.models[file] = is_late ? fail(ErrorCode::Limit, "the files before it took too long; import it again")
                                  : add_loose(importer, file, report.unused);
  }
  return report;
}

Result<ImportedModel> Models::find(const Digest& source) {
  const auto finding = finding_.lock(source.hex());
  if (auto recent = recent_.find(source)) return *std::move(recent);
  // Read even when its import is cached, so that no revision goes live with a file that players cannot fetch.
  const Bytes bytes = DW_TRY(stores_.assets.read(source));
  std::optional<ImportedModel> model = read_cached(source);
  if (!model) {
    model = DW_TRY(import(ImportJob::Stored, bytes));
    write_cached(source, *model);
  }
  return remember(source, bytes.size(), *std::move(model));
}

Result<Digest> Models::add_loose(const Importer& importer, size_t file, std::set<size_t>& unused) {
  const ImportOutcome outcome = DW_TRY(importer.run(ImportJob::Loose, file));
  const Digest hash = sha256(outcome.packed.model);
  DW_TRY(keep(hash, outcome.packed.model, outcome.model));
  for (const size_t used : outcome.packed.used) unused.erase(used);
  return hash;
}

Result<ImportedModel> Models::import(ImportJob job, ByteView bytes) const {
  const Importer importer = DW_TRY(Importer::open(settings_, std::array{NamedFile{.bytes = bytes}}));
  return DW_TRY(importer.run(job, 0)).model;
}

Result<> Models::keep(const Digest& source, ByteView bytes, const ImportedModel& model) {
  DW_TRY(stores_.assets.put(bytes));
  write_cached(source, model);
  remember(source, bytes.size(), model);
  return {};
}

std::optional<ImportedModel> Models::read_cached(const Digest& source) const {
  const Bytes cached = stores_.cooked.find(source, settings_.version).value_or(Bytes());
  const std::vector<ByteView> pieces = split_pieces(cached);
  if (pieces.size() != 2) return std::nullopt;
  return ImportedModel::from_pieces(pieces[0], pieces[1]);
}

void Models::write_cached(const Digest& source, const ImportedModel& model) const {
  const Bytes joined = join_pieces(std::array{ByteView(*model.cooked.bytes), as_bytes(model.facts)});
  // Without it, the next start imports the model again.
  std::ignore = stores_.cooked.put(source, settings_.version, joined);
}

ImportedModel Models::remember(const Digest& source, size_t source_bytes, ImportedModel model) {
  model.cooked.source_bytes = source_bytes;
  return recent_.put(source, model, model.cooked.bytes->size() + model.facts.size());
}

}  // namespace dw
