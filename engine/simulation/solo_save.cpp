#include "simulation/solo_save.h"

#include "core/sorted.h"
#include "simulation/checkpoint.h"
#include "simulation/save_format.h"

namespace dw {
namespace {

constexpr char kIdentifier[] = "DWSO";

Result<Simulation> open_journey(const SoloSave& save, const std::shared_ptr<const Content>& content) {
  SharedState shared = save.shared;
  Belongings& belongings = shared.story.belongings;
  if (save.journey.equipped) put_sorted(belongings.loadouts, {kSoloPlayer, *save.journey.equipped, belongings.changes});
  Simulation simulation = DW_TRY(Simulation::open(content, std::move(shared)));
  if (save.journey.whereabouts) simulation.enter(kSoloPlayer, save.journey);
  return simulation;
}

}  // namespace

SoloSave SoloSave::of(const Digest& document, Journey journey, SharedState shared, Bytes checkpoint) {
  std::vector<Loadout>& loadouts = shared.story.belongings.loadouts;
  if (const Loadout* own = find_sorted(loadouts, kSoloPlayer)) journey.equipped = own->equipped;
  loadouts.clear();
  return {document, std::move(journey), std::move(shared), std::move(checkpoint)};
}

Bytes encode_solo_save(const SoloSave& save) {
  flatbuffers::FlatBufferBuilder out;
  const auto document = out.CreateString(save.document.hex());
  const auto journey = out.CreateVector(encode_journey(save.journey));
  const auto shared = out.CreateVector(encode_shared_state(save.shared));
  return finish(out,
                stored::CreateSoloSave(out, kSaveFormat, document, journey, shared, out.CreateVector(save.checkpoint)),
                kIdentifier);
}

Result<SoloSave> decode_solo_save(ByteView bytes) {
  const auto* table = DW_TRY(open_save<stored::SoloSave>(bytes, kIdentifier, "the save"));
  const std::optional<Digest> document = Digest::from_hex(table->document()->string_view());
  if (!document) return fail(ErrorCode::Corrupt, "the save is damaged");
  SoloSave save{.document = *document, .checkpoint = copy_of(table->checkpoint())};
  save.journey = DW_TRY(decode_journey(copy_of(table->journey())));
  save.shared = DW_TRY(decode_shared_state(copy_of(table->shared())));
  return save;
}

Result<Simulation> resume_solo(const SoloSave& save, const std::shared_ptr<const Content>& own,
                               const std::shared_ptr<const Content>& head) {
  Result<Simulation> opened = restore_checkpoint(save.checkpoint, own);
  // Without a traveler, it was stored before the player had entered.
  const bool usable = opened ? opened->find_visitor(kSoloPlayer) != nullptr : opened.error().code != ErrorCode::Corrupt;
  Simulation simulation = DW_TRY(usable ? std::move(opened) : open_journey(save, own));
  if (own->document_hash == head->document_hash) return simulation;

  if (const Visitor* visitor = simulation.find_visitor(kSoloPlayer)) {
    const bool has_place =
        head->find_place(visitor->place->id) && (!visitor->crossing || head->find_place(visitor->crossing->place));
    if (!has_place) simulation.leave(kSoloPlayer);
  }
  // Lets go of a prop that the traveler has just left behind.
  Story story = simulation.story();
  const size_t cues = simulation.settle(story);
  simulation.accept(std::move(story), cues);
  return simulation.fork(DW_TRY(simulation.prepare(head)), Overlaps::MoveAside);
}

}  // namespace dw
