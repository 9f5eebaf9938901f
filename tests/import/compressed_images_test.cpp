// KTX2 and AVIF. Each picture is red on the left, and on the right green above blue.
// Basis Universal's encoder made the files in images/.

#include <avif/avif_cxx.h>

#include "assets/image_asset.h"
#include "core/random.h"
#include "gltf_builder.h"
#include "import/asset_format.h"
#include "import/binary.h"
#include "import/images/basis.h"
#include "presentation/scene/planning/textures.h"
#include "reflect/codec.h"
#include "support/repository.h"

namespace dw {
namespace {

using testing::ElementsAre;

Bytes fixture(std::string_view name) {
  return must(read_asset_file(in_repository("tests/import/images") / name, "a fixture"));
}
Result<Import> import(ByteView file) { return format_of(AssetKind::Image).import(file, Age::New); }
Texture texture_of(const Import& made) { return decode<CookedImage>(made.cooked).value().texture; }

/// Of each quarter, from the top left: the initial of its colour, in lower case if it is partly clear.
std::string quarters_of(const Picture& picture) {
  std::string letters;
  for (const uint32_t quarter : {0, 1, 2, 3}) {
    const uint8_t* pixel =
        picture.at(picture.width * (1 + quarter % 2 * 2) / 4, picture.height * (1 + quarter / 2 * 2) / 4);
    const uint8_t* full = std::find_if(pixel, pixel + 3, [](uint8_t channel) { return channel > 220; });
    letters += (pixel[3] > 220 ? "RGB?" : "rgb?")[full - pixel];
  }
  return letters;
}

/// Each as a page would decode it.
std::vector<std::string> versions_of(ByteView file) {
  const Import made = must(import(file));
  std::vector<std::string> versions;
  for (const auto& [derived, width, height, format] : texture_of(made).versions) {
    const ByteView bytes = derived.hash == sha256(file) ? file : made.derived.at(derived.hash);
    const bool is_ktx2 = format == TextureFormat::Ktx2;
    const ImageHeader header = is_ktx2 ? ImageHeader{"image/ktx2"} : read_image_header(bytes).value();
    const Picture picture = must(is_ktx2 ? decode_basis(bytes) : decode_picture(bytes, header));
    EXPECT_EQ(std::pair(picture.width, picture.height), std::pair(width, height));
    versions.push_back(concat(header.mime_type.substr(6), ' ', width, 'x', height, ' ', quarters_of(picture)));
  }
  return versions;
}

TEST(Ktx2, ItsMipmapsAreItsVersionsAndPicturesTakeOverWhereTheyEnd) {
  EXPECT_THAT(versions_of(fixture("uastc-plain.ktx2")), ElementsAre("ktx2 16x16 RGRb"));
  EXPECT_THAT(versions_of(fixture("etc1s-mipmaps.ktx2")),
              ElementsAre("ktx2 512x256 RGRb", "ktx2 256x128 RGRb", "ktx2 128x64 RGRb"));
  EXPECT_THAT(versions_of(fixture("uastc-mipmaps.ktx2")),
              ElementsAre("ktx2 520x264 RGRB", "ktx2 260x132 RGRB", "webp 130x66 RGRB", "webp 65x33 RGRB"));
}

TEST(Ktx2, ThoseWithoutMipmapsFitAPhonesBudget) {
  const Texture wide = texture_of(must(import(fixture("etc1s-wide.ktx2"))));
  std::vector<SceneTexture> textures(3000, SceneTexture{&wide, AssetKind::Image, {}});
  fit_budgets(textures);
  uint64_t total = 0;
  for (const SceneTexture& texture : textures) total += texture.memory_for(DeviceTier::Phone);
  EXPECT_LE(total, 128U << 20);
  EXPECT_GT(total, 127U << 20);
  EXPECT_EQ(wide.versions[textures[0].chosen[std::to_underlying(DeviceTier::Desktop)]].format, TextureFormat::Ktx2);
}

TEST(Ktx2, OneWithASoundLayoutAndADamagedMipmapIsRefused) {
  const auto spoiled = [](std::string_view name, size_t level, uint8_t filler) {
    Bytes file = fixture(name);
    const size_t entry = 80 + 24 * level;
    std::ranges::fill(std::span(file).subspan(load<uint64_t>(file, entry), load<uint64_t>(file, entry + 8)), filler);
    return import(file);
  };
  EXPECT_THAT(spoiled("uastc-mipmaps.ktx2", 0, 0), FailsWith(ErrorCode::Invalid, "damaged (mipmap 0"));
  EXPECT_THAT(spoiled("uastc-mipmaps.ktx2", 5, 0), FailsWith(ErrorCode::Invalid, "damaged (mipmap 5"));
  // No kind of block begins so.
  EXPECT_THAT(spoiled("uastc-plain.ktx2", 0, 0x45), FailsWith(ErrorCode::Invalid, "damaged"));
  EXPECT_THAT(spoiled("etc1s-mipmaps.ktx2", 0, 0), FailsWith(ErrorCode::Invalid, "damaged"));
}

TEST(Ktx2, WhateverIsAcceptedOfAScrambledFileCanBeDecoded) {
  Random random(7);
  int refused = 0;
  for (int trial = 0; trial < 40; ++trial) {
    Bytes file = fixture(trial % 2 == 0 ? "etc1s-mipmaps.ktx2" : "uastc-mipmaps.ktx2");
    for (int fault = 0; fault < 3; ++fault) file[random.next() % file.size()] = static_cast<uint8_t>(random.next());
    if (import(file)) {
      EXPECT_FALSE(versions_of(file).empty()) << trial;
    } else {
      ++refused;
    }
  }
  EXPECT_GT(refused, 10);
}

Bytes avif(uint8_t quarter_turns = 0, std::optional<uint8_t> mirror_axis = std::nullopt,
           std::optional<avifCropRect> crop = std::nullopt) {
  Picture picture{256, 64};
  for (uint32_t y = 0; y < picture.height; ++y) {
    for (uint32_t x = 0; x < picture.width; ++x) {
      const int channel = x < 128 ? 0 : y < 32 ? 1 : 2;
      picture.at(x, y)[channel] = 255;
      picture.at(x, y)[3] = channel == 2 ? 128 : 255;
    }
  }
  const avif::ImagePtr image(avifImageCreate(picture.width, picture.height, 10, AVIF_PIXEL_FORMAT_YUV420));
  avifRGBImage rgba;
  avifRGBImageSetDefaults(&rgba, image.get());
  rgba.depth = 8;
  rgba.pixels = picture.samples.data();
  rgba.rowBytes = 4 * picture.width;
  EXPECT_EQ(avifImageRGBToYUV(image.get(), &rgba), AVIF_RESULT_OK);
  image->transformFlags = (quarter_turns > 0 ? AVIF_TRANSFORM_IROT : 0) | (mirror_axis ? AVIF_TRANSFORM_IMIR : 0);
  image->irot.angle = quarter_turns;
  image->imir.axis = mirror_axis.value_or(0);
  if (crop) {
    avifDiagnostics why;
    image->transformFlags |= AVIF_TRANSFORM_CLAP;
    EXPECT_TRUE(avifCleanApertureBoxFromCropRect(&image->clap, &*crop, picture.width, picture.height, &why));
  }

  const avif::EncoderPtr encoder(avifEncoderCreate());
  encoder->speed = AVIF_SPEED_FASTEST;
  avifRWData written{};
  EXPECT_EQ(avifEncoderWrite(encoder.get(), image.get(), &written), AVIF_RESULT_OK);
  Bytes file(written.data, written.data + written.size);
  avifRWDataFree(&written);
  return file;
}

TEST(Avif, ItHasSmallerVersionsAndIsTurnedAsItAsks) {
  EXPECT_THAT(versions_of(avif()), ElementsAre("avif 256x64 RGRb", "webp 128x32 RGRb"));
  EXPECT_TRUE(texture_of(must(import(avif()))).has_alpha);
  // Anticlockwise, and then mirrored.
  EXPECT_EQ(versions_of(avif(1)).front(), "webp 64x256 GbRR");
  EXPECT_EQ(versions_of(avif(2)).front(), "webp 256x64 bRGR");
  EXPECT_EQ(versions_of(avif(3)).front(), "webp 64x256 RRbG");
  EXPECT_EQ(versions_of(avif(0, 0)).front(), "webp 256x64 RbRG");
  EXPECT_EQ(versions_of(avif(1, 0)).front(), "webp 64x256 RRGb");
  EXPECT_EQ(versions_of(avif(1, 1)).front(), "webp 64x256 bGRR");
}

TEST(Avif, EveryVersionIsCroppedAsItAsks) {
  EXPECT_THAT(versions_of(avif(0, std::nullopt, avifCropRect{48, 32, 160, 32})),
              ElementsAre("webp 160x32 RbRb", "webp 80x16 RbRb"));
}

TEST(Avif, OneThatIsCutShortOrDamagedIsRefused) {
  Bytes file = avif();
  EXPECT_THAT(import(ByteView(file).first(file.size() - 10)), FailsWith(ErrorCode::Invalid, "cut short or damaged"));
  std::ranges::fill(std::span(file).subspan(as_text(file).find("mdat") + 4), 0xFF);
  EXPECT_THAT(import(file), FailsWith(ErrorCode::Invalid, "cut short or damaged"));
}

}  // namespace
}  // namespace dw
