#include "content/reading/prefabs.h"

#include "content/reading/read_object.h"

namespace dw {
namespace {

/// Of all that copies add to a world, as JSON.
constexpr size_t kMaxExpandedBytes = 2 * kMaxDocumentBytes;
/// The kinds of reference that can name an object.
constexpr std::string_view kObjectKinds[] = {"object", "door", "platform", "item", "equipment"};

/// RFC 7396: objects are merged key by key, null takes a key away, and anything else replaces.
void patch(json::value& target, const json::value& changes) {
  if (!changes.is_object()) return void(target = changes);
  json::object& keys = target.is_object() ? target.get_object() : target.emplace_object();
  for (const auto& [key, change] : changes.get_object())
    change.is_null() ? void(keys.erase(key)) : patch(keys[key], change);
}

std::string_view text_in(const json::value& object, std::string_view key) {
  const json::value* value = object.is_object() ? object.get_object().if_contains(key) : nullptr;
  return value && value->is_string() ? value->get_string().subview() : "";
}

}  // namespace

class PrefabExpansion::Expander {
 public:
  Expander(json::value& world, PrefabExpansion& result) : world_(world), reading_(world), result_(result) {}

  Result<> run() && {
    const Field root = reading_.root();
    prefabs_ = root["prefabs"].elements(kMaxPrefabs);
    for (const Field& prefab : prefabs_) {
      const std::string id = prefab["id"].id();
      if (std::ranges::contains(ids_, id)) prefab["id"].reject(concat(quote(id), " is used twice"));
      ids_.push_back(id);
    }
    states_.resize(prefabs_.size());
    for (uint32_t prefab = 0; prefab < prefabs_.size(); ++prefab) open(prefab);
    const std::vector<Field> places = root["places"].elements(kMaxPlaces);
    for (uint32_t place = 0; place < places.size(); ++place) expand_list("places", place, places[place]["objects"]);
    return reading_.result();
  }

 private:
  struct State {
    bool is_opened = false;
    bool is_ready = false;
    /// How many prefabs deep it goes.
    size_t depth = 1;
    size_t bytes = 0;
  };

  /// Gives a prefab the objects of its own copies.
  void open(uint32_t prefab) {
    State& state = states_[prefab];
    if (std::exchange(state.is_opened, true)) return;
    const Field objects = prefabs_[prefab]["objects"].required();
    ++nesting_;
    state.depth += expand_list("prefabs", prefab, objects);
    --nesting_;
    if (state.depth > kMaxPrefabDepth) objects.reject(too_deep());
    state.bytes = objects ? canonical_json(objects.value()).size() : 0;
    state.is_ready = true;
  }

  static std::string too_deep() { return concat("prefabs nest at most ", kMaxPrefabDepth, " deep"); }

  /// Gives the depth of its deepest copy.
  size_t expand_list(std::string_view owners, uint32_t owner, const Field& list) {
    const std::vector<Field> written = list.elements(kMaxObjects);
    json::array added(world_.storage());
    size_t depth = 0;
    for (uint32_t index = 0; index < written.size() && list.ok(); ++index) {
      const Field& copy = written[index];
      if (!copy["prefab"] && copy["overrides"]) copy["overrides"].reject("needs a \"prefab\"");
      const std::optional prefab = copy["prefab"] ? find_prefab(copy["prefab"]) : std::nullopt;
      if (!prefab) continue;
      depth = std::max(depth, states_[*prefab].depth);
      for (auto& [member, object] : instantiate(copy, *prefab)) {
        const auto at = static_cast<uint32_t>(written.size() + added.size());
        result_.origins_[{std::string(owners), owner, "objects", at}] = {index, std::move(member)};
        added.push_back(std::move(object));
      }
    }
    if (added.empty() || !list.ok()) return depth;
    json::array& objects = world_.at(owners).at(owner).at("objects").get_array();
    objects.insert(objects.end(), std::make_move_iterator(added.begin()), std::make_move_iterator(added.end()));
    return depth;
  }

  std::optional<uint32_t> find_prefab(const Field& name) {
    const std::optional<size_t> found = choose(name, "prefab", ids_, std::identity());
    if (!found) return std::nullopt;
    const auto prefab = static_cast<uint32_t>(*found);
    nesting_ > kMaxPrefabDepth ? name.reject(too_deep()) : open(prefab);
    if (!states_[prefab].is_ready) name.reject(concat("puts ", quote(ids_[prefab]), " inside itself"));
    return name.ok() ? std::optional(prefab) : std::nullopt;
  }

  /// By their ids in the prefab.
  using Members = std::map<std::string, json::value, std::less<>>;

  Members instantiate(const Field& copy, uint32_t prefab) {
    const std::vector<Field> objects = prefabs_[prefab]["objects"].elements(kMaxObjects);
    objects_ += objects.size();
    bytes_ += states_[prefab].bytes;
    if (objects_ > kMaxObjects || bytes_ > kMaxExpandedBytes) {
      copy.reject(concat("copies of prefabs may add at most ", kMaxObjects, " objects, and ", kMaxExpandedBytes >> 20,
                         " MiB, to a world"),
                  ErrorCode::Limit);
      return {};
    }
    Members members;
    for (const Field& object : objects) {
      if (!members.emplace(object["id"].id(), json::value(object.value(), world_.storage())).second)
        object["id"].reject(concat(quote(object["id"].id()), " is used twice"));
    }
    const std::string id = copy["id"].id();
    const std::set<std::string> removed = copy.ok() ? override(members, copy["overrides"]) : std::set<std::string>();
    if (!copy.ok()) return {};

    std::set<std::string> gone;
    for (const auto& [name, object] : members) {
      std::string_view above = name;
      for (size_t step = 0; step <= kMaxGroupDepth && members.contains(above) && !removed.contains(std::string(above));
           ++step)
        above = text_in(members.find(above)->second, "parent");
      if (removed.contains(std::string(above))) gone.insert(name);
    }
    for (auto& [name, object] : members) adopt(object, id, members);
    std::erase_if(members, [&](const auto& member) { return gone.contains(member.first); });
    return members;
  }

  /// Gives the ids of those that it takes away.
  static std::set<std::string> override(Members& members, const Field& overrides) {
    std::set<std::string> removed;
    if (!overrides) return removed;
    if (!overrides.value().is_object()) return overrides.reject("expected an object: {…}"), removed;
    const std::vector<std::string_view> names(std::from_range, members | std::views::keys);
    overrides.with_keys(names);
    for (const auto& [name, changes] : overrides.value().get_object()) {
      for (const std::string_view key : {"id", "prefab", "overrides"}) {
        if (overrides[name][key]) overrides[name][key].reject("cannot be overridden");
      }
      if (!changes.is_object() && !changes.is_null())
        overrides[name].reject("expected the keys that differ, or null to leave it out");
      if (!overrides.ok()) break;
      changes.is_null() ? void(removed.emplace(name)) : patch(members.find(std::string_view(name))->second, changes);
    }
    return removed;
  }

  /// Makes an object, and all that it says of the prefab's others, the copy's own.
  static void adopt(json::value& object, std::string_view copy, const Members& members) {
    const auto own = [&](std::string_view id) { return concat(copy, kPrefabSeparator, id); };
    visit_references(ObjectReader::for_objects().type(), object, [&](const TypeInfo& type, const json::value& id) {
      if (std::ranges::contains(kObjectKinds, type.reference) && members.contains(id.get_string().subview()))
        const_cast<json::value&>(id) = own(id.get_string());  // NOLINT(*-const-cast): it lies in `object`.
    });
    json::object& keys = object.get_object();
    keys["id"] = own(text_in(object, "id"));
    keys.emplace("parent", copy);
    keys.erase("overrides");
    // In the order that a client reads it in.
    object = *parse_json(canonical_json(object), object.storage());
  }

  json::value& world_;
  Reading reading_;
  PrefabExpansion& result_;
  std::vector<Field> prefabs_;
  std::vector<std::string> ids_;
  std::vector<State> states_;
  size_t nesting_ = 0;
  size_t objects_ = 0;
  size_t bytes_ = 0;
};

Result<PrefabExpansion> PrefabExpansion::expand(json::value& world) {
  PrefabExpansion expansion;
  const Result<> expanded = Expander(world, expansion).run();
  if (!expanded) return std::unexpected(expansion.trace(world, expanded.error()));
  return expansion;
}

Error PrefabExpansion::trace(const json::value& world, Error error) const {
  constexpr ptrdiff_t kStepsToObject = 4;
  if (!error.fault || std::ssize(error.fault->path) < kStepsToObject) return error;
  const auto [whole_path, cause] = *error.fault;
  JsonPath path(whole_path.begin(), whole_path.begin() + kStepsToObject);
  const auto found = origins_.find(path);
  if (found == origins_.end()) return error;

  const auto& [copy, member] = found->second;
  const JsonPath inside(whole_path.begin() + kStepsToObject, whole_path.end());
  path.back() = copy;
  Reading reading(world.at(std::get<std::string>(path[0])).at(std::get<uint32_t>(path[1])).at("objects").at(copy));
  const Field overridden = reading.root()["overrides"][member];
  if (overridden && (inside.empty() || overridden[std::get<std::string>(inside.front())])) {
    path.insert(path.end(), {"overrides", member});
    path.append_range(inside);
    return within(path, describe(path), Result<>(fail(error.code, cause))).error();
  }
  const std::string where = concat("its ", quote(member), inside.empty() ? "" : ": ", describe(inside));
  return within(path, describe(path), Result<>(fail(error.code, where, ": ", cause))).error();
}

}  // namespace dw
