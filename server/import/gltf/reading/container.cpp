#include "import/gltf/reading/container.h"

#include <algorithm>

#include <boost/json/parse.hpp>

#include "import/binary.h"
#include "import/files/file_type.h"
#include "import/limits.h"

namespace dw::gltf {
namespace {

// A GLB:   "glTF" | version | length of the file | chunk...
// A chunk: length of its data | type | data

constexpr size_t kHeaderBytes = 12;
constexpr size_t kChunkHeaderBytes = 8;
constexpr uint32_t kMagic = 0x46546C67;
constexpr uint32_t kVersion = 2;
constexpr uint32_t kJsonChunk = 0x4E4F534A;
constexpr uint32_t kBinaryChunk = 0x004E4942;

Result<json::value> parse(std::string_view text) {
  if (text.starts_with("\uFEFF")) text.remove_prefix(3);
  const size_t first = text.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos || text[first] != '{') {
    return wrong_type(as_bytes(text), "a glTF 2.0 model (.glb or .gltf)");
  }
  const size_t values = std::ranges::count_if(text, [](char c) { return c == ',' || c == '[' || c == '{'; });
  if (values > kMaxGltfJsonValues) {
    return fail(ErrorCode::Limit, "the model's JSON has more than ", kMaxGltfJsonValues, " values");
  }

  json::parse_options options;
  options.max_depth = kMaxGltfJsonDepth;
  options.numbers = json::number_precision::precise;
  options.allow_invalid_utf16 = true;
  boost::system::error_code error;
  json::value root = json::parse(text, error, {}, options);
  if (error) return fail(ErrorCode::Invalid, "the model's JSON is malformed: ", error.message());
  return root;
}

Result<Container> open_glb(ByteView file) {
  const auto cut_short = fail(ErrorCode::Invalid, "the .glb file is cut short");
  if (file.size() < kHeaderBytes) return cut_short;
  if (const auto version = load<uint32_t>(file, 4); version != kVersion) {
    return fail(ErrorCode::Invalid, "this is a version ", version, " .glb; export it as glTF 2.0");
  }
  const size_t length = load<uint32_t>(file, 8);
  if (length > file.size()) return cut_short;
  file = file.first(length);

  std::optional<ByteView> text;
  std::optional<ByteView> binary;
  for (size_t at = kHeaderBytes; at < length;) {
    const size_t size = load<uint32_t>(file, at);
    const auto type = load<uint32_t>(file, at + 4);
    at += kChunkHeaderBytes;
    if (!holds(file, at, size)) return cut_short;
    if (type == kJsonChunk || type == kBinaryChunk) {
      // A browser would take the later of two, and draw something other than what was checked.
      std::optional<ByteView>& chunk = type == kJsonChunk ? text : binary;
      if (chunk) return fail(ErrorCode::Invalid, "the .glb file repeats a chunk");
      chunk = file.subspan(at, size);
    }
    at += size;
  }
  if (!text) return fail(ErrorCode::Invalid, "the .glb file has no JSON chunk");
  return Container{DW_TRY(parse(as_text(*text))), true, binary};
}

void store(Bytes& file, size_t offset, size_t word) {
  const auto narrow = static_cast<uint32_t>(word);
  std::memcpy(&file[offset], &narrow, sizeof narrow);
}

void append_chunk(Bytes& file, uint32_t type, ByteView data, uint8_t filler) {
  const size_t start = file.size();
  file.resize(start + kChunkHeaderBytes);
  file.insert(file.end(), data.begin(), data.end());
  pad_to_word(file, filler);
  store(file, start, file.size() - start - kChunkHeaderBytes);
  store(file, start + 4, type);
}

}  // namespace

bool is_glb(ByteView file) { return load<uint32_t>(file, 0) == kMagic; }

Result<Container> open_container(ByteView file) {
  if (file.size() > kMaxAssetBytes) {
    return fail(ErrorCode::Limit, "the model is larger than ", kMaxAssetBytes >> 20, " MiB");
  }
  if (is_glb(file)) return open_glb(file);
  return Container{.root = DW_TRY(parse(as_text(file)))};
}

Bytes write_glb(const json::value& root, ByteView binary) {
  Bytes file(kHeaderBytes);
  append_chunk(file, kJsonChunk, as_bytes(canonical_json(root)), ' ');
  if (!binary.empty()) append_chunk(file, kBinaryChunk, binary, 0);
  store(file, 0, kMagic);
  store(file, 4, kVersion);
  store(file, 8, file.size());
  return file;
}

}  // namespace dw::gltf
