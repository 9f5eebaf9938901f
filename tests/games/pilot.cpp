#include "games/pilot.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "core/check.h"

namespace dw {
namespace {

constexpr Latency kLatency{.least = 30, .jitter = 20};
constexpr Millis kGlanceMs = 32;
/// Longer than a round trip and a commit.
constexpr Millis kAnswerMs = 300;
constexpr float kArrivalMetres = 0.25F;
/// No step between two glances is this long.
constexpr float kVanishMetres = 2;

}  // namespace

void Pilot::enter(std::string token) {
  player_ = &site_.start_player({.token = std::move(token), .name = name_}, kLatency);
  player_->presenter.emplace();
  site_.run_until([&] { return player_->is_playing() && player_->client.own_traveler(); });
  site_.run(kAnswerMs);
}

void Pilot::go(std::initializer_list<Spot> path, Pace pace) {
  for (const Spot target : path) {
    wait_until(concat("reach ", double{target.x}, ", ", double{target.z}), [&] {
      steer(target, pace);
      return distance_to(target) < kArrivalMetres;
    });
  }
  stand();
}

bool Pilot::tries(Spot target, Pace pace, Millis limit) {
  const bool arrived = within(limit, [&] {
    steer(target, pace);
    return distance_to(target) < kArrivalMetres;
  });
  stand();
  return arrived;
}

void Pilot::leap(Spot target, float takeoff, Pace pace) {
  wait_until("take off", [&] {
    steer(target, pace, distance_to(target) < takeoff);
    return !status().grounded;
  });
  wait_until("land", [&] {
    distance_to(target) < kArrivalMetres ? stand() : steer(target, pace);
    return status().grounded;
  });
  stand();
}

void Pilot::vanish_toward(Spot target) {
  ClientStatus last = status();
  wait_until("be taken elsewhere", [&] {
    steer(target, Pace::Walk);
    const ClientStatus before = std::exchange(last, status());
    return last.place != before.place || (Vec3(last.position) - Vec3(before.position)).Length() > kVanishMetres;
  });
  stand();
  site_.run(kAnswerMs);
}

void Pilot::choose(std::string_view prompt) {
  wait_until(concat("be offered ", quote(prompt)), [&] { return status().prompt == prompt; });
  player_->client.interact();
  site_.run(kAnswerMs);
  while (const std::optional<DialoguePage> page = status().dialogue) {
    words_ += page->text + "\n";
    player_->client.interact();
    site_.run(kAnswerMs);
  }
}

void Pilot::choose_other(std::string_view prompt) {
  wait_until(concat("be offered ", quote(prompt)), [&] { return status().other_prompt == prompt; });
  player_->client.interact_other();
  site_.run(kAnswerMs);
}

void Pilot::approach(std::string_view object, std::string_view prompt) {
  wait_until(concat("come near ", quote(object)), [&] {
    const Vec3 seen = sees(object);
    const Spot target{seen.GetX(), seen.GetZ()};
    steer(target, Pace::Walk);
    return status().prompt == prompt && distance_to(target) < 1.6F;
  });
  stand();
  choose(prompt);
}

void Pilot::equip(std::string_view name, bool carried) {
  const std::vector<SatchelItem> satchel = status().satchel;
  const auto item = std::ranges::find(satchel, std::optional<std::string>(name), &SatchelItem::equipment_name);
  if (item == satchel.end()) throw std::runtime_error(concat(name_, " cannot carry ", quote(name)));
  player_->client.act(Equip{item->id, carried});
  site_.run(kAnswerMs);
}

void Pilot::wait_until(std::string_view what, const std::function<bool()>& done, Millis limit) {
  if (within(limit, done)) return;
  const ClientStatus now = status();
  throw std::runtime_error(concat(name_, " could not ", what, ", and is in ", now.place, " at ", double{now.position.x},
                                  ", ", double{now.position.y}, ", ", double{now.position.z}, " with the prompt ",
                                  quote(now.prompt.value_or(""))));
}

Vec3 Pilot::sees(std::string_view object) const {
  const LivePlace& live = *player_->client.live_place();
  const Object* found = live.place().find_object(object);
  const std::optional<OwnTraveler> own = player_->client.own_traveler();
  if (!found || !own) throw std::runtime_error(concat(name_, " cannot see ", quote(object)));
  if (const LiveProp* prop = live.find_prop(object)) return live.resolve(prop->state.placement, own->tick).position;
  return live.object_pose(live.place().index_of(*found), own->tick).position;
}

size_t Pilot::count_spawned(std::string_view source) const {
  const LivePlace& live = *player_->client.live_place();
  const auto is_one = [&](const auto& thing) { return thing.source && thing.source->id == source; };
  return static_cast<size_t>(std::ranges::count_if(live.bodies(), is_one) +
                             std::ranges::count_if(live.props(), is_one));
}

std::vector<std::string> Pilot::sees_carried() const {
  std::vector<std::string> carried;
  for (const auto& [id, actor] : player_->actors) {
    if (const auto& own = actor.profile.attachments) carried.insert(carried.end(), own->begin(), own->end());
  }
  return carried;
}

bool Pilot::has(std::string_view item_name) const {
  return std::ranges::contains(status().satchel, item_name, &SatchelItem::name);
}

std::string Pilot::take_words() {
  for (const News& news : player_->client.take_news()) {
    words_ += news.kind == News::Kind::Sound ? concat("[", news.text, "]\n") : news.text + "\n";
  }
  return std::exchange(words_, {});
}

void Pilot::steer(Spot target, Pace pace, bool jump) {
  Input input = Input::toward(yaw_toward(Vec3(target.x, 0, target.z) - position()), 1);
  input.run = pace == Pace::Run;
  input.jump = jump;
  player_->client.set_input(input);
}

void Pilot::stand() { player_->client.set_input({}); }

float Pilot::distance_to(Spot target) const {
  const Vec3 here = position();
  return (Vec3(target.x, here.GetY(), target.z) - here).Length();
}

/// Presentation's own checks then run over the whole game.
void Pilot::glance() {
  if (const std::optional<OwnTraveler> own = player_->client.own_traveler()) {
    DW_CHECK(!player_->presenter->frame(*player_->client.live_place(), *own, {}, site_.now()).empty());
  }
}

bool Pilot::within(Millis limit, const std::function<bool()>& done) {
  for (const Millis end = site_.now() + limit; site_.now() < end; site_.run(kGlanceMs)) {
    glance();
    if (done()) return true;
  }
  return false;
}

}  // namespace dw
