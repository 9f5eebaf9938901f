#pragma once

#include <array>
#include <optional>
#include <queue>
#include <unordered_map>
#include <vector>

#include "physics/collision.h"

namespace dw {

/// The ground of a place as a grid that is felt out on demand, with the motor's own steps. So whatever a traveler can
/// walk over, up or through, a path can, and nothing is baked. Floors may lie above one another.
class WalkGrid {
 public:
  /// Metres. A doorway must be this much wider than a traveler to be sure to be found.
  static constexpr float kSpacing = 0.5F;
  /// Past this it forgets all, and begins again.
  static constexpr size_t kMaxNodes = 1 << 16;

  using NodeId = uint32_t;
  static constexpr NodeId kNone = UINT32_MAX;

  /// Where a walk may meet a door or the like, it is felt anew each time, and with those.
  struct Surroundings {
    CollisionScene scene;
    /// How much more may be felt out. A node that is known costs 1, and a step of the motor 16.
    int effort = 0;
  };

  /// Of a capsule's centre.
  Vec3 position(NodeId node) const { return Vec3(nodes_[node].position); }
  size_t size() const { return nodes_.size(); }

  /// One that can be walked to from there.
  NodeId node_near(Surroundings& around, Vec3 center);
  /// `way` is a quarter turn from +X. kNone if that cannot be walked.
  NodeId neighbor(Surroundings& around, NodeId node, int way);

 private:
  static constexpr NodeId kUnknown = kNone - 1;

  struct Node {
    Float3 position;
    std::array<NodeId, 4> neighbors{kUnknown, kUnknown, kUnknown, kUnknown};
  };

  NodeId add(Vec3 center);

  std::vector<Node> nodes_;
  std::unordered_map<uint64_t, NodeId> by_cell_;
};

/// A* over a WalkGrid, a slice at a time.
class PathSearch {
 public:
  /// 4,096 m² of floor. Then it settles for the nearest that it has found.
  static constexpr size_t kMaxVisited = 1 << 14;

  /// Both are a capsule's centre. It ends within `within` metres of the goal.
  PathSearch(Vec3 from, Vec3 goal, float within) : from_(from), goal_(goal), within_(within) {}

  /// Gives the corners of the path, without its start, once it has ended. With no way there, they lead as near as they
  /// can.
  std::optional<std::vector<Vec3>> advance(WalkGrid& grid, WalkGrid::Surroundings& around);

 private:
  using NodeId = WalkGrid::NodeId;

  struct Visit {
    NodeId parent = WalkGrid::kNone;
    float cost = 0;
    bool is_closed = false;
  };

  void offer(const WalkGrid& grid, NodeId node, NodeId parent, float cost);
  void expand(WalkGrid& grid, WalkGrid::Surroundings& around, NodeId node);
  std::vector<Vec3> finish(WalkGrid& grid, WalkGrid::Surroundings& around) const;

  Vec3 from_;
  Vec3 goal_;
  float within_;
  std::unordered_map<NodeId, Visit> visits_;
  std::priority_queue<std::pair<float, NodeId>, std::vector<std::pair<float, NodeId>>, std::greater<>> open_;
  NodeId nearest_ = WalkGrid::kNone;
};

}  // namespace dw
