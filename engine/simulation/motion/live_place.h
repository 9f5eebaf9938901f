#pragma once

#include "core/limits.h"
#include "simulation/motion/movement.h"
#include "simulation/state/queries.h"

namespace dw {

/// A platform, a door, or anything that was moved or spawned other than a prop or an NPC.
struct Body {
  std::string id;
  BodyKey key{};
  const Object* object = nullptr;
  /// Null unless it was spawned.
  const Template* source = nullptr;
  /// At most one of these two.
  const Route* route = nullptr;
  const Door* door = nullptr;
  const Solid* solid = nullptr;
  Pose rest;
  Track track;
  /// Once a script has moved it.
  std::optional<Course> course{};
  /// It is hidden from everyone, so `solid` is empty.
  bool is_absent = false;
  /// A door is to be open, or a platform running.
  bool is_on = true;
  /// Holds all of it, wherever it moves.
  AABox range;

  /// A door's stays between shut and open.
  int64_t phase_at(Tick tick) const;
  /// `blend`, from 0 to 1, reaches toward the next tick, for display.
  Pose pose_at(Tick tick, float blend = 0) const;
  Pose pose_at_phase(int64_t phase, float blend = 0) const;
};

struct LiveNpc {
  const Npc* npc = nullptr;
  /// It has the id.
  Track track;
  BodyKey key{};
  const Object* object = nullptr;
  /// Null unless it was spawned.
  const Template* source = nullptr;
  Pose rest{};
  /// Once a script has moved it, this takes the place of its route.
  std::optional<Course> course{};
  /// The one whom it faces; zero unless it is in conversation.
  PlayerId listener{};
};

struct NpcStance {
  /// It faces the way that it walks, or last walked.
  Pose pose;
  /// In m/s, without what a platform adds.
  float speed = 0;
};

struct LiveProp {
  std::string id;
  const Object* object = nullptr;
  /// Null unless it was spawned.
  const Template* source = nullptr;
  const Prop* prop = nullptr;
  /// Where it began.
  Pose home;
  /// While this is not zero, `state` is where it was lifted from.
  PlayerId holder{};
  PropState state;
};

/// A place as play has left it. It points into the place, which must outlive it, and copies the rest.
class LivePlace {
 public:
  /// Before anything has happened.
  LivePlace(const Content& content, const Place& place) : LivePlace(content, place, State(), Movement()) {}
  /// What the rows and the movement say of things that the place lacks lies dormant.
  /// Only with a `viewer` does it keep how things look.
  LivePlace(const Content& content, const Place& place, const State& state, const Movement& movement,
            PlayerId viewer = {});

  const Place& place() const { return *place_; }
  const Mobility& mobility() const { return mobility_; }
  const CueSet& cues() const { return *cues_; }
  /// The place's own, less what scripts have hidden or moved.
  const std::shared_ptr<const CollisionSet>& collision() const { return collision_; }
  /// Whether an object of the place's is hidden from everyone.
  bool is_absent(uint32_t object) const;
  /// The platforms, doors and moved objects of the place, and then what was spawned.
  std::span<const Body> bodies() const { return bodies_; }
  std::span<const Body> spawned_bodies() const { return bodies().subspan(authored_bodies_); }
  /// In the order of the place's, and then those that were spawned.
  std::span<const LiveNpc> npcs() const { return npcs_; }
  /// Sorted by id.
  std::span<const LiveProp> props() const { return props_; }

  const Body* find_body(BodyKey key) const;
  /// The one that an object of the place's is, or is inside. Null for none.
  const Body* carrier_of(uint32_t object) const;
  const LiveProp* find_prop(std::string_view id) const;
  const LiveNpc* find_npc(std::string_view id) const;

  /// What scripts have made of an object, for the viewer.
  struct Dress {
    std::optional<bool> is_shown;
    Look look;
  };

  /// After rows have changed how things look.
  void dress(const State& state, PlayerId viewer);
  /// Null if nothing.
  const Dress* find_dress(std::string_view id) const;
  const std::map<PlayerId, Badge>& badges() const { return badges_; }

  /// Where an authored object other than a prop is, carried by its platform or door, and before any animation.
  Pose object_pose(uint32_t object, Tick tick, float blend = 0) const;
  NpcStance stance_of(const LiveNpc& npc, Tick tick, float blend = 0) const;
  /// In the place's frame.
  Pose resolve(const Placement& placement, Tick tick, float blend = 0) const;
  /// What a platform or door adds to the velocity of what it carries. Zero for no support.
  Vec3 velocity_of(BodyKey support, Tick tick) const;
  /// The id of what a collision query reports.
  const std::string& id_of(uint32_t object, BodyKey body) const;

  /// Each is ignored unless it is of something here, and says whether it was.
  bool update(const Track& track);
  bool update(const PropState& state);
  /// The same, but false also if the place has to be built anew for it.
  bool update(const Course& course);

 private:
  void add_mechanisms(const Content& content, const State& state, const Movement& movement);
  void add_moved(const Movement& movement);
  void add_npc(LiveNpc npc, const State& state, const Movement& movement);
  void leave_out_hidden(const State& state);
  std::optional<Course> course_of(const Movement& movement, const std::string& id) const;
  void add_body(Body body, const Movement& movement);
  void add_prop(LiveProp prop, const State& state, const Movement& movement);
  void add_spawned(const std::string& id, const Spawned& spawned, const Template& source, const State& state,
                   const Movement& movement);
  /// Moves a pose as the object's platform or door, if it has one, has moved from its rest.
  Pose carried(uint32_t object, const Pose& pose, Tick tick, float blend) const;

  const Place* place_;
  std::vector<Body> bodies_;
  size_t authored_bodies_ = 0;
  std::vector<LiveNpc> npcs_;
  std::vector<LiveProp> props_;
  Mobility mobility_;
  std::shared_ptr<const CueSet> cues_;
  std::shared_ptr<const CollisionSet> collision_;
  /// Sorted. Not what is inside them.
  std::vector<uint32_t> hidden_;
  std::map<std::string, Dress, std::less<>> dresses_;
  std::map<PlayerId, Badge> badges_;
};

inline Pose rest_pose(const Template& source, const Spawned& spawned) {
  return Pose{Vec3(spawned.position), yaw_rotation(spawned.yaw)} * source.object.pose;
}

/// A place's collision during one tick, for queries around one point.
class PlaceScene {
 public:
  /// Metres. No step, and no search for free ground, reaches as far.
  static constexpr float kRadius = 8;

  /// `support` is included however far away it is.
  PlaceScene(const LivePlace& place, Tick tick, Vec3 around, BodyKey support = {}) : fixed_(place.collision().get()) {
    for (const Body& body : place.bodies()) {
      if (body.key != support && body.range.GetSqDistanceTo(around) > JPH::Square(kRadius)) continue;
      bodies_.push_back({.key = body.key,
                         .colliders = body.solid->colliders.get(),
                         .previous = body.pose_at(tick == 0 ? 0 : tick - 1),
                         .current = body.pose_at(tick)});
    }
  }

  operator CollisionScene() const { return {fixed_, {bodies_.data(), bodies_.size()}}; }

 private:
  const CollisionSet* fixed_;
  JPH::StaticArray<MovingBody, kMaxBodiesPerPlace> bodies_;
};

}  // namespace dw
