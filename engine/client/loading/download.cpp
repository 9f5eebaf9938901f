#include "client/loading/download.h"

namespace dw {

Download::Download(Requests& requests, ContentCache& cache, std::string_view manifest_path,
                   std::optional<Digest> content_hash, std::string place, Extent extent)
    : requests_(requests),
      cache_(cache),
      content_hash_(content_hash),
      place_(std::move(place)),
      extent_(extent),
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

  for (; !unrequested_.empty() && awaited_.size() < kMaxParallelRequests; unrequested_.pop_back()) {
    const ContentPart& part = unrequested_.back();
    awaited_[requests_.start(HttpMethod::Get, part_path(part.hash))] = part;
  }
  if (!awaited_.empty()) return nullptr;
  return loader_->finish();
}

Result<> Download::receive_manifest(const Response& response) {
  DW_TRY(response.check());
  if (content_hash_ && sha256(response.body) != *content_hash_) {
    return fail(ErrorCode::Corrupt, "the download of the manifest is damaged");
  }
  loader_ = DW_TRY(ContentLoader::open(response.body, place_, cache_, extent_));
  unrequested_ = loader_->missing();
  for (const ContentPart& part : unrequested_) total_bytes_ += part.bytes;
  return {};
}

float Download::progress() const {
  return total_bytes_ == 0 ? 0 : static_cast<float>(received_bytes_) / static_cast<float>(total_bytes_);
}

}  // namespace dw
