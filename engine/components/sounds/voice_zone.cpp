#include "components/sounds/voice_zone.h"

#include "components/declaration.h"

namespace dw {

Declaration<VoiceZone> VoiceZone::declare() {
  static constexpr std::string_view kKinds[] = {"private", "stage", "silent"};
  return {{.key = "voice",
           .plural = "zones of voice",
           .limit_per_place = 256,
           .preset = R"({"id": "voice-zone", "position": [0, 1.5, 0], "voice": {"size": [4, 3, 4]}})"},
          record<VoiceZone>({key("kind", &VoiceZone::kind, types::choice<Kind>("kind of zone", kKinds), "Kind",
                                 "Those in a private one talk among themselves. The whole place hears a stage, and "
                                 "nobody hears those in a silent one."),
                             keys_of(&VoiceZone::volume, Volume::keys())})
              .titled("Voice zone", "A box that changes who hears those who are in it.")};
}

}  // namespace dw
