#include "merge/dangling.h"

namespace dw {
namespace {

/// One key of an entity that names what is not there.
struct Use {
  EntityId user;
  std::string key;
  Name name;

  auto operator<=>(const Use&) const = default;
};

KeyPath path_in_world(const Name& name) {
  return name.scope == "flag" ? KeyPath{"flags", name.id} : KeyPath{"traveler", "attachments", name.id};
}

/// The world, for a flag or an attachment.
EntityId holder_of(const Name& name, const Outline& world) {
  for (int kind = std::to_underlying(EntityKind::Object); kind > 0; --kind) {
    if (const EntityId entity{static_cast<EntityKind>(kind), name.id}; name_of(entity) == name && world.find(entity))
      return entity;
  }
  return {};
}

class Mender {
 public:
  Mender(Outline& merged, const Outline& mine, const Outline& theirs)
      : merged_(merged), mine_(mine), theirs_(theirs), in_mine_(names_in(mine)), in_theirs_(names_in(theirs)) {}

  void mend(const std::function<MergeSide(const Dangling&)>& settle) {
    for (std::vector<Use> uses = find_uses(); !uses.empty(); uses = find_uses()) {
      for (const Use& use : uses) {
        const MergeSide keeper = in_theirs_.contains(use.name) ? MergeSide::Theirs : MergeSide::Mine;
        const EntityId holder = holder_of(use.name, side(keeper));
        if (restored_.contains(use.user)) stays_.try_emplace(use.name, true);
        if (!stays_.contains(use.name)) {
          const KeyPath path = holder.kind == EntityKind::World ? path_in_world(use.name) : KeyPath();
          stays_[use.name] = settle({holder, path, keeper, use.user}) == keeper;
        }
        if (!stays_[use.name]) {
          revert(use, side(keeper == MergeSide::Mine ? MergeSide::Theirs : MergeSide::Mine));
        } else if (holder.kind == EntityKind::World) {
          restore_entry(use.name, side(keeper));
        } else {
          restore(holder, side(keeper));
        }
      }
    }
  }

 private:
  const Outline& side(MergeSide which) const { return which == MergeSide::Mine ? mine_ : theirs_; }

  bool is_on_a_side(const Name& name) const { return in_mine_.contains(name) || in_theirs_.contains(name); }

  Name listed(IdScope scope, std::string_view id) const {
    return listed_for({scope, std::string(id)}, [&](const Name& name) { return is_on_a_side(name); });
  }

  /// Each only once, so that choices which contradict each other still come to an end.
  std::vector<Use> find_uses() {
    const std::set<Name> present = names_in(merged_);
    std::vector<Use> uses;
    for (const auto& [user, fields] : merged_.entities) {
      visit_references(merged_, fields, [&](std::string_view key, IdScope scope, const json::string& id) {
        // The place that an object is in stays for its sake, unasked.
        if (key == kPlaceKey) return;
        const Name name = listed(scope, id);
        if (present.contains(name) || !is_on_a_side(name)) return;
        const Use use{user, std::string(key), name};
        if (!dangles_by_itself(use) && seen_.insert(use).second) uses.push_back(use);
      });
    }
    return uses;
  }

  /// The side that removed it names it there too. That is a fault of its own, and no clash.
  bool dangles_by_itself(const Use& use) const {
    const Outline& remover = in_mine_.contains(use.name) ? theirs_ : mine_;
    bool names_it = false;
    const auto look = [&](std::string_view key, IdScope scope, const json::string& id) {
      names_it |= key == use.key && listed(scope, id) == use.name;
    };
    if (const json::value* user = remover.find(use.user)) visit_references(remover, *user, look);
    return names_it;
  }

  void restore(const EntityId& entity, const Outline& from) {
    if (!merged_.entities.emplace(entity, from.entities.at(entity)).second) return;
    restored_.insert(entity);
    if (entity.kind != EntityKind::Place) return;
    for (const EntityId& inside : from.contents_of(entity.id)) restore(inside, from);
  }

  void restore_entry(const Name& name, const Outline& from) {
    json::value& world = merged_.entities.at({});
    const KeyPath path = path_in_world(name);
    if (value_at(&world, path)) return;
    const json::value& source = from.entities.at({});
    json::value* owner = name.scope == "flag" ? &world : world.get_object().if_contains("traveler");
    if (!owner || !owner->is_object()) {
      world.get_object()["traveler"] = source.at("traveler");
    } else {
      json::value& list = owner->get_object()[path[path.size() - 2]];
      (list.is_array() ? list.get_array() : list.emplace_array()).push_back(*value_at(&source, path));
    }
  }

  void revert(const Use& use, const Outline& to) {
    const json::value* wanted = to.find(use.user);
    const auto user = merged_.entities.find(use.user);
    if (user == merged_.entities.end()) return;
    if (!wanted) {
      merged_.entities.erase(user);
      stays_.try_emplace(name_of(use.user), false);
      return;
    }
    // Its numbers are in its parent's frame.
    for (const std::string& key :
         use.key == "parent" ? KeyPath{"parent", "position", "rotation", "scale"} : KeyPath{use.key}) {
      user->second.get_object().erase(key);
      if (const json::value* value = wanted->get_object().if_contains(key)) user->second.get_object()[key] = *value;
    }
  }

  Outline& merged_;
  const Outline& mine_;
  const Outline& theirs_;
  const std::set<Name> in_mine_;
  const std::set<Name> in_theirs_;

  std::map<Name, bool> stays_;
  std::set<EntityId> restored_;
  std::set<Use> seen_;
};

}  // namespace

void mend_dangling(Outline& merged, const Outline& mine, const Outline& theirs,
                   const std::function<MergeSide(const Dangling&)>& settle) {
  Mender(merged, mine, theirs).mend(settle);
}

}  // namespace dw
