#pragma once

#include "core/bytes.h"
#include "core/error.h"
#include "import/images/image_header.h"

namespace dw {

/// From the top row down.
template <class Sample, size_t kChannels>
struct Raster {
  uint32_t width = 0;
  uint32_t height = 0;
  std::vector<Sample> samples = std::vector<Sample>(size_t{width} * height * kChannels);

  Sample* at(uint32_t x, uint32_t y) { return &samples[(size_t{y} * width + x) * kChannels]; }
  const Sample* at(uint32_t x, uint32_t y) const { return &samples[(size_t{y} * width + x) * kChannels]; }

  /// Each pixel is the mean of four, as in a mipmap.
  Raster halved() const {
    Raster half{(width + 1) / 2, (height + 1) / 2};
    for (uint32_t y = 0; y < half.height; ++y) {
      const uint32_t below = std::min(2 * y + 1, height - 1);
      for (uint32_t x = 0; x < half.width; ++x) {
        const uint32_t right = std::min(2 * x + 1, width - 1);
        for (size_t i = 0; i < kChannels; ++i) {
          const auto sum = at(2 * x, 2 * y)[i] + at(right, 2 * y)[i] + at(2 * x, below)[i] + at(right, below)[i];
          half.at(x, y)[i] = static_cast<Sample>((sum + (std::integral<Sample> ? 2 : 0)) / 4);
        }
      }
    }
    return half;
  }
};

/// RGBA.
using Picture = Raster<uint8_t, 4>;
using Greys = Raster<uint16_t, 1>;

std::unexpected<Error> damaged_image(std::string_view cause);

/// Of a PNG, JPEG, WebP, AVIF or TGA whose header has been read and found within the limits. One that is cut short or
/// damaged is refused.
Result<Picture> decode_picture(ByteView image, const ImageHeader& header);
/// Of such a PNG, at its full depth.
Result<Greys> decode_greys(ByteView png, const ImageHeader& header);

bool is_deep_grey_png(ByteView image);

/// EXIF's number for how a camera was held: 1 for upright.
int read_orientation(ByteView image, const ImageHeader& header);
Picture upright(const Picture& picture, int orientation);

}  // namespace dw
