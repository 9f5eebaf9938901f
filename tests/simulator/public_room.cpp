#include "public_room.h"

#include "mint.h"
#include "storage/sql/players/progress_store.h"

namespace dw {
namespace {

SimulatedSite first_site() {
  WorldShelf shelf;
  const Document first = Mint::world(0, shelf);
  return SimulatedSite(first.text, {.live_revisions = true}, std::move(shelf));
}

}  // namespace

PublicRoom::PublicRoom(std::string room, FaultyDatabase& database, std::span<const Digest> people, OnWritten on_written)
    : id(std::move(room)), site(first_site()), database_(database), on_written_(std::move(on_written)) {
  ledger_.create_room(id, site.ledger.head, {.is_public = true}).value();
  Commit founding;
  for (uint32_t number = 0; const Digest& identity : people)
    founding.players.push_back(
        {PlayerId{++number}, identity, site.ledger.head.document, encode_journey({.name = "Ada"})});
  ledger_.commit(id, founding).value();
  site.share_progress(*this);
}

bool PublicRoom::pass(Millis duration) {
  if (paused_for > 0) return --paused_for, false;
  if (site.room().health().latched || (usurper_ && usurped_for_-- == 0)) restart();
  if (std::exchange(has_notice, false)) site.set_rules({.wanted = ProgressStore(database_).wanted_from(id).value()});
  site.run(duration);
  return true;
}

void PublicRoom::restart() {
  site.crash(0);
  has_notice = true;
  is_proposing = false;
}

void PublicRoom::usurp(uint32_t moments) {
  if (!usurper_) usurper_ = ledger_.claim_room(id).value();
  usurped_for_ = moments;
}

SimulatedLedger PublicRoom::claim() {
  usurp(0);
  return {*std::exchange(usurper_, std::nullopt)};
}

Result<> PublicRoom::write(const Commit& commit) {
  const Result<> outcome = database_.risk([&] { return ledger_.commit(id, commit); });
  if (!outcome && outcome.error().message.contains("progress")) throw std::runtime_error(outcome.error().message);
  if (database_.was_written()) on_written_(commit);
  return outcome;
}

Result<std::vector<Recalled>> PublicRoom::recall(std::span<const Digest> token_hashes) {
  if (database_.strikes()) return fail(ErrorCode::Unavailable, "the disk failed to read");
  return ledger_.recall(id, token_hashes);
}

Result<std::vector<PlayerProgress>> PublicRoom::claim_progress(std::span<const PlayerId> players) {
  return database_.risk([&] { return ledger_.claim_progress(id, players); });
}

}  // namespace dw
