#include "import/gltf/reading/draco_mesh.h"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

#include "import/limits.h"

namespace dw::gltf {
namespace {

/// Roughly what the decoder allocates for a face or a vertex, in corner tables and attributes.
constexpr size_t kDecoderBytesPerElement = 96;

struct Counts {
  uint32_t faces = 0;
  uint32_t vertices = 0;
};

/// The decoder allocates for whatever counts a stream claims, so they are read ahead of it. glTF uses bitstream 2.2.
std::optional<Counts> claimed_counts(draco::DecoderBuffer stream) {
  draco::DracoHeader header{};
  if (!draco::PointCloudDecoder::DecodeHeader(&stream, &header).ok()) return std::nullopt;
  if (header.version_major != 2 || header.version_minor != 2) return std::nullopt;
  draco::GeometryMetadata metadata;
  const bool has_metadata = (header.flags & METADATA_FLAG_MASK) != 0;
  if (has_metadata && !draco::MetadataDecoder().DecodeGeometryMetadata(&stream, &metadata)) return std::nullopt;

  Counts counts;
  uint8_t traversal = 0;
  const auto read = [&](uint32_t& count) { return draco::DecodeVarint(&count, &stream); };
  const bool complete = header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING
                            ? stream.Decode(&traversal) && read(counts.vertices) && read(counts.faces)
                            : read(counts.faces) && read(counts.vertices);
  return complete ? std::optional(counts) : std::nullopt;
}

std::unique_ptr<draco::Mesh> decode(draco::DecoderBuffer stream) {
  try {
    auto mesh = draco::Decoder().DecodeMeshFromBuffer(&stream);
    return mesh.ok() ? std::move(mesh).value() : nullptr;
  } catch (const std::exception&) {
    return nullptr;  // Damage can make it ask for an impossible allocation.
  }
}

}  // namespace

DracoMesh::DracoMesh(const Field& extension, Buffers& buffers) : buffers_(buffers) {
  const std::string_view bytes = as_text(buffers.view(extension["bufferView"]).bytes);
  if (!buffers.reserve(extension, bytes.size())) return;
  draco::DecoderBuffer stream;
  stream.Init(bytes.data(), bytes.size());

  const std::optional counts = claimed_counts(stream);
  if (counts && within_limit(extension, counts->faces, kMaxModelTriangles, "triangles") &&
      buffers.reserve(extension, (size_t{counts->faces} + counts->vertices) * kDecoderBytesPerElement)) {
    mesh_ = decode(stream);
  }
  if (!mesh_) extension.reject("the Draco data is damaged, or is not a version 2.2 mesh");
}

DracoMesh::~DracoMesh() = default;

std::vector<uint32_t> DracoMesh::indices() const {
  std::vector<uint32_t> indices;
  for (draco::FaceIndex face(0); mesh_ && face < mesh_->num_faces(); ++face) {
    for (const draco::PointIndex corner : mesh_->face(face)) indices.push_back(corner.value());
  }
  return indices;
}

std::vector<float> DracoMesh::attribute(const Field& id, const Format& format) {
  const int32_t slot = mesh_ ? mesh_->GetAttributeIdByUniqueId(static_cast<uint32_t>(whole(id))) : -1;
  if (slot < 0) return id.reject("the Draco data has no such attribute"), std::vector<float>();
  if (!buffers_.reserve(id, mesh_->num_points() * format.width * sizeof(float))) return {};

  draco::PointAttribute& attribute = *mesh_->attribute(slot);
  attribute.set_normalized(false);  // The accessor decides that.
  std::vector<float> numbers(mesh_->num_points() * format.width);
  for (draco::PointIndex point(0); point < mesh_->num_points(); ++point) {
    const draco::AttributeValueIndex value = attribute.mapped_index(point);
    if (attribute.num_components() != format.width || value.value() >= attribute.size() ||
        !attribute.ConvertValue(value, &numbers[point.value() * format.width])) {
      return id.reject("the Draco attribute does not match its accessor"), std::vector<float>();
    }
  }
  for (float& number : numbers) number = format.to_float(number);
  return numbers;
}

}  // namespace dw::gltf
