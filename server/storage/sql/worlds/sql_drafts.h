#pragma once

#include "storage/sql/sql.h"
#include "storage/stores.h"

namespace dw {

/// One world's, in either database.
class SqlDrafts final : public Drafts, public Playtests {
 public:
  SqlDrafts(Sql& sql, Ledger& ledger, std::string world) : sql_(sql), ledger_(ledger), world_(std::move(world)) {}

  Result<Draft> latest() override;
  Result<> save(const Draft& draft) override;
  Result<std::vector<DraftStamp>> history(size_t limit, uint64_t before) override;

  Result<> add_playtest(const Playtest& playtest, const RoomHead& head) override;
  Result<std::vector<Playtest>> list_playtests() override;

 private:
  Sql& sql_;
  Ledger& ledger_;
  std::string world_;
};

}  // namespace dw
