#include "hosting/rooms/room_jobs.h"

#include "base/log.h"
#include "simulation/saves/journey.h"

namespace dw {

template <class Value>
Done<Value> RoomJobs::on_loop(std::string failure, Done<Value> done) {
  return [this, asked_in = generation_, failure = std::move(failure), done = std::move(done)](Result<Value> outcome) {
    if (!outcome) log_error(concat(failure, ": ", outcome.error().message), {{"room", label_}});
    loop_.post([this, asked_in, done, outcome = std::move(outcome)]() mutable {
      if (asked_in == generation_) done(std::move(outcome));
    });
  };
}

void RoomJobs::commit(Commit commit, Done<> done) {
  services_.disk.submit([this, written = std::move(commit)] { return services_.ledger.commit(room_, written); },
                        on_loop<void>("the room could not store its state", std::move(done)));
}

void RoomJobs::recall(std::vector<Digest> token_hashes, Done<std::vector<Recalled>> done) {
  services_.disk.submit([this, asked = std::move(token_hashes)] { return services_.ledger.recall(room_, asked); },
                        on_loop<std::vector<Recalled>>("the room could not read its players", std::move(done)));
}

void RoomJobs::claim_progress(std::vector<PlayerId> players, Done<std::vector<PlayerProgress>> done) {
  services_.disk.submit(
      [this, asked = std::move(players)] { return services_.ledger.claim_progress(room_, asked); },
      on_loop<std::vector<PlayerProgress>>("the room could not claim its players' progress", std::move(done)));
}

void RoomJobs::load_revision(const Digest& document, Done<SharedWorld> done) {
  const auto open = [this, document] {
    Result<SharedWorld> world = services_.library.open_retained(services_.archive, document);
    // Only the index of its parts was being written, and that can be done again.
    if (!world && world.error().code == ErrorCode::Ambiguous) world.error().code = ErrorCode::Unavailable;
    return world;
  };
  services_.chores.submit(open,
                          on_loop<SharedWorld>("cannot migrate journeys from " + document.hex(), std::move(done)));
}

void RoomJobs::retire(SharedWorld world) {
  if (world) services_.chores.submit([held = std::move(world)] { return Result<>(); }, Done<>([](const Result<>&) {}));
}

Result<PlayerReport> RoomJobs::find_player(PlayerId player) {
  const std::optional<PlayerRecord> record = DW_TRY(services_.ledger.find_player(room_, player));
  if (!record) return fail(ErrorCode::NotFound, "the room has no player ", std::to_underlying(player));
  const Journey journey = DW_TRY(decode_journey(record->journey));
  return PlayerReport{journey.name, journey.address_hash};
}

}  // namespace dw
