#include "simulation/state/queries.h"

#include "scripting/api/scope.h"
#include "simulation/motion/acting.h"

namespace dw {
namespace {

/// Metres.
constexpr Range kDistances{0, 500};
constexpr Capsule kRayTip{.radius = 0.001F};
constexpr size_t kMaxIgnored = 64;
constexpr int64_t kFuelPerCandidate = 20;
constexpr int64_t kFuelPerRay = 5000;
/// For one tick of a swing.
constexpr int64_t kFuelPerSweep = 500;
constexpr float kUsualSwingSeconds = 0.25F;

/// A traveler or an object, where a query sees it.
struct Candidate {
  PlayerId player{};
  const ObjectRef* object = nullptr;
  Pose pose;

  /// In its own frame. A point, if it has no size.
  AABox bounds() const {
    if (!object) return {-extent(), extent()};
    if (const Trigger* trigger = object->find<Trigger>()) return trigger->volume.box();
    const AABox pieces = bounds_of(object->object->pieces);
    return pieces.IsValid() ? pieces : AABox(Vec3::sZero(), Vec3::sZero());
  }

  /// A traveler's is its feet, as scripts know it.
  Vec3 position() const { return object ? pose.position : pose.position - Vec3(0, kFeetOffset, 0); }

  static Vec3 extent() { return kTravelerCapsule.extent(); }
};

/// A place at the time that a query asks about.
class View {
 public:
  View(Scope& scope, const Field& request, std::initializer_list<std::string_view> keys)
      : scope_(scope), sight_{scope.change.tick(), kLastTick} {
    const Field options = read_options(request["options"], keys);
    const Player* viewer = request["seenBy"] ? scope.present_player(request["seenBy"]) : nullptr;
    if (viewer) {
      viewer_ = viewer->id;
      if (scope.call && scope.call->handler == ScriptHandler::Action && scope.call->player == viewer_)
        sight_ = scope.call->sight;
    }
    place_ = options["place"] ? scope.place(options["place"])
             : viewer         ? &scope.simulation->live(*viewer)
             : scope.self     ? scope.self->place
                              : nullptr;
    if (!place_) options["place"].required();
    if (!request["ignore"]) ignored_ = {std::to_underlying(viewer_), scope.self ? scope.self->id : ""};
    for (const Field& one : request["ignore"].elements(kMaxIgnored)) ignored_.push_back(one.value());
  }

  template <class Visit>
  void for_each(const Visit& visit) {
    for (const Player& player : scope_.simulation->players()) {
      if (player.place != &place_->place() || is_ignored(std::to_underlying(player.id)) ||
          !scope_.state().find<Presence>(of_player(player.id)))
        continue;
      scope_.used.fuel += kFuelPerCandidate;
      visit(Candidate{.player = player.id, .pose = {center_of(player)}});
    }
    const auto offer = [&](const ObjectRef& object) {
      scope_.used.fuel += kFuelPerCandidate;
      if (is_ignored(object.id) || is_hidden(object, scope_.state(), viewer_)) return;
      visit(Candidate{.object = &object, .pose = pose_of(object, scope_.state(), sight_.place)});
    };
    const Place& place = place_->place();
    for (const uint32_t index : place.changeable) offer({place_, place.objects[index].id, &place.objects[index]});
    for_each_spawned(*place_, scope_.state(), offer);
  }

  /// Of what is solid. With the id of its object.
  std::optional<std::pair<Hit, std::string>> cast(Vec3 from, Vec3 way) const {
    std::vector<uint32_t> left_out;
    for (const json::value& id : ignored_) {
      const Movable* movable = id.is_string() ? place_->place().find<Movable>(id.get_string()) : nullptr;
      if (movable) left_out.append_range(movable->colliders);
    }
    std::vector<MovingBody> bodies;
    for (const Body& body : place_->bodies()) {
      if (!is_ignored(body.id))
        bodies.push_back(
            {body.key, body.solid->colliders.get(), body.pose_at(sight_.place), body.pose_at(sight_.place)});
    }
    const std::optional<Hit> hit =
        cast_capsule({leave_out(*place_->collision(), left_out).get(), bodies}, kRayTip, from, way);
    if (!hit) return std::nullopt;
    const Body* body = place_->find_body(hit->body);
    return std::pair(*hit, body ? body->id : place_->place().object(hit->object).id);
  }

 private:
  bool is_ignored(const std::string& id) const {
    return std::ranges::any_of(ignored_,
                               [&](const json::value& one) { return one.is_string() && one.get_string() == id; });
  }
  bool is_ignored(uint32_t player) const { return std::ranges::contains(ignored_, json::value(player)); }

  Vec3 center_of(const Player& player) const {
    const Tick latest = player.traveler.tick;
    if (player.id == viewer_ || player.trail.empty() || sight_.travelers >= latest)
      return position_in(*place_, player.traveler);
    return Vec3(
        player.trail[std::max(sight_.travelers, latest - std::min(latest, kTrackHistoryTicks)) % player.trail.size()]);
  }

  Scope& scope_;
  Sight sight_;
  PlayerId viewer_{};
  const LivePlace* place_ = nullptr;
  json::array ignored_;
};

/// How far along `way` it enters the box, from 0 to 1, and through which face.
std::optional<std::pair<float, Vec3>> enter_box(const AABox& box, Vec3 from, Vec3 way) {
  float first = 0;
  float last = 1;
  Vec3 normal = -way.NormalizedOr(Vec3::sAxisY());
  for (uint32_t axis = 0; axis < 3; ++axis) {
    if (way[axis] == 0) {
      if (from[axis] < box.mMin[axis] || from[axis] > box.mMax[axis]) return std::nullopt;
      continue;
    }
    const auto [near, far] =
        std::minmax({(box.mMin[axis] - from[axis]) / way[axis], (box.mMax[axis] - from[axis]) / way[axis]});
    if (near > first) (normal = Vec3::sZero()).SetComponent(axis, way[axis] > 0 ? -1 : 1);
    first = std::max(first, near);
    last = std::min(last, far);
  }
  return first <= last ? std::optional(std::pair(first, normal)) : std::nullopt;
}

std::string ray(Scope& scope, const Field& request) {
  View view(scope, request, {"place", "distance"});
  const Vec3 from = read_point(request["from"]);
  const Vec3 direction = read_point(request["direction"]);
  const float distance = request["options"]["distance"].number(kDistances, 50);
  if (direction.IsNearZero()) request["direction"].reject("has no length");
  if (!request.ok()) return {};
  scope.used.fuel += kFuelPerRay;
  const Vec3 way = direction.Normalized() * distance;

  float nearest = 2;
  json::object found;
  const auto offer = [&](float fraction, Vec3 normal, std::string_view key, json::value id) {
    if (fraction >= nearest) return;
    nearest = fraction;
    found = {{"point", to_json(from + way * fraction)},
             {"normal", to_json(normal)},
             {"distance", to_number(distance * fraction)},
             {key, std::move(id)}};
  };
  if (const auto solid = view.cast(from, way))
    offer(solid->first.fraction, solid->first.normal, "object", json::string(solid->second));
  view.for_each([&](const Candidate& one) {
    if (one.object && !one.object->find<Npc>() && !one.object->find<Prop>()) return;
    const auto hit = enter_box(one.bounds(), one.pose.to_local(from), one.pose.rotation.Conjugated() * way);
    if (hit && one.object) offer(hit->first, one.pose.rotation * hit->second, "object", json::string(one.object->id));
    if (hit && !one.object) offer(hit->first, hit->second, "player", std::to_underlying(one.player));
  });
  return found.empty() ? "null" : canonical_json(found);
}

/// Nearest first.
template <class Holds>
std::string list_found(View& view, Vec3 center, const Holds& holds) {
  std::multimap<float, json::value> found;
  view.for_each([&](const Candidate& one) {
    if (!holds(one)) return;
    found.emplace((one.position() - center).LengthSq(),
                  one.object ? json::value(one.object->id) : json::value(std::to_underlying(one.player)));
  });
  json::array players;
  json::array objects;
  for (json::value& id : found | std::views::values) (id.is_string() ? objects : players).push_back(std::move(id));
  return canonical_json(json::object{{"players", std::move(players)}, {"objects", std::move(objects)}});
}

std::string overlap(Scope& scope, const Field& request) {
  View view(scope, request, {"place", "yaw"});
  const Pose frame{read_point(request["center"]), yaw_rotation(read_yaw(request["options"]["yaw"]).value_or(0))};
  const Vec3 half_size = request["size"].vector({0, 2 * kDistances.high}) / 2;
  if (!request.ok()) return {};
  return list_found(view, frame.position, [&](const Candidate& one) {
    return AABox(-half_size, half_size).Overlaps(one.bounds().Transformed((frame.inverse() * one.pose).matrix()));
  });
}

std::string touching(Scope& scope, const Field& request) {
  View view(scope, request, {"seconds"});
  const Player* player = scope.present_player(request["seenBy"]);
  const auto ticks =
      static_cast<Tick>(request["options"]["seconds"].number({0, 1}, kUsualSwingSeconds) * kTicksPerSecond);
  const std::optional<size_t> attachment = player ? scope.carried_attachment(*player, request["item"]) : std::nullopt;
  if (!request.ok()) return {};

  const LivePlace& place = scope.simulation->live(*player);
  const Traveler& traveler = player->traveler;
  const Tick last = scope.cue_tick(*player);
  std::vector<ItemSphere> swept;
  AABox around;
  for (Tick back = 0; attachment && back <= ticks && (back == 0 || playing_cue(place, traveler, last - back)); ++back) {
    scope.used.fuel += kFuelPerSweep;
    for (ItemSphere sphere : item_spheres(place, traveler, *attachment, last - back)) {
      // It covers its way since the tick before.
      sphere.center -= sphere.velocity * (kTickSeconds / 2);
      sphere.radius = std::max(sphere.radius, sphere.velocity.Length() * kTickSeconds / 2);
      around.Encapsulate(AABox(swept.emplace_back(sphere).center, sphere.radius));
    }
  }
  return list_found(view, position_in(place, traveler), [&](const Candidate& one) {
    const AABox box = one.bounds();
    return around.Overlaps(box.Transformed(one.pose.matrix())) &&
           std::ranges::any_of(swept, [&](const ItemSphere& sphere) {
             return box.GetSqDistanceTo(one.pose.to_local(sphere.center)) <= JPH::Square(sphere.radius);
           });
  });
}

std::string nearby(Scope& scope, const Field& request) {
  View view(scope, request, {"place"});
  const Vec3 center = read_point(request["center"]);
  const float radius = request["radius"].number(kDistances);
  if (!request.ok()) return {};
  return list_found(view, center,
                    [&](const Candidate& one) { return one.position().IsClose(center, radius * radius); });
}

}  // namespace

std::span<const ScriptOperation> query_operations() {
  static constexpr ScriptOperation kAll[] = {
      {"ray", ray}, {"overlap", overlap}, {"nearby", nearby}, {"touching", touching}};
  return kAll;
}

}  // namespace dw
