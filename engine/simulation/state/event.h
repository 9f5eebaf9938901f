#pragma once

#include <cfloat>
#include <string>

#include "core/ids.h"
#include "core/math.h"

namespace dw {

/// Something to show or play once. It is never stored.
struct Event {
  enum class Kind : uint8_t { Words, Hint, Sound };
  friend Kind last_of(Kind) { return Kind::Sound; }

  Kind kind = Kind::Words;
  /// The words, or the sound's name.
  std::string text;
  /// Of a sound.
  Float3 position{0, 0, 0};

  bool operator==(const Event&) const = default;
};

/// Whom an event is for, among those who are in the world when it has been stored.
struct Address {
  /// Zero for anyone.
  PlayerId player{};
  /// Empty for any.
  std::string place{};
  Float3 center{0, 0, 0};
  /// Metres.
  float radius = FLT_MAX;

  static Address room() { return {}; }
  static Address only(PlayerId player) { return {.player = player}; }
  static Address all_in(std::string place) { return {.place = std::move(place)}; }
  static Address near(std::string place, const Float3& center, float radius) {
    return {{}, std::move(place), center, radius};
  }

  bool includes(PlayerId who, std::string_view their_place, Vec3 position) const {
    return (player == PlayerId{} || player == who) &&
           (place.empty() || (place == their_place && (position - Vec3(center)).Length() <= radius));
  }
};

struct AddressedEvent {
  Address to;
  Event event;
};

}  // namespace dw
