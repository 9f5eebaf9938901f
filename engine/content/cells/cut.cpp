#include "content/cells/cut.h"

#include <boost/unordered/unordered_flat_map.hpp>

#include "content/reading/groups.h"
#include "core/profile.h"

namespace dw {
namespace {

/// What an object hands down to those inside it.
constexpr std::string_view kGroupKeys[] = {"id", "parent", "position", "rotation", "scale", "visible", "footsteps"};
/// What else plain scenery can have.
constexpr std::string_view kSceneryKeys[] = {"model", "shape",     "material", "node",   "hide",     "lightScale",
                                             "parts", "collision", "light",    "prefab", "overrides"};
/// Metres. The outermost square is centred on the origin.
constexpr float kOutermostHalfSide = 8192;
constexpr float kMinHalfSide = 1;

constexpr uint32_t kNoParent = UINT32_MAX;

std::string_view text_of(const Field& field) {
  return field && field.value().is_string() ? field.value().get_string().subview() : "";
}

void sort_by_id(std::vector<Field>& objects) {
  std::vector<std::pair<std::string_view, Field>> named;
  named.reserve(objects.size());
  for (const Field& object : objects) named.emplace_back(text_of(object["id"]), object);
  std::ranges::sort(named, {}, [](const auto& entry) { return entry.first; });
  objects.assign_range(named | std::views::values);
}

/// An object that none of the cells' objects is around, with all that is inside it.
struct Tree {
  Float3 position;
  uint32_t root = 0;
  uint32_t size = 0;
};

using Trees = std::span<Tree>;

struct Square {
  float x = 0;
  float z = 0;
  float half_side = kOutermostHalfSide;
};

/// Calls `visit(square, trees)` with each of the largest squares that have at most `limit` objects.
template <class Visit>
void quarter(Square square, Trees trees, size_t limit, const Visit& visit) {
  size_t objects = 0;
  for (const Tree& tree : trees) objects += tree.size;
  if (objects == 0) return;
  if (objects <= limit || square.half_side <= kMinHalfSide) return visit(square, trees);

  const auto halves = [](Trees some, int axis, float middle) {
    const auto rest = std::ranges::partition(some, [&](const Tree& tree) { return tree.position[axis] < middle; });
    return std::array{some.first(some.size() - rest.size()), Trees(rest)};
  };
  const float half = square.half_side / 2;
  const std::array rows = halves(trees, 2, square.z);
  for (const int row : {0, 1}) {
    const std::array columns = halves(rows[row], 0, square.x);
    for (const int column : {0, 1})
      quarter({square.x + (column ? half : -half), square.z + (row ? half : -half), half}, columns[column], limit,
              visit);
  }
}

class Cutter {
 public:
  explicit Cutter(const Field& list) : list_(list), objects_(list.elements(kMaxObjects)) {}

  CutPlace cut() && {
    if (objects_.size() <= kMaxUncutObjects || !read_parents()) return {objects_};
    mark_own();
    CutPlace cut;
    for (uint32_t object = 0; object < objects_.size(); ++object) {
      if (is_own_[object]) cut.own.push_back(objects_[object]);
    }
    if (objects_.size() - cut.own.size() <= kMaxUncutObjects) return {objects_};

    std::vector<Tree> trees = list_trees(read_members(cut.own, list_));
    quarter({}, trees, kMaxDistrictObjects, [&](Square district, Trees in_district) {
      std::vector<CutCell>& cells = cut.districts.emplace_back();
      quarter(district, in_district, kMaxCellObjects, [&](Square, Trees in_cell) { cells.push_back(gather(in_cell)); });
    });
    return cut;
  }

 private:
  /// False after a fault.
  bool read_parents() {
    boost::unordered_flat_map<std::string_view, uint32_t> by_id(objects_.size());
    for (const Field& object : objects_) {
      if (!object.value().is_object() ||
          !by_id.emplace(text_of(object["id"]), static_cast<uint32_t>(by_id.size())).second)
        return false;
    }
    for (const Field& object : objects_) {
      const Field named = object["parent"];
      const auto parent = named ? by_id.find(text_of(named)) : by_id.end();
      if (named && parent == by_id.end()) return false;
      parents_.push_back(parent == by_id.end() ? kNoParent : parent->second);
    }
    return std::ranges::all_of(parents_, [&](uint32_t above) {
      for (size_t depth = 0; depth < kMaxGroupDepth && above != kNoParent; ++depth) above = parents_[above];
      return above == kNoParent;
    });
  }

  /// Calls `visit` with the object, and then with each ancestor.
  void climb(uint32_t object, const auto& visit) const {
    for (; object != kNoParent; object = parents_[object]) visit(object);
  }

  /// Each frame poses a skin.
  bool has_skin(const Field& form) const { return !skinned_.empty() && skinned_.contains(text_of(form["model"])); }

  bool is_scenery(const Field& object) const {
    for (const auto& [name, value] : object.value().get_object()) {
      const std::string_view key = name;
      if (!std::ranges::contains(kGroupKeys, key) && !std::ranges::contains(kSceneryKeys, key)) return false;
      if (key != "overrides" || !value.is_object()) continue;
      // An editor counts on finding a copy's objects inside it.
      for (const auto& [member, changes] : value.get_object()) {
        if (changes.is_object() && changes.get_object().contains("parent")) return false;
      }
    }
    return !has_skin(object) && std::ranges::none_of(object["parts"].elements(kMaxPartsPerObject),
                                                     [&](const Field& part) { return has_skin(part); });
  }

  void mark_own() {
    for (const auto& [name, asset] : list_.scope().assets) {
      if (name.first == AssetKind::Model && !static_cast<const ModelAsset&>(*asset).model.skins.empty())
        skinned_.insert(name.second);
    }
    const std::vector<bool> is_plain(
        std::from_range, objects_ | std::views::transform([&](const Field& object) { return is_scenery(object); }));
    sizes_.resize(objects_.size());
    is_own_.resize(objects_.size());
    for (uint32_t object = 0; object < objects_.size(); ++object) {
      bool is_among_plain = true;
      climb(object, [&](uint32_t above) {
        is_among_plain = is_among_plain && is_plain[above];
        if (++sizes_[above] > kMaxCellObjects) is_own_[above] = true;
      });
      if (!is_among_plain) climb(object, [&](uint32_t above) { is_own_[above] = true; });
    }
  }

  /// Also fills `inside_`.
  std::vector<Tree> list_trees(const std::vector<GroupMember>& own) {
    std::vector<Tree> trees;
    for (uint32_t object = 0; object < objects_.size(); ++object) {
      if (is_own_[object]) continue;
      uint32_t root = object;
      climb(object, [&](uint32_t above) { root = is_own_[above] ? root : above; });
      if (root != object) {
        inside_.emplace(root, object);
        continue;
      }
      Vec3 position = objects_[root]["position"].vector(types::kCoordinates, Vec3::sZero());
      if (const GroupMember* group = find_sorted(own, text_of(objects_[root]["parent"])))
        position = group->frame.pose.to_world(group->frame.stretch() * position);
      trees.push_back({to_float3(position), root, sizes_[root]});
    }
    return trees;
  }

  CutCell gather(Trees trees) const {
    CutCell cell;
    std::set<uint32_t> groups;
    for (const Tree& tree : trees) {
      cell.objects.push_back(objects_[tree.root]);
      const auto [first, end] = inside_.equal_range(tree.root);
      for (auto each = first; each != end; ++each) cell.objects.push_back(objects_[each->second]);
      climb(parents_[tree.root], [&](uint32_t above) { groups.insert(above); });
    }
    for (const uint32_t group : groups) cell.groups.push_back(objects_[group]);
    sort_by_id(cell.groups);
    sort_by_id(cell.objects);
    return cell;
  }

  Field list_;
  std::vector<Field> objects_;
  /// The ids of the models that have skins.
  std::set<std::string_view> skinned_;
  // One for each object.
  std::vector<uint32_t> parents_;
  /// With its descendants.
  std::vector<uint32_t> sizes_;
  std::vector<bool> is_own_;
  /// By the root of their tree.
  std::multimap<uint32_t, uint32_t> inside_;
};

}  // namespace

std::string CutCell::write() const {
  json::array frames;
  for (const Field& group : groups) {
    json::object& frame = frames.emplace_back(nullptr).emplace_object();
    for (const std::string_view key : kGroupKeys) {
      if (group[key]) frame[key] = group[key].value();
    }
  }
  std::string text = concat(R"({"groups":)", canonical_json(frames), R"(,"objects":[)");
  for (const Field& object : objects) text += canonical_json(object.value()) + (&object == &objects.back() ? "" : ",");
  return text + "]}";
}

CutPlace cut_place(const Field& objects) {
  DW_ZONE();
  return Cutter(objects).cut();
}

}  // namespace dw
