#include "content/content.h"

#include "core/sorted.h"

namespace dw {

BodyKey body_key(std::string_view id) {
  const Digest digest = sha256(id);
  uint32_t key = 0;
  for (size_t i = 0; i < sizeof key; ++i) key = key << 8 | digest.bytes[i];
  return BodyKey{std::max(key, 1U)};
}

const Object* Place::find_object(std::string_view object_id) const { return find_sorted(objects, object_id); }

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
