#pragma once

#include "authoring/drafting.h"
#include "room/records.h"

namespace dw {

/// Moves a stored room onto a revision without a fork, which needs the revision before it to be readable. Players are
/// kept. Unless it is to `restart`, so are the rows and the props. Gives the commit that makes the ledger agree, or
/// nothing if it does already.
Result<std::optional<Commit>> salvage(StoredRoom& stored, const Revision& revision, bool restart);

}  // namespace dw
