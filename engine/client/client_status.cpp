#include "client/client.h"
#include "simulation/visitor.h"

namespace dw {
namespace {

std::vector<SatchelItem> satchel_of(PlayerId player, const Surroundings& surroundings) {
  std::vector<SatchelItem> satchel;
  for (const ItemState& state : surroundings.belongings.items) {
    const Item* item = state.owner == player ? surroundings.content.find_item(state.id) : nullptr;
    if (!item) continue;
    satchel.push_back({item->id, item->name, item->equipment.transform([](const Equipment& worn) { return worn.name; }),
                       surroundings.belongings.is_equipped(player, item->id)});
  }
  return satchel;
}

}  // namespace

Phase Client::phase() const {
  if (link_.state() == Link::State::Failed || link_.state() == Link::State::Stranded) return Phase::Failed;
  if (link_.state() == Link::State::Outdated) return Phase::Outdated;
  if (is_playing()) return Phase::Playing;
  if (player_ != PlayerId{}) return Phase::Reconnecting;
  return visit_.head ? Phase::Loading : Phase::Connecting;
}

ClientStatus Client::status() const {
  ClientStatus status{
      .phase = phase(),
      .reason = is_playing() || phase() == Phase::Loading ? "" : link_.reason(),
      .stranded = link_.state() == Link::State::Stranded,
      .progress = visit_.current ? 1 : staging_.progress(),
      .crossing = is_playing() && visit_.arriving,
      .preparing = is_moving() && (visit_.operation || !visit_.current),
      .revisions_applied = revisions_applied_,
      .player = player_,
      .travelers = peers_.count(),
      .walks_ended = walks_begun_ - autopilot_.has_value(),
      .dialogue = dialogue_.page(),
      .notice = notice_,
      .round_trip = is_playing() ? visit_.clock->round_trip() : 0,
      .corrections = corrections_,
      .bytes_down = link_.bytes_down(),
      .bytes_up = link_.bytes_up(),
  };
  if (running_) {
    status.title = running_->content->title;
    status.place = running_->offer.place;
    status.place_title = prediction_ ? title_at(*place_, prediction_->traveler()) : running_->place().title;
    status.revision = running_->offer.revision;
    status.document = running_->offer.document;
    for (const Body& body : place_->bodies()) {
      if (body.track.blocked) status.blocked.push_back(body.source ? body.source->id : body.id);
    }
    if (player_ != PlayerId{}) status.satchel = satchel_of(player_, surroundings());
  }
  if (prediction_) {
    status.position = to_float3(prediction_->position());
    status.yaw = prediction_->traveler().yaw;
    status.grounded = prediction_->traveler().motor.grounded;
  }
  const Offers offered = offers();
  status.prompt = offered.main.transform([](const Offer& offer) { return offer.prompt; });
  status.other_prompt = offered.other.transform([](const Offer& offer) { return offer.prompt; });
  return status;
}

std::optional<OwnTraveler> Client::own_traveler() const {
  const Member* member = peers_.find(player_);
  if (!prediction_ || !member) return std::nullopt;
  const Tick tick = prediction_->traveler().tick;
  OwnTraveler own{prediction_->displayed(), profile_of(*member, surroundings()), tick == 0 ? 0 : tick - 1,
                  prediction_->blend(), player_};
  // A traveler whose connection is lost, or who waits in a portal, stands still instead of walking on the spot.
  if (!is_moving()) own.pose.locomotion->speed = 0;
  return own;
}

}  // namespace dw
