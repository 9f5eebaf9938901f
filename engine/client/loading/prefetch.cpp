#include "client/loading/prefetch.h"

#include <algorithm>
#include <set>

namespace dw {

void Prefetch::follow(const ContentOffer& running, const LivePlace& place, Vec3 position, Tick tick) {
  const auto is_within = [&](const Portal& portal, float distance) {
    return portal.destination.place != running.place &&
           place.object_pose(portal.object, tick).position.IsClose(position, JPH::Square(distance));
  };
  std::erase_if(places_, [&](const auto& entry) {
    return std::ranges::none_of(place.place().all<Portal>(), [&](const Portal& portal) {
      return portal.destination.place == entry.first && is_within(portal, kEvictDistance);
    });
  });

  for (const Portal& portal : place.place().all<Portal>()) {
    const std::string& id = portal.destination.place;
    if (!is_within(portal, kFetchDistance) || (places_.size() == kMaxPlaces && !places_.contains(id))) continue;
    Fetch& fetch = places_[id];
    if (std::exchange(fetch.revision, running.content) == running.content) continue;
    const Vicinity beyond{.center = portal.destination.position.transform([](Float3 feet) { return Vec3(feet); })};
    fetch.download.emplace(requests_, cache_, manifest_path(room_, running.document), running.content,
                           LoadRequest{.place = id, .vicinity = beyond});
  }
  for (auto& [id, fetch] : places_) {
    if (fetch.download) take(fetch, fetch.download->advance());
  }
}

void Prefetch::receive(const Response& response) {
  for (auto& [id, fetch] : places_) {
    if (fetch.download) take(fetch, fetch.download->receive(response));
  }
}

void Prefetch::take(Fetch& fetch, const Result<std::shared_ptr<const Content>>& content) {
  if (content && !*content) return;
  const std::string id = fetch.download->place();
  fetch.download.reset();
  if (!content) return;
  if (view_ && !fetch.content) {
    for (const Digest& file : view_->files_for(**content, *(*content)->find_place(id)))
      requests_.start(HttpMethod::Get, part_path(file));
  }
  fetch.content = *content;
}

}  // namespace dw
