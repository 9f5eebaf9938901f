#include "import/gltf/reading/buffers.h"

#include <meshoptimizer.h>

#include "import/binary.h"
#include "import/gltf/reading/uri.h"
#include "import/limits.h"

namespace dw::gltf {
namespace {

constexpr size_t kMaxStrideBytes = 256;

Field meshopt_extension(const Field& owner) {
  const Field extension = owner["extensions"][kMeshoptExtensions[0]];
  return extension ? extension : owner["extensions"][kMeshoptExtensions[1]];
}

// The library asserts on sizes that a mode or filter does not take, so they are refused first.

bool decode_stream(std::string_view mode, ByteView source, size_t count, size_t stride, uint8_t* out) {
  const bool is_index = stride == 2 || stride == 4;
  if (mode == "ATTRIBUTES" && stride % 4 == 0) {
    return meshopt_decodeVertexBuffer(out, count, stride, source.data(), source.size()) == 0;
  }
  if (mode == "TRIANGLES" && is_index && count % 3 == 0) {
    return meshopt_decodeIndexBuffer(out, count, stride, source.data(), source.size()) == 0;
  }
  return mode == "INDICES" && is_index &&
         meshopt_decodeIndexSequence(out, count, stride, source.data(), source.size()) == 0;
}

bool apply_filter(std::string_view filter, size_t count, size_t stride, uint8_t* data) {
  const bool is_four_numbers = stride == 4 || stride == 8;
  if (filter == "OCTAHEDRAL" && is_four_numbers) {
    meshopt_decodeFilterOct(data, count, stride);
  } else if (filter == "QUATERNION" && stride == 8) {
    meshopt_decodeFilterQuat(data, count, stride);
  } else if (filter == "EXPONENTIAL" && stride % 4 == 0) {
    meshopt_decodeFilterExp(data, count, stride);
  } else if (filter == "COLOR" && is_four_numbers) {
    meshopt_decodeFilterColor(data, count, stride);
  } else {
    return filter == "NONE";
  }
  return true;
}

size_t read_stride(const Field& owner) {
  const size_t stride = whole(owner["byteStride"], 0);
  if (stride > kMaxStrideBytes) owner["byteStride"].reject(concat("is more than ", kMaxStrideBytes));
  return stride;
}

}  // namespace

Buffers::Buffers(const Field& root, std::optional<ByteView> binary_chunk, ReadExternal read_external)
    : read_external_(std::move(read_external)) {
  for (const Field& buffer : objects(root["buffers"], kMaxGltfEntries, "buffers")) {
    buffers_.push_back(read_buffer(buffer, buffers_.empty() ? binary_chunk : std::nullopt));
  }
  for (const Field& view : objects(root["bufferViews"], kMaxGltfEntries, "buffer views")) {
    views_.push_back({read_view(view), read_stride(view)});
  }
  for (const Field& image : objects(root["images"], kMaxGltfEntries, "images")) {
    if (image["uri"] && image["bufferView"]) image.reject("has both a uri and a bufferView");
    images_.push_back(image["bufferView"] ? view(image["bufferView"]).bytes : fetch(image["uri"]));
  }
}

Buffers::View Buffers::view(const Field& index) const {
  const std::optional found = index_below(index, views_.size());
  return found ? views_[*found] : View{};
}

bool Buffers::reserve(const Field& where, size_t bytes) {
  if (where.ok()) reserved_bytes_ += bytes;
  return within_limit(where, reserved_bytes_, kMaxDecodedBytes, "bytes of decoded data");
}

ByteView Buffers::fetch(const Field& uri) {
  const std::string_view address = text(uri);
  if (!uri.ok()) return {};
  if (const auto found = fetched_.find(address); found != fetched_.end()) return found->second;

  Result<Bytes> bytes = is_data_uri(address) ? decode_data_uri(address) : read_external_(address);
  if (!bytes) return uri.reject(bytes.error().message, bytes.error().code), ByteView();
  reserve(uri, bytes->size());
  return fetched_[address] = *std::move(bytes);
}

std::optional<ByteView> Buffers::read_buffer(const Field& buffer, std::optional<ByteView> binary_chunk) {
  const size_t length = whole(buffer["byteLength"]);
  if (!buffer["uri"] && !binary_chunk) return std::nullopt;
  const ByteView bytes = buffer["uri"] ? fetch(buffer["uri"]) : *binary_chunk;
  if (length <= bytes.size()) return bytes.first(length);
  buffer.reject(concat("needs ", length, " bytes, but has ", bytes.size()));
  return std::nullopt;
}

ByteView Buffers::read_range(const Field& range) const {
  const std::optional index = index_below(range["buffer"], buffers_.size());
  const size_t offset = whole(range["byteOffset"], 0);
  const size_t length = whole(range["byteLength"]);
  if (!index) return {};
  const std::optional<ByteView>& buffer = buffers_[*index];
  if (buffer && holds(*buffer, offset, length)) return buffer->subspan(offset, length);
  range.reject(buffer ? "reaches past the end of its buffer" : "its buffer has no data");
  return {};
}

ByteView Buffers::read_view(const Field& view) {
  const Field meshopt = meshopt_extension(view);
  if (!meshopt) return read_range(view);

  const ByteView source = read_range(meshopt);
  const size_t count = whole(meshopt["count"]);
  const size_t stride = read_stride(meshopt);
  if (count == 0 || stride == 0) meshopt.reject("needs a count and a byteStride");
  if (!reserve(meshopt, count * stride)) return {};

  Bytes& bytes = decompressed_.emplace_back(count * stride);
  if (!decode_stream(text(meshopt["mode"]), source, count, stride, bytes.data()) ||
      !apply_filter(text(meshopt["filter"], "NONE"), count, stride, bytes.data())) {
    meshopt.reject("the compressed data is damaged, or does not suit its mode and filter");
  }
  return bytes;
}

}  // namespace dw::gltf
