#include "import/images/decode.h"

#include <algorithm>
#include <csetjmp>
#include <memory>

#include <libexif/exif-data.h>
#include <png.h>
#include <turbojpeg.h>
#include <webp/decode.h>

#include "import/binary.h"
#include "import/images/avif.h"

namespace dw {
namespace {

enum class PngLayout { Rgba8, Grey16 };

struct PngReading {
  ByteView rest;
  std::string cause;
};

/// libpng reports a fault by a long jump back to here, so nothing in this function may need destroying.
bool read_png_rows(png_structp png, png_infop info, PngLayout layout, png_bytepp rows) {
  if (setjmp(png_jmpbuf(png)) != 0) return false;  // NOLINT(cert-err52-cpp)
  png_read_info(png, info);
  png_set_expand(png);
  if (layout == PngLayout::Rgba8) {
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xFF, PNG_FILLER_AFTER);
  } else {
    png_set_expand_16(png);
    png_set_strip_alpha(png);
    png_set_rgb_to_gray(png, PNG_ERROR_ACTION_NONE, -1, -1);
    png_set_swap(png);
  }
  png_set_interlace_handling(png);
  png_read_update_info(png, info);
  png_read_image(png, rows);
  return true;
}

template <class Pixels>
Result<Pixels> decode_png(ByteView image, const ImageHeader& header, PngLayout layout) {
  PngReading reading{image, ""};
  const auto on_fault = [](png_structp png, png_const_charp cause) {
    static_cast<PngReading*>(png_get_error_ptr(png))->cause = cause;
    png_longjmp(png, 1);
  };
  png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &reading, on_fault, [](png_structp, const char*) {});
  png_infop info = png_create_info_struct(png);
  png_set_read_fn(png, &reading.rest, [](png_structp reader, png_bytep into, size_t count) {
    ByteView& rest = *static_cast<ByteView*>(png_get_io_ptr(reader));
    if (count > rest.size()) png_error(reader, "it ends before its last row");
    std::ranges::copy(rest.first(count), into);
    rest = rest.subspan(count);
  });

  Pixels pixels{static_cast<uint32_t>(header.width), static_cast<uint32_t>(header.height)};
  std::vector<png_bytep> rows(pixels.height);
  for (uint32_t y = 0; y < pixels.height; ++y) rows[y] = reinterpret_cast<png_bytep>(pixels.at(0, y));
  const bool is_read = read_png_rows(png, info, layout, rows.data());
  png_destroy_read_struct(&png, &info, nullptr);
  if (!is_read) return damaged_image(reading.cause);
  return pixels;
}

Result<> decode_jpeg(ByteView image, Picture& picture) {
  /// A progressive file can make a decoder pass over its pixels without end.
  constexpr int kMaxScans = 100;
  const std::unique_ptr<void, decltype(&tj3Destroy)> decoder(tj3Init(TJINIT_DECOMPRESS), tj3Destroy);
  const auto cause = [&] { return std::string_view(tj3GetErrorStr(decoder.get())); };
  // Cameras write small faults that every browser passes over.
  const auto fails = [&](int status) {
    return status != 0 &&
           (tj3GetErrorCode(decoder.get()) == TJERR_FATAL || to_lower(cause()).contains("premature end"));
  };
  tj3Set(decoder.get(), TJPARAM_SCANLIMIT, kMaxScans);
  if (fails(tj3DecompressHeader(decoder.get(), image.data(), image.size()))) return damaged_image(cause());
  if (std::cmp_not_equal(tj3Get(decoder.get(), TJPARAM_JPEGWIDTH), picture.width) ||
      std::cmp_not_equal(tj3Get(decoder.get(), TJPARAM_JPEGHEIGHT), picture.height))
    return damaged_image("it states two sizes");

  const bool is_print = tj3Get(decoder.get(), TJPARAM_COLORSPACE) >= TJCS_CMYK;
  if (fails(tj3Decompress8(decoder.get(), image.data(), image.size(), picture.samples.data(), 0,
                           is_print ? TJPF_CMYK : TJPF_RGBA)))
    return damaged_image(cause());
  for (size_t at = 0; is_print && at < picture.samples.size(); at += 4) {
    uint8_t* inks = &picture.samples[at];
    for (int i = 0; i < 3; ++i) inks[i] = static_cast<uint8_t>(inks[i] * inks[3] / 255);
    inks[3] = 255;
  }
  return {};
}

Result<> decode_tga(ByteView image, Picture& picture) {
  const bool has_runs = (image[2] & 8) != 0;
  const size_t size = image[16] / 8;
  const bool starts_at_top = (image[17] & 0x20) != 0;
  size_t at = kTgaHeaderBytes + image[0];
  size_t left_in_run = 0;
  bool repeats = false;
  for (uint32_t row = 0; row < picture.height; ++row) {
    for (uint32_t x = 0; x < picture.width; ++x) {
      if (has_runs && left_in_run == 0) {
        const auto packet = load<uint8_t>(image, at++);
        left_in_run = (packet & 0x7F) + 1;
        repeats = packet >= 0x80;
      }
      if (!holds(image, at, size)) return damaged_image("it ends before its last row");
      const uint8_t* bgra = &image[at];
      std::ranges::copy(size == 1
                            ? std::array<uint8_t, 4>{*bgra, *bgra, *bgra, 255}
                            : std::array<uint8_t, 4>{bgra[2], bgra[1], bgra[0], size == 4 ? bgra[3] : uint8_t{255}},
                        picture.at(x, starts_at_top ? row : picture.height - 1 - row));
      if (!has_runs || --left_in_run == 0 || !repeats) at += size;
    }
  }
  return {};
}

}  // namespace

std::unexpected<Error> damaged_image(std::string_view cause) {
  return fail(ErrorCode::Invalid, "the image is cut short or damaged (", cause, ')');
}

Result<Picture> decode_picture(ByteView image, const ImageHeader& header) {
  if (header.mime_type == "image/png") return decode_png<Picture>(image, header, PngLayout::Rgba8);
  if (header.mime_type == "image/avif") return decode_avif(image);
  Picture picture{static_cast<uint32_t>(header.width), static_cast<uint32_t>(header.height)};
  if (header.mime_type == "image/jpeg") {
    DW_TRY(decode_jpeg(image, picture));
  } else if (header.mime_type == "image/tga") {
    DW_TRY(decode_tga(image, picture));
  } else if (!WebPDecodeRGBAInto(image.data(), image.size(), picture.samples.data(), picture.samples.size(),
                                 static_cast<int>(4 * picture.width))) {
    return damaged_image("or it is an animation");
  }
  return picture;
}

Result<Greys> decode_greys(ByteView png, const ImageHeader& header) {
  return decode_png<Greys>(png, header, PngLayout::Grey16);
}

bool is_deep_grey_png(ByteView image) {
  return is_png(image) && load<uint8_t>(image, 24) == 16 && (load<uint8_t>(image, 25) & 2) == 0;
}

int read_orientation(ByteView image, const ImageHeader& header) {
  if (header.mime_type == "image/avif") return read_avif_orientation(image);
  if (header.mime_type != "image/jpeg") return 1;
  const std::unique_ptr<ExifData, decltype(&exif_data_unref)> exif(
      exif_data_new_from_data(image.data(), static_cast<unsigned>(image.size())), exif_data_unref);
  const ExifEntry* entry = exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
  const int stated = entry && entry->size >= 2 ? exif_get_short(entry->data, exif_data_get_byte_order(exif.get())) : 1;
  return stated >= 1 && stated <= 8 ? stated : 1;
}

Picture upright(const Picture& picture, int orientation) {
  const bool transposes = orientation >= 5;
  const bool reverses_x = std::ranges::contains(std::to_array<int>({2, 3, 7, 8}), orientation);
  const bool reverses_y = std::ranges::contains(std::to_array<int>({3, 4, 6, 7}), orientation);
  Picture turned{transposes ? picture.height : picture.width, transposes ? picture.width : picture.height};
  for (uint32_t y = 0; y < picture.height; ++y) {
    for (uint32_t x = 0; x < picture.width; ++x) {
      const uint8_t* pixel =
          picture.at(reverses_x ? picture.width - 1 - x : x, reverses_y ? picture.height - 1 - y : y);
      std::copy_n(pixel, 4, transposes ? turned.at(y, x) : turned.at(x, y));
    }
  }
  return turned;
}

}  // namespace dw
