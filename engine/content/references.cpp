#include "content/references.h"

#include <algorithm>

#include "core/limits.h"

namespace dw {
namespace {

/// The ids of one kind of thing, sorted.
struct Names {
  std::string_view kind;
  std::vector<std::string_view> ids;

  void check(const Field& field) const {
    if (field && !std::ranges::binary_search(ids, std::string_view(field.id()))) field.choice(kind, ids);
  }
};

class References {
 public:
  explicit References(const Content& content) {
    flags_.ids.assign(content.flags.begin(), content.flags.end());
    for (const PlaceEntry& place : content.places) places_.ids.push_back(place.id);
    for (const Item& item : content.items) {
      items_.ids.push_back(item.id);
      if (item.equipment) equipment_.ids.push_back(item.id);
    }
    for (const Mechanism& mechanism : content.mechanisms) {
      Names* const by_kind[] = {&doors_, &platforms_, &templates_};
      by_kind[static_cast<size_t>(mechanism.kind)]->ids.push_back(mechanism.id);
    }
  }

  void check_world(const Field& world) const {
    places_.check(world["entry"]);
    for (const Field& place : world["places"].elements(kMaxPlaces)) {
      for (const Field& object : place["objects"].elements(kMaxObjects)) check_object(object);
    }
  }

 private:
  void check_object(const Field& object) const {
    places_.check(object["portal"]["place"]);
    for (const std::string_view role : {"door", "trigger", "portal"}) {
      if (const Field owner = object[role]) check_rule(owner);
    }
    for (const Field& interaction : object["interactions"].elements(kMaxInteractionsPerObject)) check_rule(interaction);
  }

  void check_rule(const Field& owner) const {
    check_conditions(owner["conditions"]);
    check_effects(owner["effects"]);
    check_effects(owner["emptied"]);
  }

  void check_conditions(const Field& list) const {
    for (const Field& condition : list.elements(kMaxConditions)) {
      flags_.check(condition["flag"]);
      items_.check(condition["item"]);
      equipment_.check(condition["carried"]);
      doors_.check(condition["door"]);
      templates_.check(condition["spawned"]);
    }
  }

  void check_effects(const Field& list) const {
    for (const Field& effect : list.elements(kMaxEffects)) {
      flags_.check(effect["flag"]);
      doors_.check(effect["door"]);
      platforms_.check(effect["platform"]);
      for (const std::string_view key : {"give", "consume", "restore"}) items_.check(effect[key]);
      for (const std::string_view key : {"spawn", "despawn"}) templates_.check(effect[key]);
      check_conditions(effect["conditions"]);
    }
  }

  Names places_{.kind = "place"};
  Names flags_{.kind = "flag"};
  Names items_{.kind = "item"};
  Names equipment_{.kind = "item with equipment"};
  Names doors_{.kind = "door"};
  Names platforms_{.kind = "platform"};
  Names templates_{.kind = "template"};
};

}  // namespace

void check_references(const Field& world, const Content& content) { References(content).check_world(world); }

}  // namespace dw
