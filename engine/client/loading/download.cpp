#include "client/loading/download.h"

namespace dw {

Download::Download(Requests& requests, ContentCache& cache, std::string_view manifest_path,
                   std::optional<Digest> content_hash, LoadRequest wanted)
    : requests_(requests),
      cache_(cache),
      content_hash_(content_hash),
      wanted_(std::move(wanted)),
      manifest_request_(requests.start(HttpMethod::Get, manifest_path)) {}

Result<std::shared_ptr<const Content>> Download::receive(const Response& response) {
  if (response.id == manifest_request_) {
    DW_TRY(receive_manifest(response));
  } else if (const auto awaited = awaited_.extract(response.id)) {
    DW_TRY(response.check());
    DW_TRY(loader_->supply(awaited.mapped().hash, response.body));
    received_bytes_ += awaited.mapped().bytes;
  } else {
    return nullptr;
  }
  return advance();
}

Result<std::shared_ptr<const Content>> Download::advance() {
  if (!loader_) return nullptr;
  request_missing();
  if (!awaited_.empty()) return nullptr;
  // Nothing is drawn while a room is being opened.
  if (wanted_.extent == Extent::OnePlace && !DW_TRY(loader_->build_cells(kMaxCellsBuilt))) return nullptr;
  return loader_->finish();
}

Result<> Download::receive_manifest(const Response& response) {
  DW_TRY(response.check());
  loader_ = DW_TRY(ContentLoader::open(response.body, wanted_, cache_, content_hash_));
  return {};
}

void Download::request_missing() {
  if (awaited_.empty() && unrequested_.empty()) {
    unrequested_ = loader_->missing();
    for (const ContentPart& part : unrequested_) total_bytes_ += part.bytes;
  }
  for (; !unrequested_.empty() && awaited_.size() < kMaxParallelRequests; unrequested_.pop_back()) {
    const ContentPart& part = unrequested_.back();
    awaited_[requests_.start(HttpMethod::Get, part_path(part.hash))] = part;
  }
  if (total_bytes_ > 0)
    progress_ = std::max(progress_, static_cast<float>(received_bytes_) / static_cast<float>(total_bytes_));
}

}  // namespace dw
