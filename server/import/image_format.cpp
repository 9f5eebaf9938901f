#include "import/asset_format.h"
#include "import/images/ktx2.h"
#include "import/images/radiance.h"
#include "import/images/textures.h"
#include "reflect/codec.h"

namespace dw {
namespace {

Result<Import> import(ByteView bytes, Age) {
  Import made;
  Warnings warnings;
  const CookedImage image = DW_TRY(cook_image(bytes, ImageUse::Asset, made, warnings));
  const std::vector<TextureVersion>& versions = image.texture.versions;
  json::object facts{{"width", versions.front().width},
                     {"height", versions.front().height},
                     {"hdr", image.texture.is_hdr()},
                     {"panorama", image.daylight.has_value()},
                     {"textureBytes", image.texture.memory_bytes(0)},
                     {"warnings", json::array(warnings.begin(), warnings.end())}};
  made.cooked = encode(image);
  made.facts = canonical_json(facts);
  return made;
}

std::string_view extension_of(ByteView bytes) {
  if (is_ktx2(bytes)) return ".ktx2";
  if (is_hdr(bytes)) return ".hdr";
  const std::string_view type = read_image_header(bytes).value_or(ImageHeader()).mime_type;
  if (type == "image/jpeg") return ".jpg";
  if (type == "image/webp") return ".webp";
  if (type == "image/avif") return ".avif";
  return type.empty() ? ".tga" : ".png";
}

}  // namespace

AssetFormat image_format() { return {.pack = pack_as_it_is, .import = import, .extension_of = extension_of}; }

}  // namespace dw
