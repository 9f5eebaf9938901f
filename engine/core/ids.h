#pragma once

#include <cstdint>

namespace dw {

/// Who a traveler is in one room, for good. Zero is nobody.
enum class PlayerId : uint32_t {};

/// A socket. Its host chooses it, and never uses it again.
enum class ConnectionId : uint64_t {};

/// Names a moving body in a place, and stays the same across revisions. Zero is none.
enum class BodyKey : uint32_t {};

/// The same, of a prop. Nothing refuses two that share one, so it is too long for that to happen.
enum class PropKey : uint64_t {};

/// The same, of a cue.
enum class CueKey : uint32_t {};

}  // namespace dw
