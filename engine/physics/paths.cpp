#include "physics/paths.h"

#include "core/profile.h"
#include "physics/geometry.h"
#include "physics/motor.h"
#include "physics/motor_settings.h"
#include "physics/moves.h"

namespace dw {
namespace {

using namespace physics;

/// Metres. A longer step would meet two risers at once.
constexpr float kStride = 0.125F;
constexpr int kEffortPerStep = 16;
/// Metres. Two places in one cell that differ by less in height are the same node.
constexpr float kFloorHeight = 0.6F;
/// Above 1, it tries far fewer nodes, for a path that is at most that much longer.
constexpr float kHaste = 1.3F;
/// Of nodes that one straight stretch of a path may span.
constexpr size_t kMaxStretch = 24;

Vec3 way_of(int way) { return Vec3(way == 0 ? 1.F : way == 2 ? -1.F : 0.F, 0, way == 1 ? 1.F : way == 3 ? -1.F : 0.F); }

int cell_of(float coordinate) { return static_cast<int>(std::round(coordinate / WalkGrid::kSpacing)); }

/// Where a traveler gets who walks straight to above or below `to`, unless it is stopped or loses its footing.
std::optional<Vec3> walk_straight(const CollisionScene& scene, Vec3 from, Vec3 to, int& effort) {
  const Vec3 way = horizontal(to - from);
  const int steps = std::max(1, static_cast<int>(std::ceil(way.Length() / kStride)));
  Neighborhood around(scene, from);
  AABox bounds = AABox::sFromTwoPoints(Vec3::sZero(), way);
  bounds.ExpandBy(Vec3(2 * kTravelerCapsule.radius, 2 * kFeetOffset + kStepHeight, 2 * kTravelerCapsule.radius));
  around.gather(bounds);
  Vec3 at = Vec3::sZero();
  for (int step = 0; step < steps; ++step) {
    effort -= kEffortPerStep;
    const Descent moved = walk(around, at, way / static_cast<float>(steps));
    if (!moved.footing) return std::nullopt;
    at = moved.end;
  }
  return horizontal(at).IsClose(way, JPH::Square(kStride / 2)) ? std::optional(from + at) : std::nullopt;
}

bool is_near_body(const CollisionScene& scene, Vec3 center) {
  return std::ranges::any_of(scene.moving, [&](const MovingBody& body) {
    return body.current.position.IsClose(center,
                                         JPH::Square(body.colliders->reach() + kFeetOffset + WalkGrid::kSpacing));
  });
}

/// Whether the grid leads along a straight line between two nodes of one floor, with room on both sides.
bool is_in_sight(WalkGrid& grid, WalkGrid::Surroundings& around, WalkGrid::NodeId from, WalkGrid::NodeId to) {
  const Vec3 start = grid.position(from);
  const Vec3 line = grid.position(to) - start;
  const int along_x = line.GetX() > 0 ? 0 : 2;
  const int along_z = line.GetZ() > 0 ? 1 : 3;
  const int columns = std::abs(cell_of(line.GetX()));
  const int rows = std::abs(cell_of(line.GetZ()));
  WalkGrid::NodeId at = from;
  for (int x = 0, z = 0; x < columns || z < rows;) {
    const bool is_x_next = (1 + 2 * x) * rows <= (1 + 2 * z) * columns;
    if (x < columns && z < rows && grid.neighbor(around, at, is_x_next ? along_z : along_x) == WalkGrid::kNone)
      return false;
    at = grid.neighbor(around, at, is_x_next ? along_x : along_z);
    ++(is_x_next ? x : z);
    if (at == WalkGrid::kNone) return false;
    // A stretch is drawn straight, so it must not cut through a stair or float over one.
    const Vec3 offset = grid.position(at) - start;
    const float share = horizontal(offset).Dot(line) / horizontal(line).LengthSq();
    if (std::abs(offset.GetY() - share * line.GetY()) > kStepHeight / 3) return false;
  }
  return at == to;
}

}  // namespace

WalkGrid::NodeId WalkGrid::add(Vec3 center) {
  const int x = cell_of(center.GetX());
  const int z = cell_of(center.GetZ());
  const auto key_of = [&](int floor) {
    return uint64_t{static_cast<uint16_t>(x)} << 48 | uint64_t{static_cast<uint16_t>(z)} << 32 |
           static_cast<uint32_t>(floor);
  };
  const auto floor = static_cast<int>(std::floor(center.GetY() / kFloorHeight));
  for (const int each : {floor, floor - 1, floor + 1}) {
    const auto known = by_cell_.find(key_of(each));
    if (known != by_cell_.end() && std::abs(nodes_[known->second].position.y - center.GetY()) < kFloorHeight)
      return known->second;
  }
  nodes_.push_back({to_float3(center)});
  return by_cell_[key_of(floor)] = static_cast<NodeId>(nodes_.size() - 1);
}

WalkGrid::NodeId WalkGrid::node_near(Surroundings& around, Vec3 center) {
  const Vec3 nearest =
      Vec3(static_cast<float>(cell_of(center.GetX())), 0, static_cast<float>(cell_of(center.GetZ()))) * kSpacing;
  for (int way = -1; way < 4; ++way) {
    const Vec3 cell = way < 0 ? nearest : nearest + way_of(way) * kSpacing;
    if (const std::optional<Vec3> end = walk_straight(around.scene, center, cell, around.effort)) return add(*end);
  }
  return kNone;
}

WalkGrid::NodeId WalkGrid::neighbor(Surroundings& around, NodeId node, int way) {
  const Vec3 from = position(node);
  const bool may_change = is_near_body(around.scene, from);
  --around.effort;
  if (!may_change && nodes_[node].neighbors[way] != kUnknown) return nodes_[node].neighbors[way];
  const Vec3 cell =
      Vec3(static_cast<float>(cell_of(from.GetX())), 0, static_cast<float>(cell_of(from.GetZ()))) + way_of(way);
  const std::optional<Vec3> end = walk_straight(around.scene, from, cell * kSpacing, around.effort);
  const NodeId found = end ? add(*end) : kNone;
  if (!may_change) nodes_[node].neighbors[way] = found;
  return found;
}

void PathSearch::offer(const WalkGrid& grid, NodeId node, NodeId parent, float cost) {
  const auto [visit, is_new] = visits_.try_emplace(node);
  if (!is_new && (visit->second.is_closed || visit->second.cost <= cost)) return;
  visit->second = {parent, cost};
  open_.emplace(cost + kHaste * (goal_ - grid.position(node)).Length(), node);
}

void PathSearch::expand(WalkGrid& grid, WalkGrid::Surroundings& around, NodeId node) {
  const float cost = visits_.at(node).cost;
  for (int way = 0; way < 4; ++way) {
    const NodeId next = grid.neighbor(around, node, way);
    if (next != WalkGrid::kNone) offer(grid, next, node, cost + (grid.position(next) - grid.position(node)).Length());
  }
}

std::optional<std::vector<Vec3>> PathSearch::advance(WalkGrid& grid, WalkGrid::Surroundings& around) {
  DW_ZONE();
  if (visits_.empty()) {
    nearest_ = grid.node_near(around, from_);
    if (nearest_ == WalkGrid::kNone) return std::vector<Vec3>();
    offer(grid, nearest_, WalkGrid::kNone, 0);
  }
  const auto distance_of = [&](NodeId node) { return (goal_ - grid.position(node)).Length(); };
  while (!open_.empty() && visits_.size() < kMaxVisited &&
         distance_of(nearest_) > std::max(within_, WalkGrid::kSpacing)) {
    if (around.effort <= 0) return std::nullopt;
    const NodeId node = open_.top().second;
    open_.pop();
    if (std::exchange(visits_.at(node).is_closed, true)) continue;
    if (distance_of(node) < distance_of(nearest_)) nearest_ = node;
    expand(grid, around, node);
  }
  return finish(grid, around);
}

std::vector<Vec3> PathSearch::finish(WalkGrid& grid, WalkGrid::Surroundings& around) const {
  std::vector<NodeId> nodes;
  for (NodeId node = nearest_; node != WalkGrid::kNone; node = visits_.at(node).parent) nodes.push_back(node);
  std::ranges::reverse(nodes);

  std::vector<Vec3> corners{grid.position(nodes.front())};
  for (size_t from = 0; from + 1 < nodes.size();) {
    // The farthest in sight, by halving, since each look may feel out new ground.
    size_t span = std::min(kMaxStretch, nodes.size() - 1 - from);
    while (span > 1 && !is_in_sight(grid, around, nodes[from], nodes[from + span])) span = span * 2 / 3;
    corners.push_back(grid.position(nodes[from += span]));
  }
  // Stepping onto the grid first, and off it last, would look like a stumble.
  const auto can_walk = [&](Vec3 from, Vec3 to) {
    const std::optional<Vec3> end = walk_straight(around.scene, from, to, around.effort);
    return end && std::abs(end->GetY() - to.GetY()) < kFloorHeight ? end : std::nullopt;
  };
  if (corners.size() > 1) {
    const Vec3 onward = corners[0] + (corners[1] - corners[0]).Normalized() * WalkGrid::kSpacing;
    if (can_walk(from_, onward)) corners.erase(corners.begin());
  }
  if (within_ < WalkGrid::kSpacing && corners.back().IsClose(goal_, JPH::Square(2 * WalkGrid::kSpacing))) {
    if (const std::optional<Vec3> end = can_walk(corners.back(), goal_)) corners.push_back(*end);
  }
  return corners;
}

}  // namespace dw
