#pragma once

#include "client/loading/staging.h"
#include "simulation/motion/live_place.h"

namespace dw {

/// Keeps in the cache the places behind the portals that a traveler is near, and lets go of them as it walks away.
class Prefetch {
 public:
  /// Metres from a portal. The gap between the two keeps a traveler at the edge from fetching again and again.
  static constexpr float kFetchDistance = 12;
  static constexpr float kEvictDistance = 20;
  static constexpr size_t kMaxPlaces = 4;

  /// With a view, the files that the page will ask for are fetched too, into the browser's cache.
  Prefetch(Requests& requests, ContentCache& cache, std::string room, ClientView* view)
      : requests_(requests), cache_(cache), room_(std::move(room)), view_(view) {}

  void follow(const ContentOffer& running, const LivePlace& place, Vec3 position, Tick tick);
  /// A failure is left for the crossing itself to meet.
  void receive(const Response& response);

 private:
  struct Fetch {
    /// The hash of the revision that it is of.
    Digest revision;
    std::optional<Download> download;
    /// Until the download ends, this is of the revision before, so that unchanged parts stay cached.
    std::shared_ptr<const Content> content;
  };

  /// Of what its download gives.
  void take(Fetch& fetch, const Result<std::shared_ptr<const Content>>& content);

  Requests& requests_;
  ContentCache& cache_;
  std::string room_;
  ClientView* view_;
  std::map<std::string, Fetch> places_;
};

}  // namespace dw
