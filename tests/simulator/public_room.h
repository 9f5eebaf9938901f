#pragma once

#include "faulty_database.h"
#include "storage/sql/sql_store.h"
#include "support/simulated_site.h"

namespace dw {

/// One public room of the Mint's world on the production ledger, with what its server does for it.
class PublicRoom final : SimulatedStorage {
 public:
  using OnWritten = std::function<void(const Commit&)>;

  /// Each of the `people` has a journey in it.
  PublicRoom(std::string room, FaultyDatabase& database, std::span<const Digest> people, OnWritten on_written);

  /// Runs it, unless it is paused, and says whether it did.
  bool pass(Millis duration);
  /// Its process dies, and another opens it.
  void restart();
  /// Another process takes it, while this one runs on for some moments.
  void usurp(uint32_t moments);
  bool is_well() { return !usurper_ && !site.room().health().latched; }

  const std::string id;
  SimulatedSite site;
  uint32_t paused_for = 0;
  bool has_notice = false;
  bool is_proposing = false;

 private:
  SimulatedLedger claim() override;
  Result<> write(const Commit& commit) override;
  Result<std::vector<Recalled>> recall(std::span<const Digest> token_hashes) override;
  Result<std::vector<PlayerProgress>> claim_progress(std::span<const PlayerId> players) override;
  Result<> check_retained(const Digest&) override { return {}; }

  FaultyDatabase& database_;
  SqlStore ledger_{database_};
  OnWritten on_written_;
  std::optional<StoredRoom> usurper_;
  uint32_t usurped_for_ = 0;
};

}  // namespace dw
