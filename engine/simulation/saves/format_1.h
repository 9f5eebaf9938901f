#pragma once

#include "simulation/saves/solo_save.h"

namespace dw {

// Reads what was stored before state was rows.

Result<SavedState> upgrade_shared_state(ByteView bytes);
Result<Checkpoint> upgrade_checkpoint(ByteView bytes);
Result<SoloSave> upgrade_solo_save(ByteView bytes);

}  // namespace dw
