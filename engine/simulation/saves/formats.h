#pragma once

#include "core/error.h"
#include "reflect/codec.h"

namespace dw {

// What a ledger or a browser keeps has an identifier, and the number of its format as its first field. A format holds
// for as long as members are only added.

struct StoredKind {
  /// Four characters.
  const char* identifier;
  /// The one that is written.
  uint16_t format;
  /// What a message calls it.
  std::string_view name;

  template <class Value>
  Bytes write(const Value& value) const {
    return encode(value, identifier, format);
  }

  /// Refuses one that is newer.
  Result<uint16_t> format_in(ByteView bytes) const {
    struct Head {
      uint16_t format;
    };
    const uint16_t found = decode<Head>(bytes, identifier).value_or(Head{0}).format;
    if (found == 0) return damaged();
    if (found > format) return fail(ErrorCode::Incompatible, name, " has format ", found, ", from a newer Darkwind");
    return found;
  }

  /// As a `Value`, whichever format it has.
  template <class Value>
  Result<Value> read(ByteView bytes) const {
    std::ignore = DW_TRY(format_in(bytes));
    if (std::optional<Value> value = decode<Value>(bytes, identifier, 1)) return *std::move(value);
    return damaged();
  }

  std::unexpected<Error> damaged() const { return fail(ErrorCode::Corrupt, name, " is damaged"); }
};

inline constexpr StoredKind kStoredJourney{"DWJY", 1, "the journey"};
inline constexpr StoredKind kStoredHeader{"DWSS", 2, "the room's shared state"};
inline constexpr StoredKind kStoredCheckpoint{"DWCP", 2, "the checkpoint"};
inline constexpr StoredKind kStoredSoloSave{"DWSO", 2, "the save"};

}  // namespace dw
