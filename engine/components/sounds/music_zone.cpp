#include "components/sounds/music_zone.h"

#include "components/declaration.h"

namespace dw {

Declaration<MusicZone> MusicZone::declare() {
  return {{.key = "music",
           .plural = "zones of music",
           .limit_per_place = 256,
           .fits_templates = true,
           .preset = R"({"id": "music", "position": [0, 2, 0], "music": {"size": [10, 4, 10]}})"},
          record<MusicZone>({keys_of(&MusicZone::music, Music::type()), keys_of(&MusicZone::volume, Volume::keys())})
              .titled("Music zone", "A box in which other music plays than the place's.")};
}

}  // namespace dw
