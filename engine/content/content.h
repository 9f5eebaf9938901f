#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "content/model.h"
#include "core/hash.h"
#include "core/ids.h"
#include "core/time.h"
#include "physics/collision.h"

namespace dw {

/// sRGB, as 0xRRGGBB.
using Color = uint32_t;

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

/// A platform's path: a pure function of the tick, so every client and the room agree on it.
struct Route {
  /// Offsets from the object's position. It visits each in turn, then returns to the first.
  std::vector<Float3> stops;
  /// Ticks from each stop to the next.
  std::vector<uint32_t> travel_ticks;
  uint32_t wait_ticks = 0;

  /// `blend`, from 0 to 1, reaches toward the next tick, for display.
  Vec3 offset_at(Tick tick, float blend = 0) const;
};

struct Object {
  std::string id;
  /// Its scale is already in its pieces and its light.
  Pose pose;
  bool visible = true;
  std::vector<Piece> pieces;
  std::optional<PointLight> light;
};

struct Platform {
  BodyKey key{};
  /// Index into the place's objects.
  uint32_t object = 0;
  Route route;
  /// In the object's frame.
  std::shared_ptr<const CollisionSet> colliders;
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
  std::vector<Platform> platforms;

  const Object* find_object(std::string_view object_id) const;
  const Platform* find_platform(BodyKey key) const;
  Pose platform_pose(const Platform& platform, Tick tick, float blend = 0) const;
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
};

/// A pickup. Its id is its object's; an object with no pieces or light of its own shows the item's attachment.
struct Item {
  std::string id;
  std::string name;
  std::string place;
  Vec3 position = Vec3::sZero();
  /// Metres from the traveler's centre.
  float reach = 2;
  std::optional<Equipment> equipment;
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
  /// Both sorted by id.
  std::vector<PlaceEntry> places;
  std::vector<Item> items;

  const Place* find_place(std::string_view place_id) const;
  const Item* find_item(std::string_view item_id) const;
};

}  // namespace dw
