#pragma once

#include "client/connection/requests.h"
#include "content/loader.h"

namespace dw {

/// Fetches a manifest, then the parts that one place needs and the cache lacks.
class Download {
 public:
  static constexpr size_t kMaxParallelRequests = 6;
  /// In one call. Each takes a millisecond or two, on the thread that builds frames.
  static constexpr size_t kMaxCellsBuilt = 2;

  /// With `content_hash`, the manifest must have it.
  Download(Requests& requests, ContentCache& cache, std::string_view manifest_path, std::optional<Digest> content_hash,
           LoadRequest wanted);
  /// For a manifest that is at hand. It begins with the first advance().
  Download(Requests& requests, ContentCache& cache, ContentLoader loader)
      : requests_(requests), cache_(cache), loader_(std::move(loader)) {}

  /// Each gives the content once it is whole, and null until then. Responses to others' requests are ignored.
  Result<std::shared_ptr<const Content>> receive(const Response& response);
  Result<std::shared_ptr<const Content>> advance();

  /// From 0 to 1.
  float progress() const { return progress_; }
  const std::string& place() const { return loader_ ? loader_->place_id() : wanted_.place; }

 private:
  Result<> receive_manifest(const Response& response);
  void request_missing();

  Requests& requests_;
  ContentCache& cache_;
  std::optional<Digest> content_hash_;
  LoadRequest wanted_;
  std::optional<RequestId> manifest_request_;

  std::optional<ContentLoader> loader_;
  std::vector<ContentPart> unrequested_;
  std::map<RequestId, ContentPart> awaited_;
  uint64_t total_bytes_ = 0;
  uint64_t received_bytes_ = 0;
  /// It never falls, although parts name further ones.
  float progress_ = 0;
};

}  // namespace dw
