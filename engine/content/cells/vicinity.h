#pragma once

#include "content/cells/cell.h"

namespace dw {

/// The avatars whose bodies a client wants. Those that its world does not offer are left out.
struct Outfits {
  std::set<std::string> listed;
  std::vector<std::shared_ptr<const ModelAsset>> uploads;
};

/// Which of a place's cells a client is to hold. It always holds the ground around it.
struct Vicinity {
  /// Metres. At a run, the first is five seconds ahead. The gap keeps a traveler at an edge from fetching again and
  /// again.
  static constexpr float kGroundFetched = 24;
  static constexpr float kGroundKept = 64;
  static constexpr float kKeptOverReach = 1.25F;

  /// Without one, the spawn.
  std::optional<Vec3> center{};
  /// How far a view sees, which is how far cells that are already loaded are kept. A bot has none.
  std::optional<float> reach{};
  /// How far further ones are fetched, and how many of the nearest of those.
  std::optional<float> fetched_reach{};
  size_t max_fetched = SIZE_MAX;
  Outfits outfits{};

  static Vicinity everywhere() { return {Vec3::sZero(), INFINITY, INFINITY}; }

  bool needs(const CellBounds& bounds) const { return bounds.distance_to(*center) <= kGroundFetched; }
  bool fetches(const CellBounds& bounds) const {
    return needs(bounds) || (fetched_reach && bounds.reach_from(*center) <= *fetched_reach);
  }
  bool keeps(const CellBounds& bounds) const {
    return bounds.distance_to(*center) <= kGroundKept ||
           (reach && bounds.reach_from(*center) <= *reach * kKeptOverReach);
  }

  bool lacks(const CellList& cells) const {
    return std::ranges::any_of(cells.awaited(), [&](const CellBounds& bounds) { return fetches(bounds); });
  }
  /// Whether loading the place for this would give other cells.
  bool outdates(const CellList& cells) const {
    return lacks(cells) || !std::ranges::all_of(
                               cells.loaded(), [&](const CellList::Entry& entry) { return keeps(entry.cell->bounds); });
  }
};

}  // namespace dw
