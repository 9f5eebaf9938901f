#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "assets/sound_asset.h"
#include "components/characters/cues.h"
#include "components/components.h"
#include "components/looks/environment.h"
#include "components/rules/controls.h"
#include "content/cells/cell.h"
#include "core/limits.h"
#include "core/sorted.h"
#include "core/time.h"

namespace dw {

struct Manifest;
struct Program;

struct Template {
  std::string id;
  /// Its pose is relative to where it is spawned.
  Object object;
  /// How many can exist at once.
  uint32_t limit = 0;
  /// Empty for a prop.
  Solid solid;
  /// Those of object 0.
  Components components;

  template <class Kind>
  const Kind* find() const {
    return components.find<Kind>(0);
  }
};

struct Place {
  std::string id;
  std::string title;
  /// Where a new traveler's feet go, and its facing in radians.
  Vec3 spawn = Vec3::sZero();
  float spawn_yaw = 0;
  /// A traveler below this height returns to the spawn.
  float fall_limit = -50;
  Environment environment;
  Music music;
  /// For whatever does not say. Empty for plain ones.
  std::string footsteps;

  /// All but those in its cells, sorted by id. An index into them is an object's handle, for as long as this place
  /// runs.
  std::vector<Object> objects;
  /// Only a large place has any. The handles of their objects follow those.
  CellList cells{};
  /// A collider's `object` is such a handle.
  std::shared_ptr<const CollisionSet> collision;
  Components components;
  /// The objects that presentation places anew in each frame, and that scripts can therefore change. Sorted.
  std::vector<uint32_t> changeable;
  /// Sorted by id.
  std::vector<Template> templates;
  /// What it takes of the limits that hold for a whole place, but for its cells.
  PlaceLoad load{};
  /// The same without cells, which so stays cached. Null if it has none.
  std::shared_ptr<const Place> bare{};

  uint32_t object_count() const { return static_cast<uint32_t>(objects.size()) + cells.object_count(); }
  const Object& object(uint32_t handle) const {
    return handle < objects.size() ? objects[handle] : cells.object(handle);
  }
  std::optional<uint32_t> find_handle(std::string_view object_id) const {
    const Object* own = find_sorted(objects, object_id);
    return own ? std::optional(static_cast<uint32_t>(own - objects.data())) : cells.find(object_id);
  }
  const Object* find_object(std::string_view object_id) const {
    const std::optional<uint32_t> handle = find_handle(object_id);
    return handle ? &object(*handle) : nullptr;
  }
  uint32_t index_of(const Object& listed) const {
    const bool is_own = !std::less()(&listed, objects.data()) && std::less()(&listed, objects.data() + objects.size());
    return is_own ? static_cast<uint32_t>(&listed - objects.data()) : *cells.find(listed.id);
  }

  template <class Kind>
  const std::vector<Kind>& all() const {
    return components.all<Kind>();
  }
  /// Null unless there is such an object, and it has one.
  template <class Kind>
  const Kind* find(std::string_view object_id) const {
    const Object* own = find_sorted(objects, object_id);
    return own ? components.find<Kind>(index_of(*own)) : nullptr;
  }
};

/// What conditions and effects can name from any place, so every client knows of it.
struct Mechanism {
  enum class Kind : uint8_t { Door, Platform, Template };
  /// What references call each.
  static constexpr std::string_view kKindNames[] = {"door", "platform", "template"};

  std::string id;
  Kind kind = Kind::Door;
  std::string place;
  /// Whether a door starts open, or a platform running.
  bool starts_on = false;
};

struct PlaceEntry {
  std::string id;
  /// Null on a client that has not loaded it.
  std::shared_ptr<const Place> place;
};

/// One revision of a world, compiled. It never changes, and rooms and revisions share its places and assets.
struct Content {
  Digest document_hash;
  /// Of the manifest, so it covers every place and cooked asset.
  Digest hash;

  std::string id;
  std::string title;
  std::string release;
  std::string entry;
  /// Without a rig, travelers are drawn as plain figures.
  std::optional<Rig> rig;
  /// What players can choose beside that.
  std::vector<AvatarChoice> avatar_choices{};
  /// Their bodies, and those of uploads. A client has only the ones that it shows.
  std::vector<Avatar> avatars{};
  bool takes_uploads = false;
  /// Never null.
  std::shared_ptr<const CueSet> cues = CueSet::none();
  Mobility mobility;
  std::vector<GameAction> actions;

  /// Players may download its scripts, and so play it alone.
  bool shares_scripts = false;
  bool has_scripts = false;
  bool has_trading = false;
  bool has_voice = true;
  /// Metres at which a voice has faded to nothing.
  float voice_range = 24;
  /// By script, for those with a `use` handler: what they offer. It is all that a shared room's client knows of them.
  std::map<std::string, std::string, std::less<>> prompts;
  /// Null without scripts, and on such a client.
  std::shared_ptr<const Program> program;

  std::map<std::string, std::shared_ptr<const SoundAsset>, std::less<>> sounds;

  /// All sorted by id.
  std::vector<PlaceEntry> places;
  std::vector<Item> items;
  std::vector<Mechanism> mechanisms;
  std::vector<std::string> flags;
  /// Only on a client: what it was loaded by. The catalog and the districts stay cached for the next revision.
  std::shared_ptr<const Manifest> manifest{};
  std::vector<std::shared_ptr<const void>> lists{};

  /// Whether a traveler with this avatar has any other body than the rig.
  bool offers_avatar(std::string_view avatar_id) const {
    return std::ranges::contains(avatar_choices, avatar_id, &AvatarChoice::id) ||
           (takes_uploads && upload_in(avatar_id));
  }
  bool offers_solo() const { return shares_scripts || !has_scripts; }

  const Place* find_place(std::string_view place_id) const {
    const PlaceEntry* found = find_sorted(places, place_id);
    return found ? found->place.get() : nullptr;
  }
  const Item* find_item(std::string_view item_id) const { return find_sorted(items, item_id); }
  const Mechanism* find_mechanism(Mechanism::Kind kind, std::string_view mechanism_id) const {
    const Mechanism* found = find_sorted(mechanisms, mechanism_id);
    return found && found->kind == kind ? found : nullptr;
  }
};

}  // namespace dw
