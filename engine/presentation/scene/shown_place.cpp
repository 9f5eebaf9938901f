#include "presentation/scene/shown_place.h"

#include "core/profile.h"
#include "core/sorted.h"

namespace dw {
namespace {

/// Gives `shown` an entry for each of `live`, keeping those that it has.
template <class Shown, class Live, class IdOf>
void match(std::vector<Shown>& shown, std::span<const Live> live, IdOf id_of) {
  if (std::ranges::equal(shown, live, {}, &Shown::id, id_of)) return;
  std::vector<Shown> matched;
  matched.reserve(live.size());
  for (const Live& one : live) {
    const std::string& id = std::invoke(id_of, one);
    const auto known = std::ranges::find(shown, id, &Shown::id);
    matched.push_back(known != shown.end() ? *known : Shown{.id = id, .key = body_key(id)});
  }
  shown = std::move(matched);
}

}  // namespace

void ShownPlace::advance(const std::shared_ptr<const Content>& content, const LivePlace& live, const OwnTraveler* own,
                         Moment moment, Millis now) {
  DW_ZONE();
  const Millis elapsed_ms = elapsed_ms_ = now - advanced_at_.value_or(now);
  advanced_at_ = now;
  moment_ = moment;
  move_bodies(live, elapsed_ms);
  travelers_.advance(own, now, elapsed_ms, bodies_, cast_);

  match(npcs_, live.npcs(), [&](const LiveNpc& npc) -> const std::string& { return npc.track.id; });
  for (size_t index = 0; index < npcs_.size(); ++index) {
    if (content != content_) npcs_[index].motion.forget_track();
    npcs_[index].motion.follow(live, live.npcs()[index], travelers_, moment, elapsed_ms,
                               cast_.stride_of(Cast::id_of(live.npcs()[index].key)));
  }
  match(props_, live.props(), &LiveProp::id);
  for (size_t index = 0; index < props_.size(); ++index) {
    props_[index].motion.follow(live.props()[index], travelers_, bodies_, now, elapsed_ms);
  }
  content_ = content;
}

void ShownPlace::move_bodies(const LivePlace& live, Millis elapsed_ms) {
  const std::optional<DrawnBodies> previous = bodies_.matches(live) ? std::nullopt : std::optional(bodies_);
  bodies_.follow(live, moment_, elapsed_ms);
  if (previous) travelers_.change_bodies(*previous, bodies_);
}

}  // namespace dw
