#include "faulty_storage.h"

namespace dw {
namespace {

constexpr std::string_view kRoom = "test";
/// A put takes about this many.
constexpr uint32_t kDiskSteps = 6;

}  // namespace

FaultyStorage::FaultyStorage(Oracle& oracle, std::string_view first_document, uint64_t seed)
    : database(~seed), oracle_(oracle), random_(seed) {
  lose_power();
  archive_->put(first_document).value();
  ledger_.create_room(kRoom, oracle.head()).value();
}

bool FaultyStorage::retain(std::string_view document) {
  if (database.strikes())
    disk_.fail_step(static_cast<int>(random_.below(kDiskSteps)), static_cast<SimulatedDisk::Fault>(random_.below(3)));
  const bool is_kept = archive_->put(document).has_value();
  disk_.recover();
  return is_kept;
}

void FaultyStorage::lose_power() {
  disk_.lose_power(random_.one_in(2));
  archive_ = open_file_archive(disk_, "/revisions").value();
}

void FaultyStorage::usurp() { usurper_ = ledger_.claim_room(kRoom).value(); }

SimulatedLedger FaultyStorage::claim() {
  if (!usurper_) usurp();
  SimulatedLedger stored{*std::exchange(usurper_, std::nullopt)};
  for (uint32_t id = 1; id <= std::to_underlying(stored.last_player); ++id) {
    stored.players.push_back(ledger_.find_player(kRoom, PlayerId{id}).value().value());
  }
  oracle_.on_opened(stored);
  if (!archive_->read(stored.head.document)) throw std::runtime_error("the head's document was lost");
  return stored;
}

Result<> FaultyStorage::write(const Commit& commit) {
  const Result<> outcome = database.risk([&] { return ledger_.commit(kRoom, commit); });
  if (database.was_written()) oracle_.on_written(commit);
  return outcome;
}

Result<std::vector<Recalled>> FaultyStorage::recall(std::span<const Digest> token_hashes) {
  if (database.strikes()) return fail(ErrorCode::Unavailable, "the disk failed to read");
  return ledger_.recall(kRoom, token_hashes);
}

Result<> FaultyStorage::check_retained(const Digest& document) {
  if (!archive_->read(document)) throw std::runtime_error("a journey's document was lost");
  return database.strikes() ? fail(ErrorCode::Unavailable, "the disk failed to read") : Result<>();
}

}  // namespace dw
