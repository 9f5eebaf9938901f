#pragma once

#include "client/connection/client_host.h"
#include "client/connection/link.h"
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

/// Joining, a portal, catching up and a live revision all end the same way: the room offers its head with Load, and the
/// client switches to it once it is staged. A participant of a live revision has just staged it in advance.
class RevisionFollower {
 public:
  /// The revision to switch to now, if there is one; then call confirm(). An error ends the visit.
  using Step = Result<std::optional<Staged>>;

  RevisionFollower(Link& link, Staging staging) : link_(link), staging_(std::move(staging)) {}

  /// `running` may be null.
  Step handle(const Load& load, const Staged* running);
  Step handle(const Prepare& prepare);
  void handle(const Abort& abort);
  Step receive(const Response& response) { return follow(staging_.receive(response)); }
  Step finish_staging(Generation generation, const Result<>& outcome) {
    return follow(staging_.finish_view(generation, outcome));
  }

  /// Tells the room that the client runs its head.
  void confirm(Millis now);
  void end_visit();

  bool has_offer() const { return visit_.head.has_value(); }
  /// The client runs the head, and has said so.
  bool is_current() const { return visit_.is_current; }
  bool is_preparing() const { return visit_.operation.has_value(); }
  /// Only with an offer.
  uint64_t epoch() const { return visit_.head->epoch; }
  /// From 0 to 1.
  float progress() const { return visit_.is_current ? 1 : staging_.progress(); }

 private:
  struct Visit {
    /// The answer to the last Load.
    std::optional<Loaded> head;
    /// Its Prepare has no answer yet, or it is ready and waiting.
    std::optional<uint64_t> operation;
    bool has_answered = false;
    bool is_current = false;
  };

  Step follow(const Result<>& outcome);

  Link& link_;
  Staging staging_;
  Visit visit_;
};

}  // namespace dw
