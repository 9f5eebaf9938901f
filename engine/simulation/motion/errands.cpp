#include "simulation/motion/errands.h"

#include "core/profile.h"
#include "physics/geometry.h"
#include "physics/motor_settings.h"
#include "simulation/motion/steering.h"
#include "simulation/rules/objects.h"

namespace dw {
namespace {

/// A follower plans again this often, if whom it follows has moved this many metres.
constexpr Tick kReplanTicks = 18;
constexpr float kReplanDistance = 0.4F;
/// And this often in any case while it is not there, since a door may have opened.
constexpr Tick kRetryTicks = 120;
/// Metres. Followers of one player aim this far to its sides, each to its own, so that they do not walk as one.
constexpr float kSpread = 0.45F;

constexpr float kStandingHeight = kFeetOffset + physics::kSkin;

/// What has been planned from `start` on is cut off, and what is too old to be asked about is forgotten.
Course course_until(const ObjectRef& object, const State& state, const Course* known, Tick now, Tick start) {
  Course course{.id = object.id, .place = object.place->place().id};
  const Tick oldest = now - std::min(now, kTrackHistoryTicks);
  if (known && known->place == course.place) {
    course.waypoints.push_back(known->at(oldest));
    for (const Waypoint& point : known->waypoints) {
      if (point.tick > oldest && point.tick < start) course.waypoints.push_back(point);
    }
    course.waypoints.push_back(known->at(start));
    return course;
  }
  const Quat rest = object.source ? rest_pose(*object.source, *state.find<Spawned>(of_object(object.id))).rotation
                                  : object.object->pose.rotation;
  for (const Tick tick : {oldest, start}) {
    const Pose pose = pose_of(object, state, tick);
    course.waypoints.push_back({tick, to_float3(pose.position), yaw_of(pose.rotation * rest.Conjugated())});
  }
  return course;
}

void add_walk(Course& course, std::span<const Vec3> corners, float speed, float rest_yaw) {
  for (const Vec3 corner : corners) {
    Waypoint& last = course.waypoints.back();
    const Vec3 feet = corner - Vec3(0, kStandingHeight, 0);
    const Vec3 way = feet - Vec3(last.position);
    if (way.IsNearZero(1e-3F) || course.waypoints.size() == kMaxWaypoints) continue;
    if (!horizontal(way).IsNearZero(1e-3F)) last.turn = normalize_angle(yaw_toward(way) - rest_yaw);
    const auto ticks = static_cast<Tick>(std::ceil(way.Length() / speed * kTicksPerSecond));
    course.waypoints.push_back({last.tick + ticks, to_float3(feet), last.turn});
  }
}

}  // namespace

Vec3 center_of(const Pose& npc) { return npc.position + Vec3(0, kStandingHeight, 0); }

std::vector<MovingBody> obstacles_in(const LivePlace& place, Tick tick) {
  std::vector<MovingBody> bodies;
  for (const Body& body : place.bodies()) {
    if (body.solid->radius > 0 && !body.route)
      bodies.push_back({body.key, body.solid->colliders.get(), body.pose_at(tick), body.pose_at(tick)});
  }
  return bodies;
}

WalkGrid& Errands::grid_of(const LivePlace& place) {
  Ground& ground = grounds_[place.place().id];
  if (!ground.collision || !ground.collision->leaves_out_the_same(*place.collision()) ||
      ground.grid.size() > WalkGrid::kMaxNodes) {
    ground = {place.collision(), {}};
    std::erase_if(searches_, [&](const auto& search) { return place.find_npc(search.first); });
  }
  return ground.grid;
}

void Errands::advance(std::span<const LivePlace> places, const State& state, const Movement& movement,
                      std::span<const Player> players, Tick tick, std::vector<Course>& changed) {
  const RowTable<Goal>& goals = state.all<Goal>();
  std::erase_if(searches_, [&](const auto& search) { return !goals.contains(of_object(search.first)); });
  if (goals.empty()) return;
  DW_ZONE();
  int effort = kEffortPerTick;
  // Each has its turn at being first, so that a long search starves no other.
  auto row = std::next(goals.begin(), static_cast<ptrdiff_t>(tick % goals.size()));
  for (size_t count = 0; count < goals.size(); ++count, row = ++row == goals.end() ? goals.begin() : row) {
    const Goal& goal = row->second.value;
    const Course* known = find_sorted(movement.courses, row->first.object);
    if (known && known->goal == goal.serial && goal.kind != Goal::Kind::Follow) continue;
    const auto place = std::ranges::find(places, goal.place,
                                         [](const LivePlace& live) -> const std::string& { return live.place().id; });
    const std::optional<ObjectRef> object =
        place == places.end() ? std::nullopt : find_object(*place, state, row->first.object);
    if (!object) continue;

    const Tick start = tick + kCourseLeadTicks;
    Errand errand{*place, goal, course_until(*object, state, known, tick, start), start};
    errand.course.goal = goal.serial;
    const LiveNpc* npc = place->find_npc(object->id);
    if (npc && (goal.kind == Goal::Kind::Walk || goal.kind == Goal::Kind::Follow)) {
      if (std::optional<Course> course = walk(std::move(errand), *npc, players, tick, effort))
        changed.push_back(*std::move(course));
      continue;
    }
    if (goal.kind == Goal::Kind::Slide) {
      const float turn = goal.turn.value_or(errand.course.waypoints.back().turn);
      errand.course.waypoints.push_back({start + std::max(goal.ticks, 1U), goal.position, turn});
    }
    changed.push_back(std::move(errand.course));
  }
}

std::optional<Course> Errands::walk(Errand errand, const LiveNpc& npc, std::span<const Player> players, Tick tick,
                                    int& effort) {
  const auto& [place, goal, course, start] = errand;
  const Vec3 from = center_of({Vec3(course.waypoints.back().position)});
  Vec3 target = center_of({Vec3(goal.position)});
  const bool follows = goal.kind == Goal::Kind::Follow;
  if (follows) {
    const Player* player = find_sorted(players, goal.player);
    if (!player || player->place != &place.place()) return std::nullopt;
    target = position_in(place, player->traveler);
  }

  WalkGrid& grid = grid_of(place);
  Search& search = searches_[npc.track.id];
  const bool has_moved =
      tick >= search.began + kReplanTicks && !target.IsClose(search.target, JPH::Square(kReplanDistance));
  const bool is_stuck = tick >= search.began + kRetryTicks && !target.IsClose(from, JPH::Square(goal.within));
  if (search.goal != goal.serial || (!search.path && (has_moved || is_stuck))) {
    const float angle = static_cast<float>(std::to_underlying(npc.key) % 628) / 100;
    const Vec3 aside = Vec3(JPH::Cos(angle), 0, JPH::Sin(angle)) * std::min(kSpread, goal.within / 3);
    search = {goal.serial, target, tick, PathSearch(from, target + aside, goal.within - aside.Length())};
  } else if (!search.path) {
    return std::nullopt;
  }

  const std::vector<MovingBody> bodies = obstacles_in(place, start);
  WalkGrid::Surroundings around{{place.collision().get(), bodies}, effort};
  const std::optional<std::vector<Vec3>> corners = effort > 0 ? search.path->advance(grid, around) : std::nullopt;
  effort = around.effort;
  if (!corners) {
    if (search.began != tick) return std::nullopt;
    // It waits where the search has set out from.
    errand.course.goal = 0;
    return std::move(errand.course);
  }

  search.path.reset();
  const float rest_yaw = yaw_of(npc.rest.rotation);
  add_walk(errand.course, *corners, goal.speed, rest_yaw);
  Waypoint& last = errand.course.waypoints.back();
  if (const Vec3 way = horizontal(target - Vec3(last.position)); follows && !way.IsNearZero()) {
    last.turn = normalize_angle(yaw_toward(way) - rest_yaw);
  }
  return std::move(errand.course);
}

}  // namespace dw
