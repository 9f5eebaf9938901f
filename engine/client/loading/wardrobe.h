#pragma once

#include <map>
#include <span>
#include <string>

#include "client/connection/requests.h"
#include "content/loader.h"

namespace dw {

/// The avatars that some content has loaded.
Outfits outfits_of(const Content& content);

/// Decides which avatars a client loads, one after another, beside the world that it runs. One that fails to load costs
/// nothing but itself: its wearers stay plain figures.
class Wardrobe {
 public:
  /// Between looks at who is near.
  static constexpr Millis kIntervalMs = 200;

  Wardrobe(Requests& requests, ContentCache& cache) : requests_(requests), cache_(cache) {}

  bool is_due(Millis now) const { return now >= due_at_; }
  /// While nothing else is being staged. `wanted` is the player's own and then the others', nearest first. Gives those
  /// to stage next, if there is one more.
  std::optional<Outfits> plan(const Content& running, std::span<const std::string> wanted, size_t limit, Millis now);
  void receive(const Response& response, Millis now);

  /// What it last gave is being staged.
  bool is_staging() const { return !staging_.empty(); }
  /// As of the last plan: some have yet to be shown, that will be.
  bool has_more() const { return has_more_; }

 private:
  /// Failures that are remembered. Past it, all are tried again.
  static constexpr size_t kMaxFailures = 256;
  static constexpr Millis kFirstRetryMs = 2000;
  static constexpr Millis kLongestRetryMs = 300'000;

  struct Failure {
    Millis retry_at = 0;
    Millis wait = kFirstRetryMs;
  };

  void fail(const std::string& id, Millis now);

  Requests& requests_;
  ContentCache& cache_;
  Millis due_at_ = 0;
  std::string staging_;
  bool has_more_ = false;
  /// One upload at a time.
  std::optional<std::pair<RequestId, Digest>> fetching_;
  std::shared_ptr<const ModelAsset> fetched_;
  std::map<std::string, Failure> failures_;
};

}  // namespace dw
