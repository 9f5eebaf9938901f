#pragma once

#include "client/connection/client_host.h"
#include "client/loading/download.h"
#include "client/status.h"
#include "simulation/motion/input.h"
#include "simulation/motion/live_place.h"

namespace dw {

/// Shows one traveler, carrying all that it can, at a place's spawn in a room's world, without joining the room.
class Showcase {
 public:
  /// An empty `place` means the world's entry. The download starts at once.
  Showcase(std::string_view room, std::string place, ClientHost& host, ContentCache& cache, ClientView& view);

  void advance(Millis now);
  void finish_request(RequestId id, int status, ByteView body, Millis now);
  void finish_staging(Generation generation, const Result<>& outcome, Millis now);

  /// The traveler walks or jumps on the spot.
  void set_input(Input input) { input_ = input; }
  void present_baseline(Millis now);

  ClientStatus status() const;
  std::optional<OwnTraveler> own_traveler() const;
  /// Null until it is loaded.
  const LivePlace* live_place() const { return place_ ? &*place_ : nullptr; }

 private:
  /// A download that has lost a part cannot be finished by the others.
  bool is_downloading() const { return status_.phase != Phase::Failed && !content_; }
  void take(const Result<std::shared_ptr<const Content>>& downloaded);
  Result<> stage(std::shared_ptr<const Content> content);
  void note(const Result<>& outcome);

  ClientView& view_;
  Requests requests_;
  Download download_;
  std::shared_ptr<const Content> content_;
  std::optional<LivePlace> place_;
  ClientStatus status_{.phase = Phase::Loading};
  std::vector<std::string> attachments_;
  Input input_;
  Millis now_ = 0;
};

}  // namespace dw
