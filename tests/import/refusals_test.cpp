#include "gltf_builder.h"
#include "import/images/image_header.h"
#include "import/limits.h"

namespace dw {
namespace {

using namespace std::string_view_literals;

std::string repeated(std::string_view element, size_t count) {
  std::string list = concat("[", element);
  while (--count > 0) list += concat(",", element);
  return list + "]";
}

TEST(Refusals, OtherFilesAreNamed) {
  const std::pair<std::string_view, const char*> files[] = {
      {"Kaydara FBX Binary", "an FBX file"},
      {"PK\x03\x04", "a ZIP archive"},
      {"", "an empty file"},
      {"hello", "not a glTF 2.0 model"},
      {R"({"format": 1})", "JSON, but not a glTF model"},
      {R"({"asset": {"version": "2.0"},})", "JSON is malformed"},
      {"glTF\1\0\0\0\x0C\0\0\0"sv, "version 1 .glb"},
  };
  for (const auto& [file, message] : files) {
    EXPECT_THAT(import_model(as_bytes(file)), FailsWith(ErrorCode::Invalid, message));
  }
}

TEST(Refusals, EveryTruncatedGlbIsRefused) {
  const Bytes file = GltfBuilder().glb();
  for (size_t size = 4; size < file.size(); ++size) {
    EXPECT_THAT(import_model(ByteView(file).first(size)), FailsWith(ErrorCode::Invalid, "cut short"));
  }
}

TEST(Refusals, AFaultIsNamedWithItsPlace) {
  const std::array<const char*, 3> faults[] = {
      {"/asset/version", R"("1.0")", R"(glTF version "1.0")"},
      {"/asset/minVersion", R"("2.1")", R"(glTF version "2.1")"},
      {"/extensionsRequired", R"(["KHR_materials_unlit", "ACME_fur"])", R"(extension "ACME_fur")"},
      {"/buffers/0/byteLength", "40", "buffers[0]: needs 40 bytes, but has 36"},
      {"/buffers/0/uri", R"("data:;base64,@@")", "not valid base64"},
      {"/bufferViews/0/byteOffset", "4294967295", "bufferViews[0]: reaches past the end"},
      {"/bufferViews/0/byteOffset", "-1", "expected a whole number"},
      {"/bufferViews/0/byteStride", "4", "longer than its buffer view's byteStride"},
      {"/accessors/0/count", "4", "accessors[0]: reaches past the end"},
      {"/accessors/0/componentType", "5124", "not a component type"},
      {"/accessors/0/type", R"("VEC2")", "POSITION: expected 3 numbers"},
      {"/meshes/0/primitives/0/attributes/NORMAL", "1", "NORMAL: refers to entry 1 of a list of 1"},
      {"/meshes/0/primitives/0/indices", "0", "indices must be single unsigned integers"},
      {"/meshes/0/primitives/0/mode", "7", "not a primitive mode"},
      {"/meshes/0/primitives/0/material", "0", "material: refers to entry 0"},
      {"/meshes/0/primitives/0/extensions/KHR_draco_mesh_compression/bufferView", "0", "Draco data is damaged"},
      {"/nodes/0/mesh", "1", "nodes[0].mesh: refers to entry 1"},
      {"/nodes/0/scale", "[1, 1]", "expected 3 numbers"},
      {"/nodes/0/children", "[0]", "cycle"},
      {"/nodes", R"([{}, {"children": [2]}, {"children": [1]}])", "nodes[1]: its ancestors form a cycle"},
      {"/nodes", R"([{"children": [1, 1]}, {}])", "node 1 already has a parent"},
      {"/nodes", R"([{}, {"children": [0]}])", "node 0 is not a root"},
      {"/scenes", "[]", "no scene"},
      {"/scene", "1", "scene: refers to entry 1"},
      {"/skins/0/joints", "[]", "has no joints"},
      {"/textures/0/source", "0", "source: refers to entry 0"},
  };
  for (const auto& [pointer, value, message] : faults) {
    EXPECT_THAT(GltfBuilder().set(pointer, value).import(), FailsWith(ErrorCode::Invalid, message));
  }
}

TEST(Refusals, VerticesMustExistAndBeFinite) {
  GltfBuilder file;
  file.primitive("/indices", file.accessor<uint32_t>("SCALAR", {0, 1, 3}));
  EXPECT_THAT(file.import(), FailsWith(ErrorCode::Invalid, "past the last of its 3 vertices"));
  file.primitive("/attributes/POSITION", file.floats("VEC3", {0, 0, NAN}));
  EXPECT_THAT(file.import(), FailsWith(ErrorCode::Invalid, "not finite"));
}

TEST(Refusals, WhatOnlyTheRendererReadsIsCheckedToo) {
  GltfBuilder sound;
  sound.primitive("/attributes/TEXCOORD_0", sound.floats("VEC2", {0, 0, 1, 0, 0, 1}));
  sound.primitive("/attributes/COLOR_0", "0").primitive("/attributes/_HEAT", "1").primitive("/material", "0");
  sound.primitive("/targets/0/TANGENT", "0").set("/materials/0/name", R"("Bark")").set("/textures/0", "{}");
  sound.floats("VEC3", {0, 0, 1});
  EXPECT_TRUE(check_drawable(sound.glb()).has_value());

  const std::array<const char*, 3> faults[] = {
      {"/materials/0/normalTexture/index", "1", "normalTexture: texture 1 is missing from the model"},
      {"/materials/0/extensions/KHR_materials_sheen/sheenColorTexture/index", "0", "texture 0 has no PNG"},
      {"/meshes/0/primitives/0/attributes/NORMAL", "2", "NORMAL: has a count of 1, but POSITION has 3"},
      {"/meshes/0/primitives/0/attributes/NORMAL", "1", R"(NORMAL: expected VEC3, not "VEC2")"},
      {"/meshes/0/primitives/0/attributes/TEXCOORD_1", "0", R"(TEXCOORD_1: expected VEC2, not "VEC3")"},
      {"/meshes/0/primitives/0/attributes/COLOR_0", "1", R"(COLOR_0: expected VEC3 or VEC4, not "VEC2")"},
      {"/meshes/0/primitives/0/targets/0/NORMAL", "2", "targets[0].NORMAL: has a count of 1"},
  };
  for (const auto& [pointer, value, message] : faults) {
    const Bytes file = GltfBuilder(sound).set(pointer, value).glb();
    EXPECT_THAT(check_drawable(file), FailsWith(ErrorCode::Invalid, message));
    EXPECT_TRUE(import_model(file).has_value()) << "one that is already stored goes on compiling";
  }
}

TEST(Refusals, ImportFollowsNoUri) {
  for (const char* pointer : {"/buffers/0/uri", "/images/0/uri"}) {
    EXPECT_THAT(GltfBuilder().set(pointer, R"("a%20b")").import(),
                FailsWith(ErrorCode::NotFound, R"("a b" is missing)"));
  }
}

TEST(Limits, EachIsNamedWhenPassed) {
  const std::array<std::string, 3> excesses[] = {
      {"/nodes", repeated("{}", kMaxModelNodes + 1), "32768 nodes"},
      {"/materials", repeated("{}", kMaxModelMaterials + 1), "16384 materials"},
      {"/animations", repeated("{}", kMaxModelClips + 1), "1024 clips"},
      {"/skins/0/joints", repeated("0", kMaxModelJoints + 1), "4096 joints"},
      {"/nodes/0/scale", "[2e9, 1, 1]", "from the origin"},
      {"/accessors/1", R"({"type": "MAT4", "componentType": 5126, "count": 4000000000})", "decoded data"},
  };
  for (const auto& [pointer, value, message] : excesses) {
    EXPECT_THAT(GltfBuilder().set(pointer, value).import(), FailsWith(ErrorCode::Limit, message));
  }
  EXPECT_THAT(import_model(Bytes(kMaxAssetBytes + 1)), FailsWith(ErrorCode::Limit, "64 MiB"));
  EXPECT_THAT(import_model(as_bytes("{" + std::string(kMaxGltfJsonValues, ','))),
              FailsWith(ErrorCode::Limit, "values"));
}

TEST(Limits, TrianglesAreCountedAfterInstancing) {
  GltfBuilder file;
  file.set("/accessors/0", R"({"type": "VEC3", "componentType": 5126, "count": 3000})");
  file.set("/accessors/1", R"({"type": "VEC3", "componentType": 5126, "count": 1000})");
  file.set("/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/TRANSLATION", "1");
  EXPECT_EQ(must(file.import()).meshes.at(0).copies(), kMaxModelTriangles / 1000);
  EXPECT_THAT(file.set("/accessors/1/count", "1001").import(), FailsWith(ErrorCode::Limit, "1000000 triangles"));
  EXPECT_THAT(file.set("/accessors/1/count", "65537").import(), FailsWith(ErrorCode::Limit, "65536 instances"));
  file.primitive("/mode", "0").set("/accessors/1/count", "2001");
  EXPECT_THAT(file.import(), FailsWith(ErrorCode::Limit, "6000000 vertices"));
}

TEST(Limits, KeysAreCountedForEverySamplerThatSharesThem) {
  GltfBuilder file;
  file.set("/accessors/1", R"({"type": "SCALAR", "componentType": 5126, "count": 2000})");
  file.set("/animations/0/samplers", repeated(R"({"input": 1, "output": 1})", 1001));
  EXPECT_THAT(file.import(), FailsWith(ErrorCode::Limit, "2000000 animation keys"));
}

Result<Model> import_textures(const std::vector<Bytes>& images) {
  GltfBuilder file;
  for (size_t i = 0; i < images.size(); ++i) {
    file.set("/images/-", concat(R"({"name": "Bark", "bufferView": )", file.view(images[i]), "}"));
    file.set("/textures/-", concat(R"({"source": )", i, "}"));
  }
  return file.import();
}

TEST(Textures, SizeIsLimitedOnEachSideAndInTotal) {
  const Bytes largest = png(8192, 8192);
  EXPECT_TRUE(import_textures({largest, largest, largest, largest}).has_value());
  EXPECT_THAT(import_textures({largest, largest, largest, largest, png(1, 1)}), FailsWith(ErrorCode::Limit, "pixels"));
  EXPECT_THAT(import_textures({png(8193, 2)}), FailsWith(ErrorCode::Limit, R"("Bark" is 8193 × 2 px)"));
  EXPECT_THAT(import_textures({png(2, 8193)}), FailsWith(ErrorCode::Limit, "2 × 8193 px"));
  EXPECT_THAT(import_textures({to_bytes(as_bytes("<svg/>"))}), FailsWith(ErrorCode::Invalid, "not a PNG"));
}

TEST(Textures, SizesAreReadFromEveryKindOfHeader) {
  const std::string_view images[] = {
      // A progressive JPEG, after a segment that holds a thumbnail's frame header.
      "\xFF\xD8\xFF\xE1\0\x0B\xFF\xC0\0\x11\x08\0\1\0\1\xFF\xFF\xC2\0\x11\x08\0\xC8\x01\x2C"sv,
      "RIFF\0\0\0\0WEBPVP8 \0\0\0\0\0\0\0\x9D\x01\x2A\x2C\x01\xC8\0"sv,
      "RIFF\0\0\0\0WEBPVP8L\0\0\0\0\x2F\x2B\xC1\x31\0"sv,
      "RIFF\0\0\0\0WEBPVP8X\0\0\0\0\0\0\0\0\x2B\x01\0\xC7\0\0"sv,
      "\0\0\0\14ftypavif\0\0\0\x30meta\0\0\0\0\0\0\0\x24iprp\0\0\0\x1Cipco\0\0\0\x14ispe\0\0\0\0\0\0\x01\x2C\0\0\0\xC8"sv,
  };
  for (const std::string_view image : images) {
    const ImageHeader header = read_image_header(as_bytes(image)).value_or(ImageHeader{});
    EXPECT_EQ(concat(header.width, " by ", header.height), "300 by 200") << quote(image);
  }
}

}  // namespace
}  // namespace dw
