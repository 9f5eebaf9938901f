#include "import/images/avif.h"

#include <avif/avif_cxx.h>

#include "import/limits.h"

namespace dw {
namespace {

Result<avif::DecoderPtr> open_avif(ByteView image) {
  avif::DecoderPtr decoder(avifDecoderCreate());
  decoder->imageDimensionLimit = kMaxTextureSidePixels;
  // Early encoders left out boxes that browsers do without.
  decoder->strictFlags = AVIF_STRICT_DISABLED;
  avifResult result = avifDecoderSetIOMemory(decoder.get(), image.data(), image.size());
  if (result == AVIF_RESULT_OK) result = avifDecoderParse(decoder.get());
  if (result != AVIF_RESULT_OK) return damaged_image(avifResultToString(result));
  return decoder;
}

}  // namespace

Result<Picture> decode_avif(ByteView image) {
  const avif::DecoderPtr decoder = DW_TRY(open_avif(image));
  avifResult result = avifDecoderNextImage(decoder.get());
  if (result != AVIF_RESULT_OK) return damaged_image(avifResultToString(result));

  Picture picture{decoder->image->width, decoder->image->height};
  avifRGBImage rgba;
  avifRGBImageSetDefaults(&rgba, decoder->image);
  rgba.depth = 8;
  rgba.pixels = picture.samples.data();
  rgba.rowBytes = 4 * picture.width;
  result = avifImageYUVToRGB(decoder->image, &rgba);
  if (result != AVIF_RESULT_OK) return damaged_image(avifResultToString(result));
  avifCropRect crop;
  const bool is_cropped = (decoder->image->transformFlags & AVIF_TRANSFORM_CLAP) != 0 &&
                          avifCropRectFromCleanApertureBox(&crop, &decoder->image->clap, picture.width, picture.height,
                                                           &decoder->diag) != 0;
  if (!is_cropped) return picture;
  Picture part{crop.width, crop.height};
  for (uint32_t y = 0; y < part.height; ++y) std::copy_n(picture.at(crop.x, crop.y + y), 4 * part.width, part.at(0, y));
  return part;
}

int read_avif_orientation(ByteView image) {
  /// By quarter turns, and then by mirroring: none, top to bottom, left to right.
  constexpr int kOrientations[4][3] = {{1, 4, 2}, {8, 5, 7}, {3, 2, 4}, {6, 7, 5}};
  const Result<avif::DecoderPtr> decoder = open_avif(image);
  if (!decoder) return 1;
  const avifImage& stated = *(*decoder)->image;
  const int turns = (stated.transformFlags & AVIF_TRANSFORM_IROT) != 0 ? stated.irot.angle % 4 : 0;
  const int mirroring = (stated.transformFlags & AVIF_TRANSFORM_IMIR) != 0 ? 1 + stated.imir.axis % 2 : 0;
  return kOrientations[turns][mirroring];
}

}  // namespace dw
