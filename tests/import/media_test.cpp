// Images, sounds and heightmaps.

#include "assets/heightmap_asset.h"
#include "assets/image_asset.h"
#include "assets/sound_asset.h"
#include "core/color.h"
#include "gltf_builder.h"
#include "import/asset_format.h"
#include "import/images/image_header.h"
#include "reflect/codec.h"
#include "support/repository.h"
#include "support/sample_models.h"

namespace dw {
namespace {

using enum AssetKind;

Bytes file_at(const std::filesystem::path& path) { return must(read_asset_file(path, "a fixture")); }
Bytes from_zoo(std::string_view name) { return file_at(in_repository("games/engine-zoo") / name); }
Result<Import> import(AssetKind kind, ByteView file) { return format_of(kind).import(file, Age::New); }
json::value facts_of(AssetKind kind, ByteView file) { return json::parse(must(import(kind, file)).facts); }

TEST(Images, EachSmallerVersionIsAFileOfItsStatedSize) {
  const Bytes file = from_zoo("images/fair-weather.png");
  const Import made = must(import(Image, file));
  const std::vector<TextureVersion> versions = decode<CookedImage>(made.cooked).value().texture.versions;
  ASSERT_EQ(versions.size(), 4U);
  EXPECT_EQ(versions[0].file.hash, sha256(file));
  for (uint32_t level = 1; level < versions.size(); ++level) {
    const ImageHeader header = read_image_header(made.derived.at(versions[level].file.hash)).value();
    EXPECT_EQ(concat(header.width, ' ', header.height), concat(1024 >> level, ' ', 512 >> level));
    EXPECT_EQ(versions[level].width, header.width);
  }
  EXPECT_EQ(must(import(Image, file)).cooked, made.cooked);
}

TEST(Images, OnlyOneWithClearPixelsHasAlphaAndOnlyOneOfTwoToOneIsASky) {
  const auto cook = [](std::string_view name) {
    return decode<CookedImage>(must(import(Image, from_zoo(name))).cooked).value();
  };
  EXPECT_TRUE(cook("images/leaf.png").texture.has_alpha);
  EXPECT_FALSE(cook("images/noon.png").texture.has_alpha);
  EXPECT_FALSE(cook("images/noon.png").daylight);
  const Color zenith = cook("images/fair-weather.png").daylight.value().zenith;
  EXPECT_GT(zenith & 0xFF, (zenith >> 16) + 50);
}

TEST(Images, TheSunOfAnHdrSkyIsWhereItsBrightestPixelsAre) {
  // Three quarters of the way across is +X, and a quarter of the way down is 45° up.
  std::string file = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 32 +X 64\n";
  for (int pixel = 0; pixel < 64 * 32; ++pixel) {
    const bool is_sun = (pixel % 64 == 47 || pixel % 64 == 48) && (pixel / 64 == 7 || pixel / 64 == 8);
    file += is_sun ? "\x80\x80\x80\x8C" : "\x80\x80\x80\x80";
  }
  const CookedImage sky = decode<CookedImage>(must(import(Image, as_bytes(file))).cooked).value();
  EXPECT_GT(Vec3(sky.daylight.value().sun.value()).Dot(Vec3(1, 1, 0).Normalized()), 0.99F);
}

TEST(Images, AnHdrSkyIsDimmedIfItWouldDazzleAndNeverBrightened) {
  const auto zenith = [](char exponent) {
    std::string file = "#?RADIANCE\n\n-Y 16 +X 32\n";
    for (int pixel = 0; pixel < 32 * 16; ++pixel) file += concat("\x80\x80\x80", exponent);
    return decode<CookedImage>(must(import(Image, as_bytes(file))).cooked).value().daylight.value().zenith;
  };
  EXPECT_EQ(zenith('\x83'), zenith('\x88'));
  EXPECT_NEAR(to_linear(zenith('\x88')).GetX(), 0.55, 0.01);
  EXPECT_NEAR(to_linear(zenith('\x7C')).GetX(), 1.0 / 32, 0.002);
}

TEST(Media, AFileOfAnotherKindIsRefusedAsWhatItIs) {
  const Bytes image = from_zoo("images/turf.png");
  const Bytes sound = from_zoo("sounds/gravel.mp3");
  EXPECT_THAT(import(Image, sound), FailsWith(ErrorCode::Invalid, "an MP3 sound"));
  EXPECT_THAT(import(Sound, image), FailsWith(ErrorCode::Invalid, "a PNG image"));
  EXPECT_THAT(import(Heightmap, from_zoo("models/dish.glb")), FailsWith(ErrorCode::Invalid, "glTF"));
  for (const AssetKind kind : {Image, Sound, Heightmap}) {
    EXPECT_THAT(import(kind, {}), FailsWith(ErrorCode::Invalid, "empty"));
    EXPECT_THAT(import(kind, as_bytes("<!DOCTYPE html><p>Sign in")), FailsWith(ErrorCode::Invalid, "HTML"));
  }
  for (const AssetKind kind : {Image, Heightmap})
    EXPECT_THAT(import(kind, png(20'000, 20'000)), FailsWith(ErrorCode::Limit, "20000 × 20000 px"));
}

TEST(Media, ARealFileThatIsCutShortAnywhereIsRefused) {
  DW_NEEDS_SAMPLE_MODELS();
  const std::pair<AssetKind, const char*> files[] = {
      {Image, "obj/dungeon_texture.png"},
      {Image, "pbr/chair_colour.jpg"},
      {Image, "sky/dawn.hdr"},
      {Image, "ktx2/AnisotropyBarnLamp/AnisotropyBarnLamp_normalbump.ktx2"},
      {Sound, "sound/coin.ogg"},
      {Sound, "sound/confirmation_001.wav"},
      {Heightmap, "terrain/heightmap_16bit.png"},
  };
  for (const auto& [kind, name] : files) {
    const Bytes file = file_at(sample_art(name));
    EXPECT_TRUE(import(kind, file).has_value()) << name;
    for (const size_t percent : {1, 37, 90})
      EXPECT_THAT(import(kind, ByteView(file).first(file.size() * percent / 100)),
                  FailsWith(ErrorCode::Invalid, "cut short"))
          << name << percent;
  }
}

TEST(Sounds, RealOnesHaveTheirLengthsAndAWalkHasItsSteps) {
  DW_NEEDS_SAMPLE_MODELS();
  const auto cook = [](std::string_view name) {
    return decode<CookedSound>(must(import(Sound, file_at(sample_art("sound") / name))).cooked).value();
  };
  EXPECT_EQ(cook("chime1.mp3").type, "mpeg");
  EXPECT_EQ(cook("confirmation_001.wav").type, "wav");
  EXPECT_NEAR(cook("speech-5703-47212-0000.ogg").seconds, 14.84, 0.01);
  EXPECT_GT(cook("walking.ogg").takes.size(), 1U);
}

TEST(Sounds, StepsWithSilenceBetweenThemAreTakes) {
  const std::vector<float> takes =
      decode<CookedSound>(must(import(Sound, from_zoo("sounds/gravel.mp3"))).cooked).value().takes;
  ASSERT_EQ(takes.size(), 4U);
  for (size_t take = 0; take < takes.size(); ++take) EXPECT_NEAR(takes[take], 0.4 * static_cast<double>(take), 0.03);
  EXPECT_EQ(facts_of(Sound, from_zoo("sounds/ramble.mp3")).at("takes"), 1);
}

TEST(Heightmaps, OneOfEightBitsOrInColourIsWarnedOf) {
  EXPECT_EQ(canonical_json(facts_of(Heightmap, from_zoo("heightmaps/headland.png"))),
            R"({"height":129,"warnings":[],"width":129})");
  EXPECT_THAT(canonical_json(facts_of(Heightmap, from_zoo("images/turf.png"))),
              testing::AllOf(testing::HasSubstr("16 bits"), testing::HasSubstr("in colour")));
  EXPECT_EQ(facts_of(Heightmap, raw<uint16_t>({0, 1, 2, 3, 4, 5, 6, 7, 8})).at("width"), 3);
}

}  // namespace
}  // namespace dw
