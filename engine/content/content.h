#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "assets/model.h"
#include "content/roles.h"
#include "core/hash.h"
#include "core/time.h"

namespace dw {

/// A model, ready for use.
struct Asset {
  /// Of the glTF bytes, which the renderer downloads.
  Digest source;
  Model model;
  std::shared_ptr<const TriangleMesh> collision;
};

/// Each primitive fills the cube from -0.5 to 0.5. Cylinders and cones stand along Y, a cone's tip up.
enum class Shape : uint8_t { Box, Sphere, Cylinder, Cone, Model };

struct Material {
  Color color = 0xB8B2A7;
  float roughness = 0.85F;
  float metalness = 0;
  Color emissive = 0;
  float emissive_intensity = 1;
  float opacity = 1;
  float ripples = 0;

  auto operator<=>(const Material&) const = default;
};

/// One primitive or model, placed in its owner's frame.
struct Piece {
  Shape shape = Shape::Box;
  /// Set for Shape::Model, which keeps its own materials.
  std::shared_ptr<const Asset> asset;
  Material material;
  Mat44 transform = Mat44::sIdentity();
};

struct PointLight {
  /// In its owner's frame.
  Vec3 offset = Vec3::sZero();
  Color color = 0xFFFFFF;
  /// Candela.
  float intensity = 10;
  /// Metres; nothing beyond is lit.
  float range = 10;
};

/// Only ever drawn.
struct Animation {
  /// Of the model that is the object's first piece.
  std::optional<uint32_t> clip;
  float speed = 1;
  /// In the object's frame: radians a second, metres and radians.
  Vec3 spin = Vec3::sZero();
  Vec3 bob = Vec3::sZero();
  Vec3 sway = Vec3::sZero();
  float period_seconds = 2;
};

struct Sound {
  enum class Kind : uint8_t { Water, Fire, Wind, Insects, Hum };

  Kind kind = Kind::Hum;
  float volume = 0.5F;
  /// Metres.
  float range = 15;
};

struct Object {
  std::string id;
  /// In the place, at rest, whatever groups it is in. Its scale and theirs are already in its pieces and its light.
  Pose pose;
  /// False if it or a group around it is invisible.
  bool visible = true;
  std::vector<Piece> pieces;
  std::optional<PointLight> light;
  std::optional<Animation> animation;
  std::optional<Sound> sound;
  /// The nearest ancestor that is a platform, a door or animated: an index into the place's objects.
  std::optional<uint32_t> carrier;
  /// Differs whenever its definition, its models or its pose in the place do.
  uint64_t fingerprint = 0;
};

struct Template {
  std::string id;
  /// Its pose is relative to where it is spawned.
  Object object;
  /// How many can exist at once.
  uint32_t limit = 8;
  /// Empty for a prop.
  Solid solid;
  std::optional<Route> route;
  std::optional<Prop> prop;
  /// The ids of the models that it uses, sorted.
  std::vector<std::string> models;
};

struct Environment {
  Color sky = 0x7FA8D8;
  Color horizon = 0xD8E2EA;
  /// Fog takes the horizon's colour, between these distances in metres.
  float fog_near = 40;
  float fog_far = 160;
  /// Ambient light comes from above and from below.
  Color ambient_sky = 0xCFE0FF;
  Color ambient_ground = 0x5A5044;
  float ambient_intensity = 1;
  /// Unit length, pointing at the sun.
  Vec3 sun_direction = Vec3(0.4F, 0.8F, 0.3F).Normalized();
  Color sun_color = 0xFFF4E0;
  float sun_intensity = 2.5F;
  float exposure = 1;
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
  /// Sorted by id.
  std::vector<Object> objects;
  /// A collider's `object` is an index into `objects`.
  std::shared_ptr<const CollisionSet> collision;

  /// Each is sorted by its object.
  std::vector<Platform> platforms;
  std::vector<Door> doors;
  std::vector<Npc> npcs;
  std::vector<Prop> props;
  std::vector<Trigger> triggers;
  std::vector<Portal> portals;
  std::vector<Interactive> interactives;
  std::vector<uint32_t> pickups;
  /// Sorted by id.
  std::vector<Template> templates;

  const Object* find_object(std::string_view object_id) const;
  uint32_t index_of(const Object& object) const { return static_cast<uint32_t>(&object - objects.data()); }

  /// The entry of one of the lists above that belongs to an object, or null.
  template <class Role>
  const Role* find_role(const std::vector<Role>& roles, std::string_view object_id) const {
    const auto found = std::ranges::lower_bound(
        roles, object_id, {}, [&](const Role& role) -> std::string_view { return objects[role.object].id; });
    return found != roles.end() && objects[found->object].id == object_id ? &*found : nullptr;
  }
};

/// Pieces that follow one node of the traveler's model.
struct Attachment {
  std::string id;
  /// Index into the model's nodes. Pieces and light are in that node's frame, after `transform`.
  uint32_t node = 0;
  Mat44 transform = Mat44::sIdentity();
  std::vector<Piece> pieces;
  std::optional<PointLight> light;
};

/// How travelers look. Names from the document are already resolved to indices.
struct Rig {
  std::shared_ptr<const Asset> asset;
  /// From model space to the motor's frame, whose origin is the capsule's centre and whose forward is -Z.
  Mat44 placement = Mat44::sIdentity();
  uint32_t idle_clip = 0;
  uint32_t walk_clip = 0;
  std::optional<uint32_t> airborne_clip;
  /// Seconds into the airborne clip of the pose that is held.
  float airborne_time = 0;
  /// Metres covered by one loop of the walk clip.
  float stride = 1.5F;
  /// Never empty. A traveler's coat is an index, taken modulo the count.
  std::vector<Color> coats;
  /// The name of the material that takes the coat's colour; empty for none.
  std::string coat_material;
  /// Indices into the model's meshes, without the hidden ones.
  std::vector<uint32_t> meshes;
  std::vector<Attachment> attachments;

  const Attachment* find_attachment(std::string_view attachment_id) const;
};

struct Equipment {
  std::string slot;
  std::string attachment;
  std::string name;

  bool operator==(const Equipment&) const = default;
};

/// A pickup's id is its object's; an object with no pieces or light of its own shows the item's attachment.
struct Item {
  std::string id;
  std::string name;
  /// Empty for one that can only be given.
  std::string place;
  float reach = kUsualReach;
  std::optional<Equipment> equipment;
  /// It stays with an owner who is away.
  bool keep = false;

  bool operator==(const Item&) const = default;
};

/// What conditions and effects can name from any place, so every client knows of it.
struct Mechanism {
  enum class Kind : uint8_t { Door, Platform, Template };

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
  /// Of the manifest, so it covers every place and cooked model.
  Digest hash;
  std::string id;
  std::string title;
  std::string release;
  std::string entry;
  /// Without a rig, travelers are drawn as plain figures.
  std::optional<Rig> rig;
  /// All sorted by id.
  std::vector<PlaceEntry> places;
  std::vector<Item> items;
  std::vector<Mechanism> mechanisms;
  std::vector<std::string> flags;
  /// The ids of all its models, loaded or not.
  std::vector<std::string> models;

  const Place* find_place(std::string_view place_id) const;
  const Item* find_item(std::string_view item_id) const;
};

/// Derived from the id, so that a rider keeps its platform across revisions.
BodyKey body_key(std::string_view id);

}  // namespace dw
