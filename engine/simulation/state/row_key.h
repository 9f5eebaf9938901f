#pragma once

#include <bit>
#include <string>
#include <string_view>

#include "core/hash.h"
#include "core/ids.h"
#include "core/math.h"

namespace dw {

/// When a row last changed, in its room's count of changes. Zero for one that does not exist.
using RowRevision = uint64_t;
/// None that is read from outside may reach this, so that the count cannot wrap.
inline constexpr RowRevision kLastRowRevision = RowRevision{1} << 62;

/// Names a row among those of its kind. Its owner is a player, an object, or with neither, the room.
struct RowId {
  PlayerId player{};
  std::string_view object{};
  std::string_view name{};

  auto operator<=>(const RowId&) const = default;
};

inline RowId of_room(std::string_view name) { return {.name = name}; }
inline RowId of_object(std::string_view object, std::string_view name = {}) { return {.object = object, .name = name}; }
inline RowId of_player(PlayerId player, std::string_view name = {}) { return {.player = player, .name = name}; }

/// A name that sorts as the number does.
inline std::string sortable(uint64_t number) {
  return to_hex(std::bit_cast<std::array<uint8_t, 8>>(std::byteswap(number)));
}

/// A RowId that holds its own texts.
struct RowKey {
  PlayerId player{};
  std::string object;
  std::string name;

  static RowKey from(RowId id) { return {id.player, std::string(id.object), std::string(id.name)}; }
  operator RowId() const { return {player, object, name}; }
  bool operator==(const RowKey&) const = default;
};

/// Which clients are sent a kind of row.
enum class Readers {
  Everyone,
  Owner,
  Nobody,
  /// Its player if it has one, and otherwise everyone.
  OwnerOrEveryone,
};

/// Who set an effect off, and where.
struct Cause {
  PlayerId player{};
  std::string place;
  Float3 position{0, 0, 0};

  bool operator==(const Cause&) const = default;
};

}  // namespace dw
