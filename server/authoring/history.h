#pragma once

#include "storage/stores.h"

namespace dw {

inline constexpr size_t kMaxAuthorBytes = 128;
inline constexpr size_t kMaxNoteBytes = 1000;

/// The time that saves and playtests are stamped with.
int64_t unix_time_ms();

/// ErrorCode::NotFound before the first save.
Result<DraftStamp> latest_stamp(Drafts& drafts);

/// Any revision of the draft. ErrorCode::NotFound if there is none such, or if it is from before documents were kept.
Result<Draft> read_saved(const Stores& stores, uint64_t revision);

}  // namespace dw
