#include "import/gltf/primitive.h"

#include <algorithm>
#include <numeric>

#include "import/gltf/reading/draco_mesh.h"
#include "import/limits.h"

namespace dw::gltf {
namespace {

enum class Mode : size_t { Points, Lines, LineLoop, LineStrip, Triangles, TriangleStrip, TriangleFan };

constexpr std::string_view kJoints[kMaxInfluenceSets] = {"JOINTS_0", "JOINTS_1", "JOINTS_2", "JOINTS_3"};
constexpr std::string_view kWeights[kMaxInfluenceSets] = {"WEIGHTS_0", "WEIGHTS_1", "WEIGHTS_2", "WEIGHTS_3"};

/// A primitive's vertices, from its accessors or from the Draco stream that stands in for them.
class Source {
 public:
  Source(const Field& primitive, Accessors& accessors)
      : primitive_(primitive),
        extension_(primitive["extensions"]["KHR_draco_mesh_compression"]),
        accessors_(accessors) {
    if (extension_) draco_.emplace(extension_, accessors.buffers());
  }

  bool is_draco() const { return draco_.has_value(); }

  Floats attribute(std::string_view name, size_t width) {
    const Field index = primitive_["attributes"][name];
    const Field id = extension_["attributes"][name];
    if (!id) return accessors_.floats(index, width);
    Format format = accessors_.format(index);
    format.width = width;
    return accessors_.keep(id, draco_->attribute(id, format));
  }

  std::vector<uint32_t> indices(size_t vertex_count) {
    if (draco_) return draco_->indices();
    if (primitive_["indices"]) return accessors_.indices(primitive_["indices"]);
    if (!accessors_.buffers().reserve(primitive_, vertex_count * sizeof(uint32_t))) return {};
    std::vector<uint32_t> indices(vertex_count);
    std::iota(indices.begin(), indices.end(), 0U);
    return indices;
  }

 private:
  Field primitive_;
  Field extension_;
  Accessors& accessors_;
  std::optional<DracoMesh> draco_;
};

std::vector<uint32_t> list_corners(Mode mode, std::vector<uint32_t> indices) {
  if (mode == Mode::Triangles) indices.resize(indices.size() / 3 * 3);
  if (mode <= Mode::Triangles) return indices;

  std::vector<uint32_t> corners;
  for (size_t i = 0; i + 2 < indices.size(); ++i) {
    if (mode == Mode::TriangleFan) {
      corners.insert(corners.end(), {indices[i + 1], indices[i + 2], indices[0]});
    } else {
      corners.insert(corners.end(), {indices[i], indices[i + 1 + i % 2], indices[i + 2 - i % 2]});
    }
  }
  return corners;
}

std::vector<InfluenceSet> read_influences(const Field& attributes, Source& source, size_t vertex_count) {
  const auto is_joint = [](float joint) { return joint >= 0 && joint <= UINT16_MAX; };
  std::vector<InfluenceSet> sets;
  for (size_t i = 0; i < kMaxInfluenceSets && attributes[kJoints[i]]; ++i) {
    const InfluenceSet set{source.attribute(kJoints[i], 4), source.attribute(kWeights[i], 4)};
    if (set.joints.size() != 4 * vertex_count || set.weights.size() != 4 * vertex_count) {
      attributes.reject("the joints, weights and positions differ in count");
    }
    if (!std::ranges::all_of(set.joints, is_joint)) attributes[kJoints[i]].reject("a joint is out of range");
    sets.push_back(set);
  }
  return sets;
}

Floats morph(Floats positions, std::span<const Field> targets, Floats weights, Accessors& accessors) {
  std::vector<float> moved;
  for (size_t target = 0; target < std::min(targets.size(), weights.size()); ++target) {
    const Field index = targets[target]["POSITION"];
    if (weights[target] == 0 || !index) continue;
    const Floats offsets = accessors.floats(index, 3);
    if (offsets.size() != positions.size()) index.reject("the morph target and the positions differ in count");
    // Each target takes time, even when its numbers are shared.
    if (!accessors.buffers().reserve(index, positions.size_bytes())) return {};
    if (moved.empty()) moved.assign(positions.begin(), positions.end());
    for (size_t i = 0; i < moved.size(); ++i) moved[i] += weights[target] * offsets[i];
  }
  return moved.empty() ? positions : accessors.keep(targets.front(), std::move(moved));
}

/// The renderer reads these too, and would fail on one that does not exist.
void check_attributes(const Field& attributes, const Accessors& accessors) {
  if (!attributes.required()) return;
  if (!attributes.value().is_object()) return attributes.reject("expected an object");
  for (const auto& member : attributes.value().get_object()) {
    if (!is_printable(member.key()) || member.key().size() > kMaxNameBytes) attributes.reject("a name is malformed");
    accessors.format(attributes[member.key()]);
  }
}

}  // namespace

Primitive read_primitive(const Field& field, Floats morph_weights, Accessors& accessors,
                         std::span<const std::string_view> wanted) {
  const Field attributes = field["attributes"];
  check_attributes(attributes, accessors);
  const std::vector<Field> targets = objects(field["targets"], kMaxGltfEntries, "morph targets");
  for (const Field& target : targets) check_attributes(target, accessors);
  const auto mode = static_cast<Mode>(whole(field["mode"], std::to_underlying(Mode::Triangles)));
  if (mode > Mode::TriangleFan) field["mode"].reject("is not a primitive mode of glTF 2.0");
  if (!attributes["POSITION"] || !field.ok()) return {};

  Source source(field, accessors);
  Primitive primitive{.positions = morph(source.attribute("POSITION", 3), targets, morph_weights, accessors),
                      .has_triangles = mode >= Mode::Triangles};
  const size_t vertex_count = primitive.positions.size() / 3;
  primitive.influences = read_influences(attributes, source, vertex_count);
  for (const std::string_view name : wanted) {
    const size_t width = attributes[name] ? accessors.format(attributes[name]).width : 0;
    const Floats numbers = width > 0 ? source.attribute(name, width) : Floats();
    primitive.attributes.push_back(numbers.size() == width * vertex_count ? numbers : Floats());
  }

  std::vector<uint32_t> indices = source.indices(vertex_count);
  if (std::ranges::any_of(indices, [&](uint32_t index) { return index >= vertex_count; })) {
    field.reject(concat("an index is past the last of its ", vertex_count, " vertices"));
  }
  // Listing a strip or a fan triples it, and every joint that was checked took time.
  const size_t numbers = 3 * indices.size() + primitive.influences.size() * vertex_count;
  if (!accessors.buffers().reserve(field, numbers * sizeof(uint32_t))) return {};
  primitive.corners = list_corners(source.is_draco() ? std::min(mode, Mode::Triangles) : mode, std::move(indices));
  return primitive;
}

}  // namespace dw::gltf
