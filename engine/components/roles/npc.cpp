#include "components/roles/npc.h"

#include "components/characters/character_keys.h"
#include "components/declaration.h"

namespace dw {

namespace {

struct WrittenNpc {
  Npc npc;
  CharacterKeys character;
};

void complete(const Field& field, WrittenNpc& read) {
  Npc& npc = read.npc;
  ReadScope& scope = field.scope();
  if (npc.route) npc.route->eased = false;
  if (!field["yaw"] && !scope.model) npc.turn = 0;
  scope.speaker = npc.name;

  CharacterKeys& keys = read.character;
  keys.read(field);
  npc.stride = keys.roles.stride.value_or(npc.stride);
  if (!keys.skeleton || !field.ok()) return;
  // The object's own loop is its idle.
  if (!keys.roles.idle && scope.loop) keys.roles.idle = ClipRef{keys.skeleton, *scope.loop};
  const Result<Humanoid>& humanoid = keys.skeleton->humanoid;
  if (field["bones"] && !humanoid)
    field["bones"].reject("the model is still not a humanoid: " + humanoid.error().message);
  if (CharacterKeys::lacks_clips(field) && !keys.roles.idle && !humanoid) return;
  npc.character = std::move(keys).complete(field);
  if (field.ok() && humanoid && !npc.character->is_plain && !field["yaw"])
    npc.turn = normalize_angle(npc.turn - yaw_of(humanoid->facing()));
}

Type<Npc> npc_type() {
  using namespace types;
  const auto own = [](const Type<Npc>& key) { return keys_of(&WrittenNpc::npc, key); };
  const Type<WrittenNpc> written =
      record<WrittenNpc>({
                             own(required(key("name", &Npc::name, types::name(), "Name", "Shown over its head."))),
                             own(keys_of(&Npc::route, Route::keys())),
                             own(key("yaw", &Npc::turn, yaw().with("default", "180"), "Turn",
                                     "Degrees that turn its looks to face -Z. The default is 0 without a model.")),
                             keys_of(&WrittenNpc::character, CharacterKeys::keys()),
                         })
          .titled("NPC", "A character who walks a route, and stops to talk.")
          .with("dependentRequired", R"({"speed": ["stops"], "wait": ["stops"]})")
          .checked(complete);
  Type<Npc> type{written.info};
  type.info.checks.clear();
  type.info.parse = [written](const Field& field, void* value) {
    Npc& npc = *static_cast<Npc*>(value);
    WrittenNpc read{npc, {}};
    written.read(field, read);
    npc = std::move(read.npc);
  };
  return type;
}

}  // namespace

Declaration<Npc> Npc::declare() {
  return {
      {.key = "npc",
       .plural = "npcs",
       .role = Role::Ghost,
       .limit_per_place = kMaxNpcsPerPlace,
       .fits_templates = true,
       .owner_schema =
           R"({"if": {"properties": {"npc": {"anyOf": [{"required": ["graph"]}, {"required": ["bones"]},
               {"required": ["clips"], "properties": {"clips": {"minProperties": 1}}}]}}},
                           "then": {"required": ["model"]}})",
       .preset = R"({"id": "npc", "position": [0, 0, 0], "parts": [
           {"shape": "cone", "position": [0, 0.65, 0], "scale": [0.7, 1.3, 0.7], "material": {"color": "#5b6fb5"}},
           {"shape": "sphere", "position": [0, 1.35, 0], "scale": 0.38, "material": {"color": "#e8c4a0"}}],
           "npc": {"name": "Stranger"}, "dialogue": {"pages": ["Well met, traveler."]}})"},
      npc_type(),
  };
}

void Npc::attach(const Owner& owner) const {
  owner.object.moves = true;
  const Quat rotation = yaw_rotation(owner.frame.turns(Vec3(0, turn, 0)).GetY());
  for (Piece& piece : owner.object.pieces) piece.transform = Mat44::sRotation(rotation) * piece.transform;
  if (owner.object.light) owner.object.light->offset = rotation * owner.object.light->offset;
}

}  // namespace dw
