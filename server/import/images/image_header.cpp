#include "import/images/image_header.h"

#include <algorithm>

#include "import/binary.h"

namespace dw {
namespace {

ImageHeader read_png(ByteView image) {
  if (!has_tag(image, 12, "IHDR")) return {};
  return {"image/png", load_big_endian<uint32_t>(image, 16), load_big_endian<uint32_t>(image, 20)};
}

/// Steps from marker to marker, because a thumbnail inside one has a frame header of its own.
ImageHeader read_jpeg(ByteView image) {
  for (size_t at = 2; holds(image, at, 2);) {
    const uint8_t marker = image[at + 1];
    const bool is_filler = image[at] != 0xFF || marker == 0xFF || marker == 0;
    const bool has_no_data = marker == 0x01 || (marker >= 0xD0 && marker <= 0xD9);
    const bool is_frame = (marker & 0xF0) == 0xC0 && marker != 0xC4 && marker != 0xC8 && marker != 0xCC;
    if (is_filler || has_no_data) {
      ++at;
    } else if (is_frame) {
      return {"image/jpeg", load_big_endian<uint16_t>(image, at + 7), load_big_endian<uint16_t>(image, at + 5)};
    } else {
      at += 2 + load_big_endian<uint16_t>(image, at + 2);
    }
  }
  return {};
}

ImageHeader read_webp(ByteView image) {
  constexpr std::string_view kType = "image/webp";
  const auto bits = [&](size_t offset, int shift, int count) -> size_t {
    return load<uint32_t>(image, offset) >> shift & ((1U << count) - 1);
  };
  if (has_tag(image, 12, "VP8 ")) return {kType, bits(26, 0, 14), bits(26, 16, 14)};
  if (has_tag(image, 12, "VP8L")) return {kType, bits(21, 0, 14) + 1, bits(21, 14, 14) + 1};
  if (has_tag(image, 12, "VP8X")) return {kType, bits(24, 0, 24) + 1, bits(26, 8, 24) + 1};
  return {};
}

/// Calls `use` with the contents of each ISO media box of one type.
template <class Use>
void for_each_box(ByteView boxes, std::string_view type, Use use) {
  constexpr size_t kHeaderBytes = 8;
  for (size_t size = 0; (size = load_big_endian<uint32_t>(boxes, 0)) >= kHeaderBytes && size <= boxes.size();) {
    if (has_tag(boxes, 4, type)) use(boxes.first(size).subspan(kHeaderBytes));
    boxes = boxes.subspan(size);
  }
}

/// The largest of the sizes that its items state.
ImageHeader read_avif(ByteView image) {
  ImageHeader header{"image/avif"};
  const auto read_extents = [&](ByteView extents) {
    header.width = std::max<size_t>(header.width, load_big_endian<uint32_t>(extents, 4));
    header.height = std::max<size_t>(header.height, load_big_endian<uint32_t>(extents, 8));
  };
  for_each_box(image, "meta", [&](ByteView meta) {
    const ByteView after_version = meta.subspan(std::min<size_t>(4, meta.size()));
    for_each_box(after_version, "iprp", [&](ByteView properties) {
      for_each_box(properties, "ipco", [&](ByteView list) { for_each_box(list, "ispe", read_extents); });
    });
  });
  return header;
}

std::optional<ImageHeader> read_tga(ByteView image) {
  if (image.size() < kTgaHeaderBytes || image[1] != 0) return std::nullopt;
  const int kind = image[2] & ~8;
  const bool is_known = kind == 2 ? image[16] == 24 || image[16] == 32 : kind == 3 && image[16] == 8;
  const ImageHeader header{"image/tga", load<uint16_t>(image, 12), load<uint16_t>(image, 14)};
  return is_known && header.width > 0 && header.height > 0 ? std::optional(header) : std::nullopt;
}

}  // namespace

std::optional<ImageHeader> read_image_header(ByteView image) {
  ImageHeader header;
  if (has_tag(image, 0, "\x89PNG\r\n\x1A\n")) header = read_png(image);
  if (has_tag(image, 0, "\xFF\xD8\xFF")) header = read_jpeg(image);
  if (has_tag(image, 0, "RIFF") && has_tag(image, 8, "WEBP")) header = read_webp(image);
  if (header.mime_type.empty() && has_tag(image, 4, "ftypavif")) header = read_avif(image);
  return header.width > 0 && header.height > 0 ? std::optional(header) : std::nullopt;
}

std::optional<ImageHeader> read_picture_header(ByteView image) {
  return read_image_header(image).or_else([&] { return read_tga(image); });
}

}  // namespace dw
