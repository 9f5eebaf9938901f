#include "simulation/saves/solo_save.h"

#include "simulation/revision.h"
#include "simulation/saves/format_1.h"
#include "simulation/saves/formats.h"

namespace dw {
namespace {

bool fits(const Traveler& traveler, const LivePlace& place, Tick now) {
  const MotorState& motor = traveler.motor;
  return (motor.support == BodyKey{} || place.find_body(motor.support)) && traveler.tick <= now &&
         Placement{.position = motor.position}.is_valid();
}

bool restore_player(Simulation& simulation, Checkpoint::SavedPlayer saved) {
  const LivePlace* place = simulation.places().find(saved.whereabouts.place);
  if (!place || saved.id == PlayerId{} || simulation.find_player(saved.id)) return false;
  if (!saved.traveler) {
    simulation.enter(saved.id, {.name = saved.name, .whereabouts = saved.whereabouts});
    return true;
  }
  if (!fits(*saved.traveler, *place, simulation.tick())) return false;
  if (saved.crossing && !simulation.content()->find_place(saved.crossing->place)) return false;

  Player player{.id = saved.id,
                .name = std::move(saved.name),
                .place = &place->place(),
                .traveler = *saved.traveler,
                .triggers = std::move(saved.triggers),
                .in_portal = saved.in_portal,
                .crossing = std::move(saved.crossing)};
  simulation.enter(std::move(player));
  return true;
}

}  // namespace

Bytes encode_checkpoint(const Simulation& simulation) {
  Checkpoint checkpoint{.document = simulation.content()->document_hash};
  for (const Player& player : simulation.players()) {
    checkpoint.players.push_back({player.id, player.name, whereabouts_of(simulation.live(player), player.traveler),
                                  player.traveler, player.triggers, player.in_portal, player.crossing});
  }
  return kStoredCheckpoint.write(checkpoint);
}

Result<Simulation> restore_checkpoint(ByteView bytes, Simulation simulation) {
  const bool is_old = DW_TRY(kStoredCheckpoint.format_in(bytes)) == 1;
  Checkpoint checkpoint = DW_TRY(is_old ? upgrade_checkpoint(bytes) : kStoredCheckpoint.read<Checkpoint>(bytes));
  if (checkpoint.document != simulation.content()->document_hash) {
    return fail(ErrorCode::Incompatible, "the checkpoint is of another revision of the world");
  }
  for (Checkpoint::SavedPlayer& player : checkpoint.players) {
    if (!restore_player(simulation, std::move(player))) return kStoredCheckpoint.damaged();
  }
  return simulation;
}

Digest state_hash(const Simulation& simulation) {
  return sha256(concat(simulation.content()->hash.hex(), as_text(encode(encode_state(simulation.saved()))),
                       as_text(encode_checkpoint(simulation))));
}

Bytes encode_solo_save(const SoloSave& save) { return kStoredSoloSave.write(save); }

Result<SoloSave> decode_solo_save(ByteView bytes) {
  return DW_TRY(kStoredSoloSave.format_in(bytes)) == 1 ? upgrade_solo_save(bytes)
                                                       : kStoredSoloSave.read<SoloSave>(bytes);
}

Result<Simulation> resume_solo(const SoloSave& save, const std::shared_ptr<const Content>& own,
                               const std::shared_ptr<const Content>& head) {
  Simulation simulation(own, DW_TRY(decode_state(save.state)));
  Result<Simulation> exact = restore_checkpoint(save.checkpoint, simulation);
  if (!exact && exact.error().code != ErrorCode::Corrupt) return exact;
  // Without a player, it was stored before one had entered.
  if (exact && exact->find_player(kSoloPlayer)) {
    simulation = *std::move(exact);
  } else if (save.journey.whereabouts) {
    simulation.enter(kSoloPlayer, save.journey);
  }
  if (own->document_hash == head->document_hash) return simulation;
  return fork(simulation, head, Overlaps::MoveAside);
}

}  // namespace dw
