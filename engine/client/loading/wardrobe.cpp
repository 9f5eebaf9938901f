#include "client/loading/wardrobe.h"

namespace dw {
namespace {

void put_on(const Avatar& avatar, Outfits& outfits) {
  upload_in(avatar.id) ? outfits.uploads.push_back(avatar.skeleton().asset) : void(outfits.listed.insert(avatar.id));
}

}  // namespace

Outfits outfits_of(const Content& content) {
  Outfits outfits;
  for (const Avatar& avatar : content.avatars) put_on(avatar, outfits);
  return outfits;
}

std::optional<Outfits> Wardrobe::plan(const Content& running, std::span<const std::string> wanted, size_t limit,
                                      Millis now) {
  due_at_ = now + kIntervalMs;
  if (limit == 0) return std::nullopt;
  const auto is_shown = [&](const std::string& id) { return std::ranges::contains(running.avatars, id, &Avatar::id); };
  if (const std::string tried = std::exchange(staging_, {}); !tried.empty() && !is_shown(tried)) fail(tried, now);

  // One that is shown makes way only once its wearers are well down the list, or it would come and go as they walk.
  const auto rank = [&](const Avatar& avatar) { return std::ranges::find(wanted, avatar.id) - wanted.begin(); };
  const auto last = std::ranges::max_element(running.avatars, {}, rank);
  const bool is_full = running.avatars.size() >= limit;
  const bool can_evict = is_full && std::cmp_greater_equal(rank(*last), std::min(wanted.size(), 2 * limit));
  const std::span<const std::string> fitting = wanted.first(std::min(wanted.size(), !is_full || can_evict ? limit : 1));

  has_more_ = false;
  for (const std::string& id : fitting) {
    const auto failure = failures_.find(id);
    if (!running.offers_avatar(id) || is_shown(id) || (failure != failures_.end() && now < failure->second.retry_at))
      continue;
    has_more_ = true;
    const std::optional<Digest> upload = upload_in(id);
    if (upload && (!fetched_ || fetched_->source != *upload)) {
      if (!fetching_) fetching_.emplace(requests_.start(HttpMethod::Get, avatar_path(*upload)), *upload);
      continue;
    }
    Outfits outfits;
    for (const Avatar& avatar : running.avatars) {
      if (!is_full || &avatar != &*last) put_on(avatar, outfits);
    }
    upload ? outfits.uploads.push_back(std::exchange(fetched_, nullptr)) : void(outfits.listed.insert(id));
    staging_ = id;
    due_at_ = now;
    return outfits;
  }
  return std::nullopt;
}

void Wardrobe::receive(const Response& response, Millis now) {
  if (!fetching_ || fetching_->first != response.id) return;
  const Digest file = std::exchange(fetching_, std::nullopt)->second;
  const ListedAsset listed{AssetKind::Model, {file, 0}, {sha256(response.body), response.body.size()}};
  const auto asset = response.check().and_then([&] { return obtain_asset("", listed, response.body, cache_); });
  if (!asset) return fail(upload_id(file), now);
  fetched_ = std::static_pointer_cast<const ModelAsset>(*asset);
  due_at_ = now;
}

void Wardrobe::fail(const std::string& id, Millis now) {
  if (failures_.size() == kMaxFailures) failures_.clear();
  Failure& failure = failures_[id];
  failure.retry_at = now + std::exchange(failure.wait, std::min(2 * failure.wait, kLongestRetryMs));
}

}  // namespace dw
