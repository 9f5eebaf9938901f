#include "simulation/saves/solo_save.h"

#include "simulation/revision.h"
#include "simulation/saves/checkpoint.h"
#include "simulation/saves/format_1.h"
#include "simulation/saves/formats.h"

namespace dw {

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
