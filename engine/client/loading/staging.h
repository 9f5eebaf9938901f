#pragma once

#include "client/client_view.h"
#include "client/loading/download.h"
#include "protocol/messages.h"

namespace dw {

/// A revision that is downloaded, compiled and on the GPU.
struct Staged {
  ContentOffer offer;
  std::shared_ptr<const Content> content;
  Generation generation = 0;

  const Place& place() const { return *content->find_place(offer.place); }
};

/// Gets one offered revision ready while another one runs.
class Staging {
 public:
  Staging(Requests& requests, ContentCache& cache, ClientView* view, std::string room)
      : requests_(requests), cache_(cache), view_(view), room_(std::move(room)) {}

  /// Carries on if this is the content already under way, and otherwise drops that.
  void begin(const ContentOffer& offer);
  void cancel();

  /// A failure cancels the staging.
  Result<> receive(const Response& response);
  Result<> finish_view(Generation generation, const Result<>& outcome);

  bool is_ready() const { return ready_; }
  /// Shows the ready revision, and hands it over.
  Staged activate();

  /// From 0 to 1.
  float progress() const { return download_ ? download_->progress() : next_ ? 1 : 0; }

 private:
  Result<> stage(std::shared_ptr<const Content> content);
  Result<> cancel_on_failure(Result<> outcome);

  Requests& requests_;
  ContentCache& cache_;
  ClientView* view_;
  std::string room_;

  Generation last_generation_ = 0;
  std::optional<Staged> next_;
  std::optional<Download> download_;
  bool ready_ = false;
};

/// Whether two offers can be served by the same download.
inline bool is_same_content(const ContentOffer& one, const ContentOffer& other) {
  return one.content == other.content && one.place == other.place;
}

}  // namespace dw
