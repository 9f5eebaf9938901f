#include <cmath>

#include "assets/heightmap_asset.h"
#include "import/asset_format.h"
#include "import/binary.h"
#include "import/files/file_type.h"
#include "import/images/decode.h"
#include "import/images/textures.h"

namespace dw {
namespace {

constexpr std::string_view kWanted = "a PNG image, or a square of 16-bit heights";

Result<Greys> read_greys(ByteView bytes, Warnings& warnings) {
  if (is_png(bytes)) {
    const std::optional<ImageHeader> header = read_image_header(bytes);
    if (!header) return fail(ErrorCode::Invalid, "the image is cut short or damaged (it does not state its size)");
    DW_TRY(check_sides(header->width, header->height));
    if (load<uint8_t>(bytes, 24) < 16)
      warnings.emplace_back("it has at most 256 heights, so gentle slopes will be terraced; export it with 16 bits");
    if ((load<uint8_t>(bytes, 25) & 2) != 0)
      warnings.emplace_back("it is in colour, of which only the brightness counts");
    return decode_greys(bytes, *header);
  }
  const auto side = static_cast<uint32_t>(std::lround(std::sqrt(static_cast<double>(bytes.size()) / 2)));
  if (bytes.empty() || size_t{2} * side * side != bytes.size() || read_image_header(bytes))
    return wrong_type(bytes, kWanted);
  Greys greys{side, side};
  std::memcpy(greys.samples.data(), bytes.data(), bytes.size());
  return greys;
}

/// Its corners stay where they are, so that neighbours still meet.
Heightmap resampled(const Heightmap& large) {
  Heightmap map{std::min(large.columns, kMaxHeightmapSide), std::min(large.rows, kMaxHeightmapSide), {}};
  for (uint32_t row = 0; row < map.rows; ++row) {
    for (uint32_t column = 0; column < map.columns; ++column) {
      const float height = large.at(static_cast<float>(column) / static_cast<float>(map.columns - 1),
                                    static_cast<float>(row) / static_cast<float>(map.rows - 1));
      map.samples.push_back(static_cast<uint16_t>(std::lround(height)));
    }
  }
  return map;
}

Result<Import> import(ByteView bytes, Age) {
  Warnings warnings;
  Greys greys = DW_TRY(read_greys(bytes, warnings));
  if (std::min(greys.width, greys.height) < 2) return fail(ErrorCode::Invalid, "a heightmap needs 2 × 2 px or more");
  Heightmap map{greys.width, greys.height, std::move(greys.samples)};
  if (!map.is_valid()) {
    map = resampled(map);
    warnings.push_back(
        concat("it is ", greys.width, " × ", greys.height, " px, and is used at ", map.columns, " × ", map.rows));
  }
  const json::object facts{
      {"width", map.columns}, {"height", map.rows}, {"warnings", json::array(warnings.begin(), warnings.end())}};
  return Import{encode_heightmap(std::move(map)), canonical_json(facts)};
}

}  // namespace

AssetFormat heightmap_format() {
  return {.pack = pack_as_it_is, .import = import, .extension_of = [](ByteView bytes) -> std::string_view {
            return is_png(bytes) ? ".png" : ".r16";
          }};
}

}  // namespace dw
