#include "room/replication/prop_feed.h"

#include "core/profile.h"
#include "room/replication/send_to_place.h"

namespace dw {

void PropFeed::start_over() {
  streams_.clear();
  ++generation_;
}

void PropFeed::note_changes() {
  const std::span<const LivePlace> places = simulation_.places().all();
  std::map<const Place*, std::vector<PropState>> set_down;
  for (PropState& state : simulation_.places().take_changed_props()) {
    const LivePlace& place = *simulation_.places().find(state.place);
    streams_.resize(places.size());
    Stream& stream = streams_[&place - places.data()];
    auto lane = stream.lanes.find(state.id);
    if (lane == stream.lanes.end()) {
      const auto free = static_cast<Lane>(std::ranges::find(stream.movers, "", &Mover::id) - stream.movers.begin());
      if (state.asleep || free == kMaxLanes) {
        set_down[&place.place()].push_back(std::move(state));
        continue;
      }
      if (free == stream.movers.size()) stream.movers.emplace_back();
      stream.movers[free] = {.id = state.id, .key = key_of<PropKey>(state.id)};
      lane = stream.lanes.emplace(state.id, free).first;
    }
    Mover& mover = stream.movers[lane->second];
    mover.latest = PropPose::of(state, mover.latest);
    mover.moved_in = round_;
  }
  for (auto& [place, props] : set_down) send_exactly(*place, std::move(props));
}

void PropFeed::open_round(uint64_t round) {
  DW_ZONE();
  round_ = round;
  tick_ = simulation_.tick();
  note_changes();
  for (size_t index = 0; index < streams_.size(); ++index)
    open_round(streams_[index], simulation_.places().all()[index]);
}

void PropFeed::open_round(Stream& stream, const LivePlace& place) {
  stream.news.clear();
  stream.steps.clear();
  stream.strides.clear();
  stream.swift.clear();
  stream.positions.resize(stream.movers.size());
  std::vector<PropState> settled;
  for (size_t index = 0; index < stream.movers.size(); ++index) {
    const auto lane = static_cast<Lane>(index);
    Mover& mover = stream.movers[lane];
    const std::optional<Float3> before = std::exchange(stream.positions[lane], std::nullopt);
    if (mover.id.empty()) continue;
    const LiveProp* prop = place.find_prop(mover.id);
    const bool is_held = prop && prop->holder != PlayerId{};
    if (is_held) mover.moved_in = round_;
    if (!prop || round_ - mover.moved_in >= kStillRounds) {
      if (prop) put_sorted(settled, prop->state);
      write_prop_dropped(stream.news, lane);
      stream.lanes.erase(std::exchange(mover.id, {}));
      continue;
    }
    if (std::exchange(mover.is_new, false)) {
      write_prop_added(stream.news, lane, mover.key, mover.latest);
      mover.earlier.fill(mover.shown = mover.latest);
    }
    add_move(stream.steps, lane, std::exchange(mover.shown, mover.latest), mover.latest);
    add_move(stream.strides, lane, std::exchange(mover.earlier[round_ % kRoundsPerTurn], mover.latest), mover.latest);
    if (is_held) continue;
    const Vec3 position = place.resolve(prop->state.placement, tick_).position;
    stream.positions[lane] = to_float3(position);
    if (!before || !position.IsClose(Vec3(*before), JPH::Square(kStride / (kRoundsPerTurn - 1))))
      mover.swift_until = round_ + kRoundsPerTurn - 1;
    if (round_ < mover.swift_until) stream.swift.push_back(lane);
  }
  if (!settled.empty()) send_exactly(place.place(), std::move(settled));
}

void PropFeed::add_move(std::vector<Piece>& pieces, Lane lane, const PropPose& from, const PropPose& to) {
  if (from == to) return;
  entry_.clear();
  write_prop_moved(entry_, lane, from, to);
  for (const BitRun run : entry_.runs()) pieces.push_back({run, lane});
}

void PropFeed::send_exactly(const Place& place, std::vector<PropState> props) {
  send_to_place(simulation_, connections_, place, {{.props = std::move(props)}});
}

void PropFeed::write(Viewer& viewer, const Sight& sight, SnapshotWriter& snapshot) {
  static const Stream none;
  const Stream& stream = sight.place < streams_.size() ? streams_[sight.place] : none;
  if (std::exchange(viewer.generation, generation_) != generation_) {
    viewer.distant.reset();
    BitWriter& out = snapshot.props(tick_, true);
    for (const auto& [id, lane] : stream.lanes) {
      const Mover& mover = stream.movers[lane];
      if (!mover.is_new) write_prop_added(out, lane, mover.key, mover.shown);
    }
    return;
  }

  if (stream.news.bit_count() > 0 || !stream.steps.empty() || (sight.is_turn && !stream.strides.empty())) {
    BitWriter& out = snapshot.props(tick_);
    const auto append = [&](const std::vector<Piece>& pieces, bool of_distant) {
      out.append_all(pieces | std::views::transform([&](const Piece& piece) {
                       const auto run = std::bit_cast<uint64_t>(piece.run);
                       return std::bit_cast<BitRun>(
                           __builtin_unpredictable(viewer.distant[piece.lane] == of_distant) ? run : 0);
                     }));
    };
    out.append(stream.news);
    append(stream.steps, false);
    if (sight.is_turn) append(stream.strides, true);
  }
  if (!sight.is_turn) return catch_up(viewer, sight, stream, snapshot);
  viewer.position = to_float3(sight.position);
  const float range = distant_range(sight.near_range);
  viewer.distant.reset();
  for (size_t lane = 0; lane < stream.positions.size(); ++lane) {
    const std::optional<Float3>& position = stream.positions[lane];
    viewer.distant[lane] = position && !sight.position.IsClose(Vec3(*position), JPH::Square(range));
  }
}

void PropFeed::catch_up(Viewer& viewer, const Sight& sight, const Stream& stream, SnapshotWriter& snapshot) const {
  const auto look_at = [&](size_t lane) {
    const std::optional<Float3>& position = stream.positions[lane];
    if (!viewer.distant[lane] || !position || !sight.position.IsClose(Vec3(*position), JPH::Square(sight.near_range)))
      return;
    viewer.distant[lane] = false;
    const Mover& mover = stream.movers[lane];
    write_prop_added(snapshot.props(tick_), static_cast<Lane>(lane), mover.key, mover.shown);
  };
  if (sight.position.IsClose(Vec3(viewer.position), JPH::Square(kStride))) {
    std::ranges::for_each(stream.swift, look_at);
  } else {
    std::ranges::for_each(std::views::iota(size_t{0}, stream.positions.size()), look_at);
  }
}

}  // namespace dw
