#pragma once

#include "core/limits.h"
#include "physics/bounds_list.h"
#include "simulation/motion/body.h"
#include "simulation/state/queries.h"

namespace dw {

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
  /// All who are in conversation with it, sorted. Only the room knows them.
  std::vector<PlayerId> listeners{};
};

struct NpcStance {
  /// It faces the way that it walks, or last walked.
  Pose pose;
  /// In m/s, without what a platform adds.
  float speed = 0;
};

struct LiveProp {
  std::string id;
  /// While this is not zero, `state` is where it was lifted from.
  PlayerId holder{};
  const Object* object = nullptr;
  /// Null unless it was spawned.
  const Template* source = nullptr;
  const Prop* prop = nullptr;
  /// Where it began.
  Pose home;
  PropState state;
};

/// What some rows, or changes of course, have done to a place.
struct Upheaval {
  /// The place could not follow them, and has to be built anew.
  bool needs_rebuild = false;
  /// Holds all that is solid and has come, gone or changed course.
  AABox bounds;
  /// As they last were.
  std::vector<Body> gone;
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
  /// Whether any of those could be a trigger, or act on whoever stands on it.
  bool spawns_felt_bodies() const { return spawns_felt_bodies_; }
  /// In the order of the place's, and then those that were spawned.
  std::span<const LiveNpc> npcs() const { return npcs_; }
  /// Sorted by id.
  std::span<const LiveProp> props() const { return props_; }

  /// In order, each whose range meets the box.
  void for_each_body_in(const AABox& box, const auto& visit) const {
    body_ranges_.for_each_in(box, [&](size_t index) { visit(bodies_[index]); });
  }
  /// In order, each of the place's own triggers that may meet the box.
  void for_each_trigger_in(const AABox& box, const auto& visit) const {
    trigger_bounds_.for_each_in(box, [&](size_t index) { visit(place_->all<Trigger>()[index]); });
  }

  const Body* find_body(BodyKey key) const;
  /// The one that an object of the place's is, or is inside. Null for none.
  const Body* carrier_of(uint32_t object) const;
  const LiveProp* find_prop(std::string_view id) const;
  const LiveProp* find_held_prop(PlayerId holder) const;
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

  /// Call it after each row that `state` has been given, with the one that it replaced. The place ends up as one that
  /// is built from them all would, unless it needs a rebuild. It does not follow how things look.
  void follow(const Content& content, const State& state, const Movement& movement, const Row& replaced, const Row& row,
              Upheaval& upheaval);

  // Each is ignored unless it is of something here.
  void update(const Track& track, Upheaval& upheaval);
  void update(const Course& course, Upheaval& upheaval);
  void update(const PropState& state);
  /// For a client. `index` is a guess at where the prop is among the others, and is put right.
  void move_prop(PropKey key, uint16_t& index, const Placement& placement, bool asleep, Tick tick);

 private:
  void add_mechanisms(const Content& content, const State& state, const Movement& movement);
  void add_moved(const Movement& movement);
  void add_npc(LiveNpc npc, const State& state, const Movement& movement);
  void leave_out_hidden(const State& state);
  void hide_if_told(Body& body, const State& state) const;
  std::optional<Course> course_of(const Movement& movement, const std::string& id) const;
  Body& add_body(Body body, const Movement& movement);
  void add_prop(LiveProp prop, const State& state, const Movement& movement);
  /// Gives it if it is a body.
  Body* add_spawned(const std::string& id, const Spawned& spawned, const Template& source, const State& state,
                    const Movement& movement);
  void follow_spawn(const State& state, const Movement& movement, const Row& replaced, const Row& row,
                    Upheaval& upheaval);
  void remove_spawned(const std::string& id, const Template& source, Upheaval& upheaval);
  void follow_conversation(const Row& replaced, const Row& row);
  void index_triggers();
  /// Moves a pose as the object's platform or door, if it has one, has moved from its rest.
  Pose carried(uint32_t object, const Pose& pose, Tick tick, float blend) const;

  const Place* place_;
  std::vector<Body> bodies_;
  size_t authored_bodies_ = 0;
  std::vector<LiveNpc> npcs_;
  std::vector<LiveProp> props_;
  /// Beside those, so that a search reads little memory.
  std::vector<BodyKey> body_keys_;
  std::vector<BodyKey> npc_keys_;
  std::vector<PropKey> prop_keys_;
  physics::BoundsList body_ranges_;
  physics::BoundsList trigger_bounds_;
  size_t spawned_count_ = 0;
  /// More has been spawned than a template's limit allows now.
  bool has_dormant_spawns_ = false;
  bool spawns_felt_bodies_ = false;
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

  /// `reach` is along each axis. `support` is included however far away it is.
  PlaceScene(const LivePlace& place, Tick tick, Vec3 around, BodyKey support = {},
             Vec3 reach = Vec3::sReplicate(kRadius));

  operator CollisionScene() const { return {fixed_, {bodies_.data(), bodies_.size()}}; }

 private:
  const CollisionSet* fixed_;
  JPH::StaticArray<MovingBody, kMaxBodiesPerPlace> bodies_;
};

}  // namespace dw
