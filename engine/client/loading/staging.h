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
  /// It is the revision that was running, with other cells or avatars.
  bool is_refresh = false;

  const Place& place() const { return *content->find_place(offer.place); }
};

/// Gets one offered revision ready while another one runs.
class Staging {
 public:
  Staging(Requests& requests, ContentCache& cache, ClientView* view, std::string room)
      : requests_(requests), cache_(cache), view_(view), room_(std::move(room)) {}

  /// Carries on if this is the content already under way, and otherwise drops that.
  void begin(const ContentOffer& offer, const Vicinity& vicinity);
  /// The running revision again, with the cells of this vicinity.
  Result<> refresh(const Staged& running, const Vicinity& vicinity);
  void cancel();

  /// A failure cancels the staging.
  Result<> receive(const Response& response);
  Result<> advance();
  Result<> finish_view(Generation generation, const Result<>& outcome);

  bool is_idle() const { return !next_; }
  bool is_ready() const { return ready_; }
  /// Shows the ready revision, and hands it over.
  Staged activate();

  /// From 0 to 1.
  float progress() const { return download_ ? download_->progress() : next_ ? 1 : 0; }

 private:
  /// Of what a download gives.
  Result<> stage(Result<std::shared_ptr<const Content>> downloaded);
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
/// While none of that is under way, it follows the traveler with the cells of a large place, and with avatars.
class RevisionFollower {
 public:
  /// The revision to switch to now, if there is one; then call confirm(), unless it is a refresh. An error ends the
  /// visit.
  using Step = Result<std::optional<Staged>>;

  RevisionFollower(Link& link, Staging staging) : link_(link), staging_(std::move(staging)) {}

  /// `running` may be null.
  Step handle(const Load& load, const Staged* running, const Vicinity& vicinity);
  Step handle(const Prepare& prepare, const Vicinity& vicinity);
  void handle(const Abort& abort);
  Step receive(const Response& response) { return follow(staging_.receive(response)); }
  Step advance() { return follow(staging_.advance()); }
  bool can_refresh() const { return visit_.is_current && !visit_.operation && staging_.is_idle(); }
  /// Only if it can.
  void refresh(const Staged& running, const Vicinity& vicinity);
  void cancel_refresh();
  /// Begins one, if other cells are due.
  void keep_up(const Staged& running, const Vicinity& vicinity, Millis now);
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
    /// What is being staged is a refresh.
    bool is_refreshing = false;
  };

  Step follow(const Result<>& outcome);

  Link& link_;
  Staging staging_;
  Visit visit_;
  Millis refresh_at_ = 0;
};

}  // namespace dw
