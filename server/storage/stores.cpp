#include "storage/stores.h"

#include "base/gzip.h"
#include "core/limits.h"

namespace dw {

Result<> ArchiveLimits::check_room(ArchiveUsage used, uint64_t bytes) const {
  if (used.count < max_snapshots && used.bytes + bytes <= max_bytes) return {};
  const std::string most = max_snapshots == ArchiveLimits{}.max_snapshots ? "" : concat(" of ", max_snapshots);
  return fail(ErrorCode::Limit, "the archive is full: it holds ", used.count, most, " revisions in ", used.bytes,
              " of ", max_bytes, " bytes. A revision that it already holds can still be applied");
}

Result<PackedDocument> PackedDocument::of(std::string_view document) {
  DW_TRY(check_document_size(document));
  // A larger world would keep its save waiting.
  constexpr size_t kMaxThoroughBytes = size_t{1} << 20;
  const auto pack = document.size() > kMaxThoroughBytes ? gzip_quickly : gzip;
  PackedDocument packed{sha256(document), pack(as_bytes(document))};
  if (as_text(DW_TRY(gunzip(packed.bytes, kMaxDocumentBytes))) == document) return packed;
  return fail(ErrorCode::Corrupt, "revision ", packed.hash.hex(), " was damaged in being compressed");
}

Result<> check_document_size(std::string_view document) {
  if (document.size() <= kMaxDocumentBytes) return {};
  return fail(ErrorCode::Limit, "the document has ", document.size(), " bytes; the limit is ", kMaxDocumentBytes);
}

Result<> check_asset_size(ByteView file) {
  if (file.size() <= kMaxAssetBytes) return {};
  return fail(ErrorCode::Limit, "the file has ", file.size(), " bytes; the limit is ", kMaxAssetBytes);
}

std::unexpected<Error> unknown_document(const Digest& hash) {
  return fail(ErrorCode::NotFound, "the archive holds no revision ", hash.hex());
}

std::unexpected<Error> unknown_asset(const Digest& hash) {
  return fail(ErrorCode::NotFound, "no model with the SHA-256 ", hash.hex(), " has been uploaded");
}

std::unexpected<Error> unknown_room(std::string_view room) {
  return fail(ErrorCode::NotFound, "there is no room ", quote(room));
}

}  // namespace dw
