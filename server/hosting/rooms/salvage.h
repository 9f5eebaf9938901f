#pragma once

#include "authoring/drafting.h"

namespace dw {

struct Salvage {
  /// What makes the ledger agree; nothing if it does already.
  std::optional<Commit> commit;
  /// Those that the revision lacks, which had to be taken from their owners.
  std::vector<std::string> lost_items;
};

/// Moves a stored room onto a revision without a fork, which needs the revision before it to be readable.
/// Players are kept. Unless it is to `restart`, so are the story and resting props, as far as the revision has what
/// they name.
Result<Salvage> salvage(StoredRoom& stored, const Revision& revision, bool restart);

}  // namespace dw
