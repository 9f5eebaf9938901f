#include "content/read_object.h"

#include "content/fingerprint.h"

namespace dw {
namespace {

std::optional<Animation> read_animation(const GroupMember& member, const Object& object) {
  const Field field = member.field["animation"].with_keys({"clip", "speed", "spin", "bob", "sway", "period"});
  if (!field) return std::nullopt;
  const Animation usual;
  return Animation{
      .clip = read_own_clip(field["clip"], member, object),
      .speed = field["speed"].number({0, 100}, usual.speed),
      .spin = member.frame.turns(field["spin"].vector(kDegrees, usual.spin) * (kPi / 180)),
      .bob = member.frame.inherited.Multiply3x3(field["bob"].vector({-100, 100}, usual.bob)),
      .sway = member.frame.turns(field["sway"].vector({-360, 360}, usual.sway) * (kPi / 180)),
      .period_seconds = field["period"].number({0.05, 3600}, usual.period_seconds),
  };
}

std::optional<Sound> read_sound(const Field& field) {
  if (!field.with_keys({"kind", "volume", "range"})) return std::nullopt;
  constexpr std::string_view kKinds[] = {"water", "fire", "wind", "insects", "hum"};
  const Sound usual;
  return Sound{
      .kind = static_cast<Sound::Kind>(field["kind"].choice("sound", kKinds).value_or(0)),
      .volume = field["volume"].number({0, 1}, usual.volume),
      .range = field["range"].number({0.1, 1000}, usual.range),
  };
}

}  // namespace

Object read_object(const GroupMember& member, const Assets& assets) {
  const Field& field = member.field;
  const Mat44 stretch = member.frame.stretch();
  Object object{.id = member.id, .pose = member.frame.pose, .visible = member.visible, .carrier = member.carrier};

  object.pieces = read_parts(field["parts"], kMaxPartsPerObject, assets);
  if (auto own = read_piece(field, assets)) object.pieces.insert(object.pieces.begin(), *std::move(own));
  for (Piece& piece : object.pieces) piece.transform = stretch * piece.transform;
  if (!field.ok()) return object;

  object.light = read_light(field["light"]);
  if (object.light) object.light->offset = stretch.Multiply3x3(object.light->offset);
  object.animation = read_animation(member, object);
  object.sound = read_sound(field["sound"]);
  object.fingerprint = fingerprint_of(field.value(), object, stretch);
  return object;
}

Solidity read_solidity(const GroupMember& member) {
  const bool blocks = member.role == Role::None || is_body(member.role);
  const Field collision = member.field["collision"];
  if (!collision) return blocks ? Solidity::Mesh : Solidity::None;
  const auto solidity = static_cast<Solidity>(collision.choice("collision", kSolidities).value_or(0));
  if (!blocks && solidity != Solidity::None) {
    collision.reject(concat(member.role == Role::Npc ? "an " : "a ", key_of(member.role), " cannot be solid"));
  }
  return solidity;
}

std::optional<uint32_t> read_own_clip(const Field& field, const GroupMember& member, const Object& object) {
  if (!field) return std::nullopt;
  if (member.field["model"]) return read_clip(field, object.pieces.front().asset->model);
  field.reject("needs the object to have a \"model\"");
  return std::nullopt;
}

}  // namespace dw
