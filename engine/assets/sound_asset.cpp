#include "assets/sound_asset.h"

#include "reflect/codec.h"

namespace dw {

TypeInfo describe_sounds() {
  return describe_asset_list(AssetKind::Sound, "Sounds", "For effects, loops, footsteps and music.",
                             "An .ogg, .opus, .mp3, .wav or .flac, relative to the world file.",
                             record<AssetEntry>({}).titled("Sound", "A recording."));
}

Result<std::shared_ptr<Asset>> load_sound(ByteView cooked, AssetCache&) {
  std::optional<CookedSound> sound = decode<CookedSound>(cooked);
  if (!sound) return fail(ErrorCode::Corrupt, "the cooked sound is damaged");
  auto asset = std::make_shared<SoundAsset>();
  static_cast<CookedSound&>(*asset) = *std::move(sound);
  return asset;
}

}  // namespace dw
