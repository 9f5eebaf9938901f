#include "content/content.h"

#include "core/sorted.h"

namespace dw {

Vec3 Route::offset_at(Tick tick, float blend) const {
  Tick period = 0;
  for (const uint32_t ticks : travel_ticks) period += wait_ticks + ticks;

  size_t stop = 0;
  Tick phase = tick % period;
  while (phase >= wait_ticks + travel_ticks[stop]) phase -= wait_ticks + travel_ticks[stop++];

  const Vec3 from(stops[stop]);
  if (phase < wait_ticks) return from;
  const float time = (static_cast<float>(phase - wait_ticks) + blend) / static_cast<float>(travel_ticks[stop]);
  return from + (Vec3(stops[(stop + 1) % stops.size()]) - from) * (time * time * (3 - 2 * time));
}

const Object* Place::find_object(std::string_view object_id) const { return find_sorted(objects, object_id); }

const Platform* Place::find_platform(BodyKey key) const {
  const auto found = std::ranges::find(platforms, key, &Platform::key);
  return found == platforms.end() ? nullptr : &*found;
}

Pose Place::platform_pose(const Platform& platform, Tick tick, float blend) const {
  Pose pose = objects[platform.object].pose;
  pose.position += platform.route.offset_at(tick, blend);
  return pose;
}

const Attachment* Rig::find_attachment(std::string_view attachment_id) const {
  const auto found = std::ranges::find(attachments, attachment_id, &Attachment::id);
  return found == attachments.end() ? nullptr : &*found;
}

const Place* Content::find_place(std::string_view place_id) const {
  const PlaceEntry* entry_found = find_sorted(places, place_id);
  return entry_found ? entry_found->place.get() : nullptr;
}

const Item* Content::find_item(std::string_view item_id) const { return find_sorted(items, item_id); }

}  // namespace dw
