#include "import/images/textures.h"

#include <webp/encode.h>

#include "import/files/file_type.h"
#include "import/images/basis.h"
#include "import/images/daylight.h"
#include "import/images/ktx2.h"

namespace dw {
namespace {

constexpr float kWebpQuality = 88;
/// From 0 to 6. More takes twice the time, for a few bytes in a hundred.
constexpr int kWebpEffort = 2;
/// Bytes a pixel. A PNG that packs tighter is a palette or a drawing, whose edges would smear.
constexpr double kFlatArtDensity = 0.25;

bool is_panorama(uint32_t width, uint32_t height) { return height >= 16 && width / 2 == height; }
bool can_shrink(uint32_t width, uint32_t height) { return std::max(width, height) > kSmallestVersionPixels; }

Result<Bytes> encode_webp(const Picture& picture, bool is_lossless) {
  WebPConfig config;
  WebPPicture source;
  WebPMemoryWriter writer;
  WebPMemoryWriterInit(&writer);
  bool is_encoded = WebPConfigInit(&config) != 0 && WebPPictureInit(&source) != 0;
  config.lossless = is_lossless;
  config.quality = is_lossless ? 25 : kWebpQuality;
  config.method = kWebpEffort;
  // Alpha is not always opacity, so what lies under it counts.
  config.exact = 1;
  source.use_argb = 1;
  source.width = static_cast<int>(picture.width);
  source.height = static_cast<int>(picture.height);
  source.writer = WebPMemoryWrite;
  source.custom_ptr = &writer;
  is_encoded = is_encoded && WebPPictureImportRGBA(&source, picture.samples.data(), 4 * source.width) != 0 &&
               WebPEncode(&config, &source) != 0;
  Bytes file(writer.mem, writer.mem + writer.size);
  WebPPictureFree(&source);
  WebPMemoryWriterClear(&writer);
  if (!is_encoded) return fail(ErrorCode::Limit, "the image is too large to make smaller versions of");
  return file;
}

DerivedFile as_it_is(ByteView image, ImageUse use, Import& import) {
  if (use == ImageUse::Embedded) return import.derive(to_bytes(image));
  return {sha256(image), static_cast<uint32_t>(image.size())};
}

bool has_alpha(const Picture& picture) {
  for (size_t at = 3; at < picture.samples.size(); at += 4) {
    if (picture.samples[at] != 255) return true;
  }
  return false;
}

/// Halves the whole picture for as long as it can, and adds each size that the texture lacks. Gives the last.
Result<Picture> add_smaller_versions(Texture& texture, Picture picture, bool is_lossless, Import& import) {
  for (size_t version = 1; can_shrink(picture.width, picture.height); ++version) {
    picture = picture.halved();
    if (version == texture.versions.size())
      texture.versions.push_back(
          {import.derive(DW_TRY(encode_webp(picture, is_lossless))), picture.width, picture.height});
  }
  return picture;
}

Result<CookedImage> cook_picture(ByteView image, const ImageHeader& header, ImageUse use, Import& import) {
  Picture picture = DW_TRY(decode_picture(image, header));
  const bool is_cropped = picture.width != header.width || picture.height != header.height;
  const int orientation = read_orientation(image, header);
  if (orientation != 1 && use == ImageUse::Asset) picture = upright(picture, orientation);
  const bool is_flat_art = header.mime_type == "image/png" &&
                           static_cast<double>(image.size()) < kFlatArtDensity * picture.width * picture.height;
  // Browsers differ on when they turn or crop a photograph, and none reads TGA.
  const DerivedFile whole = orientation != 1 || is_cropped || header.mime_type == "image/tga"
                                ? import.derive(DW_TRY(encode_webp(picture, false)))
                                : as_it_is(image, use, import);
  const bool is_sky = use == ImageUse::Asset && is_panorama(picture.width, picture.height);

  CookedImage cooked{{has_alpha(picture), {{whole, picture.width, picture.height}}}};
  const Picture smallest = DW_TRY(add_smaller_versions(cooked.texture, std::move(picture), is_flat_art, import));
  if (is_sky) cooked.daylight = measure_daylight(to_radiance(smallest), import);
  return cooked;
}

Result<CookedImage> cook_hdr(ByteView image, Import& import, Warnings& warnings) {
  Radiance radiance = DW_TRY(decode_hdr(image));
  if (!is_panorama(radiance.width, radiance.height)) {
    return fail(ErrorCode::Invalid, "an HDR image is for a sky, so it must be twice as wide as it is high, not ",
                radiance.width, " × ", radiance.height, " px");
  }
  const uint32_t width = radiance.width;
  while (radiance.width > kMaxRadianceWidthPixels) radiance = radiance.halved();
  if (radiance.width < width) warnings.push_back(concat("it is ", width, " px wide, and is drawn at ", radiance.width));
  expose(radiance);
  CookedImage cooked{{}, measure_daylight(radiance, import)};
  for (;; radiance = radiance.halved()) {
    cooked.texture.versions.push_back(
        {import.derive(to_texels(radiance)), radiance.width, radiance.height, TextureFormat::Radiance});
    if (!can_shrink(radiance.width, radiance.height)) return cooked;
  }
}

Result<CookedImage> cook_ktx2(ByteView image, ImageUse use, Import& import) {
  const Ktx2File file = DW_TRY(Ktx2File::open(image));
  DW_TRY(check_basis(image));
  uint32_t width = file.width();
  uint32_t height = file.height();
  Texture texture{file.has_alpha(), {{as_it_is(image, use, import), width, height, TextureFormat::Ktx2}}};
  // A graphics card takes whole blocks of 4 × 4 pixels.
  for (uint32_t level = 1; level < file.level_count() && can_shrink(width, height) && (width | height) % 8 == 0;
       ++level)
    texture.versions.push_back(
        {import.derive(file.without_levels(level)), width /= 2, height /= 2, TextureFormat::Ktx2});
  if (can_shrink(width, height)) DW_TRY(add_smaller_versions(texture, DW_TRY(decode_basis(image)), false, import));
  return CookedImage{std::move(texture)};
}

}  // namespace

Result<> check_sides(size_t width, size_t height) {
  if (std::max(width, height) <= kMaxTextureSidePixels) return {};
  return fail(ErrorCode::Limit, "the image is ", width, " × ", height, " px; the limit is ", kMaxTextureSidePixels,
              " px a side");
}

Result<CookedImage> cook_image(ByteView image, ImageUse use, Import& import, Warnings& warnings) {
  if (is_ktx2(image)) return cook_ktx2(image, use, import);
  if (is_hdr(image) && use == ImageUse::Asset) return cook_hdr(image, import, warnings);
  const std::optional<ImageHeader> header = read_picture_header(image);
  if (!header) {
    constexpr std::string_view kTaken[] = {"a PNG image", "a JPEG image", "a WebP image", "an AVIF image"};
    if (std::ranges::contains(kTaken, describe_file(image))) return damaged_image("it does not state its size");
    return wrong_type(image, "a PNG, JPEG, WebP, AVIF, TGA, KTX2 or HDR image");
  }
  DW_TRY(check_sides(header->width, header->height));
  return cook_picture(image, *header, use, import);
}

Texture undecoded_texture(DerivedFile file, uint32_t width, uint32_t height) {
  Texture texture{.versions = {{file, width, height}}};
  while (can_shrink(width, height))
    texture.versions.push_back({file, width = (width + 1) / 2, height = (height + 1) / 2});
  return texture;
}

}  // namespace dw
