#include "import/images/radiance.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/color.h"
#include "import/binary.h"
#include "import/images/textures.h"

namespace dw {
namespace {

/// Takes "-Y 512" off the front of a line.
uint32_t take_side(std::string_view& line, std::string_view axis) {
  uint32_t pixels = 0;
  if (!line.starts_with(axis)) return 0;
  line = {std::from_chars(line.begin() + axis.size(), line.end(), pixels).ptr, line.end()};
  return pixels;
}

/// Takes a row of RGBE pixels off the front. It is either plain, or has each channel in runs.
bool take_row(ByteView& rest, Bytes& row) {
  const size_t width = row.size() / 4;
  if (!has_tag(rest, 0, "\x02\x02") || load_big_endian<uint16_t>(rest, 2) != width) {
    if (rest.size() < row.size()) return false;
    std::ranges::copy(rest.first(row.size()), row.begin());
    return rest = rest.subspan(row.size()), true;
  }
  size_t at = 4;
  for (size_t channel = 0; channel < 4; ++channel) {
    for (size_t x = 0; x < width;) {
      const auto packet = load<uint8_t>(rest, at++);
      const bool repeats = packet > 128;
      const size_t count = repeats ? packet - 128 : packet;
      if (count == 0 || x + count > width || !holds(rest, at, repeats ? 1 : count)) return false;
      for (size_t i = 0; i < count; ++i) row[4 * x++ + channel] = rest[at + (repeats ? 0 : i)];
      at += repeats ? 1 : count;
    }
  }
  return rest = rest.subspan(at), true;
}

/// Nine bits for each channel, and five for an exponent that they share.
uint32_t to_texel(const float* rgb) {
  constexpr float kBrightest = 65'408;
  int exponent = 0;
  std::frexp(std::clamp(std::max({rgb[0], rgb[1], rgb[2]}), 0x1p-16F, kBrightest), &exponent);
  auto texel = static_cast<uint32_t>(exponent + 15) << 27;
  for (int i = 0; i < 3; ++i)
    texel |= static_cast<uint32_t>(std::min(std::ldexp(rgb[i], 9 - exponent) + 0.5F, 511.0F)) << (9 * i);
  return texel;
}

}  // namespace

Result<Radiance> decode_hdr(ByteView image) {
  const auto damaged = fail(ErrorCode::Invalid, "the HDR image is cut short or damaged");
  const std::string_view text = as_text(image);
  const size_t gap = text.find("\n\n");
  const size_t end = gap == std::string_view::npos ? gap : text.find('\n', gap + 2);
  if (end == std::string_view::npos) return damaged;
  std::string_view line = text.substr(gap + 2, end - gap - 2);
  const uint32_t height = take_side(line, "-Y ");
  const uint32_t width = take_side(line, " +X ");
  if (width == 0 || height == 0 || text.substr(0, gap).contains("xyze"))
    return fail(ErrorCode::Invalid, "the HDR image is not RGB from the top left corner on; save it again");
  DW_TRY(check_sides(width, height));

  Radiance radiance{width, height};
  ByteView rest = image.subspan(end + 1);
  Bytes row(size_t{4} * width);
  for (uint32_t y = 0; y < height; ++y) {
    if (!take_row(rest, row)) return damaged;
    for (uint32_t x = 0; x < width; ++x) {
      const uint8_t* rgbe = &row[size_t{4} * x];
      // No texel holds more, and sums of these stay finite.
      const int exponent = std::min(rgbe[3] - 136, 8);
      for (int i = 0; i < 3; ++i) radiance.at(x, y)[i] = std::ldexp(static_cast<float>(rgbe[i]), exponent);
    }
  }
  return radiance;
}

Radiance to_radiance(const Picture& picture) {
  Radiance radiance{picture.width, picture.height};
  for (size_t i = 0; i < radiance.samples.size(); ++i)
    radiance.samples[i] = linear_of(picture.samples[i / 3 * 4 + i % 3]);
  return radiance;
}

Bytes to_texels(const Radiance& radiance) {
  Bytes texels(radiance.samples.size() / 3 * 4);
  for (size_t pixel = 0; pixel < texels.size() / 4; ++pixel) {
    const uint32_t texel = to_texel(&radiance.samples[3 * pixel]);
    std::memcpy(&texels[4 * pixel], &texel, sizeof texel);
  }
  return texels;
}

}  // namespace dw
