#pragma once

#include "client/connection/requests.h"
#include "content/manifest.h"

namespace dw {

/// Fetches a manifest, then the parts that one place needs and the cache lacks.
class Download {
 public:
  static constexpr size_t kMaxParallelRequests = 6;

  /// With `content_hash`, the manifest must have it. An empty `place` means the world's entry.
  Download(Requests& requests, ContentCache& cache, std::string_view manifest_path, std::optional<Digest> content_hash,
           std::string place, Extent extent = Extent::OnePlace);

  /// Gives the content with the last part, and null until then. Responses to others' requests are ignored.
  Result<std::shared_ptr<const Content>> receive(const Response& response);

  /// From 0 to 1.
  float progress() const;
  const std::string& place() const { return loader_ ? loader_->place_id() : place_; }

 private:
  Result<> receive_manifest(const Response& response);

  Requests& requests_;
  ContentCache& cache_;
  std::optional<Digest> content_hash_;
  std::string place_;
  Extent extent_;
  RequestId manifest_request_;

  std::optional<ContentLoader> loader_;
  std::vector<ContentPart> unrequested_;
  std::map<RequestId, ContentPart> awaited_;
  uint64_t total_bytes_ = 0;
  uint64_t received_bytes_ = 0;
};

}  // namespace dw
