#pragma once

#include <memory>
#include <span>

#include "assets/model_cut.h"
#include "components/object.h"

namespace dw {

/// Metres beyond a view's reach at which something of this radius is still drawn, and so is loaded.
inline float landmark_margin(float radius) { return 4 * std::max(radius - 8, 0.0F); }

/// Where some scenery is, which is known before it is loaded.
struct CellBounds {
  /// Around all that it draws and blocks, and what its objects' own lights reach.
  AABox box;
  /// The radius of its largest piece.
  float largest = 0;

  float distance_to(Vec3 point) const { return box.IsValid() ? std::sqrt(box.GetSqDistanceTo(point)) : FLT_MAX; }
  /// The least reach of a view from there that shows any of it.
  float reach_from(Vec3 point) const { return distance_to(point) - landmark_margin(largest); }
};

/// What some objects take of the limits that hold for a whole place.
struct PlaceLoad {
  size_t instances = 0;
  CutModels cuts{};
};

/// Plain scenery that stands close together in a large place. It is hashed, downloaded, compiled and let go of as one.
struct Cell {
  /// Canonical JSON: its `objects`, and as `groups` the frames of their ancestors among the place's own objects.
  SharedBytes text;
  Digest hash;
  /// Those that it names, with their keys, and the hash of one catalog that has just these.
  std::vector<std::pair<AssetName, Digest>> assets{};
  Digest catalog{};

  /// Sorted by id. None has a component.
  std::vector<Object> objects{};
  std::vector<uint32_t> id_hashes{};
  /// The ids of its `groups`, sorted.
  std::vector<std::string> groups{};
  /// A collider's `object` is an index into `objects`.
  std::shared_ptr<const CollisionSet> collision{};
  CellBounds bounds{};
  PlaceLoad load{};
};

uint32_t hash_of_id(std::string_view id);

/// The cells of one place.
class CellList {
 public:
  struct Entry {
    std::shared_ptr<const Cell> cell;
    /// The handle of its first object.
    uint32_t first_object = 0;
  };

  /// Fails if an id is used twice. `awaited` has the bounds of what a client has not loaded.
  static Result<CellList> of(std::span<const std::shared_ptr<const Cell>> cells, uint32_t first_object,
                             std::vector<CellBounds> awaited);

  /// In the same order wherever they are loaded.
  std::span<const Entry> loaded() const { return loaded_; }
  std::span<const CellBounds> awaited() const { return awaited_; }
  bool empty() const { return loaded_.empty() && awaited_.empty(); }
  /// Whether nothing is awaited within so many metres.
  bool is_whole_around(Vec3 point, float radius) const;

  uint32_t object_count() const { return object_count_; }
  /// The one that has this object.
  const Entry& entry_of(uint32_t handle) const;
  const Object& object(uint32_t handle) const {
    const Entry& entry = entry_of(handle);
    return entry.cell->objects[handle - entry.first_object];
  }
  std::optional<uint32_t> find(std::string_view id) const;

 private:
  struct Slot {
    static constexpr uint32_t kFree = UINT32_MAX;

    uint32_t hash = 0;
    uint32_t handle = kFree;
  };

  std::vector<Entry> loaded_;
  std::vector<CellBounds> awaited_;
  uint32_t object_count_ = 0;
  /// A hash table, probed linearly and at most half full. Null without objects.
  std::shared_ptr<const std::vector<Slot>> slots_;
};

/// What a later layer has made of each cell, kept for as long as that cell is alive.
template <class Made>
class PerCell {
 public:
  /// `make` gives a Result<Made>.
  template <class Make>
  Result<std::shared_ptr<const Made>> obtain(const std::shared_ptr<const Cell>& cell, const Make& make) {
    if (const auto known = made_.find(cell); known != made_.end()) return known->second;
    return made_[cell] = std::make_shared<const Made>(DW_TRY(make()));
  }

  void forget_unused() {
    std::erase_if(made_, [](const auto& entry) { return entry.first.expired(); });
  }

 private:
  std::map<std::weak_ptr<const Cell>, std::shared_ptr<const Made>, std::owner_less<>> made_;
};

}  // namespace dw
