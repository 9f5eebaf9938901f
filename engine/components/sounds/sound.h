#pragma once

#include <string>

namespace dw {

template <class Value>
struct Type;

// A sound is named by the id of one of the world's, or else by one of these, which pages synthesize.

inline constexpr std::string_view kBuiltInLoops[] = {"water", "fire", "wind", "insects", "hum"};
inline constexpr std::string_view kBuiltInEffects[] = {"chime", "bell",  "click",  "thud", "splash", "take",
                                                       "open",  "close", "appear", "lift", "release"};
inline constexpr std::string_view kBuiltInFootsteps[] = {"stone", "wood", "grass", "sand", "snow", "metal", "water"};

/// A loop at an object.
struct Sound {
  std::string kind;
  float volume = 0.5F;
  /// Metres.
  float range = 15;

  static Type<Sound> type();
};

/// What a player hears wherever the camera is.
struct Music {
  /// Empty for silence.
  std::string sound;
  float volume = 0.6F;
  /// Over which it takes the place of the music before.
  float fade_seconds = 2;

  static Type<Music> type();
};

Type<std::string> footsteps_type();

}  // namespace dw
