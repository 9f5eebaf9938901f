#pragma once

#include "assets/asset.h"

namespace dw {

inline constexpr std::string_view kSoundExtensions[] = {".ogg", ".oga", ".opus", ".mp3", ".wav", ".flac"};

/// A longer one is streamed, and never held whole.
inline constexpr float kMaxHeldSoundSeconds = 30;
inline constexpr size_t kMaxSoundTakes = 32;

struct CookedSound {
  float seconds = 0;
  /// Its media type, after "audio/".
  std::string type;
  /// When each of the noises begins that silence parts, such as the steps of a recorded walk. Empty for a single one.
  std::vector<float> takes{};

  bool is_valid() const { return seconds > 0 && takes.size() <= kMaxSoundTakes; }
};

struct SoundAsset : Asset, CookedSound {
  static constexpr AssetKind kKind = AssetKind::Sound;

  bool is_streamed() const { return seconds > kMaxHeldSoundSeconds; }
};

TypeInfo describe_sounds();
Result<std::shared_ptr<Asset>> load_sound(ByteView cooked, AssetCache& cache);

}  // namespace dw
