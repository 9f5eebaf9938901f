#include "components/roles/npc.h"

#include "components/declaration.h"

namespace dw {

Declaration<Npc> Npc::declare() {
  using namespace types;
  return {
      {.key = "npc",
       .plural = "npcs",
       .role = Role::Ghost,
       .limit_per_place = kMaxNpcsPerPlace,
       .fits_templates = true,
       .owner_schema =
           R"({"if": {"properties": {"npc": {"required": ["clips"], "properties": {"clips": {"minProperties": 1}}}}},
                           "then": {"required": ["model"]}})",
       .preset = R"({"id": "npc", "position": [0, 0, 0], "parts": [
           {"shape": "cone", "position": [0, 0.65, 0], "scale": [0.7, 1.3, 0.7], "material": {"color": "#5b6fb5"}},
           {"shape": "sphere", "position": [0, 1.35, 0], "scale": 0.38, "material": {"color": "#e8c4a0"}}],
           "npc": {"name": "Stranger"}, "dialogue": {"pages": ["Well met, traveler."]}})"},
      record<Npc>({
                      required(key("name", &Npc::name, types::name(), "Name", "Shown over its head.")),
                      keys_of(&Npc::route, Route::keys()),
                      group<Npc>("clips", "Clips", "Of the object's model.",
                                 {
                                     key("idle", &Npc::idle_clip, clip(), "Idle", "Loops while it stands."),
                                     key("walk", &Npc::walk_clip, clip(), "Walk", "Loops while it walks."),
                                 }),
                      key("stride", &Npc::stride, types::stride()),
                      key("yaw", &Npc::turn, yaw().with("default", "180"), "Turn",
                          "Degrees that turn its looks to face -Z. The default is 0 without a model."),
                  })
          .titled("NPC", "A character who walks a route, and stops to talk.")
          .with("dependentRequired", R"({"speed": ["stops"], "wait": ["stops"]})")
          .checked([](const Field& field, Npc& npc) {
            if (npc.route) npc.route->eased = false;
            if (!field["yaw"] && !field.scope().model) npc.turn = 0;
            field.scope().speaker = npc.name;
          }),
  };
}

void Npc::attach(const Owner& owner) const {
  owner.object.moves = true;
  const Quat rotation = yaw_rotation(owner.frame.turns(Vec3(0, turn, 0)).GetY());
  for (Piece& piece : owner.object.pieces) piece.transform = Mat44::sRotation(rotation) * piece.transform;
  if (owner.object.light) owner.object.light->offset = rotation * owner.object.light->offset;
}

}  // namespace dw
