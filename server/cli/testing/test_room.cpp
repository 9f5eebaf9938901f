#include "cli/testing/test_room.h"

#include "hosting/props/jolt_solver.h"
#include "simulation/rules/settling.h"

namespace dw {
namespace {

/// The same each time, so that a failure can be repeated.
constexpr uint64_t kSeed = 1;
/// Metres from a corner at which the next is made for, and over which a walker slows down.
constexpr float kNear = 0.12F;
constexpr float kSlowingDistance = 0.3F;
/// Without getting nearer.
constexpr Tick kPatienceTicks = 3 * kTicksPerSecond;
constexpr int kMaxWalks = 8;
/// Metres. A path ends on a grid, and at the side of what is solid.
constexpr float kWalkSlack = 0.7F;

}  // namespace

TestRoom::TestRoom(std::shared_ptr<const Content> content, ScriptLog log)
    : simulation_(std::move(content), {}, make_jolt_solver()),
      scripts_(kSeed, [this, log = std::move(log)](const ScriptLine& line) {
        if (line.is_failure && !failure_) failure_ = ScriptFailure{line.message, line.file, line.line}.describe();
        if (!line.is_failure) log(line);
      }) {}

Result<PlayerId> TestRoom::join(std::string name) {
  if (guests_.size() == kMaxPlayers) return fail(ErrorCode::Limit, "a test is limited to ", kMaxPlayers, " players");
  const PlayerId player{static_cast<uint32_t>(guests_.size() + 1)};
  guests_[player].journey.name = name.empty() ? concat("Traveler ", std::to_underlying(player)) : std::move(name);
  return rejoin(player).transform([&] { return player; });
}

Result<> TestRoom::rejoin(PlayerId player) {
  if (!guests_.contains(player) || simulation_.find_player(player))
    return fail(ErrorCode::Invalid, "that player has not left");
  simulation_.enter(player, guests_.at(player).journey, ++visits_);
  return wait(1);
}

Result<> TestRoom::quit(PlayerId player) {
  const Player& leaving = *simulation_.find_player(player);
  guests_.at(player).journey.whereabouts = whereabouts_of(simulation_.live(leaving), leaving.traveler);
  simulation_.leave(player);
  return wait(1);
}

Result<> TestRoom::restart() {
  for (const Player& player : simulation_.players())
    guests_.at(player.id).journey.whereabouts = whereabouts_of(simulation_.live(player), player.traveler);
  simulation_ =
      Simulation(simulation_.content(), DW_TRY(decode_state(encode_state(simulation_.saved()))), make_jolt_solver());
  scripts_.start_over();
  return wait(0);
}

Result<> TestRoom::commit(const std::function<Result<>(Transaction&)>& decide) {
  Transaction change = simulation_.begin();
  const Simulation::Settled settled = settle(simulation_, change);
  const Result<> decided = decide ? change.attempt([&] { return decide(change); }) : Result<>();
  scripts_.run(simulation_, change, now());
  const Changes changes = std::move(change).finish();
  simulation_.apply(changes.rows, settled);
  for (const auto& [to, event] : changes.events) {
    for (const Player& player : simulation_.players()) {
      if (event.kind != Event::Kind::Sound && to.includes(player.id, player.place->id, center_of(player.id)))
        guests_.at(player.id).heard.push_back(event.text);
    }
  }
  for (const Order& order : changes.orders) simulation_.obey(order);
  for (auto& [id, guest] : guests_) {
    if (const Player* player = simulation_.find_player(id); !player || !player->crossing) continue;
    simulation_.cross(id);
    guest.toward.reset();
    ++guest.teleports;
  }
  return failure_ ? fail(ErrorCode::Invalid, "a script failed: ", *failure_) : decided;
}

Result<> TestRoom::accept(PlayerId player, const Offer& offer) {
  if (offer.seat == BodyKey{}) return perform(player, offer.action);
  guests_.at(player).seat = offer.seat;
  return wait(1);
}

Result<> TestRoom::perform(PlayerId player, const Action& action) {
  for (const GameAction& listed : simulation_.content()->actions) {
    if (action == Action(Act{listed.id}) && !listed.cue.empty()) guests_.at(player).cue = cue_key(listed.cue);
  }
  DW_TRY(commit([&](Transaction& change) {
    return dw::perform(change, simulation_.context_of(*simulation_.find_player(player)), action,
                       target_revision(change.state(), player, action));
  }));
  return wait(1);
}

Result<> TestRoom::run_tick() {
  if (simulation_.tick() >= kMaxTicks) return fail(ErrorCode::Limit, "a test is limited to an hour of the room's time");
  simulation_.advance_tick();
  for (auto& [id, guest] : guests_) {
    if (!simulation_.find_player(id)) continue;
    const Vec3 way = horizontal(guest.toward.value_or(center_of(id)) - center_of(id));
    Input input = Input::toward(yaw_toward(way), way.Length() / kSlowingDistance);
    input.run = guest.runs;
    input.jump = std::exchange(guest.jumps, false);
    input.cue = std::exchange(guest.cue, {});
    input.seat = std::exchange(guest.seat, {});
    simulation_.step(id, input, simulation_.tick());
  }
  const bool is_crossing =
      std::ranges::any_of(simulation_.players(), [](const Player& player) { return player.crossing.has_value(); });
  return is_crossing || is_unsettled(simulation_) || scripts_.next_run(simulation_) ? commit({}) : Result<>();
}

Result<> TestRoom::wait(Tick ticks) {
  DW_TRY(commit({}));
  for (Tick tick = 0; tick < ticks; ++tick) DW_TRY(run_tick());
  // What a tick had no fuel for would otherwise seem not to have happened.
  for (Tick extra = 0; extra < kPatienceTicks && scripts_.next_run(simulation_); ++extra) DW_TRY(run_tick());
  return {};
}

void TestRoom::head(PlayerId player, std::optional<Vec3> toward, bool run) {
  guests_.at(player).toward = toward;
  guests_.at(player).runs = run;
}

Result<> TestRoom::jump(PlayerId player) {
  guests_.at(player).jumps = true;
  return run_tick();
}

Result<bool> TestRoom::walk_straight(PlayerId player, Vec3 corner, bool run) {
  const uint32_t teleports = guests_.at(player).teleports;
  head(player, corner, run);
  float nearest = INFINITY;
  for (Tick idle = 0; nearest > kNear && idle < kPatienceTicks; ++idle) {
    DW_TRY(run_tick());
    if (guests_.at(player).teleports != teleports) return false;
    const float distance = horizontal(corner - center_of(player)).Length();
    if (distance < nearest - kNear / 8) nearest = distance, idle = 0;
  }
  head(player, std::nullopt, false);
  return true;
}

Result<> TestRoom::walk(PlayerId player, const std::function<Vec3()>& target, float within, bool run) {
  for (int walks = 0; walks < kMaxWalks; ++walks) {
    const LivePlace& place = simulation_.live(*simulation_.find_player(player));
    const std::vector<MovingBody> bodies = obstacles_in(place, simulation_.tick());
    WalkGrid grid;
    WalkGrid::Surroundings around{{place.collision().get(), bodies}, INT_MAX};
    for (const Vec3 corner : *PathSearch(center_of(player), target(), within).advance(grid, around)) {
      if (!DW_TRY(walk_straight(player, corner, run))) return {};
    }
    const Vec3 left = target() - center_of(player);
    if (horizontal(left).Length() <= within + kWalkSlack && std::abs(left.GetY()) <= within + 2 * kFeetOffset)
      return wait(1);
    DW_TRY(wait(kTicksPerSecond / 4));
  }
  const Vec3 feet = center_of(player) - Vec3(0, kFeetOffset, 0);
  const auto rounded = [](float metres) { return std::round(double{metres} * 10) / 10; };
  return fail(ErrorCode::Invalid, "there is no way there on foot; the player got as far as [", rounded(feet.GetX()),
              ", ", rounded(feet.GetY()), ", ", rounded(feet.GetZ()), ']');
}

Offers TestRoom::offers_for(PlayerId player) const {
  const std::vector taken(std::from_range, simulation_.players() | std::views::transform([](const Player& each) {
                                             return each.traveler.seat;
                                           }));
  return find_offers(simulation_.state(), simulation_.context_of(*simulation_.find_player(player)), taken);
}

}  // namespace dw
